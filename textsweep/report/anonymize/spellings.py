"""A text's words, each with the ways in which a class list or a login may spell it."""

import re
import unicodedata
from functools import cache, lru_cache
from typing import NamedTuple

from anyascii import anyascii

from textsweep.text.folding import fold
from textsweep.text.words import split_words

HAN = "\u3400-\u9fff\U00020000-\U0003134f"
LETTER = f"[^\\W\\d_{HAN}]"
CYRILLIC = re.compile("[а-яё]", re.IGNORECASE)

_INSIDE_WORD = "[\u00ad\u0300-\u036f\u200b-\u200f\u2060-\u2064\ufeff]"
_WORD = re.compile(f"([{HAN}])|\\d+|{LETTER}+(?:{_INSIDE_WORD}+{LETTER}*)*")
# The last choice follows an initial.
_BETWEEN_PARTS = re.compile(f"(?:[\\s,_'’‘`·‐‑–-]|{_INSIDE_WORD}){{0,3}}|\\.|(?<=\\b\\w)\\.\\s")
_PARTICLE = re.compile("v[ao]n|de[lnr]?|della|d[aiou]?|d[ao]s|l[ae]|te[nr]|zu|[ae]l|bin|binti|ibn|y|оглы|кызы")
_RUSSIAN = "абвгдежзийклмнопрстуфхцчшщъыьэюя"
_IN_LATIN = "a,b,v,g,d,e,zh,z,i,i,k,l,m,n,o,p,r,s,t,u,f,h,ts,ch,sh,shch,,i,,e,iu,ia"
_DIGRAPHS = str.maketrans({"ä": "ae", "ö": "oe", "ü": "ue", "ø": "oe", "å": "aa", "đ": "dj"})
_SECOND_OF_DIGRAPH = re.compile("(?<=[aou])e(?=[^aeiou])|(?<=a)a|k(?=h)")
_SOUND_ALIKES = str.maketrans({"x": "ks", "y": "i", "j": "i"})  # Yuriy and Jurij, Alexei and Aleksej


class Spellings(NamedTuple):
    folded: str  # blind to case, accents and look-alike letters
    latin: str  # Müller: muller, Łukasz: lukasz, Юрий: iurii, 张: zhang
    with_digraphs: str  # Müller: mueller
    without_digraphs: str  # Mueller: muller
    ascii_only: str  # Müller: mller, as Canvas may have it


class Word(NamedTuple):
    start: int
    end: int
    text: str
    spellings: Spellings
    han: bool

    @property
    def key(self) -> str:
        return self.spellings.folded

    @property
    def capital(self) -> bool:
        return self.text[0].isalpha() and not self.text[0].islower() and not self.han

    @property
    def is_particle(self) -> bool:
        """Whether it is a part of names that has no capital, as in "van der Berg"."""
        return bool(_PARTICLE.fullmatch(self.text))

    @property
    def is_stop_word(self) -> bool:
        return _is_stop_word(self.key)


def words_of(text: str, start: int = 0, end: int | None = None) -> list[Word]:
    """Runs of letters, runs of digits, and single Chinese characters."""
    matches = _WORD.finditer(text, start, len(text) if end is None else end)
    found = (Word(*match.span(), match[0], _spellings(match[0]), bool(match[1])) for match in matches)
    return [word for word in found if word.key]


def adjoin(text: str, left: Word, right: Word) -> bool:
    """Whether only what may stand inside a name lies between two words."""
    return bool(_BETWEEN_PARTS.fullmatch(text, left.end, right.start))


@lru_cache(1 << 16)  # a class's vocabulary
def _spellings(word: str) -> Spellings:
    folded, lower = _fold(word), unicodedata.normalize("NFC", word).lower()
    if CYRILLIC.search(word):
        latin = _in_latin(folded.translate(_transliteration()))
        return Spellings(folded, latin, latin, _SECOND_OF_DIGRAPH.sub("", latin), latin)
    latin = _in_latin(lower) or folded
    return Spellings(
        folded,
        latin,
        _in_latin(lower.translate(_DIGRAPHS)) or latin,
        _SECOND_OF_DIGRAPH.sub("", latin),
        _in_latin(lower.encode("ascii", "ignore").decode()) or latin,
    )


def _in_latin(word: str) -> str:
    return "".join(filter(str.isalnum, anyascii(word))).lower().translate(_SOUND_ALIKES)


@cache
def _transliteration() -> dict[int, str]:
    """Russian letters in Latin. The keys are folded, so that a word with look-alike letters is still Russian."""
    return {ord(_fold(letter)): latin for letter, latin in zip(_RUSSIAN, _IN_LATIN.split(","), strict=True)}


def _fold(word: str) -> str:
    return "".join(map(chr, fold(word).codes.tolist()))


@lru_cache(1 << 16)
def _is_stop_word(key: str) -> bool:
    return not split_words(key).content.any()
