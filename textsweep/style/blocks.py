"""The evidence on every block of neighbouring fragments in one window of a text.

A fragment is a sentence or, in the search for longer insertions, a run of sentences. An inserted block repeats its
own terms and not those of the rest, lies far from the rest in style, and breaks links that resume after it.
"""

import math
from dataclasses import dataclass
from functools import cache
from typing import TypeVar

import numpy as np
from numpy.typing import NDArray

from textsweep.compiled import kernel
from textsweep.style.cohesion import LINK_KINDS, LONGEST, PRIOR_WORDS, Indices, weigh_terms
from textsweep.style.features import BANDS, Features
from textsweep.style.habits import Habit, habit_rates
from textsweep.style.network import Floats
from textsweep.style.prose import is_ideographic
from textsweep.style.tables import SMOOTHING, STYLE, TOPIC
from textsweep.style.terms import Family

Number = TypeVar("Number", np.float32, np.float64)

_LARGEST_SHARE = 0.45  # of a window's fragments: the writer's own text is taken to be the greater part
_REACHES = (1, 2, 4, 10)  # how many fragments on each side of a boundary are compared
_OVERALL = 4  # the first rectangles of the layout, which take in the whole block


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
    sizes, window = lasts - firsts, slice(cuts[0], cuts[-1])

    def by_fragment(values: NDArray[np.int32] | Floats) -> Floats:
        return np.add.reduceat(values, cuts[:-1] - cuts[0], dtype=np.float32)

    def by_block(values: Floats) -> Floats:
        running = running_sums(values)
        return running[lasts] - running[firsts]

    habits, bands = by_fragment(features.habits[window]), by_fragment(features.bands[window])
    words = habits[:, Habit.WORDS]
    inner, outer, links = weigh_terms(features, cuts)
    ties, counts = outer[:, 0], by_block(bands)
    inner = inner[firsts, sizes - 1] - _chance_gain(counts, (bands.sum(axis=0) + 1) * (PRIOR_WORDS / words.sum()))
    usual_tie = ties.sum(axis=0) / (bands.sum(axis=0) + 1e-3)
    outer, expected = outer[firsts, sizes - 1], counts * usual_tie

    sums = by_fragment(features.vectors[window] * np.sqrt(features.sizes[window, None] + SMOOTHING, dtype=np.float32))
    vectors = (sums - words[:, None] * sums.sum(axis=0) / words.sum()) / np.sqrt(words[:, None] + SMOOTHING)
    rates = habit_rates(habits)
    rates[:, Habit.WORDS] = np.log(words / np.diff(cuts))
    rates, shares = _standardise(rates, words), _standardise(bands / words[:, None], words)
    after, before = np.hsplit(features.joints, 2)
    products = [points @ points.T for points in (vectors[:, STYLE], vectors[:, TOPIC], rates)]
    similarity = np.stack([*links, *products, after[cuts[1:] - 1] @ before[cuts[:-1]].T], axis=2)

    # What each fragment is like alone: how far from the rest, how linked to it, how tied, and how long.
    own = np.einsum("iik->ik", similarity)
    by_band = [tie.reshape(len(tie), -1, BANDS).sum(axis=1) for tie in (ties, ties - bands * usual_tie)]
    alone = np.hstack([own[:, LINK_KINDS:-1], links.sum(axis=2).T, *by_band, np.log(words)[:, None]])
    own[:] = 0
    boundaries = _compress(sum_rectangles(similarity, rectangles))
    padded = np.vstack([_compress(alone), np.zeros_like(alone[:1])])
    edges = padded[np.stack([firsts - 1, firsts, lasts - 1, lasts], axis=1)]

    place = [np.log(sizes), np.log(by_block(words)), firsts == 0, lasts == len(words), sizes == 1]
    whole = [
        *np.log([len(words), words.mean(), (cuts[-1] - cuts[0]) / len(words)]),
        is_ideographic(features.language),
        *(bands.sum(axis=0).reshape(-1, BANDS)[Family.WORD] / words.sum()),
        *_compress(alone.mean(axis=0)),
        *_compress(np.einsum("iik->k", similarity[:-1, 1:]) / len(words)),
    ]
    shortfall, linked = _compress(outer - expected), boundaries[:, :, :LINK_KINDS].reshape(len(firsts), -1)
    roots = np.sqrt(sizes, dtype=np.float32)[:, None]
    parts = {
        "context": np.hstack([np.stack(place, axis=1), np.tile(whole, (len(firsts), 1))], dtype=np.float32),
        "inner": _compress(inner),
        "outer": np.hstack(
            [
                np.sqrt(outer),
                np.sqrt(counts),
                shortfall,
                _z_scores_by_size(shortfall, sizes),
                np.log((outer + 2) / (expected + 2)),
            ]
        ),
        "links": np.hstack([linked, _z_scores_by_size(linked[:, : _OVERALL * LINK_KINDS], sizes)]),
        "style": boundaries[:, :, LINK_KINDS],
        "topic": boundaries[:, :, LINK_KINDS + 1],
        "habits": np.hstack([boundaries[:, :, LINK_KINDS + 2], by_block(rates) / roots]),
        "shares": by_block(shares) / roots,
        "joints": boundaries[:, :, LINK_KINDS + 3],
        "edges": edges.reshape(len(firsts), -1),
    }
    return Blocks(cuts[firsts], cuts[lasts], parts)


def running_sums(values: NDArray[Number]) -> NDArray[Number]:
    """Row n is the sum of the first n rows."""
    return np.concatenate([np.zeros_like(values[:1]), values.cumsum(axis=0)])


def sum_rectangles(matrices: Floats, rectangles: NDArray[np.uint8]) -> Floats:
    """Blocks x rectangles x matrices: each sum, divided by the root of its area."""
    corners = np.zeros((len(matrices) + 1, len(matrices) + 1, matrices.shape[2]), np.float32)
    sums = np.empty((*rectangles.shape[:2], matrices.shape[2]), np.float32)
    _sum_rectangles(matrices, corners, rectangles, sums)
    return sums


def _chance_gain(counts: Floats, mass: Floats) -> Floats:
    """The part of the Dirichlet-multinomial ratio that depends only on how many terms are drawn."""
    return np.asarray((mass + counts) * np.log1p(counts / mass) - counts)


@cache
def _layout(count: int, shortest: int) -> tuple[Indices, Indices, NDArray[np.uint8]]:
    """The blocks of a window, and for each the rectangles of a fragments x fragments matrix that are summed."""
    longest = min(LONGEST, int(_LARGEST_SHARE * count))
    a, b = np.array([(n, n + size) for size in range(shortest, longest + 1) for n in range(count - size + 1)]).T
    start, end = np.zeros_like(a), np.full_like(a, count)
    # The block with itself and with each side, and the sides with each other; then the fragments at its edges with it.
    rectangles = [(a, b, a, b), (start, a, a, b), (a, b, b, end), (start, a, b, end)]
    rectangles += [(a, a + 1, a, b), (b - 1, b, a, b), (a - 1, a, a, b), (a, b, b, b + 1)]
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


def _z_scores_by_size(values: Floats, sizes: Indices) -> Floats:
    """Z-scores among the window's blocks of the same size, which are alike in every language and genre."""
    peers = sizes - sizes[0]
    starts, counts = np.searchsorted(peers, np.arange(peers[-1] + 1)), np.bincount(peers).astype(np.float32)[:, None]
    deviations = values - (np.add.reduceat(values, starts) / counts)[peers]
    return np.asarray(deviations / (np.sqrt(np.add.reduceat(deviations**2, starts) / counts) + 0.1)[peers])


def _compress(values: Floats) -> Floats:
    """Shrink large values to about their square roots, keeping the sign."""
    return np.asarray(values / np.sqrt(1 + np.abs(values)))


@kernel
def _sum_rectangles(matrices: Floats, corners: Floats, rectangles: NDArray[np.uint8], sums: Floats) -> None:
    """Sum each rectangle by a summed-area table. `corners` is room for that table, and starts as zeros."""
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
