"""Work on files that needs no store: `compare`, `style` and `text`. It imports no SQL, which is slow to load."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import partial
from pathlib import Path
from typing import TypeVar

from textsweep.api import check_style
from textsweep.batching import cut
from textsweep.comparison import Comparison, by_neighbourhood, compare_pairs
from textsweep.model.document import Document, Refusal, UnreadableError
from textsweep.model.method import Method
from textsweep.reading.members import Member, walk
from textsweep.reading.single_file import read_together, single_member
from textsweep.style.result import StyleResult
from workers.runners.pool import Lost, map_batches, usable_cores
from workers.warmup import warm_up_comparison, warm_up_style

A = TypeVar("A")
R = TypeVar("R")
PathPair = tuple[Path, Path]
PairOutcome = Comparison | Lost | dict[Path, Refusal]  # the last holds the files that could not be read
ComparePairs = Callable[[list[PathPair], Method], Mapping[PathPair, PairOutcome]]

_TIME_LIMIT_SECONDS = 270
_BATCH_ITEMS = 200
_BATCHES_PER_PROCESS = 4
_READ_FILES, _READ_BYTES = 50, 2_000_000  # the most that are read together


def compare_files(pairs: Sequence[PathPair], method: Method, run: ComparePairs) -> list[Comparison | str]:
    """Give each pair's comparison, or why there is none. `run` is `compare_locally` or `compare_on_workers`."""
    found = run(by_neighbourhood(pairs), method)

    def explained(a: Path, b: Path) -> Comparison | str:
        if not isinstance(outcome := found[a, b], dict):
            return _explained(outcome, f"{a} and {b}")
        unread = (f"{path}: {UnreadableError(outcome[path])}" for path in (a, b) if path in outcome)
        return next(unread, f"{a} and {b}: the job that compared them failed.")

    return [explained(a, b) for a, b in pairs]


def compare_locally(jobs: int | None, pairs: list[PathPair], method: Method) -> Mapping[PathPair, PairOutcome]:
    if len(pairs) > 1:
        warm_up_comparison(method)
    return _in_pool(partial(_compare_batch, method), pairs, jobs)


def check_styles(paths: Sequence[Path], method: Method, jobs: int | None) -> list[StyleResult | str]:
    """Give each file's style result, or why there is none."""
    if len(paths) > 1:
        warm_up_style(method)
    found = _in_pool(partial(_check_batch, method), list(dict.fromkeys(paths)), jobs)
    return [_explained(found[path], str(path)) for path in paths]


def read_all(path: Path) -> Iterator[tuple[str, Document | str]]:
    """Yield the name of each file under a path, with its document or why there is none."""
    return ((member.file, _explained(outcome, member.file)) for member, outcome in _read(walk(path)))


def _in_pool(function: Callable[[Sequence[A]], list[R]], items: list[A], jobs: int | None) -> dict[A, R | Lost]:
    processes = jobs or usable_cores()
    size = min(_BATCH_ITEMS, len(items) / (processes * _BATCHES_PER_PROCESS))
    return dict(map_batches(function, cut(((item, 1) for item in items), size), processes, _TIME_LIMIT_SECONDS))


def _explained(outcome: R | Lost | Refusal, subject: str) -> R | str:
    if isinstance(outcome, Refusal):
        return f"{subject}: {UnreadableError(outcome)}"
    return f"{subject}: The work on it failed: {outcome}." if isinstance(outcome, Lost) else outcome


def _compare_batch(method: Method, pairs: Sequence[PathPair]) -> list[PairOutcome]:
    paths = list({path for pair in pairs for path in pair})
    read = {path: outcome for path, (_, outcome) in zip(paths, _read(map(single_member, paths)), strict=True)}
    texts = {path: each.text for path, each in read.items() if isinstance(each, Document)}
    refusals = {path: each for path, each in read.items() if isinstance(each, Refusal)}
    readable = [(a, b) for a, b in pairs if a in texts and b in texts]
    found = dict(zip(readable, compare_pairs(readable, texts.__getitem__, method), strict=True))
    return [found.get(pair, refusals) for pair in pairs]


def _check_batch(method: Method, paths: Sequence[Path]) -> list[StyleResult | Refusal]:
    read = _read(map(single_member, paths))
    return [each if isinstance(each, Refusal) else check_style(each, method=method) for _, each in read]


def _read(members: Iterable[Member]) -> Iterator[tuple[Member, Document | Refusal]]:
    """Read files in small batches. Parsers run in a child process of their own, so a crash needs no pool here."""
    for batch in cut(((member, max(member.size, _READ_BYTES // _READ_FILES)) for member in members), _READ_BYTES):
        yield from zip(batch, read_together(batch), strict=True)
