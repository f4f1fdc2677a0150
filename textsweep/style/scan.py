"""Score every block of a text, at several scales, and pick the likeliest insertions."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike, NDArray

from textsweep.style.blocks import measure_blocks
from textsweep.style.cohesion import LONGEST, Indices
from textsweep.style.features import Features
from textsweep.style.network import Floats, Network

# Sentences in a fragment. Blocks of 1 to 10, 12 to 30, 36 to 90 and 108 to 270 sentences follow.
_SCALES = (1, 3, 9, 27)
_FEWEST_FRAGMENTS = 12  # for a scale above the first
# A long text is read in windows, so that time is linear and a block is compared with its own chapter.
_WINDOW, _MARGIN = 128, 20
_CANDIDATES = 80  # the likeliest blocks around a peak, among which its edges are chosen
_SLACK = 3.0  # how far the log odds of a peak's blocks together can be above those of its best one


@dataclass(frozen=True, slots=True)
class Scan:
    """Blocks in the order of their first sentences."""

    firsts: Indices
    lasts: Indices  # excluded
    odds: NDArray[np.float64]  # logarithms


@dataclass(frozen=True, slots=True)
class Suspect:
    first: int
    last: int  # excluded
    odds: float  # the log odds of an insertion about here, each block counted by how well it agrees with this one


def measure_text(features: Features) -> Iterator[tuple[Indices, Indices, Floats]]:
    """The first and last sentences and the measurements of all blocks, one window at a time."""
    for scale in _SCALES:
        count = round(len(features) / scale)
        if scale > 1 and count < _FEWEST_FRAGMENTS:
            return
        cuts = np.arange(count + 1) * len(features) // count
        shortest = 1 if scale == 1 else LONGEST // _SCALES[1] + 1
        windows = 1 if count <= _WINDOW else -(-count // (_WINDOW - 2 * _MARGIN))
        for n in range(windows):
            own = count * n // windows, count * (n + 1) // windows
            start = max(0, min((sum(own) + LONGEST - _WINDOW) // 2, count - _WINDOW))
            blocks = measure_blocks(features, cuts[start : start + _WINDOW + 1], shortest)
            kept = (blocks.firsts >= cuts[own[0]]) & (blocks.firsts < cuts[own[1]]) if windows > 1 else slice(None)
            yield blocks.firsts[kept], blocks.lasts[kept], blocks.rows[kept]


def scan_text(features: Features, network: Network) -> Scan:
    scored = [(firsts, lasts, network.score(rows)) for firsts, lasts, rows in measure_text(features)]
    firsts, lasts, odds = map(np.concatenate, zip(*scored, strict=True))
    order = np.argsort(firsts, kind="stable")
    return Scan(firsts[order], lasts[order], odds[order].astype(np.float64))


def find_suspects(scan: Scan, least: float) -> list[Suspect]:
    """The likeliest insertion, and all others with log odds of at least `least`. They do not overlap."""
    suspects: list[Suspect] = []
    free = np.ones(len(scan.odds), np.bool_)
    longest, best = (scan.lasts - scan.firsts).max(), scan.odds.max()
    peaks = np.flatnonzero(scan.odds >= min(best, least) - _SLACK)

    def overlapping(block: int) -> Indices:
        near = np.arange(*np.searchsorted(scan.firsts, [scan.firsts[block] - longest, scan.lasts[block]]))
        return near.compress(free[near] & (scan.lasts[near] > scan.firsts[block]))

    for peak in peaks[np.argsort(-scan.odds[peaks], kind="stable")].tolist():
        if not free[peak]:
            continue
        near = overlapping(peak)
        candidates = near[np.argsort(-scan.odds[near], kind="stable")[:_CANDIDATES]]
        firsts, lasts = scan.firsts[candidates], scan.lasts[candidates]
        support = agreement(firsts[:, None], lasts[:, None], firsts, lasts) @ np.exp(
            scan.odds[candidates] - scan.odds[peak]
        )
        n = support.argmax()
        suspects.append(Suspect(int(firsts[n]), int(lasts[n]), float(scan.odds[peak] + np.log(support[n]))))
        free[overlapping(candidates[n])] = False
    suspects.sort(key=lambda suspect: -suspect.odds)
    return [suspect for suspect in suspects if suspect is suspects[0] or suspect.odds >= least]


def agreement(firsts: ArrayLike, lasts: ArrayLike, starts: ArrayLike, ends: ArrayLike) -> NDArray[np.float64]:
    """The F measure of one range of sentences against another."""
    shared = np.maximum(np.minimum(lasts, ends) - np.maximum(firsts, starts), 0)
    return np.asarray(2 * shared / (np.subtract(lasts, firsts) + np.subtract(ends, starts)))


def suspicion(scan: Scan, count: int, threshold: float) -> NDArray[np.float64]:
    """For each sentence, from 0 to 1: the odds of the blocks that hold it, against the threshold and nearby blocks."""
    odds = np.exp(np.minimum(scan.odds - threshold, 20))  # bounded, so that the running sum stays exact enough
    steps = np.bincount(scan.firsts, odds, count + 1) - np.bincount(scan.lasts, odds, count + 1)
    held = np.maximum(np.cumsum(steps)[:count], 0)
    near = held.take(np.arange(count)[:, None] + np.arange(-LONGEST, LONGEST + 1), mode="clip")
    return np.asarray(held / (1 + near.max(axis=1)))
