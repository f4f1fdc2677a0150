"""Texts by author, split into those for fitting and those that are held out."""

import random
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise
from pathlib import Path

from evaluation.data import load
from textsweep.text.sentences import split_sentences

FOLDS = 3
# One whole prompt and every second essay of the others are kept out of the fit, to see that it carries over.
HELD_OUT_PROMPT = "en-stories"


@dataclass(frozen=True, slots=True)
class Work:
    kind: str  # the name of its set, which starts with the language
    author: str
    fold: int
    sentences: Sequence[str]  # each with the space that follows it

    @property
    def language(self) -> str:
        return self.kind[:2]


def load_works(folder: Path, split: str) -> list[Work]:
    """The works of the split "train" or "check". All of an author's works are in one fold; "check" has only one."""
    rows = [row for row in load(folder, "prose") if row["split"] == split]
    authors = sorted({(row["set"], row["author"]) for row in rows})
    folds = FOLDS if split == "train" else 1
    works = []
    for row in rows:
        space = "" if row["set"].startswith("zh") else " "
        fold = authors.index((row["set"], row["author"])) % folds
        works.append(Work(row["set"], row["author"], fold, [sentence + space for sentence in row["sentences"]]))
    for number, row in enumerate(load(folder, "essays")):
        if (number % 2 == 0 and row["set"] != HELD_OUT_PROMPT) == (split == "train"):
            sentences = _sentences(row["text"] + " ")
            works.append(Work(row["set"], f"student {number}", number // 2 % folds, sentences))
    return works


def load_web_pages(folder: Path) -> list[Work]:
    """Modern English on many topics. A page may have several authors, so none is used to set a threshold."""
    pairs = load(folder, "pan-pairs")
    names = {pair["b"] for pair in pairs} - {pair["b"] for pair in pairs if pair["split"] != "train"}
    pages = [row for row in load(folder, "pan-texts") if row["name"] in names]
    return [Work("en-web", row["name"], n % FOLDS, _sentences(row["text"] + " ")) for n, row in enumerate(pages)]


def _sentences(text: str) -> list[str]:
    starts = split_sentences(text).starts.tolist()
    return [text[start:end] for start, end in pairwise([*starts, len(text)])]


def excerpt(work: Work, count: int, rng: random.Random) -> list[str]:
    start = rng.randint(0, max(0, len(work.sentences) - count))
    return list(work.sentences[start : start + count])
