"""The textsweep command with slow stages, so that faults hit work in hand, and with texts that break it.

A Markdown file that starts with the name of a fault breaks its parser. Any other text that does breaks a later stage.
"""

import ctypes
import faulthandler
import os
import resource
import signal
import sys
import time

PARSER = (sys.executable, "-P", __file__, "parser")


def break_down(text):
    if text.startswith("SEGFAULT"):
        faulthandler.disable()
        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
        ctypes.string_at(0)
    if text.startswith("HANG"):
        signal.pthread_sigmask(signal.SIG_BLOCK, signal.valid_signals())  # as native code that never returns
        time.sleep(600)
    if text.startswith("SPIN"):
        sum(range(1 << 60))
    if text.startswith("MEMORY"):
        bytearray(1 << 60)
    if text.startswith("KILLED"):
        os.kill(os.getpid(), signal.SIGKILL)  # as the kernel ends a process that is out of memory


def breakable(working):
    def function(text, *arguments):
        break_down(text)
        return working(text, *arguments)

    return function


def run_parser():
    from textsweep.reading.formats import markdown
    from textsweep.reading.isolation import child

    markdown.read = breakable(markdown.read)
    child.serve()


def run_command():
    from textsweep.detectors.words import detector
    from textsweep.reading import limits
    from textsweep.reading.isolation import process
    from textsweep_app.cli.main import main
    from workers import jobs

    working = jobs.Task

    def slow_task(*arguments):
        time.sleep(0.15)
        return working(*arguments)

    jobs.Task, detector.sketch = slow_task, breakable(detector.sketch)
    process._COMMAND, limits.PARSER_IDLE_SECONDS = PARSER, 2
    main()


if __name__ == "__main__":
    run_parser() if sys.argv[1] == "parser" else run_command()
