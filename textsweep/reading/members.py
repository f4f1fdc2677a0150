"""Every file under a path: in folders, in archives, and in archives within them."""

import os
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path

from textsweep.errors import TextsweepError
from textsweep.model.document import Cause, Refusal, Upload
from textsweep.model.message import Message
from textsweep.reading.archives.opener import Opener
from textsweep.reading.clutter import Found, is_clutter, without_clutter
from textsweep.reading.filenames import disk_names, tidy
from textsweep.reading.lms_boilerplate import attempt_of, name_in_receipt, students_part

Skip = Callable[[os.DirEntry[str]], bool] | None  # picks files and folders on disk

_NOT_A_FILE = Refusal(
    Cause.INACCESSIBLE,
    Message("It is not an ordinary file, but a broken link, a pipe or a device."),
    Message("Put the document itself in its place."),
)


@dataclass(frozen=True, slots=True)
class Member:
    file: str  # relative to the path given, with "/"; an inner archive is a folder in it
    content: bytes | Refusal

    @property
    def size(self) -> int:
        return len(self.content) if isinstance(self.content, bytes) else 0

    @property
    def upload(self) -> Upload | Refusal:
        suffix = os.path.splitext(self.file)[1].lower()  # noqa: PTH122  # a tenth of pathlib's cost
        return Upload(suffix, self.content) if isinstance(self.content, bytes) else self.content


def walk(
    path: Path, skip: Skip = None, *, most_unpacked: int | None = None, full_names: dict[str, str] | None = None
) -> Iterator[Member]:
    """Yield each file once, in a fixed order, with one in memory at a time.

    Only clutter, textsweep's own files and what `skip` picks are left out.
    A file that cannot be read comes with a refusal. So does an archive, after those of its files that could be read.

    If the archives unpack to more than `most_unpacked` bytes in all, the walk ends with UnpackLimitError.
    `full_names` is filled with the name in each Blackboard receipt, by its attempt.
    """
    try:
        path.stat()
    except OSError as error:
        raise TextsweepError(f"Cannot read {disk_names([str(path)])[0]}: {error.strerror}.") from None
    return _members(path, skip, Opener(most_unpacked), {} if full_names is None else full_names)


def _members(path: Path, skip: Skip, opener: Opener, full_names: dict[str, str]) -> Iterator[Member]:
    name = tidy(*disk_names([path.name]))
    if path.is_dir():
        found = _folder(path, name, opener, skip)
    else:
        found = _file(str(path), name, opener, inside="") if path.is_file() else iter([(name, _NOT_A_FILE)])
    for file, content in without_clutter(found):
        if isinstance(content, bytes) and (full_name := name_in_receipt(file, content)):
            full_names[attempt_of(file) or file] = full_name
        kept = students_part(file, content) if isinstance(content, bytes) else content
        if kept is not None:
            yield Member(file, kept)


def _folder(root: Path, name: str, opener: Opener, skip: Skip) -> Iterator[Found]:
    """Yield each folder's files, then its folders'. A link to a folder is followed unless its files come up anyway."""
    entered = [root.resolve()]
    pending = [(root, "")]
    while pending:
        folder, prefix = pending.pop()
        try:
            with os.scandir(folder) as listing:
                entries = sorted(listing, key=lambda entry: entry.name)
        except OSError as error:
            yield prefix[:-1] or name, _inaccessible(error)
            continue
        inner = []
        for own_name, entry in zip(disk_names([entry.name for entry in entries]), entries, strict=True):
            file = tidy(prefix + own_name)
            is_file = _is_true(entry.is_file)
            if is_clutter(f"{file}/" if not is_file and _is_true(entry.is_dir) else file) or (skip and skip(entry)):
                continue
            if is_file:
                yield from _file(entry.path, file, opener)
            elif not _is_true(entry.is_dir):
                yield file, _NOT_A_FILE
            elif not entry.is_symlink() or _enter_once(Path(entry), entered):
                inner.append((Path(entry), f"{file}/"))
        pending += reversed(inner)


def _is_true(test: Callable[[], bool]) -> bool:
    """Test an entry's type. A link that points at itself, or into a locked folder, raises an error: that is a no."""
    try:
        return test()
    except OSError:
        return False


def _enter_once(link: Path, entered: list[Path]) -> bool:
    target = link.resolve()
    if any(target.is_relative_to(folder) or folder.is_relative_to(target) for folder in entered):
        return False
    entered.append(target)
    return True


def _file(path: str, file: str, opener: Opener, inside: str | None = None) -> Iterator[Found]:
    try:
        yield from opener.open(path, file, inside)
    except OSError as error:
        yield file, _inaccessible(error)


def _inaccessible(error: OSError) -> Refusal:
    reason = Message("It cannot be opened: {error}.", error=str(error.strerror))
    return Refusal(Cause.INACCESSIBLE, reason, Message("Make it readable and check again."))
