"""Which holders of a frequent gram become candidates of each other, or "meet".

The corpus is taken as a circle, in the order of its numbers. A query meets the next few current documents on it that
have the gram, and the next few sources. So work stays linear, and no document meets more of the others for its number.
"""

import numpy as np
from numpy.typing import NDArray

from textsweep.compiled import kernel

# As many meet a query from behind, so a ring stays connected unless twice this number of its members are erased.
NEIGHBOURS = 3


class Neighbours:
    """Each query's nearest fellow holders. `add` every holder of the frequent grams before asking who `meets`.

    The numbers of the queries that have gram g are queries[bounds[g] : bounds[g + 1]], in rising order.
    """

    def __init__(self, queries: NDArray[np.int32], bounds: NDArray[np.int32], is_source: NDArray[np.int32]) -> None:
        self._queries, self._bounds, self._is_source = queries, bounds, is_source
        # How far round the circle each query's neighbours lie, nearest first: current documents, then sources.
        self._distances = np.full((len(queries), 1 + is_source.any(), NEIGHBOURS), len(is_source), np.int32)

    def add(self, grams: NDArray[np.int32], documents: NDArray[np.int32]) -> None:
        previous = self._previous(grams, documents)
        _insert(grams, documents, previous, self._queries, self._bounds, self._is_source, self._distances)

    def meets(
        self, grams: NDArray[np.int32], documents: NDArray[np.int32], all_sources: NDArray[np.bool_]
    ) -> tuple[NDArray[np.int32], NDArray[np.int32]]:
        """The run of the gram's queries that each document meets: its first place among them, and its length.

        A run that wraps round has a negative first place.
        With `all_sources`, a source also meets the last current holder before it, however far.
        """
        previous, counts = self._previous(grams, documents), np.zeros(len(grams), np.int32)
        circle = self._queries, self._bounds, self._is_source, self._distances
        _count_met(grams, documents, previous, *circle, all_sources, counts)
        return previous - self._bounds[grams] - counts + 1, counts

    def is_next(
        self, grams: NDArray[np.int32], places: NDArray[np.int32], documents: NDArray[np.int32]
    ) -> NDArray[np.bool_]:
        """Whether each document is the nearest neighbour of the query at that place among the gram's."""
        at = self._bounds[grams] + places
        distances = (documents - self._queries[at]) % len(self._is_source)
        return np.asarray(distances == self._distances[at, self._is_source[documents], 0])

    def _previous(self, grams: NDArray[np.int32], documents: NDArray[np.int32]) -> NDArray[np.int32]:
        places = np.empty(len(grams), np.int32)
        _find_previous(grams, documents, self._queries, self._bounds, places)
        return places


@kernel
def _find_previous(
    grams: NDArray[np.int32],
    documents: NDArray[np.int32],
    queries: NDArray[np.int32],
    bounds: NDArray[np.int32],
    places: NDArray[np.int32],
) -> None:
    """The place of the gram's last query before each document on the circle, by binary search."""
    for n in range(len(grams)):
        low, size = bounds[grams[n]], bounds[grams[n] + 1] - bounds[grams[n]]
        while size > 1:
            low += (queries[low + (size >> 1)] < documents[n]) * (size >> 1)
            size -= size >> 1
        places[n] = low if queries[low] < documents[n] else bounds[grams[n] + 1] - 1


@kernel
def _insert(
    grams: NDArray[np.int32],
    documents: NDArray[np.int32],
    previous: NDArray[np.int32],
    queries: NDArray[np.int32],
    bounds: NDArray[np.int32],
    is_source: NDArray[np.int32],
    distances: NDArray[np.int32],
) -> None:
    """Make each document a neighbour of the queries before it, back to the first that has enough nearer ones."""
    for n in range(len(grams)):
        start, end, place, side = bounds[grams[n]], bounds[grams[n] + 1], previous[n], is_source[documents[n]]
        for _ in range(end - start if side else min(end - start, NEIGHBOURS)):
            distance = documents[n] - queries[place]
            distance += (distance <= 0) * len(is_source)
            if distance >= distances[place, side, NEIGHBOURS - 1]:
                break
            for slot in range(NEIGHBOURS):
                known = distances[place, side, slot]
                distances[place, side, slot] = min(known, distance)
                # A document that repeats the gram is listed once.
                distance = len(is_source) if known == distance else max(known, distance)
            place = place - 1 if place > start else end - 1


@kernel
def _count_met(
    grams: NDArray[np.int32],
    documents: NDArray[np.int32],
    previous: NDArray[np.int32],
    queries: NDArray[np.int32],
    bounds: NDArray[np.int32],
    is_source: NDArray[np.int32],
    distances: NDArray[np.int32],
    all_sources: NDArray[np.bool_],
    counts: NDArray[np.int32],
) -> None:
    """How many of the queries before each document have it as a neighbour."""
    for n in range(len(grams)):
        start, end, place, side = bounds[grams[n]], bounds[grams[n] + 1], previous[n], is_source[documents[n]]
        for _ in range(end - start):
            distance = documents[n] - queries[place]
            distance += (distance < 0) * len(is_source)
            is_last_before = all_sources[n] and distance < distances[place, 0, 0]
            if distance == 0 or not (is_last_before or distance <= distances[place, side, NEIGHBOURS - 1]):
                break
            counts[n] += 1
            place = place - 1 if place > start else end - 1
