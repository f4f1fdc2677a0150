"""Which submissions to pair, given the documents that match."""

from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from itertools import chain, combinations, product

from textsweep.findings.entries import DocumentFacts, Entry
from textsweep.students.names import is_form, is_own_writing

# Up to so many holders of a match are all paired. Past that, each is paired with one or two others.
_MOST_HOLDERS = 12
_MOST_PAIRS = 66  # likewise, of the sources that hold one document and the students who match it

# A side file is a cover sheet or a pledge: a page or two, which is the lesser part of what its holders handed in.
_LONGEST_SIDE_FILE = 4000  # characters
_SIDE_FILE_SHARE = 0.25  # of the class must hold it,
_SIDE_FILE_HOLDERS = (3, 20)  # but at least and at most so many: in a large course, one section may use it


def choose_pairs(
    holders: Mapping[int, Sequence[Entry]], matches: Mapping[int, Collection[int]]
) -> Iterator[tuple[Entry, Entry]]:
    """Pairs of the holders of matching documents, some of them twice. `matches` has each match under both documents.

    Where there would be too many, the holders of a document take turns: one who stood for all of them would look like
    the one whom all copied.
    """
    students = {number: [entry for entry in entries if entry.archive is None] for number, entries in holders.items()}
    for number, own in students.items():
        matching = sorted(other for other in matches[number] if other in holders)
        if number in matching:
            yield from _among(own)
        outsiders: list[Entry] = []
        for other in matching:
            if (len(students[other]), other) < (len(own), number):
                if len(own) + len(students[other]) <= _MOST_HOLDERS:
                    yield from _allowed(product(students[other], own))
                else:
                    outsiders += students[other]
        yield from _in_turn(outsiders, own)
        if sources := [entry for entry in holders[number] if entry.archive is not None]:
            yield from _with_sources([student for other in matching for student in students[other]], sources)


def _among(students: Sequence[Entry]) -> Iterator[tuple[Entry, Entry]]:
    """Pair the holders of one file: all pairs of a few, or a circle of many, which one dismissal does not break."""
    if len(students) <= _MOST_HOLDERS:
        return combinations(students, 2)
    return zip(students, [*students[1:], students[0]], strict=True)


def _with_sources(students: Sequence[Entry], sources: Sequence[Entry]) -> Iterator[tuple[Entry, Entry]]:
    """Pair students with sources, so that each of either has at least one partner."""
    if len(students) * len(sources) <= _MOST_PAIRS:
        return _allowed(product(students, sources))
    return chain(_in_turn(students, sources), _in_turn(sources, students))


def _in_turn(entries: Sequence[Entry], partners: Sequence[Entry]) -> Iterator[tuple[Entry, Entry]]:
    """Each entry with the partner whose turn it is, or with the next that it may be paired with."""
    for turn, entry in enumerate(entries):
        options = (partners[(turn + step) % len(partners)] for step in range(len(partners)))
        if partner := next((partner for partner in options if _may_pair(entry, partner)), None):
            yield entry, partner


def _allowed(pairs: Iterable[tuple[Entry, Entry]]) -> Iterator[tuple[Entry, Entry]]:
    return (pair for pair in pairs if _may_pair(*pair))


def _may_pair(a: Entry, b: Entry) -> bool:
    return a.id != b.id if a.archive is None and b.archive is None else a.person != b.person


def find_side_files(
    holders: Mapping[int, Sequence[Entry]], documents: Mapping[int, DocumentFacts], class_size: int
) -> set[int]:
    """The small documents that much of the class attached to their work. For two to be enough, the name must agree."""
    fewest, most = _SIDE_FILE_HOLDERS
    enough = min(max(fewest, _SIDE_FILE_SHARE * class_size), most)
    side_files = set()
    for number, entries in holders.items():
        if len(entries) < 2 or documents[number].length > _LONGEST_SIDE_FILE:
            continue
        if _most(is_own_writing(file) for entry in entries for file, content in entry.files if content == number):
            continue
        signs = (
            _most(_holds_as_form(entry, number) for entry in entries),
            _most(_has_more(entry, number, documents) for entry in entries),
        )
        if all(signs) or (any(signs) and len(entries) >= enough):
            side_files.add(number)
    return side_files


def _most(votes: Iterable[bool]) -> bool:
    return sum(1 if vote else -1 for vote in votes) > 0


def _holds_as_form(entry: Entry, number: int) -> bool:
    """Whether the entry has the document only under names such as "cover sheet", and another file beside it."""
    own = [file for file, content in entry.files if content == number]
    return len(own) < len(entry.files) and all(map(is_form, own))


def _has_more(entry: Entry, number: int, documents: Mapping[int, DocumentFacts]) -> bool:
    """Whether the entry has a longer document than this one."""
    return any(isinstance(d, int) and documents[d].length > documents[number].length for _, d in entry.files)
