"""Finding the students' names in text, as students and their LMS write them.

When in doubt a word is taken for a name: a masked word costs less than a name left in.
"""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby, pairwise, permutations
from typing import NamedTuple

from textsweep.report.anonymize.bylines import (
    LONGEST_CHINESE_NAME,
    Byline,
    Clue,
    bylines,
    chinese_runs,
    file_words,
    heading_lines,
    is_field,
)
from textsweep.report.anonymize.logins import LONGEST_NAME, SHORTEST_LOGIN, Logins
from textsweep.report.anonymize.spellings import CYRILLIC, Word, adjoin, words_of
from textsweep.report.anonymize.topics import WordUsage, is_ordinary_in, is_topic_of, prose_of
from textsweep.students.names import Likeness, likeness, without_work

MASK = "\0"  # takes the place of each character of a name, so that offsets hold; no document has one
LONGEST_BARE_NAME = 3  # words; a longer line of ordinary words is a title
SHORTEST_NUMBER = 5  # digits of a student number; a shorter one may be a year
SHORTEST_JOINED = 4  # letters of two parts of a name that are written as one word

_SENTENCE_BREAK = re.compile(r"[.!?\n\"“«—]")
_EMAIL = re.compile(r"(?<![\w.+-])[\w.+-]{1,64}@[\w-]+(?:\.[\w-]+)+", re.ASCII)
_VOWELS = "aeiou"


class _Candidate(NamedTuple):
    """A byline, with what its own essay says about it."""

    byline: Byline
    ordinary: frozenset[str]  # those of its words that the essay has in lower case
    is_topic: bool

    @property
    def is_title(self) -> bool:
        """Whether a line with only the shape of a name has words that the essay goes on to use."""
        words, clue = self.byline
        is_used = self.is_topic or any(word.text in self.ordinary and not word.is_stop_word for word in words)
        return clue is Clue.SHAPE and (is_used or (not words[0].han and len(words) > LONGEST_BARE_NAME))


class Names:
    """The names of a class, and the masking of them."""

    def __init__(self, authors: Iterable[str], ids: Iterable[str] = ()) -> None:
        self._parts: set[str] = set()  # names only with a capital, since "brown" and "вера" are words too
        self._caseless: set[str] = set()  # names however they are written: "leeann", "张三", a student number
        self._stems: set[str] = set()
        self._logins = Logins()
        self._usage = WordUsage()
        names = [words_of(without_work(author)) for author in set(authors)]
        prefixes = _prefixes(names)
        for words in names:
            if len(words) > 1:
                self._caseless.add(joined := "".join(word.key for word in words))
                self._logins.add(joined)
            self._add([word for word in words if word.key not in prefixes])
        self._caseless.update(re.findall(f"\\d{{{SHORTEST_NUMBER},}}", " ".join(ids)))

    def learn(self, essays: Iterable[tuple[str, str]]) -> None:
        """Add the names that essays give their writers, to mask them in every text. An essay is a file and its text."""
        candidates: list[_Candidate] = []
        for file, text in essays:
            text = _mask_emails(text)
            self._usage.add(prose := prose_of(text))
            candidates += (_candidate(byline, prose) for byline in self._bylines(text, file))
            candidates += _in_file_name(file, prose)
        for words in [self._name_in(candidate) for candidate in candidates]:
            self._add(words, may_be_login=False)

    def mask(self, text: str, *, any_case: bool = False, file: str = "") -> str:
        """The text with MASK over each name.

        `any_case` suits file names and notes, where capitals mean little and there is no heading. `file` is the name
        of the file that an essay came in.
        """
        text = _mask_emails(text)
        words = words_of(text)
        named = set(self._find_full_names(text, words))
        # The name at the top of an essay tells what "leeann" is made of.
        learned = {words[n].key for n in named if words[n].capital and len(words[n].key) > 1}
        in_bylines: set[Word] = set()
        prose = prose_of(text)
        for byline in () if any_case else self._bylines(text, file):
            name = self._name_in(candidate := _candidate(byline, prose))
            learned.update(word.key for word in name if not word.han and len(word.key) > 1)
            if name or not candidate.is_title:
                in_bylines.update(byline.words)
        for n, word in enumerate(words):
            is_part = (word.capital or any_case) and (word.key in learned or self._is_part(word))
            if word in in_bylines or (is_part and not _is_function_word(text, words, n)):
                named.add(n)
            if n and word.capital and self._is_split_part(text, words[n - 1], word):
                named.update((n - 1, n))
        named.update(list(_unlisted_parts(text, words, named)))
        named.update(list(_particles(text, words, named)))
        characters = list(text)
        for n in named:
            joined = n - 1 in named and adjoin(text, words[n - 1], words[n])
            start, end = words[n - 1].end if joined else words[n].start, words[n].end
            characters[start:end] = MASK * (end - start)
        return "".join(characters)

    def _bylines(self, text: str, file: str) -> Iterator[Byline]:
        """The text's bylines, and the words in its heading that spell a login, which are as sure as a label."""
        yield from bylines(text, file)
        for line in heading_lines(text):
            words = words_of(text, *line.span())
            for found in self._logins.find(text, words):
                yield Byline(tuple(words[found.start : found.stop]), Clue.LABEL)
            for run in chinese_runs(text, words):
                if any(login in self._logins for login in _in_pinyin(run)):
                    yield Byline(run, Clue.LABEL)

    def _name_in(self, candidate: _Candidate) -> Sequence[Word]:
        """The words of a byline that are a name wherever they stand. There are none in a title or a topic."""
        words, clue = candidate.byline
        if clue is Clue.LABEL:  # but it may be "Name: type your essay here"
            ordinary = (word for word in words if word.text.islower() and self._usage.is_ordinary(word.text))
            others = {*ordinary, *(word for word in words if word.text.isalpha() and is_field(word))}
            return [word for word in words if word not in others or word.is_particle]
        terms = _terms(words)
        unusual = [term for term in terms if term not in candidate.ordinary and not self._usage.is_ordinary(term)]
        is_topic = candidate.is_topic or any(map(self._usage.is_common, unusual))
        if not unusual or (is_topic and clue is not Clue.POSITION):
            return ()
        if clue is Clue.POSITION or words[0].han:
            return words
        return [word for word in words if word.text in unusual] if terms[0] in unusual or len(unusual) > 1 else ()

    def _add(self, words: Sequence[Word], *, may_be_login: bool = True) -> None:
        """Add a name in all its spellings. With `may_be_login`, a name of one word needs no capital."""
        self._caseless.update(word.key for word in words if word.key.isdigit() and len(word.key) >= SHORTEST_NUMBER)
        self._caseless.update(_chinese_names(words))
        lettered = [word for word in words if not word.han and not word.key.isdigit()]
        logins = _in_pinyin([word for word in words if word.han])
        for parts in set(zip(*(word.spellings for word in lettered), strict=True)):
            if len(parts) > 1:
                logins.update(login for login in _joined(parts) if len(login) >= SHORTEST_JOINED)
                self._caseless.update(x[0] + y for x, y in permutations(parts, 2) if x and len(y) + 1 >= SHORTEST_LOGIN)
            elif may_be_login and len(parts[0]) > 1:
                logins.add(parts[0])
        self._caseless.update(logins)
        for login in logins:
            self._logins.add(login)
        for word in lettered:
            if len(word.key) > 1:
                folded, latin, with_digraphs, without_digraphs, _ = word.spellings
                self._parts.update((folded, latin, with_digraphs, without_digraphs))
                # The last vowel may drop out: Павел, Павла.
                for stem in (latin, without_digraphs):
                    self._stems.update((stem.rstrip(_VOWELS), re.sub("[eo](?=(?:[klv]|ts)$)", "", stem)))

    def _is_part(self, word: Word) -> bool:
        if len(word.key) > 1 and not self._parts.isdisjoint(word.spellings):
            return True
        if not CYRILLIC.search(word.text):
            return False
        # A Russian name's ending is vowels, or vowels around one of three consonants: -ой, -ым, -ого, -ых.
        stem = word.spellings.latin.rstrip(_VOWELS)
        shorter = re.sub(f"[{_VOWELS}]+[mgh]$", "", stem)
        return any(len(base) > 1 and base in self._stems for base in (stem, shorter))

    def _is_split_part(self, text: str, left: Word, right: Word) -> bool:
        """Whether two words are one in the class list: "O'Brien" for "Obrien", "Xiao Ming" for "Xiaoming"."""
        joined = left.spellings.latin + right.spellings.latin
        return joined in self._parts and (left.capital or left.is_particle) and adjoin(text, left, right)

    def _find_full_names(self, text: str, words: Sequence[Word]) -> Iterator[int]:
        for found in self._logins.find(text, words):
            yield from found
        for first, word in enumerate(words):
            if not word.han:
                if not self._caseless.isdisjoint(word.spellings) and not word.is_stop_word:
                    yield first
                continue
            joined = word.key
            for last in range(first + 1, min(first + LONGEST_NAME, len(words))):
                if not words[last].han or not adjoin(text, words[last - 1], words[last]):
                    break
                if (joined := joined + words[last].key) in self._caseless:
                    yield from range(first, last + 1)


def _mask_emails(text: str) -> str:
    return _EMAIL.sub(lambda address: MASK * len(address[0]), text)


def _terms(words: Sequence[Word]) -> list[str]:
    """The words by which a name is told from a topic. Of a Chinese name, that is its last two characters."""
    if words[0].han:
        return ["".join(word.text for word in words[-2:])]
    return [word.text for word in words if len(word.key) > 1 and not word.is_particle]


def _candidate(byline: Byline, prose: str) -> _Candidate:
    if byline.clue is Clue.LABEL:
        return _Candidate(byline, frozenset(), is_topic=False)
    terms = _terms(byline.words)
    ordinary = frozenset(term for term in terms if is_ordinary_in(prose, term))
    return _Candidate(byline, ordinary, any(is_topic_of(prose, term) for term in terms))


def _in_file_name(file: str, prose: str) -> Iterator[_Candidate]:
    """A whole name, as in "Ann Lee Hamlet essay.docx". One word is too often a topic, however seldom it is used."""
    words = file_words(file)
    lettered = [word for word in words if not word.han and len(word.key) > 1]
    lettered = [w for w in lettered if not is_ordinary_in(prose, w.text) and not is_topic_of(prose, w.text)]
    for left, right in pairwise(lettered):
        if right.start - left.end <= len(", "):
            yield _candidate(Byline((left, right), Clue.SHAPE), prose)
    for _, group in groupby(enumerate(word for word in words if word.han), key=lambda each: each[1].start - each[0]):
        run = tuple(word for _, word in group)
        if likeness("".join(word.text for word in run)) >= Likeness.PERSON:
            yield _candidate(Byline(run, Clue.SHAPE), prose)


def _joined(parts: Sequence[str]) -> Iterator[str]:
    """A name without spaces: any two of its parts, and all of them from any one on, as in "vanderbergjan"."""
    yield from map("".join, permutations(parts[:LONGEST_NAME], 2))
    yield from ("".join((*parts[n:], *parts[:n])) for n in range(len(parts)))


def _in_pinyin(characters: Sequence[Word]) -> set[str]:
    """A Chinese name as a login, with the surname first or last."""
    parts = [character.spellings.latin for character in characters]
    return {"".join(parts), "".join(parts[1:] + parts[:1])} if 1 < len(parts) <= LONGEST_CHINESE_NAME else set()


def _particles(text: str, words: Sequence[Word], named: set[int]) -> Iterator[int]:
    """The particles and initials before a name: "van der" before "Berg", "O'" before "Brien"."""
    for n in named:
        while n and words[n].text[0].isalpha() and adjoin(text, words[n - 1], words[n]):
            left, between = words[n - 1], text[words[n - 1].end : words[n].start]
            is_initial = left.capital and len(left.key) == 1 and between[:1] in ".'’"
            if not (is_initial or (left.is_particle and "\n" not in between)) or n - 1 in named:
                break
            yield (n := n - 1)


def _prefixes(names: Sequence[Sequence[Word]]) -> set[str]:
    """The words that most of the class has before a number, and that so name nobody: "student01", "essay_7"."""
    numbered = (words for words in names if len(words) == 2 and words[1].key.isdigit())
    counts = Counter(words[0].key for words in numbered)
    return {key for key, count in counts.items() if count > max(2, len(names) / 2)}


def _is_function_word(text: str, words: Sequence[Word], n: int) -> bool:
    """Whether "will" or "he" is just that: in lower case, or with a capital only because it opens a sentence."""
    word = words[n]
    after_break = n == 0 or _SENTENCE_BREAK.search(text, words[n - 1].end, word.start)
    return word.is_stop_word and (not word.capital or bool(after_break and text.startswith(" ", word.end)))


def _chinese_names(words: Sequence[Word]) -> Iterator[str]:
    """Whole and given names. In a longer run, as in "张三的游记", the name is at one end."""
    spaced = sum(word.han for word in words) <= LONGEST_CHINESE_NAME  # "张 三" is one name, "游记 张三丰" is not
    runs = [""]
    for n, word in enumerate(words):
        if n and not spaced and words[n - 1].end != word.start:
            runs.append("")
        if word.han:
            runs[-1] += word.key
    for run in runs:
        ends = (run[:2], run[:3], run[:4], run[-3:], run[-4:]) if len(run) > 3 else (run,)
        yield from (name for name in (run[-2:], *ends) if len(name) > 1)


def _unlisted_parts(text: str, words: Sequence[Word], named: set[int]) -> Iterator[int]:
    """Capitalised neighbours that the class list lacks: the surname of a lone "Ann", or a Russian patronymic."""
    for n in named:
        alone = n - 1 not in named and n + 1 not in named
        if not words[n].capital or not (alone or CYRILLIC.search(words[n].text)):
            continue
        for step in (-1, 1):
            for other in range(n + step, n + 3 * step, step):
                if not 0 <= other < len(words) or not words[other].capital or words[other].is_stop_word:
                    break
                left, right = sorted((other, other - step))
                if text[words[left].end : words[right].start] not in (" ", "\u00a0", "-"):
                    break
                yield other
