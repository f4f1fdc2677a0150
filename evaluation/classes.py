"""How many planted copies `check` finds in a class, and how many innocent students it flags."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from tempfile import TemporaryDirectory

import textsweep
from evaluation.data import SETS
from evaluation.plagdet import Alignment, Box, overlapping, score
from evaluation.planted_classes import (
    DISGUISED,
    HEAVY,
    KINDS,
    LIGHT,
    VERBATIM,
    Kind,
    PlantedClass,
    load_texts,
    plant_classes,
)
from evaluation.table import Table, percent
from textsweep import Method, Results, Span

CLASSES = {30: 40, 100: 20, 1000: 4}  # how many of each size
SEED = "evaluation"
_PAPER_SET = "en-persuasive"
_PLAGDET_KINDS = (VERBATIM, DISGUISED, LIGHT, HEAVY)

Detections = Mapping[tuple[int, int], Sequence[Box]]  # the counted passages of two students, in either order


def tables(folder: Path) -> Iterator[Table]:
    rows, paper_rows = [], []
    for name, texts in load_texts(folder, "check").items():
        by_size = plant_classes(texts, CLASSES, SEED)
        rows += [[SETS[name], *_figures(classes, Method.DEFAULT)] for classes in by_size.values()]
        if name == _PAPER_SET:
            paper_rows.append([f"{SETS[name]}, `--method paper`", *_figures(by_size[max(by_size)][:1], Method.PAPER)])
    header = ["Set", "Size", *(kind.name for kind in KINDS), "Plagdet", "Innocent flagged"]
    yield Table(header, rows + paper_rows)


def check(planted: PlantedClass, method: Method = Method.DEFAULT, *, style: bool = False) -> Results:
    """Check the class from files that are named by their students' numbers."""
    with TemporaryDirectory() as folder:
        for student, text in enumerate(planted.texts):
            Path(folder, f"{student}.txt").write_bytes(text.encode())
        return textsweep.check(folder, method=method, style=style)


def student_of(file: str) -> int:
    return int(Path(file).stem)


def detections_in(results: Results) -> Detections:
    found = defaultdict(list)
    for passage in (passage for pair in results.pairs for passage in pair.passages if passage.excluded is None):
        a, b = passage.a, passage.b
        found[student_of(a.file), student_of(b.file)].append((Span(a.start, a.end), Span(b.start, b.end)))
    return dict(found)


def copies_found(planted: PlantedClass, detections: Detections) -> Iterator[tuple[Kind, bool]]:
    """For each copier, whether a passage ties their copy to its source or to another copy of it."""
    for plant in planted.plants:
        for copier, place in list(plant.places.items())[1:]:
            ties = (overlapping((place, span), _between(copier, n, detections)) for n, span in plant.places.items())
            yield plant.kind, any(ties)


def innocents_flagged(planted: PlantedClass, detections: Detections) -> list[bool]:
    """For each innocent student, whether any passage counts against them."""
    flagged = {student for pair in detections for student in pair}
    return [student in flagged for student in planted.innocent]


def _between(a: int, b: int, detections: Detections) -> list[Box]:
    return [*detections.get((a, b), ()), *((x, y) for y, x in detections.get((b, a), ()))]


def _alignments(planted: PlantedClass, detections: Detections) -> Iterator[Alignment]:
    for plant in planted.plants:
        if plant.kind in _PLAGDET_KINDS:
            (source, original), (copier, copy) = plant.places.items()
            yield [(original, copy)], _between(source, copier, detections)


def _figures(classes: Sequence[PlantedClass], method: Method) -> list[str]:
    checked = [(planted, detections_in(check(planted, method))) for planted in classes]
    copies = [copy for each in checked for copy in copies_found(*each)]
    return [
        f"{len(classes[0].texts):,}",
        *(percent([found for own, found in copies if own is kind]) for kind in KINDS),
        f"{score(alignment for each in checked for alignment in _alignments(*each)).plagdet:.2f}",
        percent([flagged for each in checked for flagged in innocents_flagged(*each)], 2),
    ]
