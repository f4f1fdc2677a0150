"""A child process that, with its own children, never outlives this process."""

import os
import signal
import subprocess
from collections.abc import Sequence
from contextlib import suppress

# It waits for the end of a pipe that only this process writes to, and then kills its process group.
# The system closes the pipe however this process ends, even by SIGKILL.
_WATCHDOG = ("/bin/sh", "-c", "trap '' HUP INT TERM; read -r line; kill -s KILL 0")


class ProcessGroup:
    """A command and a watchdog, in a group of their own, which Ctrl-C at the terminal does not reach."""

    def __init__(self, command: Sequence[str], inherited_files: Sequence[int] = ()) -> None:
        self._watchdog = subprocess.Popen(_WATCHDOG, stdin=subprocess.PIPE, process_group=0)
        try:
            self._process = subprocess.Popen(
                command, stdin=subprocess.DEVNULL, process_group=self._watchdog.pid, pass_fds=inherited_files
            )
        except OSError:
            self._watchdog.communicate()
            raise

    def has_ended(self) -> bool:
        return self._process.poll() is not None or self._watchdog.poll() is not None

    def stop(self, patience: float) -> int:
        """Give the command this many seconds to end on SIGTERM, kill what is left, and return its exit status."""
        self._process.terminate()
        with suppress(subprocess.TimeoutExpired):
            self._process.wait(patience)
        with suppress(ProcessLookupError, PermissionError):  # macOS gives the second for a group of zombies
            os.killpg(self._watchdog.pid, signal.SIGKILL)
        self._watchdog.communicate()
        return self._process.wait()
