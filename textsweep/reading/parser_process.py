"""Parsing in a watched child process, so that a file that crashes, hangs or exhausts memory costs only itself.

A child is kept for the next file. It is a new interpreter rather than a fork or a `multiprocessing` child, which
would be unsafe in a program with threads, and is forbidden in a daemonic process such as a Celery worker's.
"""

import atexit
import os
import pickle
import sys
from contextlib import suppress
from pathlib import Path
from subprocess import DEVNULL, PIPE, Popen
from threading import Event, Thread
from typing import IO, cast

from textsweep.reading import budget, limits
from textsweep.reading.document import Document, Refusal, UnreadableError
from textsweep.reading.formats import refusals
from textsweep.reading.parser_child import Request

# -P: import nothing from the working folder
_COMMAND = (sys.executable, "-P", "-c", "from textsweep.reading.parser_child import serve; serve()")
_CHECK_SECONDS = 0.02  # in which a process can fill about 50 MB
_WORN_BYTES = (
    200 * limits.MB
)  # a child that grew to this is replaced: what it keeps must not count against a later file
_OCR_VARIABLES = ("PATH", "TESSDATA_PREFIX")

_idle: list["_Child"] = []  # each thread takes one out while it parses


def parse(request: Request) -> Document:
    """The document, or an UnreadableError. A crash may not be the file's fault, so it gets one more try."""
    outcome = _try(request) or _try(request) or refusals.reader_failed().refusal
    if isinstance(outcome, Refusal):
        raise UnreadableError(outcome)
    return outcome


def close_idle() -> None:
    """End the children that are waiting for a file. In a fork, it only lets go of the parent's."""
    while _idle:
        _idle.pop().close()


atexit.register(close_idle)
if sys.platform != "win32":
    os.register_at_fork(after_in_child=close_idle)


def _try(request: Request) -> Document | Refusal | None:
    try:
        child = _take()
    except OSError:
        return None
    try:
        return child.parse(request)
    finally:
        if child.is_reusable:
            _idle.append(child)
        else:
            child.close()


def _take() -> "_Child":
    variables = tuple(map(os.environ.get, _OCR_VARIABLES))
    with suppress(IndexError):
        while (child := _idle.pop()).variables != variables:
            child.close()
        return child
    return _Child(variables)


class _Child:
    def __init__(self, variables: tuple[str | None, ...]) -> None:
        self.variables = variables  # the values of _OCR_VARIABLES that it started with
        self.is_reusable = False
        path = os.pathsep.join(filter(None, [*map(str, sys.path), str(Path(__file__).parents[2])]))
        environment = os.environ | {"PYTHONPATH": path, "OPENBLAS_NUM_THREADS": "1"}
        self._process = Popen(_COMMAND, stdin=PIPE, stdout=PIPE, stderr=DEVNULL, env=environment)
        self._requests, self._answers = cast(IO[bytes], self._process.stdin), cast(IO[bytes], self._process.stdout)
        self._resident_bytes = 0  # the most that was seen
        self._breach: UnreadableError | None = None

    def parse(self, request: Request) -> Document | Refusal | None:
        """None if the child died within its limits."""
        self.is_reusable = False
        answered = Event()
        watchdog = Thread(target=self._watch, args=(answered,), daemon=True)
        watchdog.start()
        outcome: Document | Refusal | None = None
        try:
            with suppress(OSError, EOFError, pickle.UnpicklingError):
                pickle.dump(request, self._requests)
                self._requests.flush()
                outcome = pickle.load(self._answers)
        finally:
            answered.set()
            watchdog.join()
        if outcome:
            self.is_reusable = not self._breach and self._resident_bytes < _WORN_BYTES
            return outcome
        self.close()
        if budget.ran_out(self._process.returncode):
            return refusals.out_of_time().refusal
        return self._breach.refusal if self._breach else None

    def close(self) -> None:
        self._process.kill()  # in a fork, Popen finds that this is not its child, and sends nothing
        self._process.wait()
        self._answers.close()
        with suppress(OSError):
            self._requests.close()

    def _watch(self, answered: Event) -> None:
        """Kill the child if it passes a limit before it answers."""
        if answered.wait(_CHECK_SECONDS):
            return
        import psutil

        with suppress(psutil.Error):  # it has ended
            process = psutil.Process(self._process.pid)
            first = previous = sum(process.cpu_times()[:2])
            idle = 0.0  # counted in checks, so that it stands still while the whole program is suspended
            while not self._breach and not answered.wait(_CHECK_SECONDS):
                used = sum(process.cpu_times()[:2])
                idle, previous = idle + _CHECK_SECONDS if used == previous else 0.0, used
                if idle > limits.PARSER_IDLE_SECONDS and process.children():
                    idle = 0.0  # it waits for tesseract, which has limits of its own
                self._resident_bytes = max(self._resident_bytes, process.memory_info().rss)
                if self._resident_bytes > limits.PARSER_BYTES:
                    self._breach = refusals.out_of_memory()
                elif idle > limits.PARSER_IDLE_SECONDS or used - first > limits.PARSER_MOST_SECONDS:
                    self._breach = refusals.out_of_time()
            if self._breach:
                process.kill()
