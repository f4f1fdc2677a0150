"""How the terms that a text repeats tie its fragments together."""

import numpy as np
from numpy.typing import NDArray

from textsweep.compiled import kernel
from textsweep.style.features import BANDS, CHANNELS, Features
from textsweep.style.network import Floats
from textsweep.style.terms import Family

Indices = NDArray[np.intp]
Codes = NDArray[np.uint32]

LONGEST = 10  # fragments in a block
# The background counts for as many words of the text itself, when a term's rate is estimated.
PRIOR_WORDS = 1000
_WEAK_LINK = 100  # a term that recurs within so many words says little about two fragments that have it
# The kinds of link between two fragments that have the same term, by the term's family.
_LINKS = {
    Family.WORD: 0,
    Family.STEM: 0,
    Family.NAME: 1,
    Family.WORD_PAIR: 2,
    Family.CLASS: 2,
    Family.CLASS_PAIR: 2,
    Family.PAUSE: 2,
    Family.BIGRAM: 3,
    Family.TRIGRAM: 3,
    Family.PENTAGRAM: 3,
}
_LINK_OF_CHANNEL = np.repeat([_LINKS[family] for family in Family], BANDS)
LINK_KINDS = len(set(_LINKS.values()))


def weigh_terms(features: Features, cuts: Indices) -> tuple[Floats, Floats, Floats]:
    """How much better than the background a block's terms are predicted by the block itself, and by the rest.

    Both are log likelihood ratios under a Dirichlet-multinomial model, less the part that depends on lengths alone,
    as first fragments x sizes x channels. The third array is kinds of link x fragments x fragments.
    """
    count = len(cuts) - 1
    repeats: NDArray[np.int32 | np.intp] = features.repeats[features.bounds[cuts[0]] : features.bounds[cuts[-1]]]
    if len(repeats) < len(features.repeats):
        present, repeats = np.unique(repeats, return_inverse=True)
    else:
        present = np.arange(len(features.channels))
    totals, channels = np.bincount(repeats), features.channels[present]
    priors = (PRIOR_WORDS * 0.5 ** features.rarities[present]).astype(np.float32)

    # Terms are numbered in the order of their channels, so sorting a fragment's terms groups them by channel.
    bases = np.arange(count) * len(totals)
    lifts = np.repeat(bases, np.diff(features.bounds[cuts]))
    keys = np.sort(lifts + repeats)
    runs = np.searchsorted(keys, bases[:, None] + np.searchsorted(channels, np.arange(CHANNELS + 1))).astype(np.uint32)
    terms = (keys - lifts).astype(np.uint32)

    # Each term has a stretch of gains: for having been seen 0, 1, 2 ... times.
    offsets = np.cumsum(totals) - totals
    times = np.arange(len(terms)) - np.repeat(offsets, totals)
    gains = np.log1p(times.astype(np.float32) / np.repeat(priors, totals))
    inner, outer = np.zeros((2, count, LONGEST, CHANNELS), np.float32)
    mirrors = 2 * offsets + totals - 1
    _sum_gains(terms, runs, gains, offsets.astype(np.uint32), mirrors.astype(np.uint32), inner, outer)

    intervals = (features.sizes[cuts[0] : cuts[-1]].sum() + PRIOR_WORDS) / (totals + priors)
    strengths = np.log1p(intervals / _WEAK_LINK).astype(np.float32)
    links = np.zeros((LINK_KINDS, count, count), np.float32)
    _link_fragments(terms, runs, _LINK_OF_CHANNEL[channels], strengths, np.full(len(totals), -1), links)
    return inner, outer, links + links.transpose(0, 2, 1)


@kernel
def _sum_gains(
    terms: Codes, runs: Codes, gains: Floats, seen: Codes, mirrors: Codes, inner: Floats, outer: Floats
) -> None:
    """Sum the gains of each block's terms, as fragments join it one by one.

    Channel c of fragment f has terms[runs[f, c] : runs[f, c + 1]]. Where a term has been seen n times in the block,
    `seen` points to its nth gain; the gain for its count in the rest lies as far from the other end.
    """
    count, channels = runs.shape[0], runs.shape[1] - 1
    for first in range(count):
        size = LONGEST if first + LONGEST < count else count - first
        for channel in range(channels):
            within = without = np.float32(0)
            for n in range(size):
                for term in terms[runs[first + n, channel] : runs[first + n, channel + 1]]:
                    within += gains[seen[term]]
                    without += gains[mirrors[term] - seen[term]]
                    seen[term] += 1
                inner[first, n, channel], outer[first, n, channel] = within, without
        for term in terms[runs[first, 0] : runs[first + size - 1, channels]]:
            seen[term] -= 1


@kernel
def _link_fragments(
    terms: Codes, runs: Codes, kinds: Indices, strengths: Floats, latest: Indices, links: Floats
) -> None:
    """Link fragments by their terms: each links a fragment to the last one before it that had the term."""
    for fragment in range(len(runs)):
        for term in terms[runs[fragment, 0] : runs[fragment, -1]]:
            if 0 <= latest[term] < fragment:
                links[kinds[term], latest[term], fragment] += strengths[term]
            latest[term] = fragment
