"""What is stored of each document, so that candidates can be selected without its text."""

import numpy as np
from numpy.typing import NDArray

from textsweep.matching.winnowing import winnow
from textsweep.method import Method
from textsweep.text.folding import fold
from textsweep.text.words import Script, split_words


def fingerprint(text: str, method: Method) -> NDArray[np.uint32]:
    """The paper's winnowed hashes or, by default, a sketch of every word in the text's order.

    The sketch has two bytes of a content word's hashed stem, and one of a stop word's or a Chinese character's, packed
    four to a number. Each byte thus says about as much as any other, and a run of bytes can be cut as long as the size
    of a sweep demands.
    """
    if method is Method.PAPER:
        return winnow(fold(text).codes)[0]
    words = split_words(text)
    wanted = np.ones((len(words.stems), 2), np.bool_)
    wanted[:, 1] = words.content & (words.script != Script.HAN)
    sketch = (words.stems >> np.uint32(16)).astype("<u2").view(np.uint8)[wanted.ravel()].tobytes()
    return np.frombuffer(sketch + bytes(-len(sketch) % 4), np.uint32)
