"""Finding the words that a login is made of: "Pat O'Brien" for "obrienpat", "Ann M. Lee" for "alee"."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import accumulate, islice

from textsweep.report.anonymize.spellings import Word, adjoin

LONGEST_NAME = 8  # words
SHORTEST_LOGIN = 6  # letters; a shorter one is too easily spelled by two ordinary words in a row
_MOST_TRIES = 200  # from one word; a list of many names can be put in too many orders


class Logins:
    """Names that are written without spaces, with their parts in any order."""

    def __init__(self) -> None:
        self._by_prefix: dict[str, set[str]] = {}

    def __contains__(self, login: str) -> bool:
        return login in self._by_prefix.get(login, ())

    def add(self, login: str) -> None:
        for prefix in accumulate(login):
            self._by_prefix.setdefault(prefix, set()).add(login)

    def find(self, text: str, words: Sequence[Word]) -> Iterator[range]:
        """The ranges of two or more words that spell a login."""
        for n, word in enumerate(words):
            if not word.han and not self._by_prefix.keys().isdisjoint(word.spellings):
                yield from self._in_any_case(text, words, n)
            if word.capital or word.is_particle:
                yield from self._with_capitals(text, words, n)

    def _in_any_case(self, text: str, words: Sequence[Word], first: int) -> Iterator[range]:
        """Match words in any case. They must spell all of the login, and none of them may be left over."""
        near = _neighbours(text, words, first, capitals=False)
        for spelled, used in islice(self._prefixes(words, first, near, initials=False), _MOST_TRIES):
            is_long = len(spelled) >= SHORTEST_LOGIN or (words[used[-1]].key.isdigit() and used[-1] > first)
            if is_long and spelled in self and len(used) == len(_word_range(used)) > 1:
                yield _word_range(used)

    def _with_capitals(self, text: str, words: Sequence[Word], first: int) -> Iterator[range]:
        """Match capitalised words. The text or the login may have a middle name or a surname that the other lacks."""
        near = _neighbours(text, words, first, capitals=True)
        if len(near) == 1:
            return
        for spelled, used in islice(self._prefixes(words, first, near, initials=True), _MOST_TRIES):
            in_full = [n for n in used if any(each in spelled for each in words[n].spellings)]
            if len(used) > 1 and spelled in self:
                if any(len(words[n].key) > 1 for n in in_full):  # initials alone spell too much
                    yield _word_range(used)
            elif len(in_full) == len(used) and len(spelled) > 1 and not any(words[n].is_stop_word for n in used):
                if len(used) > 1 and len(spelled) >= SHORTEST_LOGIN - 1:
                    yield _word_range(used)
                for last in {min(used) - 1, max(used) + 1}.intersection(near):
                    if self._completes_login(spelled, words[last]):
                        yield _word_range((*used, last))

    def _completes_login(self, start: str, word: Word) -> bool:
        ends = tuple(end for end in word.spellings if len(end) > 2 and len(start + end) >= SHORTEST_LOGIN)
        return bool(ends) and any(login[len(start) :].endswith(ends) for login in self._by_prefix[start])

    def _prefixes(
        self, words: Sequence[Word], first: int, near: range, *, initials: bool
    ) -> Iterator[tuple[str, tuple[int, ...]]]:
        """Each start of a login that the words `near` can spell, beginning with `first`, and the words used."""
        pieces: dict[str, list[int]] = defaultdict(list)  # the words that each can stand for, the nearest first
        for n in sorted(near, key=lambda n: abs(n - first)):
            initial = words[n].spellings.latin[:1] if initials and not words[n].is_stop_word else ""
            for piece in filter(None, dict.fromkeys((*words[n].spellings, initial))):
                pieces[piece].append(n)
        pending: list[tuple[str, tuple[int, ...]]] = [("", ())]
        while pending:
            start, used = pending.pop()
            for piece, holders in pieces.items():
                if start + piece in self._by_prefix:
                    n = next((each for each in holders if each not in used), first)
                    if n not in used and (used or n == first):
                        pending.append((start + piece, (*used, n)))
                        yield pending[-1]


def _word_range(used: Sequence[int]) -> range:
    return range(min(used), max(used) + 1)


def _neighbours(text: str, words: Sequence[Word], n: int, *, capitals: bool) -> range:
    """The words around one that may belong to the same name. With `capitals`, those of its line that have one."""

    def belongs(other: int, left: int) -> bool:
        if not 0 <= other < len(words) or words[other].han or not adjoin(text, words[left], words[left + 1]):
            return False
        on_one_line = "\n" not in text[words[left].end : words[left + 1].start]
        return not capitals or (on_one_line and (words[other].capital or words[other].is_particle))

    first = last = n
    while n - first < LONGEST_NAME - 1 and belongs(first - 1, first - 1):
        first -= 1
    while last - n < LONGEST_NAME - 1 and belongs(last + 1, last):
        last += 1
    return range(first, last + 1)
