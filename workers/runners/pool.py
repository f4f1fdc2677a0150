"""A pool of local processes in which a crash or a hang costs only the call that caused it.

Pebble cannot replace it: an idle child's death breaks Pebble's whole pool, and it forks replacements from a thread.
"""

import multiprocessing
import os
import signal
import sys
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from multiprocessing.connection import Connection, wait
from multiprocessing.process import BaseProcess
from typing import Generic, Self, TypeVar

from textsweep.batching import split

A = TypeVar("A")
R = TypeVar("R")

# Forked children start with the parent's imports and kernels. Elsewhere, system libraries do not survive a fork.
_CONTEXT = multiprocessing.get_context("fork") if sys.platform == "linux" else multiprocessing.get_context("spawn")


@dataclass(frozen=True, slots=True)
class Lost:
    """The outcome of a call whose process ended before it returned."""

    timed_out: bool

    def __str__(self) -> str:
        return "it ran past the time limit" if self.timed_out else "it crashed or ran out of memory"


def usable_cores() -> int:
    return len(os.sched_getaffinity(0)) if sys.platform == "linux" else os.cpu_count() or 1


class Pool(Generic[A, R]):
    def __init__(self, function: Callable[[A], R], processes: int, time_limit: float) -> None:
        self._function, self._processes, self._time_limit = function, processes, time_limit
        self._children: dict[Connection, BaseProcess] = {}
        self._calls: dict[Connection, tuple[A, float]] = {}  # with their deadlines

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        for pipe in list(self._children):
            self._end(pipe)

    @property
    def running(self) -> list[A]:
        return [argument for argument, _ in self._calls.values()]

    @property
    def room(self) -> int:
        return self._processes - len(self._calls)

    def submit(self, argument: A) -> None:
        pipe = next((pipe for pipe in self._children if pipe not in self._calls), None) or self._start()
        self._calls[pipe] = argument, time.monotonic() + self._time_limit
        with suppress(OSError):  # a child that died while idle shows up as a lost call
            pipe.send(argument)

    def collect(self, timeout: float = 1.0) -> list[tuple[A, R | Lost]]:
        """Wait up to `timeout` seconds for a call to end, and return those that have ended."""
        ready = wait(list(self._calls), timeout)
        ended = [pipe for pipe, (_, deadline) in self._calls.items() if pipe in ready or time.monotonic() > deadline]
        return [(self._calls.pop(pipe)[0], self._outcome(pipe, pipe in ready)) for pipe in ended]

    def _outcome(self, pipe: Connection, answered: bool) -> R | Lost:
        if answered:
            with suppress(EOFError, OSError):
                result: R = pipe.recv()
                return result
        self._end(pipe)
        return Lost(timed_out=not answered)

    def _start(self) -> Connection:
        ours, theirs = _CONTEXT.Pipe()
        child = _CONTEXT.Process(target=_serve, args=(self._function, theirs, [ours, *self._children]))
        child.start()
        theirs.close()
        self._children[ours] = child
        return ours

    def _end(self, pipe: Connection) -> None:
        child = self._children.pop(pipe)
        child.kill()
        child.join()
        pipe.close()


def map_batches(
    function: Callable[[Sequence[A]], Sequence[R]], batches: Iterator[Sequence[A]], processes: int, time_limit: float
) -> Iterator[tuple[A, R | Lost]]:
    """Yield each item with its result, in any order. A lost batch is split, and its parts are tried again."""
    again: list[Sequence[A]] = []
    with Pool(function, processes, time_limit) as pool:
        while True:
            while pool.room and (following := again.pop() if again else next(batches, None)):
                pool.submit(following)
            if not pool.running:
                return
            for batch, outcome in pool.collect():
                if not isinstance(outcome, Lost):
                    yield from zip(batch, outcome, strict=True)
                elif len(batch) == 1:
                    yield batch[0], outcome
                else:
                    again += reversed(split(batch))


def _serve(function: Callable[[A], R], pipe: Connection, inherited: list[Connection]) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # on Ctrl-C the parent ends its children
    for other in inherited:  # so that the pipe closes, and this process ends, if the parent is killed
        other.close()
    with suppress(EOFError, ConnectionError):
        while True:
            pipe.send(function(pipe.recv()))
