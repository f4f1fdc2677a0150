"""Texts as lists of words, and the edits that a copier makes to them."""

import random
import re
from functools import cache
from itertools import pairwise

from textsweep.model.span import Span
from textsweep.text.sentences import split_sentences
from textsweep.text.tokenized import TokenizedText
from textsweep.text.words import Script, split_words

Sentence = list[str]  # its words, each with the spaces and punctuation that follow it

tokenize = cache(TokenizedText)  # a text is in many examples

_LATIN, _CYRILLIC = "ABCEHKMOPTXaceopxy", "АВСЕНКМОРТХасеорху"
_LOOK_ALIKES = dict(zip(_LATIN + _CYRILLIC, _CYRILLIC + _LATIN, strict=True))
_INVISIBLE = "\N{ZERO WIDTH SPACE}\N{ZERO WIDTH JOINER}\N{SOFT HYPHEN}"


def sentences_of(text: str) -> list[Sentence]:
    """Split a text into sentences of words. Two Chinese characters stand for a word."""
    word, space = (r"\W*\w{1,2}\W*", "") if is_chinese(text) else (r"\S+\s*", " ")
    text += space
    starts = [*split_sentences(text).starts.tolist(), len(text)]
    return [words for start, end in pairwise(starts) if (words := re.findall(word, text[start:end]))]


def is_chinese(text: str) -> bool:
    return Script.HAN in split_words(text[:200]).script


def word_runs(text: str, words: int) -> set[tuple[int, ...]]:
    """All runs of so many words, or twice as many Chinese characters."""
    forms = tokenize(text).words.forms.tolist()
    length = words * (1 + is_chinese(text))
    return {tuple(forms[i : i + length]) for i in range(len(forms) - length + 1)}


def words_of(sentences: list[Sentence]) -> list[str]:
    return [word for sentence in sentences for word in sentence]


def span_after(before: str, text: str) -> Span:
    """The place of a text that follows `before`, without its trailing space."""
    return Span(len(before), len(before) + len(text.rstrip()))


def edit(sentence: Sentence, rate: float, vocabulary: list[str], rng: random.Random) -> Sentence:
    """Replace, drop, add or move words, and now and then rewrite a phrase or turn the sentence round."""
    edited: Sentence = []
    rewriting = 0
    for word in sentence:
        change = rng.choice(["replace", "replace", "drop", "add", "move", "rewrite"]) if rng.random() < rate else None
        rewriting = rng.randint(1, 3) if change == "rewrite" and rng.random() < 0.5 else max(0, rewriting - 1)
        if rewriting or change == "replace":
            other = rng.choice(vocabulary)
            # A writer keeps the punctuation, a careless tool does not.
            edited.append(re.sub(r"\w+", re.sub(r"\W", "", other), word, count=1) if rng.random() < 0.6 else other)
        elif change == "add":
            edited += [rng.choice(vocabulary), word]
        elif change == "move":
            edited.insert(max(0, len(edited) - rng.randint(1, 3)), word)
        elif change != "drop":
            edited.append(word)
    if rng.random() < rate / 3 and len(edited) > 8:
        turn = rng.randrange(3, len(edited) - 3)
        edited = edited[turn:-1] + edited[:turn] + edited[-1:]
    return edited or sentence


def disguise(word: str, rng: random.Random) -> str:
    """Make a word look the same but differ: swap its letters for another alphabet's, or hide a character in it."""
    if rng.random() < 0.6:
        return "".join(_LOOK_ALIKES.get(letter, letter) for letter in word)
    return word[:1] + rng.choice(_INVISIBLE) + word[1:]
