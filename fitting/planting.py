"""Pairs of real texts with copying planted in them, so that the fitted models know more than one corpus's habits."""

import random
import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import accumulate
from pathlib import Path

from fitting.data import load
from fitting.plagdet import Box
from textsweep.text.sentences import split_sentences
from textsweep.text.span import Span
from textsweep.text.words import Script, split_words


@dataclass(frozen=True, slots=True)
class Example:
    """Two texts and all the copying between them."""

    kind: str
    group: str  # examples of one group share text, so they are never on both sides of a cross-validation
    a: str
    b: str
    cases: tuple[Box, ...]


# How often each kind is planted, and the least and the most of its words that are edited.
KINDS = {
    "independent": (30, 0.0, 0.0),
    "verbatim": (10, 0.0, 0.0),
    "light": (12, 0.03, 0.2),
    "heavy": (22, 0.2, 0.5),
    "rearranged": (8, 0.0, 0.3),
    "condensed": (3, 0.1, 0.3),
    "several": (10, 0.0, 0.3),
    "whole": (3, 0.0, 0.45),
    "short": (4, 0.0, 0.2),
}
# Texts that share a run this long (twice as many Chinese characters) quote one source or each other.
SUSPECT_RUN = 10

Sentence = list[str]  # its words, each with the spaces and punctuation that follow it


def plant(folder: Path, count: int, seed: int) -> Iterator[Example]:
    """The two texts of each example are on one prompt, or from one book."""
    rng = random.Random(seed)
    sets = _shelves(folder)
    while count:
        texts = rng.sample(rng.choice(sets[rng.choice(sorted(sets))]), 2)
        host, source = map(_sentences, texts)
        if min(len(host), len(source)) >= 4 and not _runs(texts[0]) & _runs(texts[1]):
            kind = rng.choices(list(KINDS), [often for often, _, _ in KINDS.values()])[0]
            yield _plant(kind, host, source, rng)
            count -= 1


def _shelves(folder: Path) -> dict[str, list[list[str]]]:
    """For each set, its lists of related texts."""
    prompts = defaultdict(list)
    for essay in load(folder, "essays"):
        prompts[essay["set"]].append(essay["text"])
    sets = defaultdict(list, {name: [texts] for name, texts in prompts.items()})
    rng = random.Random(0)
    for work in load(folder, "prose"):
        if work["split"] == "train" and len(work["sentences"]) >= 80:
            space = "" if work["set"].startswith("zh") else " "
            sentences = [sentence + rng.choices([space, "\n"], [5, 1])[0] for sentence in work["sentences"]]
            size = rng.choice([20, 30, 40, 120] if len(sentences) >= 240 else [20, 30, 40])
            sets[work["set"]].append(["".join(sentences[i : i + size]) for i in range(0, len(sentences), size)])
    return sets


def _sentences(text: str) -> list[Sentence]:
    starts = [*split_sentences(text).starts.tolist(), len(text)]
    unit = r"\W*\w{1,2}\W*" if _is_chinese(text) else r"\S+\s*"
    text += "" if _is_chinese(text) else " "
    found = [re.findall(unit, text[start : end + (end == starts[-1])]) for start, end in zip(starts, starts[1:])]
    return [sentence for sentence in found if sentence]


def _is_chinese(text: str) -> bool:
    return Script.HAN in split_words(text[:200]).script


def _runs(text: str) -> set[tuple[int, ...]]:
    forms = split_words(text).forms.tolist()
    length = SUSPECT_RUN * (1 + _is_chinese(text))
    return {tuple(forms[i : i + length]) for i in range(len(forms) - length + 1)}


def _plant(kind: str, host: list[Sentence], source: list[Sentence], rng: random.Random) -> Example:
    vocabulary = [word for sentence in host for word in sentence]
    if kind == "short":
        host, source = _excerpt(host, rng.randint(0, 1), rng), _excerpt(source, rng.randint(1, 3), rng)
    elif kind == "whole":
        host = _excerpt(host, rng.choice([0, 0, 1, 2]), rng)
    elif kind == "independent" and rng.random() < 0.15:
        host, source = _excerpt(host, rng.randint(1, 3), rng), _excerpt(source, rng.randint(1, 3), rng)
    words = [word for sentence in source for word in sentence]
    offsets = [0, *accumulate(map(len, words))]
    rate = rng.uniform(*KINDS[kind][1:]) * (kind in ("light", "heavy", "condensed") or rng.random() < 0.7)
    stretches = _stretches(kind, source, rate, rng)
    host_words = [word for sentence in host for word in sentence]
    places = _spread(_starts(host), len(stretches), rng)
    text, cases, done = "", [], 0
    for place, (start, end) in zip(places, stretches, strict=False):
        if start not in _starts(source) and rng.random() < 0.7:
            place = min(place + rng.randint(1, 6), len(host_words))
        parts = _rearrange(kind, _cut(source, start, end), host, rng)
        copy = "".join(word for part in parts for word in _edit(part, rate, vocabulary, rng))
        text += "".join(host_words[done:place])
        cases.append((_span(len(text), copy), _span(offsets[start], "".join(words[start:end]))))
        text, done = text + copy, max(done, place)
    return Example(f"planted, {kind}", "".join(words), text + "".join(host_words[done:]), "".join(words), tuple(cases))


def _span(start: int, text: str) -> Span:
    return Span(start, start + len(text.rstrip()))


def _excerpt(sentences: list[Sentence], count: int, rng: random.Random) -> list[Sentence]:
    start = rng.randrange(len(sentences) - count)
    return sentences[start : start + count]


def _starts(sentences: list[Sentence]) -> list[int]:
    return [0, *accumulate(map(len, sentences))]


def _spread(starts: list[int], count: int, rng: random.Random) -> list[int]:
    """Up to `count` of the starts, in order, far enough apart for copies put there to be separate acts."""
    chosen: list[int] = []
    for start in rng.sample(starts, len(starts)):
        if len(chosen) < count and all(abs(start - other) >= 30 for other in chosen):
            chosen.append(start)
    return sorted(chosen)


def _stretches(kind: str, source: list[Sentence], rate: float, rng: random.Random) -> list[tuple[int, int]]:
    """The words to copy: disjoint stretches, most of them whole sentences, in any order."""
    starts = _starts(source)
    if kind in ("whole", "short"):
        return [(0, starts[-1])]
    stretches: list[tuple[int, int]] = []
    for _ in range({"independent": 0, "several": 5}.get(kind, 1)):
        # The more a passage is edited, the longer it must be for anyone to call it a copy.
        least = {"condensed": 150, "rearranged": 60}.get(kind, 12 + int(70 * rate))
        length = min(int(least * 5 ** rng.random()), starts[-1])
        start = rng.randint(0, starts[-1] - length)
        end = start + length
        if rng.random() < (0.85 if rate else 0.5):
            start = max(place for place in starts if place <= start)
        if rng.random() < (0.9 if rate else 0.5) and (start in starts or rng.random() < 0.4):
            end = min(place for place in starts if place >= start + length)
        if all(end + 10 <= other_start or other_end + 10 <= start for other_start, other_end in stretches):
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
                parts.insert(rng.randrange(len(parts)), parts.pop(at))
            elif change == "drop" and at + 1 < len(parts) and len(parts[at]) <= 25:
                del parts[at]
            elif change == "add" and host:
                parts.insert(at, rng.choice(host)[-20:])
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
