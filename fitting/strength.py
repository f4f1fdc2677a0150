"""Fit the constants of textsweep/detectors/words/strength.py: python -m fitting.strength DATA

A coordinate search from the present values, on classes planted in the training texts. A move stands only if it also
gains more than noise on classes of other seeds. The script prints such moves, and changes no file.
"""

import argparse
from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from evaluation.data import data_folder
from evaluation.planted_classes import load_texts
from evaluation.table import tally
from evaluation.traced_classes import Constants, TracedClass, errors_with, trace_classes
from textsweep.detectors.words import strength

CLASSES = {30: 30, 100: 12, 1000: 2}  # how many of each size, from each set
FITTED = (
    *("BASE_BITS", "BITS_PER_DOUBLING", "SMALL_CLASS_BITS", "SMALL_CLASS_STUDENTS", "EDIT_WEIGHT"),
    *("LONG_PASSAGE_WORDS", "EDIT_BITS_PER_WORD", "RING_HOLDERS_RATIO"),
    *("FEW_LIFTERS", "MANY_LIFTERS", "LIFTERS_SMOOTHING", "LIFTING_EXTRA_WORDS"),
    *("LIFTED_WORDS", "LIFTED_POWER", "LIFTED_POWER_STUDENTS"),
    *("RARELY_QUOTED", "WIDELY_QUOTED", "COPIED_WITH_MARKS_WORDS", "ONE_SIDE_QUOTES_WEIGHT"),
    *("QUOTATION_BITS", "QUOTATION_WORDS", "QUOTED_WORD_BITS", "MOST_QUOTATIONS"),
)
FACTORS = (0.7, 0.85, 1.2, 1.4)
# Flagging an innocent student is as bad as missing so many copies.
INNOCENT_WEIGHT = 3
# A gain is beyond noise from so many standard errors on. Two would let one of the many trials pass by chance.
STANDARD_ERRORS = 3


def losses(constants: Constants, classes: Sequence[TracedClass]) -> NDArray[np.int64]:
    """The weighted errors in each class."""
    errors = (errors_with(constants, [each]) for each in classes)
    return np.array([sum(missed) + INNOCENT_WEIGHT * sum(flagged) for missed, flagged in errors])


def is_beyond_noise(gains: NDArray[np.int64]) -> bool:
    """Test the classes' gains against the hypothesis that each was as likely to be a loss."""
    return bool(gains.sum() > STANDARD_ERRORS * np.linalg.norm(gains))


def fit(training: Sequence[TracedClass], held_out: Sequence[TracedClass]) -> Constants:
    """Try each constant once, and return those that moved."""
    moved: Constants = {}
    loss, held_out_losses = losses(moved, training).sum(), losses(moved, held_out)
    for name in FITTED:
        trials = ({**moved, name: getattr(strength, name) * factor} for factor in FACTORS)
        lowest, best = min(((losses(each, training).sum(), each) for each in trials), key=lambda trial: trial[0])
        if lowest < loss:
            gains = held_out_losses - losses(best, held_out)
            print(f"Held-out gain of {name} = {best[name]:.3g}: {gains.sum()} ± {np.linalg.norm(gains):.0f}")
            if is_beyond_noise(gains):
                moved, loss, held_out_losses = best, lowest, held_out_losses - gains
    return moved


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=data_folder, help="the folder that docs/methods.md describes")
    texts = load_texts(parser.parse_args().data, "train")
    training, held_out = (trace_classes(texts, CLASSES, seed) for seed in ("training", "held out"))
    moved = fit(training, held_out)
    for label, constants in (("Present values", {}), ("Fitted values", moved)):
        missed, flagged = errors_with(constants, held_out)
        print(f"{label}: {tally(missed)} held-out copies missed, {tally(flagged)} innocent students flagged")
    print("\n".join(f"{name} = {value:.3g}" for name, value in moved.items()) or "No constant should move.")


if __name__ == "__main__":
    main()
