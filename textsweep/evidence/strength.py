"""How strongly some matched words speak for copying, in this class."""

import math

import numpy as np
from numpy.typing import NDArray

from textsweep.evidence.examined import HIGHEST_GAIN, OWN, QUOTATION, Examined
from textsweep.matching.background import Background
from textsweep.matching.tracing import Trace

# The bits of surprise that make evidence. More documents give chance more tries, so each doubling adds some.
BAR, BAR_A_DOUBLING = 45.0, 2.5
# A small class cannot show which wording its prompt invites. The bar is higher by so many bits for a lone pair, and
# by half of that when so many documents were surveyed.
DOUBT, DOUBT_HALVED_AT = 125.0, 80
# A ring makes its own passage familiar. So many words that are neither common nor quoted are evidence anyway. An
# edit of so many bits takes back one word; by the square, so that a changed word is cheap and a jump is dear.
LONG_PASSAGE, EDIT_OF_A_WORD = 34.0, 9.0
# Tracing prices edits high, to find tight edges. Evidence is charged this share of the price.
EDIT_SHARE = 0.75
# Wording that this share of its holders put in quotation marks is a line from a reading, whoever left them out.
KNOWN_QUOTATION = 0.4
# What is left of a match that one side quotes: the other may have lifted it from the same book.
ONE_SIDE_QUOTES = 0.6
# That two texts quote the same words says a little, however many words they are: at most so many bits.
SAME_QUOTATION = 30.0


def bar(background: Background) -> float:
    doubt = DOUBT / (1 + background.documents / DOUBT_HALVED_AT)
    return BAR + BAR_A_DOUBLING * math.log2(max(background.size, 1)) + doubt


def strength(a: Examined, b: Examined, matched: Trace, reasons: NDArray[np.int8]) -> float:
    """1 or more for evidence: wording that is surprising in this class, or that is long.

    `reasons` are those for which each match does not count.
    """
    quoted = np.maximum(a.familiarity.quoted[matched.a], b.familiarity.quoted[matched.b])
    weights = a.sizes[matched.a] * np.maximum(1 - quoted / KNOWN_QUOTATION, 0)
    weights[(a.reasons[matched.a] == QUOTATION) != (b.reasons[matched.b] == QUOTATION)] *= ONE_SIDE_QUOTES
    surprisals = np.minimum(a.familiarity.surprisals[matched.a], b.familiarity.surprisals[matched.b])
    bits = weights * (np.minimum(surprisals, HIGHEST_GAIN) - EDIT_SHARE * matched.costs)
    own, quotations = reasons == OWN, np.flatnonzero(reasons == QUOTATION)
    earned = bits * own
    if len(quotations):
        which = a.exclusions[matched.a[quotations]]
        totals = np.bincount(which, bits[quotations])[which]
        earned[quotations] = bits[quotations] * (totals > 0) * SAME_QUOTATION / np.maximum(totals, SAME_QUOTATION)
    common = a.familiarity.common[matched.a] | b.familiarity.common[matched.b]
    length = weights * own * (~common - (matched.costs / EDIT_OF_A_WORD) ** 2)
    return max(_best_stretch(earned) / bar(a.background), _best_stretch(length) / LONG_PASSAGE)


def _best_stretch(values: NDArray[np.float32]) -> float:
    """The largest sum of consecutive values."""
    sums = values.cumsum(dtype=np.float64)
    return float((sums - np.minimum(np.minimum.accumulate(sums), 0)).max(initial=0))
