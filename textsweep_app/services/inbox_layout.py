"""Which folders of a course's inbox are assignments, and which are terms that hold them."""

import re
from collections.abc import Collection, Iterator
from pathlib import Path

from storage.records import InboxFault, InboxTrouble
from textsweep.reading.clutter import is_clutter
from textsweep.reading.filenames import disk_names, tidy
from textsweep.reading.lms_names import lms_name_start
from textsweep.students import names

_TERM_WORD = (
    r"spring|summer|fall|autumn|winter|semester|sem|term|trimester|quarter|year|[sqt](?=\d)|sp|su|fa|wi|[sw]s"
    r"|весна|весенний|осень|осенний|зима|лето|семестр|четверть|полугодие|уч(?:ебный)?|год"
    r"|[春夏秋冬]季?|第?[一二三上下]?学期|学?年"
)
_TERM = re.compile(rf"(?=.*(?:{_TERM_WORD}|(?:19|20)\d\d))(?:{_TERM_WORD}|[\d\W_])+", re.IGNORECASE)


def assignment_folders(
    inbox: Path, known: Collection[str], term: str = ""
) -> Iterator[tuple[str, Path] | InboxTrouble]:
    """Each assignment's name with its folder, and whatever else lies there. `known` are the course's assignments."""
    try:
        entries = _entries(inbox)
    except OSError:
        yield InboxTrouble(InboxFault.UNREADABLE, term.removesuffix("/"))
        return
    for name, path in entries:
        if path.is_symlink():
            yield InboxTrouble(InboxFault.LINK, term + name)
        elif not path.is_dir():
            yield InboxTrouble(InboxFault.LOOSE_FILE, term + name)
        elif not term and _is_term(name, path, known):
            if name in known:
                yield InboxTrouble(InboxFault.STRAY, name)
            yield from assignment_folders(path, known, f"{name}/")
        else:
            yield term + name, path


def _entries(folder: Path) -> list[tuple[str, Path]]:
    paths = sorted(folder.iterdir())
    named = zip(disk_names([path.name for path in paths]), paths, strict=True)
    return [
        (name, path)
        for name, path in named
        if not name.startswith(".") and not is_clutter(tidy(name) + "/" * path.is_dir())
    ]


def _is_term(name: str, folder: Path, known: Collection[str]) -> bool:
    """Tell a term from an assignment: by the course's known ones, or else by its own name or its folders' names."""
    if any(each.startswith(f"{name}/") for each in known):
        return True
    if name in known:
        return False
    try:
        inner = {own: path.is_dir() for own, path in _entries(folder)}
    except OSError:
        return False
    if any(map(_names_a_student, inner)) or (inner and not any(inner.values())):
        return False
    holds_work = any(is_folder and names.names_whole_work(own) for own, is_folder in inner.items())
    return bool(_TERM.fullmatch(name)) or (holds_work and not names.names_whole_work(name))


def _names_a_student(name: str) -> bool:
    return lms_name_start(name) is not None or names.likeness(name) >= names.Likeness.PERSON
