"""How strongly some matched words speak for copying, in this class."""

import math
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from textsweep.detectors.scoring.language_model import PAIR, ClassLanguageModel
from textsweep.detectors.scoring.masks import Mask
from textsweep.detectors.scoring.scored_document import HIGHEST_GAIN, OWN, QUOTATION, ScoredDocument
from textsweep.detectors.scoring.tracing import Trace

# The bits of surprise that make evidence. More documents, and documents longer than an essay's words, give chance more
# tries, so each doubling adds some.
BAR, BAR_A_DOUBLING, ESSAY = 45.0, 2.5, 1000
# A small class cannot show which wording its prompt invites. The bar is higher by so many bits for a lone pair, and
# by half of that for so many students. Sources do not lower it: they may answer other prompts.
DOUBT, DOUBT_HALVED_AT = 130.0, 52
# Tracing prices edits high, to stay on the copy. Evidence is charged this share of the price.
EDIT_SHARE = 0.75

# A ring makes its own passage familiar, so this many words are evidence however many have them, unless they are common.
LONG_PASSAGE = 34.0
# An edit of so many bits takes back one of those words; by the square, so a changed word is cheap and a jump is dear.
EDIT_OF_A_WORD = 9.0
# A ring has all of its passage, while a class echoes a prompt in scraps. Words are no part of a ring's passage if they
# have so many times the holders of the rarest quarter of its unedited triples.
SCRAP_HOLDERS = 2

# Where students lift sentences from a reading, two of them may lift the same ones. The suspicion of that goes from 0 to
# 1 as their share goes from the first to the second, in a class padded so that a few of them prove nothing.
FEW_LIFT, MANY_LIFT, LIFT_PADDING = 0.08, 0.26, 10
# At 1, a long passage takes so many more words, and one shorter than two such sentences loses strength by this power of
# its length. The power is halved for so many students, who between them show most of the reading.
LONGER_PASSAGE, TWO_SENTENCES, SHORTNESS_POWER, POWER_HALVED_AT = 20, 44, 4.5, 200
# Lifted lines differ by slips only. With more edits than this for each matched word, a passage is not one.
LIFTED_EDITS = 0.2

# Wording is a line from a reading, whoever left out the marks, if others put it in them. As the share of its holders
# who do so goes from the first to the second, its weight goes to 0.
RARELY_QUOTED, WIDELY_QUOTED = 0.15, 0.4
# But if the same holders also share so many words outside the marks, they copied the marks with the rest.
COPIED_WITH_MARKS = 15
# What is left of a match that one side quotes: the other may have lifted it from the same book.
ONE_SIDE_QUOTES = 0.6
# The same quotation at the same place says a little, however long or well known: at most so many bits, or words of a
# long passage. Each of its words earns at least a few bits.
QUOTATION_BITS, QUOTATION_WORDS, QUOTED_WORD_BITS = 30.0, 8.0, 2.0
# All the quotations of a passage say at most so many times that: students who quote one reading pick the same lines.
ALL_QUOTATIONS = 1.5

Values = NDArray[np.floating]  # one for each match


@dataclass(frozen=True, slots=True)
class Strength:
    value: float  # 1 or more for evidence
    carried_by: slice  # the matches from the first to the last that add to it


def strength(a: ScoredDocument, b: ScoredDocument, matched: Trace, reasons: NDArray[np.int8]) -> Strength:
    """Evidence is wording that is surprising in this class, or that is long.

    `reasons` are those for which each match does not count.
    """
    if not len(matched):
        return Strength(0, slice(0))
    x, y, sizes = a.familiarity.of(matched.a), b.familiarity.of(matched.b), a.sizes[matched.a]
    ours = _ring_words(np.maximum(x.holders, y.holders), matched.costs) & ~(x.common | y.common)
    unquoted = np.interp(np.maximum(x.quoted, y.quoted), (RARELY_QUOTED, WIDELY_QUOTED), (1, 0))
    if sizes[ours & (unquoted == 1) & (reasons == OWN)].sum() >= COPIED_WITH_MARKS:
        unquoted[ours] = 1
    weights = sizes * unquoted
    weights[(a.reasons[matched.a] == QUOTATION) != (b.reasons[matched.b] == QUOTATION)] *= ONE_SIDE_QUOTES
    bits = weights * (np.minimum(x.surprisals, y.surprisals).clip(max=HIGHEST_GAIN) - EDIT_SHARE * matched.costs)
    words = weights * (ours - (matched.costs / EDIT_OF_A_WORD) ** 2)

    quoted = (reasons == QUOTATION).nonzero()[0]
    if len(quoted):
        quotations = a.exclusions[matched.a[quoted]]
        least = _limited(QUOTED_WORD_BITS * sizes[quoted], quotations, QUOTATION_BITS)
        bits[quoted] = np.maximum(_limited(bits[quoted], quotations, QUOTATION_BITS), least)
        words[quoted] = _limited(words[quoted], quotations, QUOTATION_WORDS)
    earns = (reasons == OWN) | (reasons == QUOTATION)
    lifting = _lifting(a.language_model)
    surprising = _best_stretch(bits * earns * _shortness(a, matched) ** lifting / _bar(a, b))
    long = _best_stretch(words * earns / (LONG_PASSAGE + LONGER_PASSAGE * lifting))
    return _either(surprising, long)


def _either(x: Strength, y: Strength) -> Strength:
    if min(x.value, y.value) < 1:
        return x if x.value >= y.value else y
    both = slice(min(x.carried_by.start, y.carried_by.start), max(x.carried_by.stop, y.carried_by.stop))
    return Strength(max(x.value, y.value), both)


def _ring_words(holders: NDArray[np.float32], costs: NDArray[np.float32]) -> Mask:
    """The matches that few others have than those who have the whole passage."""
    unedited = np.sort(holders[2:][costs[2:] + costs[1:-1] == 0])
    ring = unedited[len(unedited) // 4] if len(unedited) else 0
    return holders <= SCRAP_HOLDERS * max(ring, PAIR)


def _bar(a: ScoredDocument, b: ScoredDocument) -> float:
    tries = max(a.language_model.size, 1) * max(len(a.sizes) / ESSAY, 1) * max(len(b.sizes) / ESSAY, 1)
    return BAR + BAR_A_DOUBLING * math.log2(tries) + DOUBT / (1 + a.language_model.students / DOUBT_HALVED_AT)


def _lifting(language_model: ClassLanguageModel) -> float:
    return float(
        np.interp(language_model.lifters / (language_model.students + LIFT_PADDING), (FEW_LIFT, MANY_LIFT), (0, 1))
    )


def _shortness(a: ScoredDocument, matched: Trace) -> float:
    """What is left of a passage's strength if it may be a lifted sentence or two."""
    if np.count_nonzero(matched.costs) > LIFTED_EDITS * len(matched):
        return 1
    extent = float(a.sizes[matched.a[0] : matched.a[-1] + 1].sum())
    return math.pow(min(extent / TWO_SENTENCES, 1), SHORTNESS_POWER / (1 + a.language_model.students / POWER_HALVED_AT))


def _limited(values: Values, groups: NDArray[np.int32], most: float) -> Values:
    """Each group's sum, kept between 0 and `most`, spread evenly over the group. All groups together are capped too."""
    totals: Values = np.bincount(groups, values).clip(0, most)
    totals /= max(totals.sum() / (ALL_QUOTATIONS * most), 1)
    return totals[groups] / np.bincount(groups)[groups]


def _best_stretch(values: Values) -> Strength:
    """The longest run of values with the largest sum."""
    sums = np.concatenate(((0,), values.cumsum()))
    totals = sums - np.minimum.accumulate(sums)
    end = len(values) - int(totals[::-1].argmax())
    return Strength(float(totals[end]), slice(int(sums[: end + 1].argmin()), end))
