"""Whether a pair's evidence is what a reviewer already saw, whatever edits have done to its offsets."""

from collections.abc import Iterable
from zlib import crc32

from textsweep.text.words import split_words

_PHRASE_WORDS = 3
_NEW_PHRASES = 12  # about a sentence: fewer come from a corrected typo or a shifted edge


def wording_of(passages: Iterable[str]) -> frozenset[int]:
    """Hashes of the phrases in these passages."""
    each = (split_words(text).forms.astype("<u4") for text in passages)
    return frozenset(crc32(forms[at : at + _PHRASE_WORDS].tobytes()) for forms in each for at in range(len(forms)))


def is_new_evidence(wording: frozenset[int], seen: frozenset[int]) -> bool:
    return len(wording - seen) >= _NEW_PHRASES
