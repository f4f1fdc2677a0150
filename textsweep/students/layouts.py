"""Which files are one student's submission."""

import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache

from textsweep.errors import TextsweepError
from textsweep.model.message import Message
from textsweep.reading.filenames import split_suffix
from textsweep.reading.lms_names import lms_name_start
from textsweep.students import names
from textsweep.students.folders import Unit, find_units
from textsweep.students.lms import Owner, lms_owners

_CHAOXING = re.compile(r"(?P<number>[A-Za-z]{0,2}\d{5,})[-_ +]*(?P<name>[一-鿿·]{2,}|[^\W\d_][^\d_]*$)(?P<rest>.*)")
_PATTERN_EXAMPLE = "(?P<author>.+?) - "
_MOST_LISTED = 4  # folders named in the sentence
_BY_FOLDER, _BY_FILE = Message("by folder"), Message("by file")


@dataclass(frozen=True, slots=True)
class StudentFiles:
    """One student's files. Earlier attempts are among them, since a later one may add only an appendix."""

    key: str  # unique in the assignment, and the same in a later download
    author: str
    files: tuple[str, ...]
    user: str | None = None  # the LMS's id for the student, if it holds across assignments
    submitted: str | None = None  # the last attempt's time: ISO 8601, in the LMS's own time zone


@dataclass(frozen=True, slots=True)
class Grouping:
    submissions: tuple[StudentFiles, ...]  # sorted by key
    how: Message  # one sentence


def group_files(files: Sequence[str], pattern: str | None = None, root: str = "") -> Grouping:
    """Give each file to one submission: by the pattern, else by an LMS's naming, else by its folder or its own name.

    `pattern` is a regular expression with a group named `author`, `id` or both. `root` is the name of the folder or
    archive that the files are relative to. Give it if that may be a single student's, as when late work is added.
    """
    prefix = f"{root}/" if root else ""
    left = sorted({prefix + file for file in files})
    ways: dict[Message, dict[str, Owner]] = {}
    if pattern is not None and left:
        ways[Message("by the name pattern")] = matched = _pattern_owners(left, pattern, prefix)
        left = [file for file in left if file not in matched]
    for lms, owners in lms_owners(left).items():
        ways[Message("by {lms}'s naming", lms=lms)] = owners
        left = [file for file in left if file not in owners]
    named = {file: owner for owners in ways.values() for file, owner in owners.items()}
    units = find_units(left, named)
    ways |= _unit_owners(units, taken={owner.key for owner in named.values()})
    submissions = _submissions({file: owner for owners in ways.values() for file, owner in owners.items()}, prefix)
    counts = {way: len({owner.key for owner in owners.values()}) for way, owners in ways.items()}
    return Grouping(submissions, _describe(counts, units))


def names_owner(folder: str, file: str) -> bool:
    """Whether the folder that a file was picked from says whose it is, where the file's own name does not."""
    if lms_name_start(folder) is not None:
        return True
    # In lower case, two words are more often a project's or a temporary folder's name than a person's.
    least = names.Likeness.FULL_NAME if folder.istitle() else names.Likeness.PERSON
    return names.likeness(folder) >= least and not names.identity(split_suffix(file)[0])


def _pattern_owners(files: list[str], pattern: str, prefix: str) -> dict[str, Owner]:
    """Find owners by a pattern: in the whole path if it holds "/", else in the file's name and then its folders."""
    try:
        regex = re.compile(pattern)
    except re.error as error:
        raise TextsweepError(f"The name pattern is not a valid regular expression: {error}.") from None
    if not {"author", "id"} & regex.groupindex.keys():
        raise TextsweepError(f"The name pattern needs a group named author or id, as in '{_PATTERN_EXAMPLE}'.")
    owners = {}
    for file in files:
        parts = [file.removeprefix(prefix), file] if "/" in pattern else reversed(file.split("/"))
        groups = next((found.groupdict("") for found in map(regex.search, parts) if found), {})
        author, user = groups.get("author", "").strip(), groups.get("id", "").strip()
        if author or user:
            owners[file] = Owner(user or author, author or user, user or None)
    if not owners:
        raise TextsweepError(f"The name pattern matches none of the files, such as '{files[0].removeprefix(prefix)}'.")
    return owners


def _submissions(owners: dict[str, Owner], prefix: str) -> tuple[StudentFiles, ...]:
    files = defaultdict(list)
    for file in sorted(owners):
        files[owners[file].key].append(file)
    submissions = []
    for key, own in sorted(files.items()):
        last = max((owners[file] for file in own), key=lambda owner: owner.submitted or "")
        relative = tuple(file.removeprefix(prefix) for file in own)
        submissions.append(StudentFiles(key, last.author, relative, last.user, last.submitted))
    return tuple(submissions)


def _unit_owners(units: list[Unit], taken: set[str]) -> dict[Message, dict[str, Owner]]:
    """For each way of grouping, return the owner of each file. Students of one name get their whole paths as keys."""
    students: dict[str, tuple[Message, Owner, list[str]]] = {}  # by path: the way, the owner and the files
    for unit in units:
        way, path, owner = _identify(unit)
        students.setdefault(path, (way, owner, []))[2].extend(unit.files)
    uses = Counter(owner.key for _, owner, _ in students.values())
    ways: dict[Message, dict[str, Owner]] = defaultdict(dict)
    for path, (way, owner, files) in students.items():
        key = path if uses[owner.key] > 1 else owner.key
        while key in taken:
            key = f"./{key}"
        taken.add(key)
        ways[way] |= dict.fromkeys(files, Owner(key, owner.author, owner.user))
    return ways


def _identify(unit: Unit) -> tuple[Message, str, Owner]:
    """Return how a unit was grouped, the path that its student's other units share, and its owner."""
    if numbered := _chaoxing_owner(unit):
        return Message("by {lms}'s naming", lms="Chaoxing"), numbered.key, numbered
    path, sections, path_without_stages = _prefixes(unit.within)
    # drafts/ann.txt and final/ann.txt are one student's, but monday/ann.txt and friday/ann.txt are two.
    if path != path_without_stages and names.identity(unit.name):
        path = path_without_stages
    # A key names the section, but no other folder: those names change from one download to the next.
    return _BY_FOLDER if unit.is_folder else _BY_FILE, path + unit.name, Owner(sections + unit.name, unit.name)


@lru_cache(maxsize=64)
def _prefixes(within: tuple[str, ...]) -> tuple[str, str, str]:
    return (
        "".join(f"{name}/" for name in within),
        "".join(f"{name}/" for name in within if names.is_section(name)),
        "".join(f"{name}/" for name in within if not names.is_stage(name)),
    )


def _chaoxing_owner(unit: Unit) -> Owner | None:
    """Read a name like "2026001-张三". The id holds both parts, since the number alone may be a date or a class's."""
    found = _CHAOXING.match(unit.name)
    if not found or names.identity(found["rest"]) or (found["name"].isascii() and not unit.is_folder):
        return None
    name = names.without_work(found["name"]).strip()
    user = f"{found['number']}-{name}"
    return Owner(user, name, user) if names.identity(name) else None


def _describe(counts: dict[Message, int], units: list[Unit]) -> Message:
    if not counts:
        return Message("There were no files to group.")
    counted = (Message("{way} ({count})", way=way, count=count) for way, count in sorted(counts.items()))
    ways = tuple(counts if len(counts) == 1 else counted)
    split = sorted({unit.within[-1] for unit in units if unit.within})
    if not split:
        return Message("Files were grouped into students {ways}.", ways=ways)
    if len(split) > _MOST_LISTED:
        split[_MOST_LISTED - 1 :] = [Message("{count} other folders", count=len(split) - _MOST_LISTED + 1)]
    return Message(
        "Files were grouped into students {ways}; {folders} was taken to hold a class, not one student.",
        "Files were grouped into students {ways}; {folders} were taken to hold a class, not one student.",
        ways=ways,
        folders=tuple(split),
        count=len(split),
    )
