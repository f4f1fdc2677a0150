"""Text that came through a wrong font map or code page, which parsers hand over without an error."""

import re

_SAMPLE = 600  # characters, from the middle, where prose is likelier than a title or a form
_ENOUGH = 40  # fewer characters than this prove nothing
_ENOUGH_LETTERS = 150  # to judge their frequencies

_FILLER = re.compile(r"[\s\d._…·•\-–—\u200b-\u200f\u2060\ufeff\xad]+")  # rules, leaders and figures are never junk
_MEANINGLESS = re.compile("[\x00-\x1f\x7f-\x9f\ue000-\uf8ff\ufffd]")
_ASCII_SIGNS = re.compile(r"[!-/:-@\[-`{-~]")
_ACCENTED = re.compile("[\xa1-\xff]")
_LATIN = re.compile("[a-zA-Z]")
_VOWELS = re.compile("[aeiouyAEIOUY]")
_HAN = re.compile("[\u3400-\u9fff]")

_MOST_MEANINGLESS = 0.25
_MOST_SIGNS = 0.6  # formulas and code stay below
_MOST_ACCENTED = 0.5  # Russian or Chinese read as Western text is nearly all accents; French has 4%
_FEWEST_VOWELS = 0.25  # English has 40%, and letters shifted along the alphabet about 20%
_MOST_RARE_HAN = 0.2  # outside both GB2312 and Big5: real text has under 1%, and glyph numbers about 40%


def is_garbled(text: str) -> bool:
    start = max(0, (len(text) - _SAMPLE) // 2)
    sample = _FILLER.sub("", text[start : start + _SAMPLE])
    if len(sample) < _ENOUGH:
        return False

    def share(pattern: re.Pattern[str]) -> float:
        return len(pattern.findall(sample)) / len(sample)

    if (
        share(_MEANINGLESS) > _MOST_MEANINGLESS
        or share(_ASCII_SIGNS) > _MOST_SIGNS
        or share(_ACCENTED) > _MOST_ACCENTED
    ):
        return True
    if sample.isascii():
        latin = len(_LATIN.findall(sample))
        return latin >= _ENOUGH_LETTERS and len(_VOWELS.findall(sample)) < _FEWEST_VOWELS * latin
    han = "".join(_HAN.findall(sample))
    common = set(han.encode("gb2312", "ignore").decode("gb2312") + han.encode("big5", "ignore").decode("big5"))
    return len(han) >= _ENOUGH and sum(character not in common for character in han) > _MOST_RARE_HAN * len(han)
