"""Plain text: bytes to characters, and nothing else changed."""

from contextlib import suppress

from textsweep.model.document import UnreadableError
from textsweep.reading import refusals

_ENCODINGS = frozenset(
    {"ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "utf-32-le", "utf-32-be"}
    | {"cp1252", "mac-roman"}
    | {"cp1251", "koi8-r", "cp866", "mac-cyrillic"}
    | {"gb18030", "big5hkscs"}
)

# chardet's confidence in a right guess is over 0.02. For Russian or Chinese with one bad byte, the right encoding is
# ruled out and the best that is left gets under 0.006. A few words are too little to be confident of either way.
_LEAST_CONFIDENCE = 0.01
_FEW_WORDS = 100  # bytes

_SAMPLE = 4096  # characters that tell text from binary data
_PRINTABLE_BYTES = bytes(range(32, 256)) + b"\t\n\f\r"
_BINARY_CONTROLS = 0.03  # a tenth of compressed data is control characters; text has a stray one at most
_BINARY_GAPS = 0.1  # NULs and bytes that are no character


def decode(data: bytes) -> str:
    """Decode any usual encoding of English, Chinese or Russian, and make all line ends LF."""
    text = _characters(data)
    if "\r" in text:
        text = text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n")
    return text


def _characters(data: bytes) -> str:
    # chardet always guesses the language too, which for UTF-8 would add over half to the time of a whole check.
    if b"\0" not in data:  # UTF-16 can pass for UTF-8, but it holds NULs
        with suppress(UnicodeDecodeError):
            return data.decode("utf-8-sig")
    from chardet import detect

    guess = detect(data, max_bytes=len(data), include_encodings=_ENCODINGS, compat_names=False)
    if guess["encoding"] and guess["confidence"] < _LEAST_CONFIDENCE and len(data) > _FEW_WORDS:
        raise UnreadableError(refusals.UNDECODABLE)
    return data.decode(guess["encoding"] or "utf-8", "replace")


def is_binary(text: str) -> bool:
    """Whether decoded bytes were never text."""
    sample = text[:_SAMPLE]
    if "\0" not in sample and "\ufffd" not in sample:
        return False
    controls = len(sample.encode().translate(None, _PRINTABLE_BYTES))
    gaps = sample.count("\0") + sample.count("\ufffd")
    return controls > max(1, _BINARY_CONTROLS * len(sample)) and gaps > _BINARY_GAPS * len(sample)
