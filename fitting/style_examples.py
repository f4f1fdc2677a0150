"""Texts with and without an inserted block, described by tables that have seen neither of the two authors."""

import random
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

import numpy as np

from evaluation.works import Work, excerpt
from fitting.style_tables import count_text, fit_tables
from textsweep.style.fcbf import select_features
from textsweep.style.features import Features, describe_prose
from textsweep.style.prose import find_prose
from textsweep.style.tables import Tables
from textsweep.style.verdict import FEWEST_SENTENCES
from textsweep.text.quotations import find_quotations

# Articles described by tables of novels alone. They stand in for Russian and Chinese articles, of which there are none.
UNFAMILIAR = "en-articles, unfamiliar"
# The sentences taken from each work for the tables, so that long works do not prevail.
_TABLE_SENTENCES = {"en-prose": 1500, "ru-prose": 1400, "zh-prose": 3000, "en-web": 60}
_SHORTEST_HOST = {"en-web": 40}
_FRAGMENT, _BINS = 20, 4  # FCBF sees fragments of so many sentences, and each measure's quartile


@dataclass(frozen=True, slots=True)
class Example:
    features: Features
    fold: int
    first: int
    last: int  # equal to `first` in a clean text


def fit_language(works: Sequence[Work], folds: Sequence[int]) -> list[Tables]:
    """Tables for the works' language, fitted without each of these folds in turn."""
    usable = [work for work in works if len(work.sentences) >= FEWEST_SENTENCES]
    counted = [count_text(work.author, "".join(work.sentences[: _TABLE_SENTENCES.get(work.kind)])) for work in usable]
    return [
        fit_tables([text for text, work in zip(counted, usable, strict=True) if work.fold != fold]) for fold in folds
    ]


class Examples:
    """`tables` has, for each language and for UNFAMILIAR, the tables that describe each fold."""

    def __init__(self, works: Sequence[Work], tables: dict[str, list[Tables]], seed: int) -> None:
        self.rng = random.Random(seed)
        self._tables = tables
        self._works = defaultdict(list)
        for work in works:
            if len(work.sentences) >= _SHORTEST_HOST.get(work.kind, FEWEST_SENTENCES):
                self._works[work.kind, work.fold].append(work)

    def make(self, kind: str, length: int, inserted: int) -> Example:
        """Up to `length` sentences of one author, with up to `inserted` of another's among them."""
        tables = self._tables.get(kind) or self._tables[kind[:2]]
        while True:
            fold = self.rng.randrange(len(tables))
            host, other = self.rng.choices(self._works[kind.partition(",")[0], fold], k=2)
            if host.author == other.author:
                continue
            own = excerpt(host, length, self.rng)
            foreign = "".join(excerpt(other, min(inserted, len(own) * 2 // 3), self.rng))
            at = self.rng.randint(0, len(own))
            before = "".join(own[:at])
            features = _describe(before + foreign + "".join(own[at:]), tables[fold])
            if len(features) >= FEWEST_SENTENCES:
                middles = (features.starts + features.ends) / 2
                first, last = np.searchsorted(middles, [len(before), len(before) + len(foreign)]).tolist()
                return Example(features, fold, first, last)


def with_selection(tables: Tables, works: Sequence[Work]) -> Tables:
    """Let FCBF choose the measures that tell the authors of these works apart."""
    rows, authors = zip(*_labelled_fragments(tables, works), strict=True)
    table = np.array(rows)
    limits = np.quantile(table, np.arange(1, _BINS) / _BINS, axis=0)
    return replace(tables, selected=np.array(select_features((table[:, None] > limits).sum(axis=1), authors)))


def _labelled_fragments(tables: Tables, works: Sequence[Work]) -> Iterator[tuple[list[float], str]]:
    for work in works:
        for start in range(0, min(len(work.sentences) - 99, 500), 100):
            features = _describe("".join(work.sentences[start : start + 100]), tables)
            for first in range(0, len(features) - _FRAGMENT + 1, _FRAGMENT):
                yield features.measures(slice(first, first + _FRAGMENT)).mean(axis=0).tolist(), work.author


def _describe(text: str, tables: Tables) -> Features:
    return describe_prose(find_prose(text, find_quotations(text)), tables)
