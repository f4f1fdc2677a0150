"""Which submissions to pair, given the documents that match."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import combinations, pairwise, product

from textsweep.evidence.entries import DocumentFacts, Entry
from textsweep.reading.names import is_form, is_own_writing

_MOST_PAIRS = 66  # from one match: all pairs of twelve students. Past that, each is paired with one or two others.

# A side file is a cover sheet or a pledge: a page or two, which is the lesser part of what its holders handed in.
_LONGEST_SIDE_FILE = 4000  # characters
_SIDE_FILE_SHARE = 0.25  # of the class must hold it,
_SIDE_FILE_HOLDERS = (3, 20)  # but at least and at most so many: in a large course, one section may use it


def choose_pairs(left: Sequence[Entry], right: Sequence[Entry]) -> Iterator[tuple[Entry, Entry]]:
    """Pairs of the holders of two documents, or of one given twice. Each list has the class first, then sources."""
    if left is right:
        if len(left) * (len(left) - 1) <= 2 * _MOST_PAIRS:
            return (pair for pair in combinations(left, 2) if _may_pair(*pair))
        current = [entry for entry in left if entry.archive is None]
        # A chain, since the centre of a star would look like the one whom all copied.
        return iter([*pairwise(current), *_one_each(left[len(current) :], current)])
    if len(left) * len(right) <= _MOST_PAIRS:
        return (pair for pair in product(left, right) if _may_pair(*pair))
    # The holders of one document are paired among themselves, so one of the larger side stands for all of it.
    fewer, more = sorted((left, right), key=lambda holders: (len(holders), holders[0].id))
    return _one_each(fewer, more)


def _one_each(entries: Sequence[Entry], partners: Sequence[Entry]) -> Iterator[tuple[Entry, Entry]]:
    current = [partner for partner in partners if partner.archive is None]
    for entry in entries:
        options = partners if entry.archive is None else current
        if partner := next((partner for partner in options if _may_pair(entry, partner)), None):
            yield entry, partner


def _may_pair(a: Entry, b: Entry) -> bool:
    if a.archive is None and b.archive is None:
        return a.id != b.id
    return (a.archive is None or b.archive is None) and a.person != b.person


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
