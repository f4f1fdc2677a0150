"""Positioning as Zou, Tang, Long and Zhang (2013) published it."""

import numpy as np

from textsweep.matching.clusters import cluster, slope_densities
from textsweep.matching.prepared import Grams
from textsweep.matching.seeds import join
from textsweep.text.characters import english_length
from textsweep.text.span import Span

REACH = 50  # ε, in fingerprints
SLOPE_DEVIATION = 0.25  # δ
LEAST_DENSITY = 0.3  # ρ
# The paper keeps a dense cluster whatever its slope, and gives no value: this is twice ρ.
DENSE = 0.6
# Nor does it give a shortest passage. Those of its corpus start at this many characters.
SHORTEST = 150


def shortest_in(text: str) -> float:
    """Chinese says as much in fewer characters."""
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
