"""How well `compare` finds and bounds the copies in the held-out pairs of the PAN 2013 corpus."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path

import textsweep
from evaluation.data import Example, load_pan
from evaluation.plagdet import Alignment, score
from evaluation.table import Table, tally
from textsweep import Method

_KINDS = {
    "no-obfuscation": "Verbatim",
    "random-obfuscation": "Randomly edited",
    "translation-obfuscation": "Translated and back",
    "summary-obfuscation": "Summary",
}
_METHODS = {"`--method paper`": Method.PAPER, "Default": Method.DEFAULT}


def tables(folder: Path) -> Iterator[Table]:
    pairs = load_pan(folder, "check")
    yield plagdet_table({name: [_align(pair, method) for pair in pairs] for name, method in _METHODS.items()}, pairs)


def plagdet_table(columns: Mapping[str, list[Alignment]], pairs: list[Example]) -> Table:
    """Plagdet for each kind of copy and for all, and the false alarms. A column has an alignment for each pair."""
    cells = defaultdict(list)
    for alignments in columns.values():
        for kind in sorted({pair.kind for pair in pairs if pair.cases}):
            own = (alignment for pair, alignment in zip(pairs, alignments, strict=True) if pair.kind == kind)
            cells[_KINDS.get(kind, kind.capitalize())].append(_plagdet(own))
        cells["**All**"].append(f"**{_plagdet(alignments)}**")
        cells["Flagged with no copy"].append(tally([bool(found) for cases, found in alignments if not cases]))
    return Table(["Kind of copy", *columns], [[name, *figures] for name, figures in cells.items()])


def _align(pair: Example, method: Method) -> Alignment:
    return pair.cases, [(passage.a, passage.b) for passage in textsweep.compare(pair.a, pair.b, method=method).passages]


def _plagdet(alignments: Iterable[Alignment]) -> str:
    return f"{score(alignments).plagdet:.3f}"
