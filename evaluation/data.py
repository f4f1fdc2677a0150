"""The data folder: tables of texts that weights are fitted on and accuracy is measured on."""

import argparse
import json
import lzma
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from evaluation.plagdet import Box
from textsweep.model.span import Span

Row = dict[str, Any]

TABLES = ("pan-texts", "pan-pairs", "essays", "prose")
# The values of the column `set`, with their names in the benchmarks.
SETS = {
    "en-persuasive": "English, persuasive",
    "en-stories": "English, stories",
    "en-quoting": "English, all quoting one reading",
    "zh-essays": "Chinese essays",
    "ru-prose": "Russian prose",
    "en-prose": "English prose",
    "zh-prose": "Chinese prose",
    "en-articles": "English articles",
}


@dataclass(frozen=True, slots=True)
class Example:
    """Two texts and all the copying between them."""

    kind: str
    group: str  # examples of one group share a text, so a cross-validation keeps them together
    a: str
    b: str
    cases: tuple[Box, ...]


def load(folder: Path, name: str) -> list[Row]:
    """The rows of FOLDER/NAME.jsonl.xz."""
    with lzma.open(folder / f"{name}.jsonl.xz", "rt", encoding="utf-8") as lines:
        return [json.loads(line) for line in lines]


def load_pan(folder: Path, split: str) -> list[Example]:
    """The PAN pairs of the split "train" or "check"."""
    texts = {row["name"]: row["text"] for row in load(folder, "pan-texts")}
    return [
        Example(row["kind"], row["a"], texts[row["a"]], texts[row["b"]], tuple(map(_box, row["cases"])))
        for row in load(folder, "pan-pairs")
        if row["split"] == split
    ]


def _box(offsets: list[int]) -> Box:
    return Span(*offsets[:2]), Span(*offsets[2:])


def data_folder(argument: str) -> Path:
    """Check a command's argument, so that a missing table is named before any long work begins."""
    if missing := [file for name in TABLES if not Path(argument, file := f"{name}.jsonl.xz").is_file()]:
        raise argparse.ArgumentTypeError(f"{argument} has no {', '.join(missing)}")
    return Path(argument)
