"""The functions for Python users. Each imports its machinery when it is first called."""

import os
from collections.abc import Iterable
from functools import cache
from pathlib import Path
from typing import Any

from textsweep.comparison import Comparison, compare_pairs
from textsweep.findings.results import Results
from textsweep.model.document import Document
from textsweep.model.method import Method
from textsweep.style.result import StyleResult

Text = str | Document | os.PathLike[str]
Paths = str | os.PathLike[str] | Iterable[str | os.PathLike[str]]


def read(path: str | os.PathLike[str]) -> Document:
    """The text of a file, to which all offsets refer. Raises TextsweepError, with the cause, if there is none."""
    from textsweep.reading.single_file import read_member, single_member

    return read_member(single_member(Path(path)))


def compare(a: Text, b: Text, *, method: Method | str = Method.DEFAULT) -> Comparison:
    """All the text that two texts share. A `str` is the text itself; give a file as a `Path`."""
    return next(compare_pairs([(_document(a).text, _document(b).text)], str, Method(method)))


def check_style(text: Text, *, method: Method | str = Method.DEFAULT) -> StyleResult:
    """The stretches that read unlike the rest. A `str` is the text itself; give a file as a `Path`."""
    from textsweep import sweep

    with _thread_pools().limit(limits=1):
        return sweep.judge_style(sweep.describe_style({0: _document(text)}, (), Method(method)), Method(method))[0]


def check(
    paths: Paths,
    *,
    templates: Paths = (),
    archives: Paths = (),
    name_pattern: str | None = None,
    style: bool = True,
    method: Method | str = Method.DEFAULT,
) -> Results:
    """Check a class in this process, and store nothing. It finds what the command `textsweep check` finds."""
    from textsweep.class_check import check_class
    from textsweep.students.delivery import Inputs

    inputs = Inputs(_paths(paths), _paths(templates), _paths(archives), name_pattern)
    with _thread_pools().limit(limits=1):
        return check_class(inputs, Method(method), style=style)


def _paths(given: Paths) -> list[Path]:
    return [Path(given)] if isinstance(given, str | os.PathLike) else list(map(Path, given))


@cache
def _thread_pools() -> Any:
    """The control of numpy's threads. The style check's matrices are so small that a second thread only spins."""
    import numpy  # noqa: F401  # only the libraries that are loaded can be controlled
    from threadpoolctl import ThreadpoolController

    return ThreadpoolController()


def _document(text: Text) -> Document:
    if isinstance(text, str):
        return Document(text)
    return text if isinstance(text, Document) else read(text)
