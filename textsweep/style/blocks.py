"""The evidence on every block of neighbouring fragments in one window of a text.

A fragment is a sentence or, in the search for longer insertions, a run of sentences. An inserted block repeats its
own terms and not those of the rest, lies far from the rest in style, and breaks links that resume after it.
"""

import math
from dataclasses import dataclass
from functools import cache

import numpy as np
from numpy.typing import NDArray

from textsweep.compiled import kernel
from textsweep.style.features import BANDS, CHANNELS, Features
from textsweep.style.habits import habit_rates
from textsweep.style.tables import SMOOTHING, STYLE, TOPIC
from textsweep.style.terms import Family

Floats = NDArray[np.float32]
Indices = NDArray[np.intp]
Codes = NDArray[np.uint32]

LONGEST = 10  # fragments in a block
_LARGEST_SHARE = 0.45  # of a window's fragments: the writer's own text is taken to be the greater part
# The background counts for as many words of the text itself, when a term's rate is estimated.
PRIOR_WORDS = 1000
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
_LINK_KINDS = len(set(_LINKS.values()))
_REACHES = (1, 3, 8)  # how many fragments on each side of a seam are compared


@dataclass(frozen=True, slots=True)
class Blocks:
    firsts: Indices  # sentence numbers
    lasts: Indices  # excluded
    parts: dict[str, Floats]  # blocks x measurements, for each kind of evidence

    @property
    def rows(self) -> Floats:
        return np.hstack(list(self.parts.values()), dtype=np.float32)


def measure_blocks(features: Features, cuts: Indices, shortest: int) -> Blocks:
    """All blocks of at least `shortest` fragments, where fragment n runs from sentence cuts[n] to cuts[n + 1]."""
    firsts, lasts, rectangles = _layout(len(cuts) - 1, shortest)
    window = slice(cuts[0], cuts[-1])

    def by_fragment(values: NDArray[np.int32] | Floats) -> Floats:
        return np.add.reduceat(values[window], cuts[:-1] - cuts[0], dtype=np.float32)

    habits, bands = by_fragment(features.habits), by_fragment(features.bands)
    words = habits[:, 0]
    inner, outer, links = _weigh_terms(features, cuts, bands, words.sum())
    sizes = lasts - firsts - 1
    ties = outer[:, 0]

    weights = np.sqrt(words + SMOOTHING)[:, None]
    vectors = by_fragment(features.vectors * np.sqrt(features.sizes + SMOOTHING, dtype=np.float32)[:, None])
    vectors = (vectors - words[:, None] * vectors.sum(axis=0) / words.sum()) / weights
    rates = habit_rates(habits)
    rates[:, 0] = np.log(words / np.diff(cuts))
    shares = bands / words[:, None]
    rates, shares = _standardise(rates, words), _standardise(shares, words)
    after, before = np.hsplit(features.joints, 2)
    likeness = np.stack(
        [
            *links,
            vectors[:, STYLE] @ vectors[:, STYLE].T,
            vectors[:, TOPIC] @ vectors[:, TOPIC].T,
            rates @ rates.T,
            after[cuts[1:] - 1] @ before[cuts[:-1]].T,
        ],
        axis=2,
    )
    own = np.einsum("iik->ik", likeness)
    lone = np.hstack(
        [
            own[:, _LINK_KINDS:-1],
            likeness.sum(axis=1)[:, :_LINK_KINDS],
            ties.reshape(len(ties), -1, BANDS).sum(axis=1),
            np.log(words)[:, None],
        ]
    )
    own[:] = 0
    corners = np.zeros((len(cuts), len(cuts), likeness.shape[2]), np.float32)
    seams = np.empty((*rectangles.shape[:2], likeness.shape[2]), np.float32)
    _sum_rectangles(likeness, corners, rectangles, seams)
    seams = _compress(seams)

    def in_block(values: Floats) -> Floats:
        running = _running(values)
        return running[lasts] - running[firsts]

    edges = np.vstack([_compress(lone), np.zeros_like(lone[:1])])[
        np.stack([firsts - 1, firsts, lasts - 1, lasts], axis=1)
    ]
    roots = np.sqrt(sizes + 1, dtype=np.float32)[:, None]
    context = [
        np.log(len(words)),
        np.log(words.mean()),
        np.log((cuts[-1] - cuts[0]) / len(words)),
        features.language == "zh",
        *(bands.reshape(len(words), -1, BANDS).sum(axis=0)[Family.WORD] / words.sum()),
        *_compress(lone.mean(axis=0)),
        *_compress(np.einsum("iik->k", likeness[:-1, 1:]) / len(words)),
    ]
    place = np.stack([np.log(sizes + 1), np.log(in_block(words)), firsts == 0, lasts == len(words), sizes == 0], axis=1)
    parts = {
        "context": np.hstack([place, np.tile(context, (len(firsts), 1))], dtype=np.float32),
        "inner": _compress(inner[firsts, sizes]),
        "outer": _compress(outer[firsts, sizes]),
        "links": seams[:, :, :_LINK_KINDS].reshape(len(firsts), -1),
        "style": seams[:, :, _LINK_KINDS],
        "topic": seams[:, :, _LINK_KINDS + 1],
        "habits": np.hstack([seams[:, :, _LINK_KINDS + 2], in_block(rates) / roots]),
        "shares": in_block(shares) / roots,
        "joints": seams[:, :, -1],
        "edges": edges.reshape(len(firsts), -1),
    }
    return Blocks(cuts[firsts], cuts[lasts], parts)


def _weigh_terms(features: Features, cuts: Indices, bands: Floats, words: float) -> tuple[Floats, Floats, Floats]:
    """How much better than the background a block's terms are predicted by the block itself, and by the rest.

    Both are log likelihood ratios under a Dirichlet-multinomial model, as first fragments x sizes x channels.
    The third array is kinds of link x fragments x fragments.
    """
    count = len(bands)
    repeats = features.repeats[features.bounds[cuts[0]] : features.bounds[cuts[-1]]]
    present = np.arange(len(features.channels))
    if len(repeats) < len(features.repeats):
        present, repeats = np.unique(repeats, return_inverse=True)
    repeats, totals = repeats.astype(np.uint32), np.bincount(repeats)
    priors = (PRIOR_WORDS * 0.5 ** features.rarities[present]).astype(np.float32)
    offsets = np.cumsum(totals) - totals
    seen = np.arange(len(repeats)) - np.repeat(offsets, totals)
    gains = np.log1p(seen.astype(np.float32) / np.repeat(priors, totals))
    channels = features.channels[present]
    # Terms are numbered in the order of their channels, so sorting a fragment's terms groups them by channel.
    keys = np.sort(np.repeat(np.arange(count) * len(totals), np.diff(features.bounds[cuts])) + repeats)
    runs = np.searchsorted(
        keys, np.arange(count)[:, None] * len(totals) + np.searchsorted(channels, np.arange(CHANNELS + 1))
    )
    repeats, runs = (keys % max(len(totals), 1)).astype(np.uint32), runs.astype(np.uint32)
    inner, outer = np.zeros((2, count, LONGEST, CHANNELS), np.float32)
    _sum_gains(
        repeats, runs, gains, offsets.astype(np.uint32), (2 * offsets + totals - 1).astype(np.uint32), inner, outer
    )
    strengths = np.log1p((words + PRIOR_WORDS) / (totals + priors) / 100).astype(np.float32)
    links = np.zeros((_LINK_KINDS, count, count), np.float32)
    _link_fragments(repeats, runs, _LINK_OF_CHANNEL[channels], strengths, np.full(len(totals), -1), links)

    running = _running(bands)
    sizes = running[np.minimum(np.arange(count)[:, None] + np.arange(1, LONGEST + 1), count)] - running[:-1, None]
    mass = (running[-1] + 1) * np.float32(PRIOR_WORDS / words)
    inner -= (mass + sizes) * np.log1p(sizes / mass) - sizes
    outer -= sizes * (outer[:, 0].sum(axis=0) / (running[-1] + 1e-3))
    return inner, outer, links + links.transpose(0, 2, 1)


@cache
def _layout(count: int, shortest: int) -> tuple[Indices, Indices, Indices]:
    """The blocks of a window, and for each the rectangles of a fragments x fragments matrix that are summed."""
    longest = min(LONGEST, int(_LARGEST_SHARE * count))
    a, b = np.array([(n, n + size) for size in range(shortest, longest + 1) for n in range(count - size + 1)]).T
    rectangles = [(a, b, a, b), (a, a + 1, a, b), (b - 1, b, a, b), (a - 1, a, a, b), (a, b, b, b + 1)]
    for reach in _REACHES:
        rectangles += [
            (a - reach, a, a, np.minimum(a + reach, b)),
            (np.maximum(b - reach, a), b, b, b + reach),
            (a - reach, a, b, b + reach),
        ]
    return a, b, np.ascontiguousarray(np.clip(rectangles, 0, count).transpose(2, 0, 1), np.uint8)


def _standardise(rates: Floats, words: Floats) -> Floats:
    deviations = (rates - words @ rates / words.sum()) * np.sqrt(words / words.mean())[:, None]
    return np.asarray(deviations / (np.sqrt((deviations**2).mean(axis=0)) + 0.01), np.float32)


def _running(values: Floats) -> Floats:
    return np.concatenate([np.zeros_like(values[:1]), values.cumsum(axis=0)])


def _compress(values: Floats) -> Floats:
    """Keep the sign and tame the size."""
    return values / np.sqrt(1 + np.abs(values))


@kernel
def _sum_gains(
    repeats: Codes, runs: Codes, gains: Floats, seen: Codes, ends: Codes, inner: Floats, outer: Floats
) -> None:
    """Sum the gains of each block's terms, as fragments join it one by one.

    Channel c of fragment f has repeats[runs[f, c] : runs[f, c + 1]]. Where a term has been seen n times in the block,
    `seen` points to its nth gain; the gain for its count in the rest lies as far from the other end.
    """
    count, channels = runs.shape[0], runs.shape[1] - 1
    for first in range(count):
        size = LONGEST if first + LONGEST < count else count - first
        for channel in range(channels):
            within = without = np.float32(0)
            for n in range(size):
                for term in repeats[runs[first + n, channel] : runs[first + n, channel + 1]]:
                    within += gains[seen[term]]
                    without += gains[ends[term] - seen[term]]
                    seen[term] += 1
                inner[first, n, channel], outer[first, n, channel] = within, without
        for term in repeats[runs[first, 0] : runs[first + size - 1, channels]]:
            seen[term] -= 1


@kernel
def _link_fragments(
    repeats: Codes, runs: Codes, kinds: Indices, strengths: Floats, latest: Indices, links: Floats
) -> None:
    """Each term links a fragment to the last one before it that had the term."""
    for fragment in range(len(runs)):
        for term in repeats[runs[fragment, 0] : runs[fragment, -1]]:
            if 0 <= latest[term] < fragment:
                links[kinds[term], latest[term], fragment] += strengths[term]
            latest[term] = fragment


@kernel
def _sum_rectangles(matrices: Floats, corners: Floats, rectangles: NDArray[np.uint8], sums: Floats) -> None:
    """Each divided by the root of its area. `corners` is room for the 2-D prefix sums, and starts as zeros."""
    for i in range(matrices.shape[0]):
        for k in range(matrices.shape[2]):
            row = np.float32(0)
            for j in range(matrices.shape[1]):
                row += matrices[i, j, k]
                corners[i + 1, j + 1, k] = corners[i, j + 1, k] + row
    for block in range(rectangles.shape[0]):
        for n in range(rectangles.shape[1]):
            top, bottom = rectangles[block, n, 0], rectangles[block, n, 1]
            left, right = rectangles[block, n, 2], rectangles[block, n, 3]
            area = (bottom - top) * (right - left)
            scale = np.float32(1 / math.sqrt(area) if area else 0.0)
            for k in range(corners.shape[2]):
                upper = corners[top, right, k] - corners[top, left, k]
                sums[block, n, k] = (corners[bottom, right, k] - corners[bottom, left, k] - upper) * scale
