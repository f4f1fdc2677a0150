"""Pairs of real texts with copying planted in them, so that the fitted trees know more than one corpus's habits."""

import random
import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from itertools import accumulate, pairwise
from pathlib import Path

import numpy as np

from fitting.data import load
from fitting.plagdet import Box
from textsweep.detectors.points import join
from textsweep.detectors.words.seeds import word_seeds
from textsweep.model.span import Span
from textsweep.text.sentences import split_sentences
from textsweep.text.tokenized import TokenizedText
from textsweep.text.words import Script, split_words

# How often each kind is planted, and the least and the most of its words that are edited.
KINDS = {
    "independent": (24, 0.0, 0.0),
    "verbatim": (12, 0.0, 0.0),
    "light": (15, 0.03, 0.2),
    "heavy": (16, 0.2, 0.5),
    "rearranged": (6, 0.0, 0.3),
    "condensed": (2, 0.1, 0.3),
    "several": (7, 0.0, 0.3),
    "interrupted": (8, 0.0, 0.35),
    "whole": (5, 0.0, 0.45),
    "short": (3, 0.0, 0.2),
}
# The second text is the most like the first among so many, because one topic is what gets mistaken for copying.
RIVALS = (1, 8, 60)
# Texts that share a run this long (twice as many Chinese characters) quote one source or each other.
SUSPECT_RUN = 10
# One sentence of a writer's own, up to this many words, leaves a copy one passage. This many more words end it.
ASIDE, INTERRUPTION = 20, 30

prepare = cache(TokenizedText)  # a text is in many examples

Sentence = list[str]  # its words, each with the spaces and punctuation that follow it
Stretch = tuple[int, int]  # in words


@dataclass(frozen=True, slots=True)
class Example:
    """Two texts and all the copying between them."""

    kind: str
    group: str  # examples of one group share a text, so a cross-validation keeps them together
    a: str
    b: str
    cases: tuple[Box, ...]


def plant(folder: Path, count: int, seed: int) -> Iterator[Example]:
    """The two texts of each example are on one prompt, or from one book."""
    rng = random.Random(seed)
    prompts, books = _essays(folder), _books(folder, rng)
    while count:
        kind = rng.choices(list(KINDS), [often for often, _, _ in KINDS.values()])[0]
        shelf = rng.choice(prompts if rng.random() < 0.6 else rng.choice(books))
        first, *others = rng.sample(shelf, min(len(shelf), rng.choice(RIVALS) + 1))
        if kind in ("whole", "interrupted") and rng.random() < 0.25:
            second = "\n\n".join(others[: rng.randint(2, 9)])
        else:
            second = others[np.argmax([_likeness(first, other) for other in others])]
        host, source = _sentences(first), _sentences(second)
        if min(len(host), len(source)) >= 4 and not _runs(first) & _runs(second):
            yield _plant(kind, host, source, rng)
            count -= 1


def _essays(folder: Path) -> list[list[str]]:
    """The essays on each prompt."""
    prompts = defaultdict(list)
    for essay in load(folder, "essays"):
        prompts[essay["set"]].append(essay["text"])
    return list(prompts.values())


def _books(folder: Path, rng: random.Random) -> list[list[list[str]]]:
    """For each set and each of its training books, the book in pieces of an essay's length or more."""
    sets = defaultdict(list)
    for book in load(folder, "prose"):
        if book["split"] == "train" and len(book["sentences"]) >= 80:
            space = "" if _is_chinese(book["sentences"][0]) else " "
            sentences = [sentence + rng.choices([space, "\n"], [5, 1])[0] for sentence in book["sentences"]]
            size = rng.choice([20, 30, 40, 120] if len(sentences) >= 240 else [20, 30, 40])
            sets[book["set"]].append(["".join(sentences[i : i + size]) for i in range(0, len(sentences), size)])
    return list(sets.values())


def _sentences(text: str) -> list[Sentence]:
    word, space = (r"\W*\w{1,2}\W*", "") if _is_chinese(text) else (r"\S+\s*", " ")
    text += space
    starts = [*split_sentences(text).starts.tolist(), len(text)]
    return [words for start, end in pairwise(starts) if (words := re.findall(word, text[start:end]))]


def _is_chinese(text: str) -> bool:
    return Script.HAN in split_words(text[:200]).script


def _likeness(a: str, b: str) -> float:
    seeds_a, seeds_b = prepare(a).derived(word_seeds), prepare(b).derived(word_seeds)
    return len(join(seeds_a, seeds_b)) / (len(seeds_a) + len(seeds_b) + 1)


def _runs(text: str) -> set[tuple[int, ...]]:
    forms = prepare(text).words.forms.tolist()
    length = SUSPECT_RUN * (1 + _is_chinese(text))
    return {tuple(forms[i : i + length]) for i in range(len(forms) - length + 1)}


def _plant(kind: str, host: list[Sentence], source: list[Sentence], rng: random.Random) -> Example:
    vocabulary = _words(host)
    if kind == "short" or (kind == "independent" and rng.random() < 0.15):
        host, source = _excerpt(host, rng.randint(kind != "short", 2), rng), _excerpt(source, rng.randint(1, 3), rng)
    elif kind == "whole":
        host = _excerpt(host, rng.choice([0, 0, 1, 2]), rng)
    _, least, most = KINDS[kind]
    rate = rng.uniform(least, most) if least or rng.random() < 0.6 else 0
    own, original = _words(host), _words(source)
    text, cases, used = "", [], 0
    for place, (start, end) in zip(_places(host, rng), _stretches(kind, source, rate, rng), strict=False):
        if start not in _starts(source) and rng.random() < 0.6:
            place += rng.randint(2, 6)  # what is cut from within a sentence mostly goes into one
        text, used = text + "".join(own[used:place]), place
        parts = _rearrange(kind, _cut(source, start, end), host, rng)
        copy = "".join(word for part in parts for word in _edit(part, rate, vocabulary, rng))
        cases.append((_span(text, copy), _span("".join(original[:start]), "".join(original[start:end]))))
        text += copy
    return Example(f"planted, {kind}", "".join(original), text + "".join(own[used:]), "".join(original), tuple(cases))


def _words(sentences: list[Sentence]) -> list[str]:
    return [word for sentence in sentences for word in sentence]


def _starts(sentences: list[Sentence]) -> list[int]:
    return [0, *accumulate(map(len, sentences))]


def _span(before: str, text: str) -> Span:
    return Span(len(before), len(before) + len(text.rstrip()))


def _excerpt(sentences: list[Sentence], count: int, rng: random.Random) -> list[Sentence]:
    start = rng.randrange(len(sentences) - count)
    return sentences[start : start + count]


def _places(host: list[Sentence], rng: random.Random) -> Iterator[int]:
    """Starts of sentences, in order, far enough apart for the copies put there to be separate passages."""
    starts = _starts(host)
    earliest = starts[int(len(starts) * rng.random() ** 2)]
    for start in starts:
        if start >= earliest:
            yield start
            earliest = start + int(INTERRUPTION * 4 ** rng.random() ** 2)


def _stretches(kind: str, source: list[Sentence], rate: float, rng: random.Random) -> list[Stretch]:
    """The disjoint stretches to copy, in the order of their copies."""
    starts = _starts(source)
    if kind in ("whole", "short"):
        return [(0, starts[-1])]
    # The more a passage is edited, the longer it must be for anyone to call it a copy.
    least = {"condensed": 150, "rearranged": 60, "interrupted": 30}.get(kind, 12 + int(70 * rate))
    if kind == "interrupted":
        cuts = pairwise(sorted({0, starts[-1], *rng.sample(starts, rng.randint(1, 4))}))
        return [(start, end) for start, end in cuts if end - start >= least and rng.random() < 0.75]
    stretches: list[Stretch] = []
    for _ in range({"independent": 0, "several": 5}.get(kind, 1)):
        length = min(int(least * 5 ** rng.random()), starts[-1])
        start = rng.randint(0, starts[-1] - length)
        # Those who edit more copy whole sentences more, and nobody takes a word or two of the next sentence.
        ragged = rng.random() < 0.6 - rate
        if not (ragged and rng.random() < 0.8 and {start + 1, start + 2}.isdisjoint(starts)):
            start = max(other for other in starts if other <= start)
        end = start + length
        if not (ragged and rng.random() < 0.8 and {end - 1, end - 2}.isdisjoint(starts)):
            end = min(other for other in starts if other >= end)
        if all(end <= other_start or other_end <= start for other_start, other_end in stretches):
            stretches.append((start, end))
    return stretches


def _cut(sentences: list[Sentence], start: int, end: int) -> list[Sentence]:
    parts = [s[max(0, start - at) : max(0, end - at)] for at, s in zip(_starts(sentences), sentences, strict=False)]
    return [part for part in parts if part]


def _rearrange(kind: str, parts: list[Sentence], host: list[Sentence], rng: random.Random) -> list[Sentence]:
    """Condense the sentences, or move, drop or add some."""
    if kind == "condensed" and len(parts) > 2:
        kept = [parts[0], *(part for part in parts[1:-1] if rng.random() < 0.4), parts[-1]]
        return [[word for word in part[:-1] if rng.random() < 0.75] + part[-1:] for part in kept]
    if kind in ("rearranged", "whole") and len(parts) > 2:
        for _ in range(rng.randint(1, 2)):
            at = rng.randrange(1, len(parts))
            change = rng.choice(["swap", "move", "drop", "add"])
            if change == "swap":
                parts[at - 1], parts[at] = parts[at], parts[at - 1]
            elif change == "move":
                parts.insert(max(0, at + rng.randint(-4, 4)), parts.pop(at))
            elif change == "drop" and at + 1 < len(parts) and len(parts[at]) <= ASIDE:
                del parts[at]
            elif change == "add" and host:
                parts.insert(at, rng.choice(host)[-ASIDE:])
    return parts


def _edit(sentence: Sentence, rate: float, vocabulary: list[str], rng: random.Random) -> Sentence:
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
