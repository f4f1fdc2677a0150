"""What each character is and what it folds to, as one table that compiled code can read.

Describing all of Unicode would take seconds, so a character's row is filled when a text first holds it.
"""

import unicodedata

import numpy as np
from numpy.typing import NDArray

from textsweep.compiled import kernel
from textsweep.text.languages.unknown import FOREIGN_LETTERS
from textsweep.text.variants import LOOK_ALIKES, SYMBOLS, TWINS, simplified

Codes = NDArray[np.uint32]

# Traits of a character, as bits.
KNOWN = 1 << 0  # the row is filled
LETTER = 1 << 1  # a letter of a script that puts spaces between words
DIGIT = 1 << 2
HAN = 1 << 3
UPPER = 1 << 4
LATIN = 1 << 5  # as written, whatever it looks like
CYRILLIC = 1 << 6
TWIN = 1 << 7  # folds to a shape that the Latin and Cyrillic alphabets share
LIGATURE = 1 << 8  # folds to several letters
STYLED = 1 << 9  # a full-width, mathematical or circled letter
MARK = 1 << 10  # an accent that combines with the letter before it
INVISIBLE = 1 << 11
SPACE = 1 << 12
LINE_END = 1 << 13
APOSTROPHE = 1 << 14
HYPHEN = 1 << 15
DASH = 1 << 16
STOP = 1 << 17  # may end a sentence
WIDE = 1 << 18  # as wide as a Chinese character
CLOSER = 1 << 19  # a bracket or quotation mark that may close
OPENER = 1 << 20
PAUSE = 1 << 21  # the sentence goes on after it
HOMOGLYPH = 1 << 22  # of a third alphabet, and passes for a Latin or Cyrillic letter
ZERO_WIDTH = 1 << 23  # invisible, and not the debris of a file format
FOREIGN = 1 << 24  # a letter that points to a language other than its script's default

ALPHANUMERIC = LETTER | DIGIT
WORDLIKE = LETTER | DIGIT | HAN
SILENT = MARK | INVISIBLE

ZERO_WIDTH_SPACE = 0x200B

# Enough for "ffi", "VII" and a Korean syllable. The few longer forms are cut.
MOST_LETTERS = 3

# One row a code point: its traits, then the letters it folds to, padded with zeros. Untouched rows take no memory.
TABLE: Codes = np.zeros((0x110000, 1 + MOST_LETTERS), np.uint32)

_PDF_HYPHEN = "\ufffe"  # what PDFium gives for a hyphen at a line end
_PUNCTUATION = {
    LINE_END: "\n\v\f\x85\u2028\u2029",
    APOSTROPHE: "'’‘‛`´ʼʻʹʽˈ′‵＇｀ꞌ",
    HYPHEN: "-‐‑\u00ad" + _PDF_HYPHEN,
    DASH: "-‐‑‒–—―−",
    STOP: ".!?…‼⁇⁈⁉。！？．｡",
    CLOSER: "\"'”’»“)]）】」』》＂",
    OPENER: "\"'“‘«„([（【「『《＂",
    PAUSE: ",;:，；：、",
}
# Unicode calls these letters or symbols, but they print as a blank.
_BLANKS = "\u115f\u1160\u2800\u3164\uffa0"
# Unicode calls these marks or, the last, a hair space, but they print as nothing.
_UNPRINTED = "".join(map(chr, range(0xFE00, 0xFE10))) + "\u034f\u17b4\u17b5\u180b\u180c\u180d\u200a"


def code_points(text: str) -> Codes:
    """The text as a read-only array. Every character in it has its row in TABLE."""
    codes = np.frombuffer(text.encode("utf-32-le", "surrogatepass"), np.uint32)
    if not text.isascii() and not _all_known(codes, TABLE):
        _fill_rows(np.flatnonzero(np.bincount(codes[TABLE[codes, 0] == 0])).tolist())
    return codes


def english_length(text: str) -> int:
    """About how many characters it would take to say as much in English: a Chinese character says as much as three."""
    return len(text) if text.isascii() else len(text) + 2 * int(np.count_nonzero(TABLE[code_points(text), 0] & HAN))


@kernel
def _all_known(codes: Codes, table: Codes) -> bool:
    known = KNOWN
    for i in range(len(codes)):
        known &= table[codes[i], 0]
    return known != 0


def _fill_rows(codes: list[int]) -> None:
    # Row by row, so that another thread never sees half of one.
    for code in codes:
        TABLE[code] = _row(chr(code))


def _row(character: str) -> list[int]:
    traits = KNOWN | sum(trait for trait, members in _PUNCTUATION.items() if character in members)
    if unicodedata.east_asian_width(character) in "WF":
        traits |= WIDE
    category = unicodedata.category(character)
    letters = ""
    if category == "Cf" or character in _UNPRINTED:
        traits |= INVISIBLE | ZERO_WIDTH
    elif character.isspace() or character in _BLANKS:
        traits |= SPACE
    elif category == "Cc" or character == _PDF_HYPHEN:
        traits |= INVISIBLE
    elif category in ("Mn", "Me"):
        traits |= MARK
    elif not traits & APOSTROPHE and (plain := _plain_letters(character, category)):
        letters = _folded_letters(plain)[:MOST_LETTERS]
        traits |= _letter_traits(character, plain[0], letters)
    return [traits, *map(ord, letters.ljust(MOST_LETTERS, "\0"))]


def _plain_letters(character: str, category: str) -> str:
    """The letters and digits of the compatibility form, without accents."""
    if character in LOOK_ALIKES:
        return character
    plain = "".join(c for c in unicodedata.normalize("NFKD", character) if c.isalnum() or category == "Mc")
    # ⓐ and the radical ⼈ stand for a letter; ™ and № would only spoil the word they touch.
    return "" if category[0] == "S" and len(plain) > 1 else plain


def _folded_letters(plain: str) -> str:
    if _is_han(plain[0]):
        return simplified().get(plain, plain)
    # Shape comes before case, since Greek Ν looks like N but ν like v.
    lower = "".join(LOOK_ALIKES.get(c, c) for c in plain).casefold()
    return "".join(LOOK_ALIKES.get(c, c) for c in lower)


def _letter_traits(character: str, plain: str, letters: str) -> int:
    if _is_han(plain):
        return HAN
    traits = LIGATURE if len(letters) > 1 else 0
    if plain.isnumeric():
        return traits | DIGIT
    name = unicodedata.name(plain, "")
    form = unicodedata.decomposition(character).partition(" ")[0]
    if not name.startswith(("LATIN", "CYRILLIC")) and plain in LOOK_ALIKES and plain not in SYMBOLS:
        traits |= HOMOGLYPH
    return (
        traits
        | LETTER
        | UPPER * plain.isupper()
        | LATIN * name.startswith("LATIN")
        | CYRILLIC * name.startswith("CYRILLIC")
        | FOREIGN * (character.lower() in FOREIGN_LETTERS)
        | TWIN * (letters in TWINS)
        | STYLED * (form in ("<wide>", "<font>", "<circle>", "<square>"))
    )


def _is_han(character: str) -> bool:
    return character in "〇々" or "\u3400" <= character <= "\u9fff" or "\U00020000" <= character <= "\U0003ffff"


_fill_rows([*range(128), ZERO_WIDTH_SPACE])
