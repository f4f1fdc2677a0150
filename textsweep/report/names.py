"""Finding the students' names in text, as students and their LMS write them.

When in doubt a word is taken for a name: a masked word costs less than a name left in.
"""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from functools import cache, lru_cache
from itertools import permutations
from typing import NamedTuple

from textsweep.reading.names import without_work
from textsweep.text.folding import fold
from textsweep.text.words import split_words

MASK = "\0"  # takes the place of each character of a name, so that offsets hold; no document has one
LONGEST_NAME = 4  # words, or Chinese characters
SHORTEST_NUMBER = 5  # digits of a student number; a shorter one may be a year
SHORTEST_LOGIN = 6  # letters; a shorter one is too easily spelled by two ordinary words in a row

_HAN = "\u3400-\u9fff\U00020000-\U0003134f"
_LETTER = f"[^\\W\\d_{_HAN}]"
_INSIDE_WORD = "[\u00ad\u0300-\u036f\u200b-\u200f\u2060-\u2064\ufeff]"
_WORD = re.compile(f"([{_HAN}])|\\d+|{_LETTER}+(?:{_INSIDE_WORD}+{_LETTER}*)*")
_BETWEEN_PARTS = re.compile(f"(?:[\\s,_'’·-]|{_INSIDE_WORD}){{0,3}}|\\.|(?<=\\b\\w)\\. ")  # the last follows an initial
_SENTENCE_BREAK = re.compile(r"[.!?\n\"“«—]")
_EMAIL = re.compile(r"(?<![\w.+-])[\w.+-]{1,64}@[\w-]+(?:\.[\w-]+)+", re.ASCII)
_CYRILLIC = re.compile("[а-яё]", re.IGNORECASE)
_RUSSIAN = "абвгдежзийклмнопрстуфхцчшщъыьэюя"
_IN_LATIN = "a,b,v,g,d,e,zh,z,i,i,k,l,m,n,o,p,r,s,t,u,f,h,ts,ch,sh,shch,,i,,e,iu,ia"
_VOWELS = "aeiou"


class _Word(NamedTuple):
    start: int
    end: int
    text: str
    key: str  # folded: blind to case, accents and look-alike letters
    han: bool

    @property
    def capital(self) -> bool:
        return self.text[0].isalpha() and not self.text[0].islower() and not self.han


class Names:
    def __init__(self, authors: Iterable[str], ids: Iterable[str] = ()) -> None:
        self._parts: set[str] = set()  # names only with a capital, since "brown" and "вера" are words too
        self._wholes: set[str] = set()  # names however they are written: "leeann", "张三", a student number
        self._stems: set[str] = set()
        names = [_words(without_work(author)) for author in set(authors)]
        prefixes = _prefixes(names)
        for words in names:
            if len(words) > 1:
                self._wholes.add("".join(word.key for word in words))
            self._add([word for word in words if word.key not in prefixes])
        self._wholes.update(re.findall(f"\\d{{{SHORTEST_NUMBER},}}", " ".join(ids)))

    def mask(self, text: str, *, any_case: bool = False) -> str:
        """The text with MASK over each name. `any_case` suits file names and notes, where capitals mean little."""
        text = _EMAIL.sub(lambda address: MASK * len(address[0]), text)
        words = _words(text)
        named = set(self._whole_names(text, words))
        # The name at the top of an essay tells what "leeann" is made of.
        learned = {words[n].key for n in named if words[n].capital and len(words[n].key) > 1}
        for n, word in enumerate(words):
            is_part = (word.capital or any_case) and (word.key in learned or self._is_part(word))
            if is_part and not _is_grammar(text, words, n):
                named.add(n)
        named.update(list(_unlisted_parts(text, words, named)))
        characters = list(text)
        for n in named:
            joined = n - 1 in named and _follows(text, words, n)
            start, end = words[n - 1].end if joined else words[n].start, words[n].end
            characters[start:end] = MASK * (end - start)
        return "".join(characters)

    def _add(self, words: Sequence[_Word]) -> None:
        self._wholes.update(word.key for word in words if word.key.isdigit() and len(word.key) >= SHORTEST_NUMBER)
        self._wholes.update(_chinese_names(words))
        lettered = [word for word in words if not word.han and not word.key.isdigit()]
        keys = [word.key for word in lettered]
        self._wholes.update(key for key in ["".join(keys), *map("".join, permutations(keys, 2))] if len(key) > 1)
        self._wholes.update(x[0] + y for x, y in permutations(keys, 2) if len(y) + 1 >= SHORTEST_LOGIN)
        for word in lettered:
            if len(word.key) > 1:
                latin = _in_latin(word)
                self._parts.update((word.key, latin))
                # The last vowel may drop out: Павел, Павла.
                self._stems.update((latin.rstrip(_VOWELS), re.sub("[eo](?=(?:[klv]|ts)$)", "", latin)))

    def _is_part(self, word: _Word) -> bool:
        if word.key in self._parts:
            return True
        if not _CYRILLIC.search(word.text):
            return _in_latin(word) in self._parts
        # A Russian name's ending is vowels, or vowels around one of three consonants: -ой, -ым, -ого, -ых.
        stem = _in_latin(word).rstrip(_VOWELS)
        shorter = re.sub(f"[{_VOWELS}]+[mgh]$", "", stem)
        return any(len(base) > 1 and base in self._stems for base in (stem, shorter))

    def _whole_names(self, text: str, words: Sequence[_Word]) -> Iterator[int]:
        for first, word in enumerate(words):
            if word.key in self._wholes and not _is_stop_word(word.key):
                yield first
            for last in range(first + 1, min(first + LONGEST_NAME, len(words))):
                if words[last].han != word.han or not _follows(text, words, last):
                    break
                if not self._wholes.isdisjoint(_logins(words[first : last + 1])):
                    yield from range(first, last + 1)


def _words(text: str) -> list[_Word]:
    found = (_Word(*match.span(), match[0], _key(match[0]), bool(match[1])) for match in _WORD.finditer(text))
    return [word for word in found if word.key]


def _prefixes(names: Sequence[Sequence[_Word]]) -> set[str]:
    """A word that most of the class has beside a number names nobody: "student01", "essay_7"."""
    numbered = (words for words in names if len(words) == 2 and words[1].key.isdigit())
    counts = Counter(words[0].key for words in numbered)
    return {key for key, count in counts.items() if count > max(2, len(names) / 2)}


def _follows(text: str, words: Sequence[_Word], n: int) -> bool:
    return bool(_BETWEEN_PARTS.fullmatch(text, words[n - 1].end, words[n].start))


def _is_grammar(text: str, words: Sequence[_Word], n: int) -> bool:
    """Whether "will" or "he" is just that: in lower case, or with a capital only because it opens a sentence."""
    word = words[n]
    after_break = n == 0 or _SENTENCE_BREAK.search(text, words[n - 1].end, word.start)
    return _is_stop_word(word.key) and (not word.capital or bool(after_break and text.startswith(" ", word.end)))


def _logins(words: Sequence[_Word]) -> list[str]:
    """What these words would be as one name: "Ann Lee" gives "annlee", "leeann", "alee" and "leea"."""
    keys = [word.key for word in words]
    first, last, joined = keys[0], keys[-1], "".join(keys)
    if words[0].han:
        return [joined]
    turned = [joined, last + "".join(keys[:-1])]
    if all(word.capital for word in words):
        return [*turned, first + last, last + first, first[0] + last, last + first[0]]
    return turned if len(joined) >= SHORTEST_LOGIN or last.isdigit() else []


def _chinese_names(words: Sequence[_Word]) -> Iterator[str]:
    """Whole and given names. In a longer run, as in "张三的游记", the name is at one end."""
    spaced = sum(word.han for word in words) <= LONGEST_NAME  # "张 三" is one name, "游记 张三丰" is not
    runs = [""]
    for n, word in enumerate(words):
        if n and not spaced and words[n - 1].end != word.start:
            runs.append("")
        if word.han:
            runs[-1] += word.key
    for run in runs:
        ends = (run[:2], run[:3], run[:4], run[-3:], run[-4:]) if len(run) > 3 else (run,)
        yield from (name for name in (run[-2:], *ends) if len(name) > 1)


def _unlisted_parts(text: str, words: Sequence[_Word], named: set[int]) -> Iterator[int]:
    """Capitalised neighbours that the class list lacks: the surname of a lone "Ann", or a Russian patronymic."""
    for n in named:
        alone = n - 1 not in named and n + 1 not in named
        if not words[n].capital or not (alone or _CYRILLIC.search(words[n].text)):
            continue
        for step in (-1, 1):
            for other in range(n + step, n + 3 * step, step):
                if not 0 <= other < len(words) or not words[other].capital or _is_stop_word(words[other].key):
                    break
                left, right = sorted((other, other - step))
                if text[words[left].end : words[right].start] not in (" ", "\u00a0", "-"):
                    break
                yield other


def _in_latin(word: _Word) -> str:
    """One spelling for "Юрий", "Yuriy" and "Jurij"."""
    if _CYRILLIC.search(word.text):
        return word.key.translate(_transliteration())
    return word.key.replace("kh", "h").replace("x", "ks").replace("y", "i").replace("j", "i")


@cache
def _transliteration() -> dict[int, str]:
    return {ord(_key(letter)): latin for letter, latin in zip(_RUSSIAN, _IN_LATIN.split(","), strict=True)}


@lru_cache(1 << 16)  # a class's vocabulary
def _key(word: str) -> str:
    return "".join(map(chr, fold(word).codes.tolist()))


@lru_cache(1 << 16)
def _is_stop_word(key: str) -> bool:
    return not split_words(key).content.any()
