"""Score a passage as evidence of copying: it counts if its wording is surprising in this class, or if it is long.

`python -m fitting.strength` fits the constants below on planted classes. It cannot fit ESSAY_WORDS, since few of their
texts are longer, nor the choice of a quartile in `_ring_words`.
`python -m evaluation DATA strength_ablation` shows what each rule is worth.
"""

import math
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from textsweep.detectors.scoring.language_model import PAIR, ClassLanguageModel
from textsweep.detectors.scoring.masks import Mask
from textsweep.detectors.scoring.scored_document import HIGHEST_GAIN, OWN, QUOTATION, ScoredDocument
from textsweep.detectors.scoring.tracing import Trace

# Surprising passages. Each matched word earns its surprisal in bits, and their sum must reach a threshold.
BASE_BITS = 45.0
# More text gives more chance matches. Each doubling of the corpus, or of a document longer than an essay, adds bits.
BITS_PER_DOUBLING = 2.5
ESSAY_WORDS = 1000
# A small class cannot show which wording its prompt invites. That adds these bits, or half at so many students.
SMALL_CLASS_BITS, SMALL_CLASS_STUDENTS = 130.0, 52
# Tracing gives edits a high cost, to stay on the copy. Only this share of the cost is subtracted here.
EDIT_WEIGHT = 0.75

# Long passages. A ring of copiers makes its own passage unsurprising, so this many matched words are evidence too.
LONG_PASSAGE_WORDS = 34.0
# An edit of so many bits cancels one word. The cost is squared, so that a changed word costs little and a jump much.
EDIT_BITS_PER_WORD = 9.0
# Tell a ring from a repeated prompt: copiers share the whole passage, while honest students share only parts of it.
# A word is left out if over so many times as many documents have it as have the whole passage.
RING_HOLDERS_RATIO = 2

# Lifting: students take a sentence or two from a set reading without quotation marks, and two may take the same ones.
# The rules for it phase in as the share of the students who lift goes from the first of these to the second.
FEW_LIFTERS, MANY_LIFTERS = 0.08, 0.26
# So many students are added to the class for that share, so that a few lifters in a small class prove nothing.
LIFTERS_SMOOTHING = 10
# A long passage then needs so many more words.
LIFTING_EXTRA_WORDS = 20
# A passage under so many words then has its bits multiplied by (its words / these words) to this power. The power is
# halved at so many students, since in a large class the reading is unsurprising anyway.
LIFTED_WORDS, LIFTED_POWER, LIFTED_POWER_STUDENTS = 44, 4.5, 200

# Quotations. Wording that others put in quotation marks is from a reading, even where the marks are left out. Its
# weight falls from 1 to 0 as the share of its holders who mark it goes from the first of these to the second.
RARELY_QUOTED, WIDELY_QUOTED = 0.15, 0.4
# It keeps its weight if the passage also has so many unquoted words: then the marks were copied with the rest.
COPIED_WITH_MARKS_WORDS = 15
# The weight of a word that only one of the two documents quotes: the other may have lifted it from the same book.
ONE_SIDE_QUOTES_WEIGHT = 0.6
# A quotation that both have in the same passage is weak evidence. It earns at most so many bits or words,
QUOTATION_BITS, QUOTATION_WORDS = 30.0, 8.0
# and, however well known it is, at least so many bits a word.
QUOTED_WORD_BITS = 2.0
# All quotations of a passage together earn at most as much as so many: readers of one text pick the same lines.
MOST_QUOTATIONS = 1.5

Values = NDArray[np.floating]  # one for each matched word


@dataclass(frozen=True, slots=True)
class Strength:
    value: float  # 1 or more for evidence
    carried_by: slice  # the matched words, from the first to the last that add to the value


def strength(a: ScoredDocument, b: ScoredDocument, matched: Trace, reasons: NDArray[np.int8]) -> Strength:
    """Score a passage's matched words against both thresholds. `reasons` says which are excluded, and why."""
    if not len(matched):
        return Strength(0, slice(0))
    x, y, sizes = a.word_statistics.of(matched.a), b.word_statistics.of(matched.b), a.sizes[matched.a]
    distinctive = _ring_words(np.maximum(x.holders, y.holders), matched.costs) & ~(x.common | y.common)
    unquoted = np.interp(np.maximum(x.quoted, y.quoted), (RARELY_QUOTED, WIDELY_QUOTED), (1, 0))
    if sizes[distinctive & (unquoted == 1) & (reasons == OWN)].sum() >= COPIED_WITH_MARKS_WORDS:
        unquoted[distinctive] = 1
    weights = sizes * unquoted
    weights[(a.reasons[matched.a] == QUOTATION) != (b.reasons[matched.b] == QUOTATION)] *= ONE_SIDE_QUOTES_WEIGHT
    bits = weights * (np.minimum(x.surprisals, y.surprisals).clip(max=HIGHEST_GAIN) - EDIT_WEIGHT * matched.costs)
    words = weights * (distinctive - (matched.costs / EDIT_BITS_PER_WORD) ** 2)

    quoted = (reasons == QUOTATION).nonzero()[0]
    if len(quoted):
        quotations = a.exclusions[matched.a[quoted]]
        least = _capped(QUOTED_WORD_BITS * sizes[quoted], quotations, QUOTATION_BITS)
        bits[quoted] = np.maximum(_capped(bits[quoted], quotations, QUOTATION_BITS), least)
        words[quoted] = _capped(words[quoted], quotations, QUOTATION_WORDS)
    counted = (reasons == OWN) | (reasons == QUOTATION)
    lifting = _lifting(a.language_model)
    surprising = _maximum_subarray(bits * counted * _lifted_discount(a, matched) ** lifting / _threshold_bits(a, b))
    long = _maximum_subarray(words * counted / (LONG_PASSAGE_WORDS + LIFTING_EXTRA_WORDS * lifting))
    return _stronger(surprising, long)


def _stronger(x: Strength, y: Strength) -> Strength:
    """The higher strength. If both are evidence, it is carried by the words of both."""
    if min(x.value, y.value) < 1:
        return x if x.value >= y.value else y
    both = slice(min(x.carried_by.start, y.carried_by.start), max(x.carried_by.stop, y.carried_by.stop))
    return Strength(max(x.value, y.value), both)


def _ring_words(holders: NDArray[np.float32], costs: NDArray[np.float32]) -> Mask:
    """Mark the words that few documents have besides those that have the whole passage.

    The number of those is estimated as the lower quartile of the holders of the passage's unedited trigrams.
    """
    unedited = np.sort(holders[2:][costs[2:] + costs[1:-1] == 0])
    ring = unedited[len(unedited) // 4] if len(unedited) else 0
    return holders <= RING_HOLDERS_RATIO * max(ring, PAIR)


def _threshold_bits(a: ScoredDocument, b: ScoredDocument) -> float:
    """The bits that make a passage of these two documents surprising."""
    model = a.language_model
    chances = max(model.size, 1) * max(len(a.sizes) / ESSAY_WORDS, 1) * max(len(b.sizes) / ESSAY_WORDS, 1)
    small_class = SMALL_CLASS_BITS / (1 + model.students / SMALL_CLASS_STUDENTS)
    return BASE_BITS + BITS_PER_DOUBLING * math.log2(chances) + small_class


def _lifting(model: ClassLanguageModel) -> float:
    """How far the rules for lifting apply to this class, from 0 to 1."""
    return float(np.interp(model.lifters / (model.students + LIFTERS_SMOOTHING), (FEW_LIFTERS, MANY_LIFTERS), (0, 1)))


def _lifted_discount(a: ScoredDocument, matched: Trace) -> float:
    """The factor on the bits of a passage that is short enough to be a lifted sentence or two."""
    words = float(a.sizes[matched.a[0] : matched.a[-1] + 1].sum())
    power = LIFTED_POWER / (1 + a.language_model.students / LIFTED_POWER_STUDENTS)
    return math.pow(min(words / LIFTED_WORDS, 1), power)


def _capped(values: Values, quotations: NDArray[np.int32], most: float) -> Values:
    """Keep each quotation's sum between 0 and `most`, cap their total, and spread each sum evenly over its words."""
    totals: Values = np.bincount(quotations, values).clip(0, most)
    totals /= max(totals.sum() / (MOST_QUOTATIONS * most), 1)
    return totals[quotations] / np.bincount(quotations)[quotations]


def _maximum_subarray(values: Values) -> Strength:
    """The run of values with the largest sum; of several, the longest."""
    sums = np.concatenate(((0,), values.cumsum()))
    totals = sums - np.minimum.accumulate(sums)
    end = len(values) - int(totals[::-1].argmax())
    return Strength(float(totals[end]), slice(int(sums[: end + 1].argmin()), end))
