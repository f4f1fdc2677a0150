"""A writer's countable habits, sentence by sentence: Morton's features, punctuation and kinds of word."""

from enum import IntEnum
from functools import cache

import numpy as np
from numpy.typing import NDArray

from textsweep.style.prose import Mark, Prose, is_ideographic
from textsweep.text.folding import fold
from textsweep.text.languages import in_any_language
from textsweep.text.words import split_words

_LONG_WORD = 8  # letters


class Habit(IntEnum):
    WORDS = 0
    MORTON_WORDS = 1  # those of two to four letters or that start with a vowel; in Chinese, function words
    LETTERS = 2
    LONG_WORDS = 3
    FUNCTION_WORDS = 4
    CAPITALS = 5
    NUMBERS = 6
    FIRST_PERSON = 7
    SECOND_PERSON = 8
    COMMAS = 9
    QUESTIONS = 10
    EXCLAMATIONS = 11
    COLONS = 12
    SEMICOLONS = 13
    DASHES = 14
    QUOTES = 15
    BRACKETS = 16


_MARKS = [Mark.COMMA, *range(Mark.QUESTION, Mark.BRACKET + 1)]  # those of the habits from COMMAS on


def count_habits(prose: Prose) -> NDArray[np.int32]:
    """Sentences x habits: plain counts, which a reader can check."""
    vowels, first_person, second_person = _habit_words()
    initials, lengths = prose.letters[prose.initials], prose.lengths
    morton = ((lengths >= 2) & (lengths <= 4)) | _among(initials, vowels)
    by_word = [
        np.ones_like(lengths),
        ~prose.content if is_ideographic(prose.language) else morton,
        lengths,
        lengths >= _LONG_WORD,
        ~prose.content,
        prose.capital,
        (initials >= ord("0")) & (initials <= ord("9")),
        _among(prose.forms, first_person),
        _among(prose.forms, second_person),
    ]
    sizes = prose.sizes
    by_sentence = np.add.reduceat(np.stack(by_word, axis=1), np.cumsum(sizes) - sizes)
    return np.hstack([by_sentence, prose.marks[:, _MARKS]]).astype(np.int32)


def habit_rates(habits: NDArray[np.int32 | np.float32]) -> NDArray[np.float32]:
    """Counts for each word; in place of the count of words, its logarithm."""
    rates = (habits / habits[:, [Habit.WORDS]]).astype(np.float32)
    rates[:, Habit.WORDS] = np.log(habits[:, Habit.WORDS])
    return rates


@cache
def _habit_words() -> tuple[NDArray[np.uint32], NDArray[np.uint32], NDArray[np.uint32]]:
    vowels = fold(in_any_language(lambda language: language.vowels, " "))
    first = split_words(in_any_language(lambda language: language.first_person, " "))
    second = split_words(in_any_language(lambda language: language.second_person, " "))
    return np.sort(vowels.codes), np.sort(first.forms), np.sort(second.forms)


def _among(values: NDArray[np.uint32], known: NDArray[np.uint32]) -> NDArray[np.bool_]:
    """np.isin for a short sorted list, several times as fast on an essay."""
    return np.asarray(known.take(np.searchsorted(known, values), mode="clip") == values)
