"""Fit the trees of the default positioning: python -m fitting.positioning DATA_FOLDER

Each step is fitted on what the steps before it gave for pairs that they had not seen, as they will in use. The same
held-out results give the cross-validated figures that are printed.
"""

import argparse
import zlib
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from functools import cache
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from sklearn.ensemble import HistGradientBoostingClassifier

from fitting.data import load
from fitting.plagdet import Box, report
from fitting.planting import Example, plant
from fitting.trees import export
from textsweep.matching.fitted.drafts import describe_drafts, list_sides
from textsweep.matching.fitted.edges import describe_choices, move_edges, narrower
from textsweep.matching.fitted.search import DRAFT_BAR, PAIR_BAR, WEIGHTS_FOLDER, Plane, Scores
from textsweep.matching.fitted.tallies import Features, Tallies, describe_tallies
from textsweep.matching.prepared import Prepared
from textsweep.text.span import Span
from textsweep.trees import Trees

FOLDS = 3
PLANTED = 7000
# Flagging a pair that shares nothing is worse than a wrong passage in a pair that shares others.
CLEAN_PAIR_WEIGHT = 3.0

Lesson = tuple[Features, Scores, float]  # rows, their targets from 0 to 1, and the weight of each

_prepare = cache(Prepared)


class Pair:
    """An example with its cases in words, as boxes (x0, y0, x1, y1)."""

    def __init__(self, example: Example) -> None:
        self.example, self.a, self.b = example, _prepare(example.a), _prepare(example.b)
        self.fold = zlib.crc32(example.group.encode()) % FOLDS
        self.plane = Plane(self.a, self.b)
        offsets = np.array([(x.start, x.end, y.start, y.end) for x, y in example.cases]).reshape(-1, 2, 2)
        words = [text.words.starts.searchsorted(offsets[:, axis]) for axis, text in enumerate([self.a, self.b])]
        self.cases = np.stack(words, axis=2).reshape(-1, 4)

    def overlaps(self, boxes: Tallies) -> Scores:
        """Dice's coefficient of each box with each case: 0 unless they meet in both texts."""
        mine, theirs = boxes[:, None, :4], self.cases[None]
        shared = np.minimum(mine, theirs)[..., 2:] - np.maximum(mine, theirs)[..., :2]
        sides = (mine + theirs)[..., 2:] - (mine + theirs)[..., :2]
        return np.where((shared > 0).all(axis=2), 2 * shared.sum(axis=2) / sides.sum(axis=2), 0)

    def box_lesson(self, boxes: Tallies, describe: Callable[..., Features], weight: float = 1.0) -> list[Lesson]:
        targets = self.overlaps(boxes).max(axis=1, initial=0)
        return [(describe(boxes, self.plane.a, self.plane.b), targets, 1.0 if len(self.cases) else weight)]

    def edge_lessons(self, boxes: Tallies, trees: Trees | None) -> list[Lesson]:
        """The choices of each box that meets a case: as it is and, given trees, after their first moves."""
        lessons: list[Lesson] = []
        for sides, overlaps in zip(list_sides(boxes), self.overlaps(boxes), strict=True):
            if not overlaps.any():
                continue
            case, first = self.cases[overlaps.argmax()], narrower(sides)
            for axis in (first, 1 - first, first)[: 3 if trees else 2]:
                choices, rows = describe_choices(self.plane.a, self.plane.b, sides, axis)
                is_end = choices[:, 1] > 0
                errors = abs(choices[:, 0] - case[axis + 2 * is_end])
                lessons.append(
                    (rows, 1.0 * (errors == np.where(is_end, errors[is_end].min(), errors[~is_end].min())), 1)
                )
                if trees:
                    sides = move_edges(self.plane.a, self.plane.b, sides, axis, trees)
        return lessons


def read_pan(folder: Path) -> Iterator[Example]:
    texts = {row["name"]: row["text"] for row in load(folder, "pan-texts")}
    for row in load(folder, "pan-pairs"):
        if row["split"] == "train":
            cases = tuple((Span(*case[:2]), Span(*case[2:])) for case in row["cases"])
            yield Example(f"PAN, {row['kind']}", row["a"], texts[row["a"]], texts[row["b"]], cases)


def fit(lessons: Sequence[Lesson], count: int, depth: int, rate: float) -> Trees:
    """Trees whose chances are the expected targets: a row counts as true by its target and as false by the rest."""
    rows = np.concatenate([rows for rows, _, _ in lessons])
    true = np.concatenate([weight * targets for _, targets, weight in lessons])
    false = np.concatenate([weight * (1 - targets) for _, targets, weight in lessons])
    weights = np.concatenate([true, false])
    used = np.flatnonzero(weights)
    model = HistGradientBoostingClassifier(
        max_iter=count,
        max_depth=depth,
        learning_rate=rate,
        max_leaf_nodes=40,
        max_features=0.3,
        max_bins=127,
        l2_regularization=3,
        early_stopping=False,
        random_state=0,
    )
    return export(model.fit(rows[used % len(rows)], used < len(rows), sample_weight=weights[used]))


def fit_step(
    name: str, pairs: Sequence[Pair], lessons: Sequence[list[Lesson]], count: int, depth: int, rate: float
) -> list[Trees]:
    """Save the trees that all pairs teach. Return, for each pair, trees that have not seen its fold."""
    held_out = []
    for fold in range(FOLDS + 1):  # no pair is in the last
        taught = [lesson for pair, own in zip(pairs, lessons, strict=True) if pair.fold != fold for lesson in own]
        held_out.append(fit(taught, count, depth, rate))
    held_out[-1].save(WEIGHTS_FOLDER / f"{name}.npz")
    return [held_out[pair.fold] for pair in pairs]


def fit_all(pairs: Sequence[Pair]) -> list[tuple[Tallies, Scores]]:
    """Fit and save each step. Return each pair's held-out drafts and their scores."""
    clusters = [pair.plane.clusters() for pair in pairs]
    lessons = [pair.box_lesson(boxes, describe_tallies) for pair, boxes in zip(pairs, clusters, strict=True)]
    scores = _chances(fit_step("clusters", pairs, lessons, 100, 6, 0.12), lessons)

    # The edges learn from the boxes that they will meet: clusters, and the unions of those that rough trees settled.
    states = list(zip(pairs, clusters, scores, strict=True))
    chosen = [boxes[pair.plane.choose(boxes, own, DRAFT_BAR)] for pair, boxes, own in states]
    sample = list(zip(pairs, chosen, strict=True))[::3]
    rough = fit([lesson for pair, boxes in sample for lesson in pair.edge_lessons(boxes, None)], 40, 6, 0.2)
    lessons = [
        pair.edge_lessons(np.concatenate([first, pair.plane.drafts(boxes, own, rough)[len(first) :]]), rough)
        for (pair, boxes, own), first in zip(states, chosen, strict=True)
    ]
    edges = fit_step("edges", pairs, lessons, 120, 6, 0.15)

    drafts = [pair.plane.drafts(boxes, own, trees) for (pair, boxes, own), trees in zip(states, edges, strict=True)]
    lessons = [p.box_lesson(boxes, describe_drafts, CLEAN_PAIR_WEIGHT) for p, boxes in zip(pairs, drafts, strict=True)]
    return list(zip(drafts, _chances(fit_step("drafts", pairs, lessons, 250, 5, 0.04), lessons), strict=True))


def _chances(trees: Sequence[Trees], lessons: Sequence[list[Lesson]]) -> list[NDArray[np.float64]]:
    return [own.chances(rows) for own, [(rows, _, _)] in zip(trees, lessons, strict=True)]


def print_figures(pairs: Sequence[Pair], held_out: Sequence[tuple[Tallies, Scores]]) -> None:
    results: dict[str, list[tuple[Sequence[Box], Sequence[Box]]]] = defaultdict(list)
    for pair, (drafts, scores) in zip(pairs, held_out, strict=True):
        found = [(pair.a.span_of(*x), pair.b.span_of(*y)) for x, y in pair.plane.passages(drafts, scores, PAIR_BAR)]
        for name in (pair.example.kind, pair.example.kind.partition(",")[0]):
            results[name].append((pair.example.cases, found))
    for name in sorted(results):
        print(f"{name:30} {report(results[name])}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="the folder of pan-texts, pan-pairs, essays and prose (.jsonl.xz)")
    folder = parser.parse_args().data
    pairs = [Pair(example) for example in (*read_pan(folder), *plant(folder, PLANTED, seed=0))]
    print_figures(pairs, fit_all(pairs))


if __name__ == "__main__":
    main()
