"""The main loop of the child process: it takes a pickled generator function, and sends back all that it yields."""

import gc
import os
import pickle
import signal
import sys
from contextlib import suppress
from itertools import chain

from textsweep.reading import limits
from textsweep.reading.isolation import budget

END = StopIteration  # follows the last answer of each call

_OBJECTS_BETWEEN_COLLECTIONS = 50_000  # parsers build large trees without cycles, which the default scans often
# A backstop, should the parent die. It lies far above the parent's cap on resident memory, because a library that is
# denied memory may skip what it could not decode, and report nothing.
_ADDRESS_SPACE = 4 * limits.PARSER_BYTES


def serve() -> None:
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    budget.limit_process(os.getpid(), RLIMIT_AS=_ADDRESS_SPACE)
    gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)
    with os.fdopen(os.dup(1), "wb") as answers, suppress(EOFError):
        os.dup2(2, 1)  # what a library prints is no answer
        while True:
            for answer in chain(pickle.load(sys.stdin.buffer)(), [END]):
                pickle.dump(answer, answers)
                answers.flush()  # so that the parent knows which file a crash belongs to
