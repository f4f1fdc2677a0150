"""Fit the trees of the default positioning: python -m fitting.positioning DATA_FOLDER

Each step is fitted on what the steps before it gave for pairs that they had not seen, as they will in use. The same
held-out results give the cross-validated figures that are printed.
"""

import argparse
import zlib
from collections.abc import Iterator, Sequence
from itertools import islice
from typing import NamedTuple

import numpy as np
from sklearn.ensemble import HistGradientBoostingClassifier

from evaluation.data import Example, data_folder, load_pan
from evaluation.editing import tokenize
from evaluation.plagdet import Alignment
from evaluation.planted_pairs import plant_pairs
from evaluation.positioning import plagdet_table
from fitting.trees import export
from textsweep.detectors.words.fitted.cluster_stats import ClusterStats, Features, list_sides
from textsweep.detectors.words.fitted.edges import describe_choices, move_edges
from textsweep.detectors.words.fitted.overlap import Overlap
from textsweep.detectors.words.fitted.proposals import propose, unite
from textsweep.detectors.words.fitted.search import PAIR_BAR, PROPOSAL_BAR, Plane, Scores, Weights
from textsweep.trees import Trees

FOLDS = 3
PLANTED = 8000
# Flagging a pair that shares nothing is worse than a wrong passage in a pair that shares others.
CLEAN_PAIR_WEIGHT = 3.0


class Samples(NamedTuple):
    """Training rows, with their targets."""

    rows: Features
    targets: Scores  # from 0 to 1
    weight: float = 1.0


class Size(NamedTuple):
    trees: int
    depth: int
    learning_rate: float
    bins: int = 127


# Clusters and edges have many rows a pair, so their trees are as few as accuracy allows.
SIZES = {
    "clusters": Size(100, 6, 0.12),
    "rough edges": Size(40, 6, 0.2),
    "edges": Size(220, 6, 0.15),
    "proposals": Size(250, 5, 0.04),
}


class Pair:
    """An example with its cases in words, as boxes (x0, y0, x1, y1)."""

    def __init__(self, example: Example) -> None:
        self.example, self.a, self.b = example, tokenize(example.a), tokenize(example.b)
        self.fold = zlib.crc32(example.group.encode()) % FOLDS
        self.plane = Plane(self.a, self.b)
        offsets = np.array([(x.start, x.end, y.start, y.end) for x, y in example.cases]).reshape(-1, 2, 2)
        words = [text.words.starts.searchsorted(offsets[:, axis]) for axis, text in enumerate([self.a, self.b])]
        self.cases = np.stack(words, axis=2).reshape(-1, 4).astype(np.float64)

    def shared(self, boxes: ClusterStats) -> Scores:
        """The words that each box shares with each case, on both sides together: 0 unless they meet in both texts."""
        mine, theirs = boxes[:, None, :4], self.cases[None]
        sides = np.minimum(mine, theirs)[..., 2:] - np.maximum(mine, theirs)[..., :2]
        return np.where((sides > 0).all(axis=2), sides.sum(axis=2), 0)

    def label_boxes(self, boxes: ClusterStats, rows: Features, clean_weight: float = 1.0) -> Samples:
        """Label each box with Dice's coefficient with its case, lowered as far as it covers a second case too."""
        shared, sizes = self.shared(boxes), _sizes(self.cases)
        targets = (2 * shared / (_sizes(boxes)[:, None] + sizes)).max(axis=1, initial=0)
        if len(self.cases) > 1:
            targets *= 1 - np.sort(shared / sizes)[:, -2]
        return Samples(rows, targets, 1.0 if len(self.cases) else clean_weight)

    def label_edges(self, boxes: ClusterStats, trees: Trees | None) -> Iterator[Samples]:
        """Label the possible edges of each box that overlaps a case: as it is and, given trees, after their moves."""
        for sides, shared in zip(list_sides(boxes), self.shared(boxes), strict=True):
            if not shared.any():
                continue
            box, case = Overlap((self.plane.a, self.plane.b), sides), self.cases[shared.argmax()]
            for axis in (box.narrower, 1 - box.narrower, box.narrower)[: 3 if trees else 2]:
                choices, rows = describe_choices(box, axis)
                ends = choices[:, 1] > 0
                errors = abs(choices[:, 0] - case[axis + 2 * ends])
                yield Samples(rows, 1.0 * (errors == np.where(ends, errors[ends].min(), errors[~ends].min())))
                box = move_edges(box, axis, trees) if trees else box

    def propose(self, chosen: tuple[ClusterStats, Scores], edges: Trees) -> tuple[ClusterStats, Features]:
        return propose(*chosen, self.plane.a, self.plane.b, edges)

    def align(self, proposals: ClusterStats, scores: Scores) -> Alignment:
        """The true cases, and the passages that these proposals give."""
        passages = self.plane.passages(proposals, scores, PAIR_BAR)
        return self.example.cases, [(self.a.span_of(*x), self.b.span_of(*y)) for x, y in passages]


def _sizes(boxes: ClusterStats) -> Scores:
    sizes: Scores = (boxes[:, 2:4] - boxes[:, :2]).sum(axis=1)
    return sizes


def fit(samples: Sequence[Samples], size: Size) -> Trees:
    """Fit trees that predict the targets: a row counts as true by its target and as false by the rest."""
    rows = np.concatenate([rows for rows, _, _ in samples])
    true = np.concatenate([weight * targets for _, targets, weight in samples])
    false = np.concatenate([weight * (1 - targets) for _, targets, weight in samples])
    weights = np.concatenate([true, false])
    used = np.flatnonzero(weights)
    model = HistGradientBoostingClassifier(
        max_iter=size.trees,
        max_depth=size.depth,
        learning_rate=size.learning_rate,
        max_leaf_nodes=40,
        max_features=0.3,
        max_bins=size.bins,
        l2_regularization=3,
        early_stopping=False,
        random_state=0,
    )
    return export(model.fit(rows[used % len(rows)], used < len(rows), sample_weight=weights[used]))


def fit_step(pairs: Sequence[Pair], samples: Sequence[list[Samples]], size: Size) -> tuple[Trees, list[Trees]]:
    """Fit trees on all pairs and, for each fold, on the other folds."""
    *unseen, everything = (
        fit([each for pair, own in zip(pairs, samples, strict=True) if pair.fold != fold for each in own], size)
        for fold in (*range(FOLDS), None)
    )
    return everything, unseen


def fit_all(pairs: Sequence[Pair]) -> tuple[Weights, list[tuple[ClusterStats, Scores]]]:
    """The weights, and each pair's held-out proposals with their scores."""
    clusters = [pair.plane.clusters() for pair in pairs]
    samples = [[pair.label_boxes(*found)] for pair, found in zip(pairs, clusters, strict=True)]
    cluster_trees, unseen = fit_step(pairs, samples, SIZES["clusters"])
    chosen = [
        pair.plane.choose(boxes, unseen[pair.fold].chances(rows), PROPOSAL_BAR)
        for pair, (boxes, rows) in zip(pairs, clusters, strict=True)
    ]

    # The edges learn from the boxes that they will meet: clusters, and the unions of those that rough trees fitted.
    states = list(zip(pairs, chosen, strict=True))
    rough = fit([each for pair, own in states[::3] for each in pair.label_edges(own[0], None)], SIZES["rough edges"])
    met = [np.concatenate([own[0], unite(pair.propose(own, rough)[0][: len(own[0])])]) for pair, own in states]
    samples = [list(pair.label_edges(boxes, rough)) for pair, boxes in zip(pairs, met, strict=True)]
    edge_trees, unseen = fit_step(pairs, samples, SIZES["edges"])
    proposals = [pair.propose(own, unseen[pair.fold]) for pair, own in states]

    samples = [[pair.label_boxes(*found, CLEAN_PAIR_WEIGHT)] for pair, found in zip(pairs, proposals, strict=True)]
    proposal_trees, unseen = fit_step(pairs, samples, SIZES["proposals"])
    held_out = [(boxes, unseen[pair.fold].chances(rows)) for pair, (boxes, rows) in zip(pairs, proposals, strict=True)]
    return Weights(cluster_trees, edge_trees, proposal_trees), held_out


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=data_folder, help="the folder that docs/methods.md describes")
    folder = parser.parse_args().data
    corpora = {"PAN": load_pan(folder, "train"), "Planted": list(plant_pairs(folder, PLANTED, seed=0))}
    pairs = [Pair(example) for examples in corpora.values() for example in examples]
    weights, held_out = fit_all(pairs)
    weights.save()
    alignments = (pair.align(*proposals) for pair, proposals in zip(pairs, held_out, strict=True))
    for name, examples in corpora.items():
        print(plagdet_table({f"{name}, cross-validated": list(islice(alignments, len(examples)))}, examples), "\n")


if __name__ == "__main__":
    main()
