"""How well `check_style` finds another author's sentences in a text, by the protocol of Romanov et al. (2014)."""

import random
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import accumulate, pairwise
from pathlib import Path

import textsweep
from evaluation.data import SETS
from evaluation.table import Table, percent
from evaluation.works import Work, excerpt, load_works
from textsweep import Method, StyleSpan

# The texts that are made of each set: with each size of insertion, and with none.
TEXTS_A_SIZE, CLEAN_TEXTS = 60, 400
# The same for `--method paper`, which is slow, for long texts and for essays.
PAPER_TEXTS_A_SIZE, PAPER_CLEAN_TEXTS = 5, 20
LONG_TEXTS, ESSAYS = 60, 200

_BOOKS = ("ru-prose", "en-prose", "zh-prose")
_SETS = (*_BOOKS, "en-articles")
_ESSAY_SETS = ("en-persuasive", "en-stories", "en-quoting", "zh-essays")
# In sentences: the host's greatest length, and the sizes of the insertions.
_LENGTH, _SIZES = 100, range(1, 11)
_LONG_LENGTH, _LONG_SIZES, _ESSAY_SIZES = 1000, range(11, 91), range(5, 9)
_SHOULD_BE_CAUGHT = 5


@dataclass(frozen=True, slots=True)
class Trial:
    """One text's result, as numbers of sentences."""

    inserted: set[int]
    first: set[int]  # in the most suspect span, flagged or not
    flagged: set[int]

    @property
    def is_caught(self) -> bool:
        return f_measure(self.inserted, self.flagged) >= 0.5


def tables(folder: Path) -> Iterator[Table]:
    works = load_works(folder, "check")
    sets = {name: own for name in SETS if (own := [work for work in works if work.kind == name])}
    runs = {
        "": (Method.DEFAULT, [*_SIZES] * TEXTS_A_SIZE + [0] * CLEAN_TEXTS),
        ", `--method paper`": (Method.PAPER, [*_SIZES] * PAPER_TEXTS_A_SIZE + [0] * PAPER_CLEAN_TEXTS),
    }
    rows = [
        [SETS[name] + label, *_f_by_size(trials), *_flag_rates(trials)]
        for label, (method, sizes) in runs.items()
        for name in _SETS
        if name in sets and (trials := _run(sets[name], _LENGTH, sizes, method))
    ]
    yield Table(["F (%) by sentences inserted", *map(str, _SIZES), "Mean", "Caught (%)", "False alarms (%)"], rows)

    rows = []
    for names, length, sizes, count in (
        (_BOOKS, _LONG_LENGTH, _LONG_SIZES, LONG_TEXTS),
        (_ESSAY_SETS, _LENGTH, _ESSAY_SIZES, ESSAYS),
    ):
        drawn = random.Random(0).choices(sizes, k=count) + [0] * count
        for name in filter(sets.__contains__, names):
            trials = _run(sets[name], length, drawn, Method.DEFAULT)
            rows.append([SETS[name], f"{sizes[0]} to {sizes[-1]}", *_flag_rates(trials)])
    yield Table(["Long excerpts, and essays", "Sentences inserted", "Caught (%)", "False alarms (%)"], rows)


def f_measure(truth: set[int], found: set[int]) -> float:
    """The harmonic mean of precision and recall."""
    return 2 * len(truth & found) / (len(truth) + len(found)) if truth else 0.0


def sentences_in(spans: Iterable[StyleSpan], sentences: Sequence[str]) -> set[int]:
    """The numbers of the sentences whose middles lie in the spans."""
    middles = [(start + end) / 2 for start, end in pairwise(accumulate(map(len, sentences), initial=0))]
    return {number for span in spans for number, middle in enumerate(middles) if span.start <= middle < span.end}


def _run(works: Sequence[Work], length: int, sizes: Iterable[int], method: Method) -> list[Trial]:
    """For each size, check an excerpt of one author with up to so many sentences of another inserted."""
    rng, trials = random.Random(works[0].kind), []
    for size in sizes:
        host = rng.choice(works)
        other = rng.choice([work for work in works if work.author != host.author])
        sentences, foreign = excerpt(host, length, rng), excerpt(other, size, rng)
        at = rng.randint(0, len(sentences))
        sentences[at:at] = foreign
        result = textsweep.check_style("".join(sentences), method=method)
        first, flagged = sentences_in(result.spans[:1], sentences), sentences_in(result.flagged, sentences)
        trials.append(Trial(set(range(at, at + len(foreign))), first, flagged))
    return trials


def _f_by_size(trials: Sequence[Trial]) -> list[str]:
    """Mean F for each size of insertion, and for all."""
    by_size = [[f_measure(t.inserted, t.first) for t in trials if len(t.inserted) == size] for size in _SIZES]
    return [*map(percent, by_size), percent([f for scores in by_size for f in scores])]


def _flag_rates(trials: Sequence[Trial]) -> list[str]:
    return [
        percent([trial.is_caught for trial in trials if len(trial.inserted) >= _SHOULD_BE_CAUGHT]),
        percent([bool(trial.flagged) for trial in trials if not trial.inserted], 1),
    ]
