"""The owner of each file that an LMS has named."""

import re
from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Iterator
from datetime import datetime
from typing import NamedTuple

from textsweep.reading.filenames import split_suffix
from textsweep.reading.lms_names import recognise
from textsweep.students.names import identity


class Owner(NamedTuple):
    """Whose a file is, as far as its name tells."""

    key: str
    author: str
    user: str | None = None
    submitted: str | None = None


# Names that may all be one late student's are taken for Canvas's only with long upload numbers and few titles.
_UPLOAD_DIGITS = 3
_MOST_TITLES = 2
_MONTHS = ("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec")
_BRIGHTSPACE_TIME = re.compile(
    r"(?P<before>\d+)? ?(?P<month>[a-z]{3})[a-z.]* ?(?P<after>\d\d?\b)?,? (?P<year>\d{4}),? "
    r"(?P<hour>\d\d?)[_:.]?(?P<minute>\d\d)\s?(?P<half>[ap])?"
)

_Named = dict[str, re.Match[str]]  # by file; each match has the whole path as its string


def lms_owners(files: Iterable[str]) -> dict[str, dict[str, Owner]]:
    """For each LMS that named some of the files, the owner of each of those files."""
    named: dict[str, _Named] = defaultdict(dict)
    for file in files:
        if found := recognise(file):
            named[found[0]][file] = found[1]
    readers = {"Moodle": _moodle, "Canvas": _canvas, "Blackboard": _blackboard, "Brightspace": _brightspace}
    return {lms: owners for lms, read in readers.items() if (owners := dict(read(named[lms])))}


def _moodle(named: _Named) -> Iterator[tuple[str, Owner]]:
    for file, found in named.items():
        name, number = found.group("name", "number")
        yield file, Owner(f"{name}_{number}" if number else name, name)


def _canvas(named: _Named) -> Iterator[tuple[str, Owner]]:
    if _is_canvas(named.values()):
        for file, found in named.items():
            anon, name, user = found.group("anon", "name", "user")
            yield file, Owner(anon, anon) if anon else Owner(f"{name}_{user}", name, user)


def _is_canvas(matches: Collection[re.Match[str]]) -> bool:
    """Whether Canvas gave these names. They have no keyword, and hist_101_1_ann.txt fits the pattern too."""
    names, users = ({found[group] for found in matches} for group in ("name", "user"))
    if len(names) > 1 and len(users) > 1:
        return len(users) < 2 * len(names) < 4 * len(users)  # about one name for each user
    uploads = {found.group("name", "upload", "rest") for found in matches if found["name"] and found["upload"]}
    return (
        all(identity(name) and len(number) >= _UPLOAD_DIGITS for name, number, _ in uploads)
        and len({number for _, number, _ in uploads}) == len(uploads)
        and len({identity(split_suffix(rest)[0]) for _, _, rest in uploads} - {frozenset()}) <= _MOST_TITLES
    )


def _blackboard(named: _Named) -> Iterator[tuple[str, Owner]]:
    heads: dict[str, set[str]] = defaultdict(set)
    for file, found in named.items():
        heads[file[: found.pos]].add(found["head"])
    users = {head: user for folder in sorted(heads) for head, user in _blackboard_users(heads[folder])}
    # The key keeps the title, because a single late file does not show where the title ends.
    keys = {user: head for head, user in sorted(users.items(), reverse=True)}
    for file, found in named.items():
        user = users[found["head"]]
        yield file, Owner(keys[user], user, user, f"{found['day']}T{found['time'].replace('-', ':')}")


def _blackboard_users(heads: set[str]) -> Iterator[tuple[str, str]]:
    """Split each "title_user". Both may hold underscores: the title is the longest start that many share."""
    starts = {head: [head[:at] for at in range(len(head) - 1, 0, -1) if head[at - 1] == "_"] for head in heads}
    shared = Counter(start for options in starts.values() for start in options)
    many = max(2, len(heads) // 4)  # a few downloads may have been unpacked into one folder
    for head, options in starts.items():
        yield head, head.removeprefix(next((start for start in options if shared[start] >= many), options[0]))


def _brightspace(named: _Named) -> Iterator[tuple[str, Owner]]:
    for file, found in named.items():
        name, user, when = found.group("name", "user", "when")
        yield file, Owner(f"{name}_{user}", name, user, _brightspace_time(when))


def _brightspace_time(when: str) -> str | None:
    """Read "Dec 5, 2026 926 PM" or "5 December 2026 2126". Other languages' dates give None."""
    found = _BRIGHTSPACE_TIME.match(when.lower())
    if not found:
        return None
    hour = int(found["hour"]) % 12 + 12 * (found["half"] == "p") if found["half"] else int(found["hour"])
    try:
        day = int(found["year"]), _MONTHS.index(found["month"]) + 1, int(found["before"] or found["after"] or 0)
        return datetime(*day, hour, int(found["minute"])).isoformat()  # noqa: DTZ001 (the name has no time zone)
    except ValueError:
        return None
