"""Text that came through a wrong font map or code page, which parsers hand over without an error."""

import re

_SAMPLE = 600  # characters, from the middle, where prose is likelier than a title or a form
_ENOUGH = 40  # fewer characters than this prove nothing
_ENOUGH_LETTERS = 150  # to judge their frequencies

_FILLER = re.compile(r"[\s\d._…·•\-–—\u200b-\u200f\u2060\ufeff\xad]+")  # rules, leaders and figures are never junk
_MEANINGLESS = re.compile("[\x00-\x1f\x7f-\x9f\ue000-\uf8ff\ufffd]")
_ASCII_SIGNS = re.compile(r"[!-/:-@\[-`{-~]")
_ACCENTED = re.compile("[\xa1-\u02ff]")
_OTHER_SCRIPTS = re.compile("[\u0530-\u1cff]")
_LATIN = re.compile("[a-zA-Z]")
_VOWELS = re.compile("[aeiouyAEIOUY]")
_HAN = re.compile("[\u3400-\u9fff]")

_MOST_MEANINGLESS = 0.25
_MOST_SIGNS = 0.6  # formulas and code stay below
_MOST_ACCENTED = 0.5  # Russian in a wrong code page or as glyph numbers is all accents; French has 4%
_FEWEST_VOWELS = 0.25  # English has 40%, and letters shifted along the alphabet about 20%
_MOST_SCRIPTS = 8  # blocks of Unicode; the glyph numbers of a Chinese font stray over dozens
_MOST_RARE_HAN = 0.2  # outside both GB2312 and Big5: real text has under 1%, and glyph numbers about 40%


def has_wrong_code_page(text: str) -> bool:
    return _share(_ACCENTED, _sample(text)) > _MOST_ACCENTED


def is_garbled(text: str) -> bool:
    sample = _sample(text)
    if _share(_MEANINGLESS, sample) > _MOST_MEANINGLESS or _share(_ASCII_SIGNS, sample) > _MOST_SIGNS:
        return True
    if (latin := len(_LATIN.findall(sample))) >= max(_ENOUGH_LETTERS, len(sample) / 2):
        return len(_VOWELS.findall(sample)) < _FEWEST_VOWELS * latin
    scripts = {ord(character) >> 7 for character in _OTHER_SCRIPTS.findall(sample)}
    return len(scripts) > _MOST_SCRIPTS or has_wrong_code_page(text) or _has_rare_han(sample)


def _sample(text: str) -> str:
    start = max(0, (len(text) - _SAMPLE) // 2)
    return _FILLER.sub("", text[start : start + _SAMPLE])


def _share(pattern: re.Pattern[str], sample: str) -> float:
    return len(pattern.findall(sample)) / len(sample) if len(sample) >= _ENOUGH else 0.0


def _has_rare_han(sample: str) -> bool:
    han = "".join(_HAN.findall(sample))
    common = set(han.encode("gb2312", "ignore").decode("gb2312") + han.encode("big5", "ignore").decode("big5"))
    return len(han) >= _ENOUGH and sum(character not in common for character in han) > _MOST_RARE_HAN * len(han)
