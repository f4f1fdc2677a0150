"""Work on files that needs no store: `compare`, `style` and `text`, in processes that may crash or hang."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import chain
from pathlib import Path
from typing import TypeVar

from textsweep.api import check_style
from textsweep.batching import cut
from textsweep.comparison import Comparison, by_neighbourhood, compare_pairs
from textsweep.model.document import Document, Refusal, UnreadableError
from textsweep.model.method import Method
from textsweep.reading.members import Member
from textsweep.reading.single_file import read_together, single_member
from textsweep.style.result import StyleResult
from workers.runners.pool import Lost, map_batches
from workers.warmup import warm_up_comparison, warm_up_style

A = TypeVar("A")
R = TypeVar("R")
PathPair = tuple[Path, Path]

_TIME_LIMIT_SECONDS = 270
_BATCH_ITEMS = 200
_BATCHES_PER_PROCESS = 4
_READ_FILES, _READ_BYTES = 50, 2_000_000  # the most that are read together


def compare_files(pairs: Sequence[PathPair], method: Method, processes: int) -> list[Comparison | str]:
    """Each pair's comparison, or why there is none."""
    if len(pairs) > 1:
        warm_up_comparison(method)
    found = _spread(partial(_compare, method), by_neighbourhood(pairs), processes)
    return [_explained(found[a, b], f"{a} and {b}") for a, b in pairs]


def check_files(paths: Sequence[Path], method: Method, processes: int) -> list[StyleResult | str]:
    """Each file's style result, or why there is none."""
    if len(paths) > 1:
        warm_up_style(method)
    found = _spread(partial(_check, method), list(dict.fromkeys(paths)), processes)
    return [_explained(found[path], str(path)) for path in paths]


def read_members(members: Iterator[Member]) -> Iterator[tuple[str, Document | str]]:
    """Each member's name with its document, or why there is none, in order."""
    for member, outcome in map_batches(_read, _batches(members), 1, _TIME_LIMIT_SECONDS):
        yield member.file, _explained(outcome, member.file)


def _spread(function: Callable[[list[A]], list[R]], items: list[A], processes: int) -> dict[A, R | Lost]:
    size = min(_BATCH_ITEMS, len(items) / (processes * _BATCHES_PER_PROCESS))
    return dict(map_batches(function, cut(((item, 1) for item in items), size), processes, _TIME_LIMIT_SECONDS))


def _explained(outcome: R | Lost, subject: str) -> R | str:
    return f"{subject}: The work on it failed: {outcome}." if isinstance(outcome, Lost) else outcome


def _compare(method: Method, pairs: list[PathPair]) -> list[Comparison | str]:
    opened = dict(_open(list({path for pair in pairs for path in pair})))
    texts = {path: document.text for path, document in opened.items() if isinstance(document, Document)}
    readable = [(a, b) for a, b in pairs if a in texts and b in texts]
    found = dict(zip(readable, compare_pairs(readable, texts.__getitem__, method), strict=True))
    return [found.get((a, b)) or str(opened[b if a in texts else a]) for a, b in pairs]


def _check(method: Method, paths: list[Path]) -> list[StyleResult | str]:
    return [found if isinstance(found, str) else check_style(found, method=method) for _, found in _open(paths)]


def _open(paths: list[Path]) -> Iterator[tuple[Path, Document | str]]:
    outcomes = chain.from_iterable(map(read_together, _batches(map(single_member, paths))))
    return ((path, _named(outcome, path)) for path, outcome in zip(paths, outcomes, strict=True))


def _read(members: list[Member]) -> list[Document | str]:
    return [_named(outcome, member.file) for member, outcome in zip(members, read_together(members), strict=True)]


def _batches(members: Iterator[Member]) -> Iterator[list[Member]]:
    sizes = ((member, len(member.content) if isinstance(member.content, bytes) else 0) for member in members)
    return cut(((member, max(size, _READ_BYTES // _READ_FILES)) for member, size in sizes), _READ_BYTES)


def _named(outcome: Document | Refusal, file: Path | str) -> Document | str:
    return outcome if isinstance(outcome, Document) else f"{file}: {UnreadableError(outcome)}"
