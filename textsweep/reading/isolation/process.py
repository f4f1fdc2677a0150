"""A watched child process, so that a file that crashes, hangs or exhausts memory costs only itself.

A child is kept for the next call. It is a new interpreter rather than a fork or a `multiprocessing` child, which
would be unsafe in a program with threads, and is forbidden in a daemonic process such as a Celery worker's.
"""

import atexit
import os
import pickle
import sys
from collections.abc import Callable, Iterator
from contextlib import suppress
from pathlib import Path
from subprocess import DEVNULL, PIPE, Popen
from threading import Event, Thread
from typing import IO, TypeVar, cast

from textsweep.model.document import Refusal, UnreadableError
from textsweep.reading import limits, refusals
from textsweep.reading.isolation import budget
from textsweep.reading.isolation.child import END

T = TypeVar("T")

# -P: import nothing from the working folder
_COMMAND = (sys.executable, "-P", "-c", "from textsweep.reading.isolation.child import serve; serve()")
# libarchive gives names in the locale's encoding. Python turns the C locale into the system's UTF-8 one.
_ENVIRONMENT = {"LC_ALL": "", "LC_CTYPE": "C", "PYTHONCOERCECLOCALE": "1", "OPENBLAS_NUM_THREADS": "1"}
_TOOL_VARIABLES = ("PATH", "TESSDATA_PREFIX", "LIBARCHIVE")  # where tesseract and libarchive are found
_CHECK_SECONDS = 0.02  # in which a process can fill about 50 MB
_BLOATED_BYTES = 200 * limits.MB  # a child that grew to this is replaced, so that a later file is not blamed for it

_idle: list["_Child"] = []  # each call takes one out while it runs


def run_isolated(function: Callable[[], Iterator[T]], *, stop_if_bloated: bool = False) -> Iterator[T]:
    """Call a picklable generator function in a child process, and yield its answers.

    Raises UnreadableError if the child crashes or passes a limit. With `stop_if_bloated`, the answers end early once
    the child has grown large, and the caller asks a fresh child for the rest.
    """
    try:
        child = _take()
    except OSError:
        raise UnreadableError(refusals.READER_FAILED) from None
    try:
        yield from child.run(function, stop_if_bloated)
    finally:
        if child.is_reusable:
            _idle.append(child)
        else:
            child.close()


def close_idle() -> None:
    """End the children that are waiting for a call. In a fork, it only lets go of the parent's."""
    while _idle:
        _idle.pop().close()


atexit.register(close_idle)
if sys.platform != "win32":
    os.register_at_fork(after_in_child=close_idle)


def _take() -> "_Child":
    variables = tuple(map(os.environ.get, _TOOL_VARIABLES))
    with suppress(IndexError):
        while (child := _idle.pop()).variables != variables or child.process.poll() is not None:
            child.close()
        return child
    return _Child(variables)


class _Child:
    def __init__(self, variables: tuple[str | None, ...]) -> None:
        self.variables = variables  # the values of _TOOL_VARIABLES that it started with
        root = str(Path(__file__).parents[3])  # the folder that holds the textsweep package
        path = os.pathsep.join(filter(None, [*map(str, sys.path), root]))
        environment = os.environ | _ENVIRONMENT | {"PYTHONPATH": path}
        self.process = Popen(_COMMAND, stdin=PIPE, stdout=PIPE, stderr=DEVNULL, env=environment)
        self._calls, self._answers = cast(IO[bytes], self.process.stdin), cast(IO[bytes], self.process.stdout)
        self.is_reusable = self._is_bloated = self._is_awaited = False
        self._answered = 0
        self._breach: Refusal | None = None  # the limit that it passed

    def run(self, function: Callable[[], Iterator[T]], stop_if_bloated: bool) -> Iterator[T]:
        self.is_reusable, self._is_awaited = False, True
        finished = Event()
        watchdog = Thread(target=self._watch, args=(finished,), daemon=True)
        watchdog.start()
        try:
            pickle.dump(function, self._calls)
            self._calls.flush()
            while (answer := pickle.load(self._answers)) is not END:
                self._answered += 1
                self._is_awaited = False
                yield answer
                self._is_awaited = True
                if stop_if_bloated and self._is_bloated:
                    break
        except (OSError, EOFError, pickle.UnpicklingError):
            self.close()
            breach = refusals.OUT_OF_TIME if budget.ran_out(self.process.returncode) else self._breach
            raise UnreadableError(breach or refusals.READER_FAILED) from None
        finally:
            finished.set()
            watchdog.join()
        self.is_reusable = not self._is_bloated

    def close(self) -> None:
        self.process.kill()  # in a fork, Popen finds that this is not its child, and sends nothing
        self.process.wait()
        self._answers.close()
        with suppress(OSError):
            self._calls.close()

    def _watch(self, finished: Event) -> None:
        """Kill the child if it passes a limit while it works on one answer."""
        import psutil

        with suppress(psutil.Error):  # it has ended
            process = psutil.Process(self.process.pid)
            answered, first, previous = -1, 0.0, 0.0
            idle = 0.0  # counted in checks, so that it stands still while the whole program is suspended
            while not self._breach and not finished.wait(_CHECK_SECONDS):
                used = sum(process.cpu_times()[:2])
                if answered != self._answered:
                    answered, first, idle = self._answered, used, 0.0
                idle, previous = idle + _CHECK_SECONDS if self._is_awaited and used == previous else 0.0, used
                if idle > limits.PARSER_IDLE_SECONDS and process.children():
                    idle = 0.0  # it waits for tesseract, which has limits of its own
                resident = process.memory_info().rss
                if resident > limits.PARSER_BYTES:
                    self._breach = refusals.OUT_OF_MEMORY
                elif idle > limits.PARSER_IDLE_SECONDS or used - first > limits.PARSER_MOST_SECONDS:
                    self._breach = refusals.OUT_OF_TIME
                self._is_bloated |= resident > _BLOATED_BYTES or bool(self._breach)
            if self._breach:
                process.kill()
