"""Positioning as Zou, Tang, Long and Zhang (2013) published it."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from textsweep.detectors.clusters import LEAST_DENSITY, cluster, slope_densities
from textsweep.detectors.paper.winnowing import GRAM, winnow
from textsweep.detectors.points import Seeds, index_seeds, join
from textsweep.model.span import Span
from textsweep.text.characters import english_length
from textsweep.text.folding import fold
from textsweep.text.tokenized import TokenizedText

REACH = 50  # ε, in fingerprints
SLOPE_DEVIATION = 0.25  # δ
# The paper keeps a dense cluster whatever its slope, and gives no value: this is twice ρ.
DENSE = 0.6
# Nor does it give a shortest passage. Those of its corpus start at this many characters.
SHORTEST = 150


@dataclass(frozen=True, slots=True)
class Grams:
    """The paper's fingerprints, and where each one starts and ends in the text."""

    seeds: Seeds
    starts: NDArray[np.int32]
    ends: NDArray[np.int32]


def grams_of(text: TokenizedText) -> Grams:
    folded = fold(text.text)
    hashes, starts = winnow(folded.codes)
    return Grams(index_seeds(hashes), folded.offsets[starts], folded.offsets[starts + GRAM - 1] + 1)


def shortest_in(text: str) -> float:
    """The length of the shortest passage in this text. Chinese says as much in fewer characters."""
    return SHORTEST * len(text) / max(english_length(text), 1)


def locate_published(a: Grams, b: Grams, shortest: float = SHORTEST) -> list[tuple[Span, Span]]:
    points = join(a.seeds, b.seeds)
    clusters, labels = cluster(np.hstack([points, points]), REACH)
    densities = slope_densities(points, clusters, labels)
    # The paper finds it better to judge the restored text than the cluster, so the slope is in characters.
    x0, y0, x1, y1 = clusters.T
    places = np.stack([a.starts[x0], a.ends[x1], b.starts[y0], b.ends[y1]], axis=1)
    width, height = places[:, 1] - places[:, 0], places[:, 3] - places[:, 2]
    diagonal = abs(height / width - 1) <= SLOPE_DEVIATION
    kept = (densities >= np.where(diagonal, LEAST_DENSITY, DENSE)) & (np.minimum(width, height) >= shortest)
    return [(Span(*place[:2]), Span(*place[2:])) for place in places[kept].tolist()]
