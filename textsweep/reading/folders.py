"""Students in plain folders: a file is a student and so is a folder, unless it holds a class or a section.

Taking a section for a student hides all copying in it. Taking a student for a section only pairs their own drafts.
So a folder whose files may be several people's is a student only if something speaks for that.
"""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field

from textsweep.reading import names
from textsweep.reading.filenames import split_suffix
from textsweep.reading.names import Identity

_FEW = 5  # the most titles in one student's folder; with more, it is a section whatever its name
_DEEPEST = 32  # folders below this level are not told apart
_PROSE = (".txt", ".doc", ".docx", ".pdf", ".odt", ".rtf", ".html", ".htm", ".md", ".tex", ".pptx", ".pages", ".wps")
_ARCHIVES = (".zip", ".7z", ".rar", ".tar", ".tgz", ".gz", ".bz2", ".xz", ".zst")


@dataclass(slots=True)
class _Folder:
    """A folder or an archive. Files and folders of one stem, such as ann.docx and ann.pdf, are kept together."""

    files: dict[str, list[str]] = field(default_factory=dict)
    folders: dict[str, "_Folder"] = field(default_factory=dict)

    def all_files(self) -> list[str]:
        own = [file for files in self.files.values() for file in files]
        return own + [file for folder in self.folders.values() for file in folder.all_files()]


@dataclass(frozen=True, slots=True)
class Unit:
    """One student's file or folder."""

    within: tuple[str, ...]  # the folders around it
    name: str
    files: list[str]
    is_folder: bool


@dataclass(slots=True)
class _Contents:
    """What the names in a folder say. Counting stops soon after _FEW."""

    titles: dict[Identity, str] = field(default_factory=dict)  # each may be a person's name, or the title of a work
    serials: set[tuple[str, ...]] = field(default_factory=set)
    has_plain_name: bool = False  # such as essay.docx


def find_units(files: Iterable[str]) -> list[Unit]:
    top = _Folder()
    for file in files:
        *parts, name = file.split("/", _DEEPEST)
        folder = top
        for part in parts:
            stem = split_suffix(part)[0] if part.lower().endswith(_ARCHIVES) else part
            folder = folder.folders.get(stem) or folder.folders.setdefault(stem, _Folder())
        folder.files.setdefault(split_suffix(name)[0], []).append(file)
    return list(_units(top, (), is_top=True))


def _units(folder: _Folder, within: tuple[str, ...], is_top: bool) -> Iterator[Unit]:
    """The students in a folder that is not one."""
    for name in [name for name in folder.folders if name.endswith("_files") and name[:-6] in folder.files]:
        folder.files[name[:-6]] += folder.folders.pop(name).all_files()  # the pictures of a saved web page
    contents = {name: _survey(inner, names.identity(name), _Contents()) for name, inner in folder.folders.items()}
    is_alone = is_top and len(contents) == 1
    students = {n for n in contents if _is_lone_student(n, contents[n])} if is_alone else _students(contents)
    for name, inner in folder.folders.items():
        if name in students:
            yield Unit(within, name, inner.all_files() + folder.files.pop(name, []), is_folder=True)
        else:
            yield from _units(inner, (*within, name), is_top=is_alone and not folder.files)
    for name, files in folder.files.items():
        yield Unit(within, name, files, is_folder=False)


def _survey(folder: _Folder, own: Identity, found: _Contents) -> _Contents:
    """Gather the names in a folder, less the words of its `own` name. Pictures, data and code say nothing."""
    for stem, files in folder.files.items():
        if len(found.titles) > 2 * _FEW:
            return found
        if any(file.endswith(stem) or file.lower().endswith(_PROSE + _ARCHIVES) for file in files):
            _note(stem, own, found)
    for name, inner in folder.folders.items():
        if len(found.titles) > 2 * _FEW:
            return found
        if names.is_material(name):
            continue
        if not names.is_collective(name) or names.serial(name):
            _note(name, own, found)
        _survey(inner, own | names.identity(name), found)
    return found


def _note(name: str, own: Identity, found: _Contents) -> None:
    if title := names.identity(name) - own:
        found.titles[title] = name
    elif not names.identity(name) and (serial := names.serial(name)):
        found.serials.add(serial)
    else:
        found.has_plain_name = True


def _is_lone_student(name: str, contents: _Contents) -> bool:
    """A folder with none beside it most often wraps the class. But it may be one student's late work."""
    titles = [contents.titles[title] for title in names.distinct(contents.titles)]
    if not titles and len(contents.serials) < 2:
        return not (contents.serials and names.is_collective(name))
    if names.is_collective(name) or any(map(names.is_personal, titles)):
        return False
    if names.is_personal(name):
        return len(titles) <= 1 and len(contents.serials) <= _FEW
    return len(titles) == 1 and not contents.serials and (contents.has_plain_name or names.is_full_name(name))


def _students(folders: dict[str, _Contents]) -> set[str]:
    """Which of the folders that lie side by side are students."""
    uses = Counter(title for contents in folders.values() for title in contents.titles)
    students, doubtful, support = set(), [], 0.0
    for name, contents in folders.items():
        if not contents.titles and len(contents.serials) < 2:
            students.add(name)
            support += 1
            continue
        titles = names.distinct(contents.titles)
        people = [title for title in titles if names.is_personal(contents.titles[title])]
        if names.is_collective(name) or len(contents.serials) > _FEW or len(people) > 1:
            continue
        # A name that recurs in many folders is that of a task. Students of one name are rarer.
        own_titles = [title for title in titles if uses[title] < max(2, len(titles))]
        if len(own_titles) <= 1:
            students.add(name)
            support += 1 if contents.has_plain_name or not own_titles else 0.5
        elif len(own_titles) <= _FEW:
            doubtful.append((name, [contents.titles[title] for title in own_titles], contents.has_plain_name))
    for name, stems, has_plain_name in doubtful:
        leaning = _personality(name) - min(map(_personality, stems))
        if leaning > 0 or (leaning == 0 and (support >= len(doubtful) or (has_plain_name and len(stems) == 2))):
            students.add(name)
    return students


def _personality(name: str) -> int:
    """How much a name looks like a person's."""
    return 2 if names.is_personal(name) else int(names.is_full_name(name))
