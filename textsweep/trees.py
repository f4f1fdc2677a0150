"""Boosted trees as plain arrays, so that using them needs neither scikit-learn nor a pickle."""

from dataclasses import dataclass
from pathlib import Path
from typing import Self

import numpy as np
from numpy.typing import NDArray

from textsweep.compiled import kernel


@dataclass(frozen=True, slots=True)
class Trees:
    """Complete binary trees of one depth, a row each. Node n leads to 2n + 1 or, above its threshold, to 2n + 2."""

    columns: NDArray[np.uint16]
    thresholds: NDArray[np.float32]
    leaves: NDArray[np.float32]

    @classmethod
    def load(cls, path: Path) -> Self:
        with np.load(path) as arrays:
            return cls(**arrays)

    def save(self, path: Path) -> None:
        np.savez_compressed(path, columns=self.columns, thresholds=self.thresholds, leaves=self.leaves)

    def score(self, rows: NDArray[np.float32]) -> NDArray[np.float32]:
        """For each row of features, the sum of its leaves: a regressor's value or a classifier's log-odds."""
        scores = np.zeros(len(rows), np.float32)
        _add_leaves(rows, self.columns, self.thresholds, self.leaves, np.zeros(len(self.leaves), np.uint32), scores)
        return scores

    def chances(self, rows: NDArray[np.float32]) -> NDArray[np.float64]:
        """A classifier's probability for each row."""
        odds_against: NDArray[np.float64] = np.exp(-self.score(rows), dtype=np.float64)
        return 1 / (1 + odds_against)


@kernel
def _add_leaves(
    rows: NDArray[np.float32],
    columns: NDArray[np.uint16],
    thresholds: NDArray[np.float32],
    leaves: NDArray[np.float32],
    nodes: NDArray[np.uint32],
    scores: NDArray[np.float32],
) -> None:
    branches = columns.shape[1]
    for row in range(len(rows)):
        # All trees go down a level together: the steps of one tree would each wait for the last.
        while nodes[0] < branches:
            for tree in range(len(nodes)):
                node = nodes[tree]
                nodes[tree] = 2 * node + 1 + (rows[row, columns[tree, node]] > thresholds[tree, node])
        for tree in range(len(nodes)):
            scores[row] += leaves[tree, nodes[tree] - branches]
            nodes[tree] = 0
