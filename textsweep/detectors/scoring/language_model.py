"""A trigram language model of a class, with the document frequency of each n-gram and how often it is quoted."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from textsweep.compiled import kernel
from textsweep.detectors.hash_arrays import KeyIndex, ngram_hashes, run_starts, sort_with
from textsweep.detectors.scoring.masks import Mask, long_stretches, whole_phrases
from textsweep.detectors.scoring.sample import Sample, mostly, read_sample
from textsweep.text.tokenized import TokenizedText
from textsweep.text.words import Script, Words

# The documents that are surveyed. More would sharpen the counts little, and every sweep waits for the survey.
SAMPLE = 2000
# The two documents of a pair are left out of every count, so that a copy does not vouch for itself.
PAIR = 2
# Common text is at least a sentence's worth of widely shared words, with room for small edits between them.
SHORTEST_COMMON, WIDEST_EDIT = 12, 3
# Fewer holders than this are never taken for a class.
FEWEST_HOLDERS = 5
# A triple is widely shared from this share of a large part of the class on: edits cost each triple some of its holders.
WIDE_SPREAD = 0.5
# The gaps between such triples in an essay that each student edited heavily.
EDITED_GAP = 8
# The words of a sentence or two.
LIFTED = (10, 36)

# The chance of a stop word, a content word and a Chinese character before anything is known of the class, and the
# number of words that this guess weighs as.
PRIORS, PRIOR_WORDS = np.exp2([-6.0, -10.0, -8.0]), 3000.0
# How many uses of a context it takes until what followed it weighs as much as the shorter context.
SMOOTHING = 8.0
# Writers repeat their own words: this share of a word's chance comes from the text so far, padded with so many words.
OWN_SHARE, OWN_PADDING = 0.25, 20

# The columns of ClassLanguageModel.facts.
USES, HOLDERS, QUOTED, COMMON = range(4)


@dataclass(frozen=True, slots=True)
class WordStatistics:
    """The model's statistics for each word of one text, in its context."""

    surprisals: NDArray[np.float32]  # in bits
    holders: NDArray[np.float32]  # how many documents have it; 0 for up to two
    quoted: NDArray[np.float32]  # the share of those who wrote it that put it in quotation marks
    common: Mask  # a large part of the class has it, as a minor part of their texts

    def of(self, words: NDArray[np.int32]) -> "WordStatistics":
        return WordStatistics(self.surprisals[words], self.holders[words], self.quoted[words], self.common[words])


@dataclass(frozen=True)
class ClassLanguageModel:
    """Facts about the phrases of one to three stems that more than two surveyed documents have."""

    keys: NDArray[np.uint32]
    facts: NDArray[np.float32]  # a row for each key; and a last row, of zeros, for all other phrases
    words: int  # surveyed
    students: int  # the surveyed documents that are not sources
    lifters: int  # those of them that have a sentence or two of another's, unmarked, and no more
    size: int  # documents in the sweep

    @cached_property
    def _index(self) -> KeyIndex:
        return KeyIndex(self.keys)

    def word_statistics(self, words: Words) -> WordStatistics:
        keys = ngram_hashes(words.stems, 3)
        facts = self.facts.take(self._index.find(keys.ravel()), axis=0).T.copy().reshape(4, 3, -1)
        priors = PRIORS[np.where(words.script == Script.HAN, 2, words.content)]
        own, surprisals = np.zeros(32 << len(words).bit_length(), np.int32), np.empty(len(words), np.float32)
        _surprisals(keys, facts[USES], priors, self.words, own, surprisals)
        return WordStatistics(surprisals, facts[HOLDERS, 2], facts[QUOTED, 2], facts[COMMON, 2] > 0)


def survey(
    texts: Sequence[str], sources: Sequence[str] = (), size: int | None = None, templates: Sequence[str] = ()
) -> ClassLanguageModel:
    """Count the phrases in a sample of a class, topped up from its sources. `size` is that of the whole corpus."""
    sample = read_sample([*texts, *sources], [TokenizedText(text) for text in templates])
    documents = sample.owners[run_starts(sample.owners)]
    students = int(documents.searchsorted(len(texts)))
    phrases = ngram_hashes(sample.stems, 3)
    keys, (uses, holders, quoters, classmates) = _count(phrases, sample, len(texts))
    spread = np.maximum(holders / _large_part(len(documents)), classmates / _large_part(students))
    wide = (spread >= WIDE_SPREAD) & (holders >= FEWEST_HOLDERS)
    common = np.zeros(len(keys), np.bool_)
    common[wide] = _common(KeyIndex(keys[wide]).find(phrases[2]), spread[wide] >= 1, sample)
    facts = np.zeros((len(keys) + 1, 4), np.float32)
    # Less half a quoter, so that one student's marks do not excuse a ring of three.
    facts[:-1] = np.column_stack((uses * (1 - PAIR / holders), holders, (quoters - 0.5).clip(0) / holders, common))
    lifters = _lifters(sample, whole_phrases(KeyIndex(keys[common]).find(phrases[2]) >= 0, 3), len(texts))
    return ClassLanguageModel(keys, facts, len(sample.stems), students, lifters, size or len(texts) + len(sources))


def common_stretches(ends: Mask, sizes: NDArray[np.float32]) -> Mask:
    """The words of the long stretches that consist of the triples whose last words are marked."""
    return long_stretches(whole_phrases(ends, 3), sizes, SHORTEST_COMMON, WIDEST_EDIT)


def common_holders(documents: int) -> float:
    """About how many of so many documents must have a text for a survey of them to find it common."""
    return _large_part(min(documents, SAMPLE)) * max(documents / SAMPLE, 1)


def _large_part(documents: int) -> float:
    """How many holders make a text the class's, and not a ring's: 7 of 12, 13 of 30, 35 of 100, 80 of 1,000."""
    return min(3 + documents / 3, 30 + documents / 20)


def _count(
    phrases: NDArray[np.uint32], sample: Sample, classmates: int
) -> tuple[NDArray[np.uint32], NDArray[np.int32]]:
    """The keys that more than two documents have, and rows of their uses, holders, quoters and current holders."""
    # A document's quoted uses of a phrase sort first, so its first use says whether it quotes the phrase.
    keys, marks = sort_with(phrases.ravel(), np.tile(sample.owners << 1 | ~sample.quoted, 3))
    counts = np.zeros((len(keys) // PAIR + 1, 4), np.int32)
    size = _count_runs(keys, marks, classmates, counts)
    return keys[:size].copy(), counts[:size].T


def _common(places: NDArray[np.int32], large: Mask, sample: Sample) -> Mask:
    """Which of the widely shared triples are common. `places` says which of them each word of the sample ends.

    A large part of the class has a common triple, or it opens most documents that have it, as a pasted prompt does.
    An essay that everyone edited a little is shared as widely, but is the greater part of those documents.
    """
    ends = places >= 0
    shared = long_stretches(whole_phrases(ends, 3), sample.sizes, SHORTEST_COMMON, EDITED_GAP)

    def for_most(marked: Mask) -> Mask:
        return np.bincount(places[ends], marked[ends] - 0.5, len(large)) >= 0

    return (large | for_most(sample.opening(shared))) & ~for_most(mostly(shared, sample.owners))


def _lifters(sample: Sample, common: Mask, classmates: int) -> int:
    """Count the students who share a sentence or two, unquoted. Many are the sign of one reading that all use."""
    shortest, longest = LIFTED
    copied = long_stretches(sample.repeated, sample.sizes, longest, EDITED_GAP)
    lifted = long_stretches(sample.repeated & ~(copied | sample.quoted | common), sample.sizes, shortest, EDITED_GAP)
    return len(run_starts(sample.owners[lifted & sample.repeated & (sample.owners < classmates)]))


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
