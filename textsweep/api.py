"""The three functions for Python users. Each imports its machinery when it is first called."""

import os
from pathlib import Path

from textsweep.comparison import Comparison, compare_pairs
from textsweep.method import Method
from textsweep.reading.document import Document
from textsweep.style.result import StyleResult

Text = str | Document | os.PathLike[str]


def read(path: str | os.PathLike[str]) -> Document:
    """The text of a file, to which all offsets refer. Raises TextsweepError, with the cause, if there is none."""
    from textsweep.reading.lone import lone_member, read_member

    return read_member(lone_member(Path(path)))


def compare(a: Text, b: Text, *, method: Method | str = Method.DEFAULT) -> Comparison:
    """All the text that two texts share. A `str` is the text itself; give a file as a `Path`."""
    return next(compare_pairs([(_document(a).text, _document(b).text)], str, Method(method)))


def check_style(text: Text, *, method: Method | str = Method.DEFAULT) -> StyleResult:
    """The stretches that read unlike the rest. A `str` is the text itself; give a file as a `Path`."""
    from textsweep.homogeneity import check_homogeneity

    return check_homogeneity(_document(text), Method(method))


def _document(text: Text) -> Document:
    if isinstance(text, str):
        return Document(text)
    return text if isinstance(text, Document) else read(text)
