"""The textsweep command with slow stages, so that faults hit work in hand, and with texts that break its reader."""

import ctypes
import faulthandler
import os
import resource
import signal
import time

from textsweep.reading import readers
from textsweep_app.cli import main
from workers import jobs

working_reader, working_lookup = readers.read_document, jobs.resolve_name


def read_document(data, name):
    if data.startswith(b"SEGFAULT"):
        faulthandler.disable()
        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
        ctypes.string_at(0)
    if data.startswith(b"HANG"):
        signal.pthread_sigmask(signal.SIG_BLOCK, signal.valid_signals())  # as native code that never returns
        time.sleep(600)
    if data.startswith(b"MEMORY"):
        bytearray(1 << 60)
    if data.startswith(b"KILLED"):
        os.kill(os.getpid(), signal.SIGKILL)  # as the kernel ends a process that is out of memory
    return working_reader(data, name)


def slow_lookup(name):
    time.sleep(0.15)
    return working_lookup(name)


if __name__ == "__main__":
    readers.read_document, jobs.resolve_name = read_document, slow_lookup
    main()
