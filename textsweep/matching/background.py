"""What a class writes anyway: how often it uses each word, pair and triple of words, and what it quotes."""

import io
import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from textsweep.compiled import kernel
from textsweep.matching.keys import KeyIndex, run_starts, sort_with
from textsweep.matching.masks import Mask, long_stretches, whole_phrases, word_sizes, words_within
from textsweep.matching.prepared import Prepared
from textsweep.matching.templates import template_words
from textsweep.method import Method
from textsweep.text.characters import english_length
from textsweep.text.quoted import find_quoted
from textsweep.text.words import Script, Words

# The documents that are surveyed. More would sharpen the counts little, and every sweep waits for the survey.
SAMPLE = 2000
# Of long documents it reads fewer: it stops at so many words, once it has enough documents to tell what is common.
SAMPLE_WORDS, FEWEST_DOCUMENTS = 1_000_000, 20
MOST_CHARACTERS = 500_000
# So many words in a row, if an earlier document has them too, were not reached independently.
REPEAT = 8
# Marks around more English characters than this are a stray one and its partner, or a disguise.
LONGEST_QUOTED = 600
# The two documents of a pair are left out of every count, so that a copy does not vouch for itself.
PAIR = 2
# Common text is at least a sentence's worth of widely shared words, with room for small edits between them.
SHORTEST_COMMON, WIDEST_EDIT = 12, 3
# When each student edits one essay, its triples keep only this share of its holders, with such gaps between them.
EDITED_SPREAD, EDITED_GAP = 0.5, 8

# The chance of a stop word, a content word and a Chinese character before anything is known of the class, and the
# number of words that this guess weighs as.
PRIORS, PRIOR_WORDS = np.exp2([-6.0, -10.0, -8.0]), 3000.0
# How many uses of a context it takes until what followed it weighs as much as the shorter context.
SMOOTHING = 8.0
# Writers repeat their own words: this share of a word's chance comes from the text so far, padded with so many words.
OWN_SHARE, OWN_PADDING = 0.25, 20

# The columns of Background.facts.
USES, HOLDERS, QUOTED, COMMON = range(4)


@dataclass(frozen=True, slots=True)
class Familiarity:
    """What the class knows of each word of one text, in its context."""

    surprisals: NDArray[np.float32]  # in bits
    holders: NDArray[np.float32]  # how many documents have it; 0 for up to two
    quoted: NDArray[np.float32]  # the share of those who wrote it that put it in quotation marks
    common: Mask  # a large part of the class has it, as a minor part of their texts

    def of(self, words: NDArray[np.int32]) -> "Familiarity":
        return Familiarity(self.surprisals[words], self.holders[words], self.quoted[words], self.common[words])


@dataclass(frozen=True)
class Background:
    """Facts about the phrases of one to three stems that more than two surveyed documents have."""

    keys: NDArray[np.uint32]
    facts: NDArray[np.float32]  # a row for each key; and a last row, of zeros, for all other phrases
    words: int  # surveyed
    documents: int  # surveyed
    size: int  # documents in the sweep

    def to_bytes(self) -> bytes:
        data = io.BytesIO()
        for array in (self.keys, self.facts, np.array([self.words, self.documents, self.size])):
            np.save(data, array)
        return data.getvalue()

    @classmethod
    def from_bytes(cls, data: bytes) -> "Background":
        arrays = io.BytesIO(data)
        return cls(np.load(arrays), np.load(arrays), *np.load(arrays).tolist())

    @cached_property
    def _index(self) -> KeyIndex:
        return KeyIndex(self.keys)

    def familiarity(self, words: Words) -> Familiarity:
        keys = _phrase_keys(words.stems, 3)
        facts = self.facts.take(self._index.find(keys.ravel()), axis=0).T.copy().reshape(4, 3, -1)
        priors = PRIORS[np.where(words.script == Script.HAN, 2, words.content)]
        own, surprisals = np.zeros(32 << len(words).bit_length(), np.int32), np.empty(len(words), np.float32)
        _surprisals(keys, facts[USES], priors, self.words, own, surprisals)
        return Familiarity(surprisals, facts[HOLDERS, 2], facts[QUOTED, 2], facts[COMMON, 2] > 0)


@dataclass(frozen=True, slots=True)
class _Sample:
    """The words of the surveyed documents, end to end."""

    stems: NDArray[np.uint32]
    sizes: NDArray[np.float32]
    quoted: Mask
    owners: NDArray[np.int32]  # each word's document

    def mostly(self, marked: Mask) -> Mask:
        """For each word, whether more than half of its document is marked."""
        return (np.bincount(self.owners, marked - 0.5) > 0)[self.owners]

    def only(self, kept: Mask) -> "_Sample":
        return _Sample(self.stems[kept], self.sizes[kept], self.quoted[kept], self.owners[kept])


def survey(
    texts: Sequence[str],
    method: Method,
    sources: Sequence[str] = (),
    size: int | None = None,
    templates: Sequence[str] = (),
) -> Background:
    """Survey a sample of a class, topped up from its sources. `size` is the number of documents in the whole sweep.

    A document that is mostly a repeat of earlier ones is left out, so a student's drafts, or an essay that most of
    the class handed in, count once. The paper's method weighs nothing, so for it nothing is surveyed.
    """
    sample = _read([*texts, *sources] if method is Method.DEFAULT else [], [Prepared(text) for text in templates])
    sample = sample.only(~sample.mostly(_repeats(sample) & ~sample.quoted))
    documents = sample.owners[run_starts(sample.owners)]
    phrases = _phrase_keys(sample.stems, 3)
    keys, (uses, holders, quoters, classmates) = _count(phrases, sample, len(texts))
    spread = np.maximum(holders / large_part(len(documents)), classmates / large_part(np.sum(documents < len(texts))))
    common = spread >= 1
    if common.any():
        wide = spread >= EDITED_SPREAD
        common[wide] &= _minor(KeyIndex(keys[wide]).find(phrases[2]), sample, int(wide.sum()))
    facts = np.zeros((len(keys) + 1, 4), np.float32)
    # Less half a quoter, so that one student's marks do not excuse a ring of three.
    facts[:-1] = np.column_stack((uses * (1 - PAIR / holders), holders, (quoters - 0.5).clip(0) / holders, common))
    return Background(keys, facts, len(sample.stems), len(documents), size or len(texts) + len(sources))


def large_part(documents: int | np.integer) -> float:
    """How many holders make a text the class's, and not a ring's: 13 of 30, 35 of 100, 80 of 1,000, never under 5."""
    return float(max(5, min(3 + documents / 3, 30 + documents / 20)))


def common_stretches(ends: Mask, sizes: NDArray[np.float32]) -> Mask:
    """The words of the long stretches that consist of the triples whose last words are marked."""
    return long_stretches(whole_phrases(ends, 3), sizes, SHORTEST_COMMON, WIDEST_EDIT)


def _read(texts: Iterable[str], templates: Sequence[Prepared]) -> _Sample:
    stems, sizes, quoted, total = [np.empty(0, np.uint32)], [np.empty(0, np.float32)], [np.empty(0, np.bool_)], 0
    for text in texts:
        document = Prepared(text[:MOST_CHARACTERS])
        own = ~template_words(document, templates) if templates else slice(None)
        stems.append(document.words.stems[own])
        sizes.append(word_sizes(document.words)[own])
        marked = [s for s in find_quoted(document.text) if english_length(text[s.start : s.end]) <= LONGEST_QUOTED]
        quoted.append(words_within(document.words, marked)[own])
        total += len(stems[-1])
        if total > SAMPLE_WORDS and len(stems) > FEWEST_DOCUMENTS:
            break
    owners = np.repeat(np.arange(-1, len(stems) - 1, dtype=np.int32), [len(part) for part in stems])
    return _Sample(np.concatenate(stems), np.concatenate(sizes), np.concatenate(quoted), owners)


def _phrase_keys(stems: NDArray[np.uint32], longest: int) -> NDArray[np.uint32]:
    """Row n has, for each word, a hash of it and the n words before it."""
    keys = np.empty((longest, len(stems)), np.uint32)
    keys[:] = stems
    for n in range(1, longest):
        keys[n, 1:] += keys[n - 1, :-1] * np.uint32(0x9E3779B1)
        keys[n] *= np.uint32(0x85EBCA6B)
    return keys


def _repeats(sample: _Sample) -> Mask:
    """The words that lie in a long run which an earlier document has."""
    keys, places = sort_with(_phrase_keys(sample.stems, REPEAT)[-1], np.arange(len(sample.stems), dtype=np.int32))
    again = np.flatnonzero(keys[1:] == keys[:-1]) + 1
    firsts = places[keys.searchsorted(keys[again])]
    ends = np.zeros(len(keys), np.bool_)
    ends[places[again]] = sample.owners[places[again]] > sample.owners[firsts]
    return whole_phrases(ends, REPEAT)


def _count(
    phrases: NDArray[np.uint32], sample: _Sample, classmates: int
) -> tuple[NDArray[np.uint32], NDArray[np.int32]]:
    """The keys that more than two documents have, and rows of their uses, holders, quoters and current holders."""
    # A document's quoted uses of a phrase sort first, so its first use says whether it quotes the phrase.
    keys, marks = sort_with(phrases.ravel(), np.tile(sample.owners << 1 | ~sample.quoted, 3))
    counts = np.zeros((len(keys) // PAIR + 1, 4), np.int32)
    size = _count_runs(keys, marks, classmates, counts)
    return keys[:size].copy(), counts[:size].T


def _minor(places: NDArray[np.int32], sample: _Sample, count: int) -> Mask:
    """For each widely shared triple, whether such text is the lesser part of most documents that have it.

    `places` says which of the triples each word ends. An essay that everyone edited a little is shared as widely as a
    pasted prompt, and differs only in this.
    """
    ends = places >= 0
    major = sample.mostly(long_stretches(whole_phrases(ends, 3), sample.sizes, SHORTEST_COMMON, EDITED_GAP))
    return np.bincount(places[ends], major[ends] - 0.5, count) < 0


@kernel
def _count_runs(keys: NDArray[np.uint32], marks: NDArray[np.int32], classmates: int, counts: NDArray[np.int32]) -> int:
    """Move the keys that enough documents have to the front, count them, and return how many they are."""
    size = uses = holders = quoters = current = 0
    for n in range(len(keys)):
        first = uses == 0 or marks[n] >> 1 != marks[n - 1] >> 1
        uses, holders = uses + 1, holders + first
        quoters += first and marks[n] & 1 == 0
        current += first and marks[n] >> 1 < classmates
        if n + 1 == len(keys) or keys[n + 1] != keys[n]:
            if holders > PAIR:
                keys[size] = keys[n]
                counts[size, 0], counts[size, 1], counts[size, 2], counts[size, 3] = uses, holders, quoters, current
                size += 1
            uses = holders = quoters = current = 0
    return size


@kernel
def _surprisals(
    keys: NDArray[np.uint32],
    uses: NDArray[np.float32],
    priors: NDArray[np.float64],
    words: int,
    own: NDArray[np.int32],
    surprisals: NDArray[np.float32],
) -> None:
    """An interpolated trigram model of the class and of the text so far, whose counts `own` keeps by hash.

    keys[n, i] and uses[n, i] are those of word i with the n words before it.
    """
    mask = len(own) - 1
    for i in range(len(priors)):
        chance = (uses[0, i] + PRIOR_WORDS * priors[i]) / (words + PRIOR_WORDS)
        chance += OWN_SHARE * (own[keys[0, i] & mask] / (i + OWN_PADDING) - chance)
        for n in range(1, min(i, 2) + 1):
            phrase = uses[n, i] + own[keys[n, i] & mask]
            context = uses[n - 1, i - 1] + own[keys[n - 1, i - 1] & mask] - 1
            chance = (phrase + SMOOTHING * chance) / (max(context, phrase) + SMOOTHING)
        surprisals[i] = -math.log2(chance)
        for n in range(3):
            own[keys[n, i] & mask] += 1
