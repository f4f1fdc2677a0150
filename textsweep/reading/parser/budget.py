"""The CPU time that parsing one file may take. The system ends the parser's process when it runs out.

Unlike time on the clock, it does not run out sooner on a busy machine. A file's size says little about how much it
holds, so the readers of compressed formats extend the budget as they find content. Windows has no such timer.
"""

import signal
import sys
from collections.abc import Iterator
from contextlib import contextmanager

from textsweep.reading import limits


@contextmanager
def limited(seconds: float) -> Iterator[None]:
    if sys.platform == "win32":
        yield
        return
    signal.signal(signal.SIGPROF, signal.SIG_DFL)  # a handler would have to wait for native code to return
    signal.setitimer(signal.ITIMER_PROF, min(seconds, limits.PARSER_MOST_SECONDS))
    try:
        yield
    finally:
        signal.setitimer(signal.ITIMER_PROF, 0)


def extend(seconds: float) -> None:
    """Add to the budget, if one is running."""
    if sys.platform != "win32" and (left := signal.getitimer(signal.ITIMER_PROF)[0]):
        signal.setitimer(signal.ITIMER_PROF, left + seconds)


def ran_out(exit_code: int) -> bool:
    """Whether a process ended for want of budget."""
    return sys.platform != "win32" and exit_code == -signal.SIGPROF
