"""What each rule of a passage's strength is worth: the errors in the planted classes when it is switched off."""

from collections.abc import Iterator
from math import inf
from operator import ne
from pathlib import Path

from evaluation.classes import CLASSES, SEED
from evaluation.planted_classes import load_texts
from evaluation.table import Table
from evaluation.traced_classes import Constants, errors_with, trace_classes

# Each rule, with the values that switch it off. No share reaches 2, and a cap is a divisor, so it cannot be 0.
RULES: dict[str, Constants] = {
    "Nothing": {},
    "Surprising passages count": {"BASE_BITS": inf},
    "… more text raises the threshold": {"BITS_PER_DOUBLING": 0},
    "… long documents raise it": {"ESSAY_WORDS": inf},
    "… a small class raises it": {"SMALL_CLASS_BITS": 0},
    "… edits cost bits": {"EDIT_WEIGHT": 0},
    "Long passages count": {"LONG_PASSAGE_WORDS": inf},
    "… edits cost words": {"EDIT_BITS_PER_WORD": inf},
    "… widely shared parts are left out": {"RING_HOLDERS_RATIO": inf},
    "A class that lifts from a reading needs more evidence": {"FEW_LIFTERS": 2, "MANY_LIFTERS": 3},
    "… a few lifters prove nothing": {"LIFTERS_SMOOTHING": 0},
    "… long passages need more words": {"LIFTING_EXTRA_WORDS": 0},
    "… short passages are discounted": {"LIFTED_POWER": 0},
    "… less so in a large class": {"LIFTED_POWER_STUDENTS": inf},
    "Wording that others quote weighs less": {"RARELY_QUOTED": 2, "WIDELY_QUOTED": 3},
    "… unless it was copied with its marks": {"COPIED_WITH_MARKS_WORDS": inf},
    "Wording that one side quotes weighs less": {"ONE_SIDE_QUOTES_WEIGHT": 1},
    "A shared quotation is some evidence": {"QUOTATION_BITS": 1e-9, "QUOTATION_WORDS": 1e-9},
    "… however well known": {"QUOTED_WORD_BITS": 0},
    "… each is capped": {"QUOTATION_BITS": 1e9, "QUOTATION_WORDS": 1e9},
    "… so is their sum": {"MOST_QUOTATIONS": inf},
}


def tables(folder: Path) -> Iterator[Table]:
    classes = trace_classes(load_texts(folder, "check"), CLASSES, SEED)
    usual, rows = errors_with({}, classes), []
    for rule, constants in RULES.items():
        missed, flagged = errors_with(constants, classes)
        changed = sum(map(ne, missed + flagged, usual.missed + usual.flagged))
        rows.append([rule, *(f"{count:,}" for count in (sum(missed), sum(flagged), changed))])
    copies, innocent = f"Missed, of {len(usual.missed):,} copies", f"Flagged, of {len(usual.flagged):,} innocent"
    yield Table(["Without", copies, innocent, "Verdicts changed"], rows)
