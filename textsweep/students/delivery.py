"""From the paths that a user gives to each student's submission."""

import os
from collections import Counter, defaultdict
from collections.abc import Callable, Container, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import TypeVar

from textsweep.errors import TextsweepError
from textsweep.model.document import Refusal
from textsweep.model.message import Message
from textsweep.model.submission import Submission
from textsweep.reading.filenames import disk_names, names_an_archive, tidy
from textsweep.reading.lms_boilerplate import attempt_of
from textsweep.reading.members import Member, Skip, walk
from textsweep.students.layouts import Grouping, group_files, names_owner

K = TypeVar("K")

# Saves files to a store or to memory. Returns, by file name, the document's id or why the file could not be read.
Keep = Callable[[Iterable[Member]], dict[str, int | Refusal]]

_LABEL_LENGTH = 200


@dataclass(frozen=True, slots=True)
class Delivery:
    """Documents, grouped by student."""

    submissions: tuple[Submission, ...]
    grouped: Message


@dataclass(frozen=True, slots=True)
class Inputs:
    """What a check is given."""

    paths: Sequence[Path]
    templates: Sequence[Path] = ()
    archives: Sequence[Path] = ()
    pattern: str | None = None
    skip: Skip = None

    def receive_class(self, keep: Keep) -> Delivery:
        apart = [*self.templates, *self.archives]
        found = receive(keep, self.paths, self.pattern, skip=self.skip, others=apart, whole_class=True)
        if not found.submissions:
            raise TextsweepError(
                f"There are no files to check in {', '.join(map(str, self.paths)) or 'an empty list'}."
            )
        return found

    def receive_archives(self, keep: Keep) -> Iterator[tuple[str, Delivery]]:
        """Yield each archive under a label that can name an assignment."""
        apart = [*self.paths, *self.templates, *self.archives]
        for path, label in zip(self.archives, labels_of(self.archives), strict=True):
            usable = "".join(c if c.isprintable() and c != "/" else " " for c in label)[-_LABEL_LENGTH:].strip(". ")
            yield usable or "unnamed", receive(keep, [path], skip=self.skip, others=apart, whole_class=True)


def receive(
    keep: Keep,
    paths: Sequence[Path],
    pattern: str | None = None,
    *,
    skip: Skip = None,
    others: Sequence[Path] = (),
    whole_class: bool = False,
    most_unpacked: int | None = None,
) -> Delivery:
    """Keep and group the files under the paths. Unless they are known to be a whole class, one may be a student's.

    `others` are the command's other inputs. One that lies inside a path is left out of it, or it would match itself.
    """
    places = {path.resolve(): path for path in paths}
    paths = [path for place, path in places.items() if not (place.exists() and places.keys() & set(place.parents))]
    skip = _skipping(others, skip)
    full_names: dict[str, str] = {}
    # All walks begin here, so that a missing path fails before any work.
    walks = [walk(path, skip, most_unpacked=most_unpacked, full_names=full_names) for path in paths]
    found = [_without_unpacked(keep(members)) for members in walks]
    repeats = Counter(file for files in found for file in files)
    contents: dict[str, tuple[str, int | Refusal]] = {}  # by the name that grouping sees: the shown name and content
    for path, label, files in zip(paths, labels_of(paths), found, strict=True):
        for file, content in files.items():
            full = label if file == _name(path.name) and not path.is_dir() else f"{label}/{file}"
            contents[file if len(paths) == 1 else full] = (full if repeats[file] > 1 else file, content)
    root = _root(paths[0], list(contents)) if len(paths) == 1 and not whole_class else ""
    return _delivery(group_files(list(contents), pattern, root), contents, full_names)


def look_through(folder: Path, skip: Skip) -> tuple[Grouping, dict[str, str]]:
    """Group a whole class's folder without keeping it. Each file comes with its digest or, lacking one, its name."""
    members = walk(folder, skip)
    found = {m.file: m.file if isinstance(upload := m.upload, Refusal) else upload.digest for m in members}
    return group_files(list(_without_unpacked(found))), found


def receive_part(keep: Keep, folder: Path, skip: Skip, grouping: Grouping, wanted: Container[str]) -> Delivery:
    """Keep some of the files that `look_through` has grouped."""
    full_names: dict[str, str] = {}
    members = walk(folder, skip, full_names=full_names)
    stored = keep(each for each in members if each.file in wanted)
    return _delivery(grouping, {file: (file, content) for file, content in stored.items()}, full_names)


def _delivery(
    grouping: Grouping, contents: Mapping[str, tuple[str, int | Refusal]], full_names: Mapping[str, str]
) -> Delivery:
    def full_name(files: Sequence[str]) -> str | None:
        return next(filter(None, (full_names.get(attempt_of(file) or "") for file in files)), None)

    found = (
        Submission(s.key, s.author, s.user, s.submitted, files, full_name(s.files) if full_names else None)
        for s in grouping.submissions
        if (files := tuple(contents[name] for name in s.files if name in contents))
    )
    return Delivery(tuple(found), grouping.how)


def as_one_student(delivery: Delivery, name: str) -> Delivery:
    files = tuple(file for each in delivery.submissions for file in each.files)
    student = _name(name).strip()
    return Delivery(
        (Submission(student, student, None, None, files),), Message("The student was named when the files were added.")
    )


def receive_templates(keep: Keep, paths: Sequence[Path], most_unpacked: int | None = None) -> dict[str, int]:
    templates = {}
    delivery = receive(keep, paths, most_unpacked=most_unpacked)
    for name, content in (file for each in delivery.submissions for file in each.files):
        if isinstance(content, Refusal):
            why = {"reason": content.reason, "remedy": content.remedy}
            raise TextsweepError(Message("The template {name} cannot be used. {reason} {remedy}", name=name, **why))
        templates[name] = content
    return templates


def labels_of(paths: Sequence[Path]) -> list[str]:
    """Label each path by its own name, with as many of its folders as it takes to tell it from its namesakes."""
    parts = [Path(os.path.abspath(path)).parts for path in paths]  # noqa: PTH100  # a link keeps its own name
    labels = [""] * len(paths)
    for depth in range(max(map(len, parts), default=0), 0, -1):
        tails = Counter(each[-depth:] for each in parts)
        labels = [
            _name("/".join(p[-depth:])) if tails[p[-depth:]] == 1 else old for p, old in zip(parts, labels, strict=True)
        ]
    return labels


def _without_unpacked(files: dict[str, K]) -> dict[str, K]:
    """Drop an archive's files that also lie unpacked beside it. One alone stays: it may be a student's copy."""
    duplicates = defaultdict(list)
    for file, content in files.items():
        folders = file.split("/")[:-1]
        if (depth := next((n for n, name in enumerate(folders) if names_an_archive(name)), None)) is not None:
            archive = "/".join(folders[: depth + 1]) + "/"
            if files.get("/".join([*folders[:depth], file.removeprefix(archive)])) == content:
                duplicates[archive].append(file)
    packed = {file for own in duplicates.values() if len(own) > 1 for file in own}
    return {file: content for file, content in files.items() if file not in packed}


def _root(path: Path, files: list[str]) -> str:
    """Name the folder around the files, which may be a student's. Else one essay.docx would replace another."""
    if files != [_name(path.name)]:
        return _name(path.resolve().name)
    folder = _name(path.resolve().parent.name)
    return folder if names_owner(folder, files[0]) else ""


def _skipping(paths: Sequence[Path], skip: Skip) -> Skip:
    places = {path.resolve() for path in paths}
    names = {path.name for path in (*paths, *places)}  # spares resolving every file of the class
    return lambda entry: (entry.name in names and Path(entry).resolve() in places) or bool(skip and skip(entry))


def _name(raw: str) -> str:
    return tidy(*disk_names([raw]))
