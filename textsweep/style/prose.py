"""The part of a document that has a style: its own running sentences, in its main language."""

import re
from bisect import bisect_right
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from enum import IntEnum
from itertools import pairwise
from typing import Self

import numpy as np
from numpy.typing import NDArray

from textsweep.model.span import Span, merge
from textsweep.style.dialogue import OPENING_QUOTES, without_dialogue
from textsweep.text.characters import TABLE, UPPER, code_points, english_length
from textsweep.text.folding import fold
from textsweep.text.identification import CODES, main_language
from textsweep.text.languages import LANGUAGES
from textsweep.text.sentences import split_sentences
from textsweep.text.words import Script, Words, split_words

STYLE_LANGUAGES = {language.code: language for language in LANGUAGES if language.has_style_weights}

# A longer line is a paragraph, even if it is numbered or lacks its full stop.
_LONGEST_ITEM, _LONGEST_HEADING = 400, 120
_NUMBER = (
    r"(?:[(（]?(?:\d{1,2}(?:\.\d{1,2})*|[a-zа-я]|[ivxIVX]{1,4})(?:[)）]|[.．][^\S\n])|[\d一二三四五六七八九十]{1,3}、)"
)
# In Russian, a dash before a capital letter opens a line of dialogue.
_BULLET = r"(?:[•◦▪‣●○■□·]|[*+#|]+[^\S\n]|[-–—][^\S\n](?![А-ЯЁ]))"
_ITEM = re.compile(rf"^[^\S\n]*(?:{_NUMBER}|{_BULLET}).{{0,{_LONGEST_ITEM}}}$", re.MULTILINE)
_LONGEST_PHRASE = 80  # English characters
_SHORTEST_REPEAT = 6  # words; shorter sentences recur by chance
_CLOSERS = "\"'”’»」』)）"
_STOPS = tuple(".!?…。！？")


class Mark(IntEnum):
    """Kinds of punctuation. Typesetting is ignored: it changes with the program that saved the file."""

    NONE = 0
    COMMA = 1
    STOP = 2
    QUESTION = 3
    EXCLAMATION = 4
    COLON = 5
    SEMICOLON = 6
    DASH = 7
    QUOTE = 8
    BRACKET = 9
    ELLIPSIS = 10
    ENUMERATION = 11
    APOSTROPHE = 12


_SIGNS = [",，", ".。．", "?？", "!！", ":：", ";；", "-‐‑–—―", '"“”„«»「」『』', "()[]（）【】《》", "…", "、", "'‘’"]
_MARKS = np.zeros(0x10000, np.uint8)
for _mark, _signs in enumerate(_SIGNS, start=1):
    _MARKS[list(map(ord, _signs))] = _mark


@dataclass(frozen=True, slots=True)
class Prose:
    """The judged sentences, each with at least one word. `*_owners` give the number of an item's sentence."""

    language: str
    starts: NDArray[np.int32]
    ends: NDArray[np.int32]
    holes: list[Span]  # what is not judged, and so cannot be flagged
    owners: NDArray[np.int32]
    forms: NDArray[np.uint32]
    stems: NDArray[np.uint32]
    content: NDArray[np.bool_]
    capital: NDArray[np.bool_]
    names: NDArray[np.bool_]  # has a capital, as its stem somewhere does inside a sentence
    pauses: NDArray[np.uint32]  # the marks that follow each word in its sentence, as a number; 0 for none
    openings: NDArray[np.uint32]  # the same for the marks before each sentence's first word
    marks: NDArray[np.intp]  # sentences x kinds of mark
    letters: NDArray[np.uint32]  # of all the words, folded, with nothing between them
    lengths: NDArray[np.int32]  # of each word, in letters
    pause_before: int = 0  # in a part of a text, the last pause of the part before

    @property
    def sizes(self) -> NDArray[np.intp]:
        """The number of words in each sentence."""
        return np.bincount(self.owners, minlength=len(self.starts))

    @property
    def initials(self) -> NDArray[np.intp]:
        """Where each word starts in `letters`."""
        return np.cumsum(self.lengths, dtype=np.intp) - self.lengths

    def parts(self, letters: int) -> Iterator[Self]:
        """Runs of whole sentences with about so many letters each. Each numbers its sentences from 0."""
        if len(self.letters) <= letters:
            yield self
            return
        words = np.append(0, np.cumsum(self.sizes))
        initials = np.append(0, np.cumsum(np.add.reduceat(self.lengths, words[:-1])))
        cuts = np.unique([*np.searchsorted(initials, range(0, len(self.letters), letters)), len(self.starts)])
        for first, last in pairwise(cuts.tolist()):
            own = slice(words[first], words[last])
            yield replace(
                self,
                **{name: getattr(self, name)[first:last] for name in _BY_SENTENCE},
                **{name: getattr(self, name)[own] for name in _BY_WORD},
                owners=self.owners[own] - first,
                letters=self.letters[initials[first] : initials[last]],
                pause_before=int(self.pauses[own.start - 1]) if first else 0,
            )


_BY_SENTENCE = ("starts", "ends", "openings", "marks")
_BY_WORD = ("forms", "stems", "content", "capital", "names", "pauses", "lengths")


def is_ideographic(code: str) -> bool:
    """Whether the words of this language are single characters."""
    return code in STYLE_LANGUAGES and STYLE_LANGUAGES[code].script is Script.HAN


def find_prose(text: str, skip: Sequence[Span]) -> Prose:
    """Leave out `skip` (but not dialogue), headings, lists, and sentences that are repeated or in another language."""
    words, sentences = split_words(text), split_sentences(text)
    bounds = zip(sentences.starts.tolist(), sentences.ends.tolist(), strict=True)
    holes = merge([*without_dialogue(text, skip), *_headings_and_lists(text, bounds)])
    letters, lengths = _letters_of(text, words)
    traits = TABLE[code_points(text)[words.starts], 0]
    free = ~_cover(holes, len(text))[words.starts] & (lengths > 0)
    languages = words.languages
    language = main_language(text, words.starts[free], languages[free])

    # A sentence stays if most of its words are free and in the main language, which also drops rows of figures.
    count = len(sentences.starts)
    owners = np.searchsorted(sentences.starts, words.starts, side="right").astype(np.int32) - 1
    native = np.bincount(owners[free & (languages == CODES.index(language))], minlength=count)
    judged = (2 * native > np.bincount(owners, minlength=count)) & ~_repeated_sentences(words.forms, owners, count)
    gap_starts, gap_ends = np.append(0, sentences.ends), np.append(sentences.starts, len(text))
    holes = merge([*holes, *(Span(int(gap_starts[n]), int(gap_ends[n + 1])) for n in np.flatnonzero(~judged))])

    kept = free & judged[owners]
    owners = (np.cumsum(judged, dtype=np.int32) - 1)[owners[kept]]
    letters, lengths, capital = letters[np.repeat(kept, lengths)], lengths[kept], traits[kept] & UPPER != 0
    forms, stems, content = words.forms[kept], words.stems[kept], words.content[kept]
    starts, ends = sentences.starts[judged], sentences.ends[judged]
    word_starts, word_ends = words.starts[kept], words.ends[kept]
    del words, traits, languages  # hundreds of megabytes, in the longest texts

    punctuation = _Punctuation(np.where(_cover(holes, len(text)), 0, _MARKS.take(code_points(text), mode="clip")))
    following = np.minimum(np.append(word_starts[1:], np.int32(len(text)))[: len(owners)], ends[owners])
    first_words = word_starts[np.searchsorted(owners, np.arange(len(starts), dtype=np.int32))]
    names = capital.copy()
    names[capital] = np.isin(stems[capital], stems[1:][(owners[1:] == owners[:-1]) & capital[1:] & content[1:]])
    return Prose(
        language=language,
        starts=starts,
        ends=ends,
        holes=[hole for hole in holes if not _is_phrase(text, hole, starts, ends)],
        owners=owners,
        forms=forms,
        stems=stems,
        content=content,
        capital=capital,
        names=names,
        pauses=punctuation.between(word_ends, following),
        openings=punctuation.between(starts, first_words),
        marks=punctuation.count(starts),
        letters=letters,
        lengths=lengths,
    )


def _letters_of(text: str, words: Words) -> tuple[NDArray[np.uint32], NDArray[np.int32]]:
    """The folded letters of all the words, with nothing between them, and how many each word has."""
    folded = fold(text)
    initials = np.searchsorted(folded.offsets, words.starts).astype(np.int32)
    lengths = np.searchsorted(folded.offsets, words.ends).astype(np.int32) - initials
    places = np.repeat(initials - np.cumsum(lengths, dtype=np.int32) + lengths, lengths)
    places += np.arange(len(places), dtype=np.int32)
    return folded.codes[places], lengths


class _Punctuation:
    """The marks of a text, given the kind of each character."""

    def __init__(self, kinds: NDArray[np.uint8]) -> None:
        self._places = np.flatnonzero(kinds).astype(np.int32)
        self._kinds = kinds[self._places].astype(np.int64)
        self._running = np.concatenate([[0], np.cumsum(1 << (2 * self._kinds))]).astype(np.uint32)

    def between(self, starts: NDArray[np.int32], ends: NDArray[np.int32]) -> NDArray[np.uint32]:
        """The marks in each stretch as one number, with two bits for the count of each kind."""
        return self._running[np.searchsorted(self._places, ends)] - self._running[np.searchsorted(self._places, starts)]

    def count(self, starts: NDArray[np.int32]) -> NDArray[np.intp]:
        """Sentences x kinds of mark."""
        owners = np.searchsorted(starts, self._places, side="right") - 1
        return np.bincount(owners * len(Mark) + self._kinds, minlength=len(starts) * len(Mark)).reshape(-1, len(Mark))


def _headings_and_lists(text: str, sentences: Iterable[tuple[int, int]]) -> Iterator[Span]:
    """What plain text shows by layout: lines with a bullet or number, and short lines that are no sentence."""
    if "\n" not in text:
        return
    for item in _ITEM.finditer(text):
        yield Span(*item.span())
    previous = 0
    for start, end in sentences:
        opens_line = not previous or "\n" in text[previous:start]
        if opens_line and end - start <= _LONGEST_HEADING and not text[start:end].rstrip(_CLOSERS).endswith(_STOPS):
            yield Span(start, end)
        previous = end


def _repeated_sentences(forms: NDArray[np.uint32], owners: NDArray[np.int32], count: int) -> NDArray[np.bool_]:
    """The sentences that repeat an earlier one's words, such as running heads and refrains."""
    repeated = np.bincount(owners, minlength=count) >= _SHORTEST_REPEAT
    repeated[np.unique(np.bincount(owners, forms, count), return_index=True)[1]] = False
    return repeated


def _is_phrase(text: str, hole: Span, starts: NDArray[np.int32], ends: NDArray[np.int32]) -> bool:
    """Whether the hole is a few quoted words in a judged sentence, which is then still flagged as a whole."""
    n = bisect_right(starts, hole.start) - 1
    quoted = n >= 0 and hole.end <= ends[n] and text.startswith(OPENING_QUOTES, hole.start)
    return bool(quoted) and english_length(text[hole.start : hole.end]) <= _LONGEST_PHRASE


def _cover(spans: Iterable[Span], length: int) -> NDArray[np.bool_]:
    covered = np.zeros(length, np.bool_)
    for span in spans:
        covered[span.start : span.end] = True
    return covered
