"""The program that a parser's process runs: it takes pickled lists of requests, and answers each request in turn."""

import gc
import os
import pickle
import signal
import sys
from contextlib import suppress
from importlib import import_module
from typing import IO, NamedTuple

from textsweep.model.document import Document, Refusal, UnreadableError
from textsweep.reading import limits
from textsweep.reading.formats import refusals
from textsweep.reading.parser import budget

Content = str | bytes | list[bytes]

_OBJECTS_BETWEEN_COLLECTIONS = 50_000  # parsers build large trees without cycles, which the default scans often


class Request(NamedTuple):
    module: str  # in formats/, with a function `read`; imported, with its library, at the first such file
    format_name: str  # for a refusal, such as "a PDF"
    content: Content
    seconds: float  # of CPU time, to begin with


def serve() -> None:
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    _limit_address_space()
    gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)
    with os.fdopen(os.dup(1), "wb") as answers, suppress(EOFError):
        os.dup2(2, 1)  # what a library prints is no answer
        while True:
            _answer(pickle.load(sys.stdin.buffer), answers)


def _answer(requests: list[Request], answers: IO[bytes]) -> None:
    for request in requests:
        pickle.dump(_parse(request), answers)
        answers.flush()  # so that the parent knows which file a crash belongs to


def _parse(request: Request) -> Document | Refusal:
    read = import_module(f"textsweep.reading.formats.{request.module}").read
    try:
        with budget.limited(request.seconds):
            document: Document = read(request.content)
    except UnreadableError as error:
        return error.refusal
    except MemoryError:
        return refusals.out_of_memory().refusal
    except RecursionError:
        return refusals.too_deep().refusal
    except BaseException as error:  # a damaged file can make a parser raise anything, and a Rust panic is no Exception
        if isinstance(error, OSError) and error.errno:  # such as a full disk, or no more processes
            return refusals.reader_failed().refusal
        return refusals.damaged(request.format_name).refusal
    return document


def _limit_address_space() -> None:
    """A backstop, should the parent die. It lies far above the parent's cap on resident memory, because a library
    that is denied memory may skip what it could not decode, and report nothing."""
    if sys.platform == "linux":
        import resource

        with suppress(ValueError):  # the limit is lower already
            resource.setrlimit(resource.RLIMIT_AS, (4 * limits.PARSER_BYTES,) * 2)
