"""What the style check counts in a sentence: the paper's families of features, as hashed terms."""

from collections.abc import Iterable
from dataclasses import dataclass
from enum import IntEnum
from typing import Any

import numpy as np
from numpy.typing import NDArray

from textsweep.style.prose import Mark, Prose

FAMILY_SHIFT = 28  # a term is its family above this many bits of hash
CUE_BITS = 11  # cues are few: marks, lengths and the classes of a sentence's first and last words
_MIXER = np.uint32(0x9E3779B1)  # odd, with well-spread bits: 2**32 over the golden ratio


class Family(IntEnum):
    WORD = 0
    STEM = 1
    NAME = 2
    WORD_PAIR = 3
    CLASS = 4
    CLASS_PAIR = 5
    PAUSE = 6  # punctuation, with the class of the word after it
    BIGRAM = 7
    TRIGRAM = 8
    PENTAGRAM = 9


@dataclass(frozen=True, slots=True)
class Terms:
    """Every occurrence of a term, sorted by term and then by sentence."""

    distinct: NDArray[np.uint32]
    numbers: NDArray[np.int32]  # of each occurrence's term, in `distinct`
    owners: NDArray[np.int32]  # of each occurrence's sentence


@dataclass(frozen=True, slots=True)
class Repeated:
    """The terms that a text has more than once."""

    terms: NDArray[np.uint32]  # sorted
    spread: NDArray[np.bool_]  # whether more than one sentence has it
    occurrences: int  # of them all

    def find(self, terms: NDArray[np.uint32]) -> NDArray[np.intp]:
        """The place of each term among these, or -1."""
        if not len(self.terms):
            return np.full(len(terms), -1)
        places = np.searchsorted(self.terms, terms)
        return np.where(self.terms.take(places, mode="clip") == terms, places, -1)


def find_repeated(parts: Iterable[Terms]) -> Repeated:
    """Find the repeated terms from those of each part of a text. The parts need not be in memory together."""
    seen, repeated, spread = np.empty(0, np.uint32), np.empty(0, np.bool_), np.empty(0, np.bool_)
    occurrences = 0
    for terms in parts:
        totals = np.bincount(terms.numbers, minlength=len(terms.distinct))
        lasts = np.cumsum(totals) - 1
        own = terms.distinct, totals > 1, terms.owners[lasts] != terms.owners[lasts + 1 - totals]
        if occurrences:
            places = np.searchsorted(seen, terms.distinct)
            new = seen.take(places, mode="clip") != terms.distinct
            repeated[places[~new]] = spread[places[~new]] = True
            seen = np.insert(seen, places[new], own[0][new])
            repeated = np.insert(repeated, places[new], own[1][new])
            spread = np.insert(spread, places[new], own[2][new])
        else:
            seen, repeated, spread = own
        occurrences += len(terms.numbers)
    return Repeated(seen[repeated], spread[repeated], occurrences - int(np.count_nonzero(~repeated)))


def count_terms(prose: Prose) -> Terms:
    owners, classes = prose.owners, word_classes(prose)
    inner = owners[1:] == owners[:-1]
    before = np.append(np.uint32(prose.pause_before), prose.pauses)[:-1]
    paused = before != 0
    found = {
        Family.WORD: (prose.forms, owners),
        Family.STEM: (prose.stems[prose.content], owners[prose.content]),
        Family.NAME: (prose.stems[prose.names], owners[prose.names]),
        Family.WORD_PAIR: (_mix(prose.forms[:-1], prose.pauses[:-1], prose.forms[1:])[inner], owners[1:][inner]),
        Family.CLASS: (_mix(classes, prose.pauses), owners),
        Family.CLASS_PAIR: (_mix(classes[:-1], prose.pauses[:-1], classes[1:])[inner], owners[1:][inner]),
        Family.PAUSE: (_mix(before, classes)[paused], owners[paused]),
    }
    # A word's first letter differs from the same letter inside a word, so that n-grams see where words meet.
    letters, letter_owners = prose.letters * 2, np.repeat(owners, prose.lengths)
    letters[prose.initials] += 1
    for family, width in ((Family.BIGRAM, 2), (Family.TRIGRAM, 3), (Family.PENTAGRAM, 5)):
        count = max(len(letters) - width + 1, 0)
        whole = letter_owners[:count] == letter_owners[width - 1 :]
        found[family] = _mix(*(letters[n : n + count] for n in range(width)))[whole], letter_owners[:count][whole]

    terms = np.concatenate([_mix(hashes, np.uint32(family)) for family, (hashes, _) in found.items()])
    families = np.repeat(np.array(list(found), np.uint32), [len(hashes) for hashes, _ in found.values()])
    terms = families << FAMILY_SHIFT | terms >> (32 - FAMILY_SHIFT)
    keys = np.sort(terms.astype(np.int64) << 31 | np.concatenate([where for _, where in found.values()]))
    terms = (keys >> 31).astype(np.uint32)
    first = np.ones(len(terms), np.bool_)
    first[1:] = terms[1:] != terms[:-1]
    return Terms(terms[first], np.cumsum(first, dtype=np.int32) - 1, (keys & (2**31 - 1)).astype(np.int32))


def word_classes(prose: Prose) -> NDArray[np.uint32]:
    """Grammatical classes without a tagger: a function word is its own class, any other goes by its last two letters.

    Chinese has no endings, so its other characters form one class.
    """
    last = np.cumsum(prose.lengths) - 1
    endings = _mix(prose.letters[last - (prose.lengths > 1)], prose.letters[last]) * (prose.lengths > 1)
    return np.where(prose.content, endings, prose.forms)


def find_cues(prose: Prose) -> NDArray[np.uint32]:
    """Sentences x cues: how each sentence opens and closes, which tells what may come before and after it."""
    classes, sizes = word_classes(prose), prose.sizes
    last = np.cumsum(sizes) - 1
    first, closings = last + 1 - sizes, prose.pauses[last]
    quotes = prose.marks[:, Mark.QUOTE].astype(np.uint32)
    cues = [
        _mix(prose.openings, classes[first]),
        _mix(closings, classes[last]),
        _mix(prose.openings, closings, np.minimum(quotes, 2 + quotes % 2)),
        _mix(prose.openings, np.log2(sizes).astype(np.uint32)),
    ]
    return np.stack([_mix(cue, np.uint32(n)) >> (32 - CUE_BITS) for n, cue in enumerate(cues)], axis=1)


def _mix(first: NDArray[np.uint32], *others: Any) -> NDArray[np.uint32]:
    mixed = first * _MIXER
    for other in others:
        mixed = ((mixed ^ (mixed >> 15)) + other) * _MIXER
    return mixed
