"""The CPU time that parsing one file may take. The system ends the parser's process when it runs out.

Unlike time on the clock, it does not run out sooner on a busy machine. A file's size says little about how much it
holds, so the readers of compressed formats extend the budget as they find content. Windows has no such timer.
"""

import signal
import sys
from contextlib import suppress

from textsweep.reading import limits


def start(seconds: float) -> None:
    """Start a new budget. With 0, there is none."""
    if sys.platform != "win32":
        signal.signal(signal.SIGPROF, signal.SIG_DFL)  # a handler would have to wait for native code to return
        signal.setitimer(signal.ITIMER_PROF, min(seconds, limits.PARSER_MOST_SECONDS))


def extend(seconds: float) -> None:
    """Add to the budget, if one is running."""
    if sys.platform != "win32" and (left := signal.getitimer(signal.ITIMER_PROF)[0]):
        signal.setitimer(signal.ITIMER_PROF, left + seconds)


def ran_out(exit_code: int) -> bool:
    """Whether a process was ended because its budget ran out."""
    return sys.platform != "win32" and exit_code == -signal.SIGPROF


def limit_process(pid: int, **most: int) -> None:
    """Set resource limits, such as RLIMIT_AS, on a running process. Only Linux can."""
    if sys.platform == "linux":
        import resource

        for name, value in most.items():
            with suppress(OSError, ValueError):  # it has ended already, or has a lower limit
                resource.prlimit(pid, getattr(resource, name), (value, value))
