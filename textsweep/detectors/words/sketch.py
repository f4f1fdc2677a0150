"""The word detector's fingerprint of a document, from which candidates are selected without its text."""

import numpy as np
from numpy.typing import NDArray

from textsweep.text.words import Script, split_words


def sketch(text: str) -> NDArray[np.uint32]:
    """A sketch of every word, in the order of the text.

    The sketch has two bytes of a content word's hashed stem, and one of a stop word's or a Chinese character's, packed
    four to a number. Each byte thus says about as much as any other, and a run of bytes can be cut as long as the size
    of a sweep demands.
    """
    words = split_words(text)
    wanted = np.ones((len(words.stems), 2), np.bool_)
    wanted[:, 1] = words.content & (words.script != Script.HAN)
    packed = (words.stems >> np.uint32(16)).astype("<u2").view(np.uint8)[wanted.ravel()].tobytes()
    return np.frombuffer(packed + bytes(-len(packed) % 4), np.uint32)
