"""Classes of real texts, with copies and honest quotations planted in them."""

import random
import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import combinations, cycle, islice
from pathlib import Path
from typing import NamedTuple

from evaluation.editing import Sentence, disguise, edit, is_chinese, sentences_of, span_after, word_runs, words_of
from evaluation.works import load_works
from textsweep.model.span import Span


class Kind(NamedTuple):
    """A kind of copy. It consists of whole sentences."""

    name: str
    words: tuple[int, int] = (40, 120)  # the fewest and the most
    edit_rate: float = 0.0
    copiers: tuple[int, int] = (1, 1)


VERBATIM, DISGUISED = Kind("Verbatim"), Kind("Disguised")
LIGHT, HEAVY = Kind("Light", edit_rate=0.12), Kind("Heavy", edit_rate=0.35)
RING = Kind("Ring", edit_rate=0.05, copiers=(2, 6))
SHORT, QUOTING = Kind("Short", (20, 39)), Kind("Short, with a quotation", (20, 39))
KINDS = (VERBATIM, DISGUISED, LIGHT, HEAVY, RING, SHORT, QUOTING)

SETS = ("en-persuasive", "en-stories", "en-quoting", "zh-essays", "ru-prose", "zh-prose")
STUDENTS_A_PLANT = 10
QUOTERS, QUOTED_LINES = 0.1, 3  # this share of the innocent students quote up to so many lines of one reading
_EXCERPT = 30  # sentences of a book that stand in for an essay
_FEWEST_WORDS = 50
# The real essays hold real copies, which no label names. Two texts are taken for a copy if they share so many rare runs
# of so many words. A run that more than so many texts have is from the prompt or the reading, and is not rare.
_REAL_COPY_RUNS, _RUN_WORDS, _RARE_HOLDERS = 15, 6, 3


@dataclass(frozen=True, slots=True)
class Plant:
    """One copied passage, and its place in the text of each student who has it. The source comes first."""

    kind: Kind
    places: dict[int, Span]


@dataclass(frozen=True, slots=True)
class PlantedClass:
    texts: list[str]  # a student is known by their place in this list
    plants: list[Plant]

    @property
    def innocent(self) -> list[int]:
        """The students who neither copied nor were copied from."""
        return sorted(set(range(len(self.texts))).difference(*(plant.places for plant in self.plants)))


def load_texts(folder: Path, split: str) -> dict[str, list[str]]:
    """Each set's independently written texts in the split "train" or "check"."""
    texts: dict[str, list[str]] = defaultdict(list)
    for work in load_works(folder, split):
        size = _EXCERPT if work.kind.endswith("-prose") else len(work.sentences) + 1
        texts[work.kind] += ("".join(work.sentences[at : at + size]) for at in range(0, len(work.sentences), size))
    return {name: without_real_copies(list(filter(_is_long_enough, texts[name]))) for name in SETS if name in texts}


def _is_long_enough(text: str) -> bool:
    return len(words_of(sentences_of(text))) >= _FEWEST_WORDS


def without_real_copies(texts: Sequence[str]) -> list[str]:
    """Leave out the later of any two texts that share much wording which the others lack."""
    holders = defaultdict(list)
    for number, text in enumerate(texts):
        for run in word_runs(text, _RUN_WORDS):
            holders[hash(run)].append(number)
    shared = Counter(pair for few in holders.values() if len(few) <= _RARE_HOLDERS for pair in combinations(few, 2))
    copies = {later for (_, later), runs in shared.items() if runs >= _REAL_COPY_RUNS}
    return [text for number, text in enumerate(texts) if number not in copies]


def plant_classes(texts: Sequence[str], counts: dict[int, int], seed: str) -> dict[int, list[PlantedClass]]:
    """Plant so many classes of each size. They are returned by their real size, which the texts may limit."""
    classes = defaultdict(list)
    for size, count in counts.items():
        for number in range(count):
            planted = plant_class(texts, size, random.Random(f"{seed} {size} {number}"))
            classes[len(planted.texts)].append(planted)
    return classes


def plant_class(texts: Sequence[str], size: int, rng: random.Random) -> PlantedClass:
    """Draw a class from the texts, and plant the kinds of copy in turn. No student has a part in two plants."""
    reading, *essays = rng.sample(texts, min(size + 1, len(texts)))
    lines = [_in_quotation_marks(sentence, is_chinese(reading)) for sentence in sentences_of(reading)]
    free, plants = list(range(len(essays))), []
    for kind in islice(cycle(rng.sample(KINDS, len(KINDS))), len(essays) // STUDENTS_A_PLANT):
        copied = next(((n, found) for n in free if (found := _choose_passage(essays[n], kind, rng))), None)
        if copied:
            source, (before, passage, after) = copied
            free.remove(source)
            passage += [rng.choice(lines)] if kind is QUOTING else []
            essays[source] = _text(before + passage + after)
            places = {source: span_after(_text(before), _text(passage))}
            for copier in (free.pop() for _ in range(rng.randint(*kind.copiers))):
                essays[copier], places[copier] = _insert(essays[copier], _copy(passage, kind, essays[copier], rng), rng)
            plants.append(Plant(kind, places))
    for quoter in rng.sample(free, round(QUOTERS * len(free))):
        first = rng.randrange(len(lines))
        essays[quoter], _ = _insert(essays[quoter], _text(lines[first : first + rng.randint(1, QUOTED_LINES)]), rng)
    return PlantedClass(essays, plants)


def _choose_passage(text: str, kind: Kind, rng: random.Random) -> tuple[list[Sentence], ...] | None:
    """The sentences before, in and after a random passage of the kind's length, if the text has one."""
    sentences, (fewest, most) = sentences_of(text), kind.words
    runs = [
        (sentences[:first], sentences[first:end], sentences[end:])
        for first in range(len(sentences))
        for end in range(first + 1, len(sentences) + 1)
        if fewest <= sum(map(len, sentences[first:end])) <= most
    ]
    return rng.choice(runs) if runs else None


def _copy(passage: list[Sentence], kind: Kind, host: str, rng: random.Random) -> str:
    """The passage as a copier hands it in. New words come from the copier's own text."""
    vocabulary = words_of(sentences_of(host))
    words = words_of([edit(sentence, kind.edit_rate, vocabulary, rng) for sentence in passage])
    return "".join(disguise(word, rng) if kind is DISGUISED else word for word in words)


def _insert(host: str, passage: str, rng: random.Random) -> tuple[str, Span]:
    """Put the passage between two sentences, outside any quotation. Returns the text and the passage's place."""
    sentences = sentences_of(host)
    at = rng.choice([at for at in range(len(sentences) + 1) if not _leaves_quotation_open(_text(sentences[:at]))])
    before = _text(sentences[:at])
    return before + passage + _text(sentences[at:]), span_after(before, passage)


def _leaves_quotation_open(text: str) -> bool:
    return text.count('"') % 2 == 1 or text.rfind("“") > text.rfind("”")


def _in_quotation_marks(sentence: Sentence, chinese: bool) -> Sentence:
    """The sentence as a quotation, in one piece."""
    line = re.sub(r'["“”«»„]', "", "".join(sentence)).strip()
    return [f"“{line}”" if chinese else f"“{line}” "]


def _text(sentences: list[Sentence]) -> str:
    return "".join(words_of(sentences))
