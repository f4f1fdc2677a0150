"""Parsing files in a child process, where every failure becomes a refusal."""

from functools import partial
from importlib import import_module
from typing import NamedTuple

from textsweep.model.document import Document, Refusal, UnreadableError
from textsweep.model.message import Message
from textsweep.reading import refusals
from textsweep.reading.isolation import budget
from textsweep.reading.isolation.process import run_isolated

Content = str | bytes | list[bytes]


class Request(NamedTuple):
    module: str  # in formats/, with a function `read`; imported, with its library, at the first such file
    format_name: Message  # for a refusal, such as "a PDF"
    content: Content
    seconds: float  # of CPU time, to begin with


def parse(requests: list[Request]) -> list[Document | Refusal]:
    """Return each request's outcome. They are sent together, since waking a process can take longer than an essay."""
    outcomes: list[Document | Refusal] = []
    crashed_at = None
    while rest := requests[len(outcomes) :]:
        try:
            for outcome in run_isolated(partial(map, _parse, rest), stop_if_bloated=True):
                outcomes.append(outcome)
        except UnreadableError as error:
            if error.refusal is refusals.READER_FAILED and crashed_at != len(outcomes):
                crashed_at = len(outcomes)  # a crash may not be the file's fault, so it gets one more try
            elif len(outcomes) < len(requests):
                outcomes.append(error.refusal)
    return outcomes


def _parse(request: Request) -> Document | Refusal:
    read = import_module(f"textsweep.reading.formats.{request.module}").read
    try:
        budget.start(request.seconds)
        document: Document = read(request.content)
    except UnreadableError as error:
        return error.refusal
    except MemoryError:
        return refusals.OUT_OF_MEMORY
    except RecursionError:
        return refusals.TOO_DEEP
    except BaseException as error:  # a damaged file can make a parser raise anything, and a Rust panic is no Exception
        if isinstance(error, OSError) and error.errno:  # such as a full disk, or no more processes
            return refusals.READER_FAILED
        return refusals.damaged(request.format_name)
    finally:
        budget.start(0)
    return document
