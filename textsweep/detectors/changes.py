"""How a passage was changed, and in which words."""

import numpy as np
from numpy.typing import NDArray

from textsweep.model.passage import Change, Passage
from textsweep.model.span import Span
from textsweep.text.words import Words, split_words

# Changing one word in five leaves about two thirds of the pairs of neighbouring words.
LIGHT_EDIT_KEEPS = 0.65


def label_change(a: NDArray[np.uint32], b: NDArray[np.uint32]) -> Change:
    """How far apart the two sides of a passage are, given the forms of their words."""
    if np.array_equal(a, b):
        return Change.VERBATIM
    x, y = np.sort(_pairs(a)), np.sort(_pairs(b))
    kept = min(np.count_nonzero(_among(x, y)), np.count_nonzero(_among(y, x)))
    return Change.LIGHT if kept >= LIGHT_EDIT_KEEPS * max(len(a) - 1, len(b) - 1, 1) else Change.REWORDED


def changed_words(text_a: str, text_b: str, passage: Passage) -> tuple[list[Span], list[Span]]:
    """The runs of words on each side of the passage that the other side lacks. A moved phrase is not a change."""
    a = split_words(text_a[passage.a.start : passage.a.end])
    b = split_words(text_b[passage.b.start : passage.b.end])
    return _changed(a, b, passage.a.start), _changed(b, a, passage.b.start)


def _changed(words: Words, other: Words, offset: int) -> list[Span]:
    # A telling word may stand alone. Any other word is kept only beside one of its old neighbours.
    kept = (words.content | (len(words.forms) == 1)) & np.isin(words.forms, other.forms)
    pairs = _among(_pairs(words.forms), np.sort(_pairs(other.forms)))
    kept[1:] |= pairs
    kept[:-1] |= pairs
    edges = np.flatnonzero(np.diff(kept, prepend=True, append=True))
    return [
        Span(offset + int(words.starts[first]), offset + int(words.ends[last - 1]))
        for first, last in zip(edges[::2], edges[1::2], strict=True)
    ]


def _among(pairs: NDArray[np.uint64], ordered: NDArray[np.uint64]) -> NDArray[np.bool_]:
    return ordered.searchsorted(pairs, "left") < ordered.searchsorted(pairs, "right")


def _pairs(forms: NDArray[np.uint32]) -> NDArray[np.uint64]:
    """Each two neighbouring words as one number."""
    return forms[:-1].astype(np.uint64) << np.uint64(32) | forms[1:]
