"""Pairs of real texts with copying planted in them, so that the fitted trees know more than one corpus's habits."""

import random
from collections import defaultdict
from collections.abc import Iterator
from itertools import accumulate, pairwise
from pathlib import Path

import numpy as np

from evaluation.data import Example, load
from evaluation.editing import Sentence, edit, is_chinese, sentences_of, span_after, tokenize, word_runs, words_of
from textsweep.detectors.points import join
from textsweep.detectors.words.seeds import word_seeds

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
# The second text is the most similar to the first among so many, since a shared topic is what looks like copying.
POOL_SIZES = (1, 8, 60)
# Texts that share a run this long (twice as many Chinese characters) quote one source or each other.
SUSPECT_RUN = 10
# One sentence of a writer's own, up to this many words, leaves a copy one passage. This many more words end it.
ASIDE, INTERRUPTION = 20, 30

Stretch = tuple[int, int]  # in words


def plant_pairs(folder: Path, count: int, seed: int) -> Iterator[Example]:
    """Make so many examples, each from two essays on one prompt or two parts of one training book."""
    rng = random.Random(seed)
    prompts, books = _essays(folder), _books(folder, rng)
    while count:
        kind = rng.choices(list(KINDS), [often for often, _, _ in KINDS.values()])[0]
        related = rng.choice(prompts if rng.random() < 0.6 else rng.choice(books))
        first, *others = rng.sample(related, min(len(related), rng.choice(POOL_SIZES) + 1))
        if kind in ("whole", "interrupted") and rng.random() < 0.25:
            second = "\n\n".join(others[: rng.randint(2, 9)])
        else:
            second = others[np.argmax([_similarity(first, other) for other in others])]
        host, source = sentences_of(first), sentences_of(second)
        if min(len(host), len(source)) >= 4 and not word_runs(first, SUSPECT_RUN) & word_runs(second, SUSPECT_RUN):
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
            space = "" if is_chinese(book["sentences"][0]) else " "
            sentences = [sentence + rng.choices([space, "\n"], [5, 1])[0] for sentence in book["sentences"]]
            size = rng.choice([20, 30, 40, 120] if len(sentences) >= 240 else [20, 30, 40])
            sets[book["set"]].append(["".join(sentences[i : i + size]) for i in range(0, len(sentences), size)])
    return list(sets.values())


def _similarity(a: str, b: str) -> float:
    seeds_a, seeds_b = tokenize(a).derived(word_seeds), tokenize(b).derived(word_seeds)
    return len(join(seeds_a, seeds_b)) / (len(seeds_a) + len(seeds_b) + 1)


def _plant(kind: str, host: list[Sentence], source: list[Sentence], rng: random.Random) -> Example:
    vocabulary = words_of(host)
    if kind == "short" or (kind == "independent" and rng.random() < 0.15):
        host, source = _excerpt(host, rng.randint(kind != "short", 2), rng), _excerpt(source, rng.randint(1, 3), rng)
    elif kind == "whole":
        host = _excerpt(host, rng.choice([0, 0, 1, 2]), rng)
    _, least, most = KINDS[kind]
    rate = rng.uniform(least, most) if least or rng.random() < 0.6 else 0
    own, original = words_of(host), words_of(source)
    text, cases, used = "", [], 0
    for place, (start, end) in zip(_places(host, rng), _stretches(kind, source, rate, rng), strict=False):
        if start not in _starts(source) and rng.random() < 0.6:
            place += rng.randint(2, 6)  # what is cut from within a sentence mostly goes into one
        text, used = text + "".join(own[used:place]), place
        parts = _rearrange(kind, _cut(source, start, end), host, rng)
        copy = "".join(word for part in parts for word in edit(part, rate, vocabulary, rng))
        cases.append((span_after(text, copy), span_after("".join(original[:start]), "".join(original[start:end]))))
        text += copy
    return Example(kind, "".join(original), text + "".join(own[used:]), "".join(original), tuple(cases))


def _starts(sentences: list[Sentence]) -> list[int]:
    return [0, *accumulate(map(len, sentences))]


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
