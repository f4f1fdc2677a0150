"""Word alignment: the likeliest edits by which one stretch of words was made from another. Its result is a trace.

A matched word earns its surprisal, and each edit costs the bits that it takes to describe, so a score is the logarithm
of how much likelier the words are as a copy than as independent writing.
"""

import math
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from textsweep.compiled import kernel
from textsweep.detectors.hash_arrays import sort_with

# The bits that it costs to break off copying, to write a word of one's own, and to shift by one word of the source.
BREAK, NEW_WORD, SHIFT = 2.5, 1.0, 1.0
# An edit skips or goes back at most so many words of the source. Any other move is a jump, and names its goal.
AHEAD, BACK = 8, 2
# A word is tried at only so many places, those nearest to the best trace so far. That keeps the work linear.
PLACES = 12


@dataclass(frozen=True, slots=True)
class Trace:
    """One entry for each matched word, in the order of the first text."""

    a: NDArray[np.int32]
    b: NDArray[np.int32]
    costs: NDArray[np.float32]  # of the edit that leads to it; 0 in an unbroken run

    def __len__(self) -> int:
        return len(self.a)

    def __getitem__(self, part: slice) -> "Trace":
        return Trace(self.a[part], self.b[part], self.costs[part])


def trace(
    a: NDArray[np.uint32],
    b: NDArray[np.uint32],
    gains_a: NDArray[np.float32],
    gains_b: NDArray[np.float32],
    entry: float,
) -> Trace:
    """The best trace of the stems `a` through `b`. A match earns the lesser of its two words' gains.

    Starting to copy, at first or after any amount of other text, costs `entry`, and no edit costs more.
    """
    stems, places = sort_with(b, np.arange(len(b), dtype=np.int32))
    firsts, lasts = stems.searchsorted(a, "left"), stems.searchsorted(a, "right")
    size = int(np.minimum(lasts - firsts, PLACES).sum())
    links, scores = np.empty((size, 3), np.int32), np.empty((size, 2))
    latest, path = np.full(len(b), -1, np.int32), np.empty(len(a), np.int64)
    path = path[: _best_path(firsts, lasts, places, gains_a, gains_b, entry, latest, links, scores, path)][::-1]
    return Trace(links[path, 0], links[path, 1], scores[path, 1].astype(np.float32))


@kernel
def _best_path(
    firsts: NDArray[np.intp],
    lasts: NDArray[np.intp],
    places: NDArray[np.int32],
    gains_a: NDArray[np.float32],
    gains_b: NDArray[np.float32],
    entry: float,
    latest: NDArray[np.int32],
    links: NDArray[np.int32],
    scores: NDArray[np.float64],
    path: NDArray[np.int64],
) -> int:
    """Viterbi's algorithm over the matching words alone. Writes the path backwards, and returns its length.

    Word i of the first text stands at places[firsts[i] : lasts[i]] of the second, where `latest` has the best match so
    far. A match has a row of `links` (i, j, the match before) and of `scores` (its score, its edit's cost).
    """
    jump = BREAK + math.log2(len(latest) + 1.0) + 2
    count, best, best_score = 0, -1, 0.0
    lead = -1  # the best match to jump from
    for i in range(len(firsts)):
        first, last, row = firsts[i], lasts[i], count
        expected = links[lead, 1] + i - links[lead, 0] if lead >= 0 else i
        while last - first > PLACES:
            step = (last - first - PLACES + 1) // 2
            if places[first + step - 1] + places[last - step] < 2 * expected:
                first += step
            else:
                last -= step
        for j in places[first:last]:
            score, cost, before = best_score - entry, entry, best
            if lead >= 0:
                edit = jump + NEW_WORD * (i - links[lead, 0] - 1)
                if scores[lead, 0] - edit > score:
                    score, cost, before = scores[lead, 0] - edit, edit, lead
            for column in range(max(j - 1 - AHEAD, 0), min(j + BACK, len(latest))):
                match = latest[column]
                if match >= 0 and column != j:
                    new, skipped = i - links[match, 0] - 1, j - column - 1
                    edit = BREAK * (new != 0 or skipped != 0) + NEW_WORD * new + SHIFT * abs(skipped - new)
                    if scores[match, 0] - edit > score:
                        score, cost, before = scores[match, 0] - edit, edit, match
            links[count, 0], links[count, 1], links[count, 2] = i, j, before
            scores[count, 0], scores[count, 1] = score + min(gains_a[i], gains_b[j]), cost
            count += 1
        for match in range(row, count):
            score, rival = scores[match, 0], latest[links[match, 1]]
            if rival < 0 or score >= scores[rival, 0] - (NEW_WORD + SHIFT) * (i - links[rival, 0]):
                latest[links[match, 1]] = match
            if lead < 0 or score > scores[lead, 0] - NEW_WORD * (i - links[lead, 0]):
                lead = match
            if score > best_score:
                best, best_score = match, score
    length = 0
    while best >= 0:
        path[length] = best
        length, best = length + 1, links[best, 2]
    return length
