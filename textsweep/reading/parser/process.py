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

from textsweep.model.document import Document, Refusal, UnreadableError
from textsweep.reading import limits
from textsweep.reading.formats import refusals
from textsweep.reading.parser import budget
from textsweep.reading.parser.child import Request

# -P: import nothing from the working folder
_COMMAND = (sys.executable, "-P", "-c", "from textsweep.reading.parser.child import serve; serve()")
_CHECK_SECONDS = 0.02  # in which a process can fill about 50 MB
_WORN_BYTES = 200 * limits.MB  # a child that grew to this is replaced, lest what it keeps count against a later file
_OCR_VARIABLES = ("PATH", "TESSDATA_PREFIX")

_idle: list["_Child"] = []  # each thread takes one out while it parses


def parse(requests: list[Request]) -> list[Document | Refusal]:
    """The outcome of each request. They are sent together, since waking a process can take longer than an essay."""
    outcomes: list[Document | Refusal] = []
    crashed_at = None
    while rest := requests[len(outcomes) :]:
        answers, crashed = _try(rest)
        outcomes += answers
        if crashed and crashed_at == len(outcomes):
            outcomes.append(refusals.reader_failed().refusal)
        elif crashed:  # that may not be the file's fault, so it gets one more try
            crashed_at = len(outcomes)
    return outcomes


def close_idle() -> None:
    """End the children that are waiting for a file. In a fork, it only lets go of the parent's."""
    while _idle:
        _idle.pop().close()


atexit.register(close_idle)
if sys.platform != "win32":
    os.register_at_fork(after_in_child=close_idle)


def _try(requests: list[Request]) -> tuple[list[Document | Refusal], bool]:
    """The outcomes that one child gives, and whether it crashed on the request after them."""
    try:
        child = _take()
    except OSError:
        return [], True
    try:
        return child.parse(requests)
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
        self._is_worn = False
        self._breach: UnreadableError | None = None

    def parse(self, requests: list[Request]) -> tuple[list[Document | Refusal], bool]:
        self.is_reusable = False
        outcomes: list[Document | Refusal] = []
        finished = Event()
        watchdog = Thread(target=self._watch, args=(outcomes, finished), daemon=True)
        watchdog.start()
        died = False
        try:
            pickle.dump(requests, self._requests)
            self._requests.flush()
            for _ in requests:
                outcomes.append(pickle.load(self._answers))
                if self._is_worn:
                    break
        except (OSError, EOFError, pickle.UnpicklingError):
            died = True
        finally:
            finished.set()
            watchdog.join()
        if not died:
            self.is_reusable = not self._is_worn
            return outcomes, False
        self.close()
        breach = refusals.out_of_time() if budget.ran_out(self._process.returncode) else self._breach
        return ([*outcomes, breach.refusal], False) if breach else (outcomes, True)

    def close(self) -> None:
        self._process.kill()  # in a fork, Popen finds that this is not its child, and sends nothing
        self._process.wait()
        self._answers.close()
        with suppress(OSError):
            self._requests.close()

    def _watch(self, outcomes: list[Document | Refusal], finished: Event) -> None:
        """Kill the child if it passes a limit on one file."""
        import psutil

        with suppress(psutil.Error):  # it has ended
            process = psutil.Process(self._process.pid)
            answered, first, previous = -1, 0.0, 0.0
            idle = 0.0  # counted in checks, so that it stands still while the whole program is suspended
            while not self._breach and not finished.wait(_CHECK_SECONDS):
                used = sum(process.cpu_times()[:2])
                if answered != len(outcomes):
                    answered, first = len(outcomes), used
                idle, previous = idle + _CHECK_SECONDS if used == previous else 0.0, used
                if idle > limits.PARSER_IDLE_SECONDS and process.children():
                    idle = 0.0  # it waits for tesseract, which has limits of its own
                resident = process.memory_info().rss
                if resident > limits.PARSER_BYTES:
                    self._breach = refusals.out_of_memory()
                elif idle > limits.PARSER_IDLE_SECONDS or used - first > limits.PARSER_MOST_SECONDS:
                    self._breach = refusals.out_of_time()
                self._is_worn |= resident > _WORN_BYTES or bool(self._breach)
            if self._breach:
                process.kill()
