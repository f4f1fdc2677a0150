"""The scripts that fit the positioning's weights and the constants of a passage's strength."""

import numpy as np
import pytest

from evaluation.data import load_pan
from evaluation.plagdet import score
from evaluation.planted_classes import load_texts
from evaluation.planted_pairs import plant_pairs
from evaluation.traced_classes import errors_with, trace_classes
from fitting import positioning
from fitting import strength as fitting
from textsweep.detectors.words import strength


def test_trees_fitted_on_training_pairs_find_held_out_copies(folder, monkeypatch):
    monkeypatch.setattr(positioning, "SIZES", dict.fromkeys(positioning.SIZES, positioning.Size(10, 3, 0.5, bins=6)))
    pairs = [positioning.Pair(example) for example in (*load_pan(folder, "train"), *plant_pairs(folder, 90, seed=0))]
    held_out = list(zip(pairs, positioning.fit_all(pairs)[1], strict=True))

    def plagdet(kind):
        return score(pair.align(*drafts) for pair, drafts in held_out if pair.example.kind == kind).plagdet

    assert plagdet("for training") > 0.9
    assert plagdet("light") > 0.8


def test_the_search_mends_a_constant_that_was_set_too_high(folder, monkeypatch):
    training, held_out = (trace_classes(load_texts(folder, "train"), {70: 16}, seed) for seed in "ab")
    monkeypatch.setattr(strength, "BASE_BITS", np.inf)
    monkeypatch.setattr(strength, "LONG_PASSAGE_WORDS", 70)
    monkeypatch.setattr(fitting, "FITTED", ["LONG_PASSAGE_WORDS", "ESSAY_WORDS"])
    moved = fitting.fit(training, held_out)
    assert moved == {"LONG_PASSAGE_WORDS": 49}
    assert sum(errors_with(moved, held_out).missed) < sum(errors_with({}, held_out).missed)
    assert strength.LONG_PASSAGE_WORDS == 70


@pytest.mark.parametrize(
    ("gains", "expected"), [([1] * 10, True), ([1] * 9, False), ([50, 0], False), ([0, 0], False), ([-1] * 10, False)]
)
def test_a_gain_is_beyond_noise_only_if_many_classes_show_it(gains, expected):
    assert fitting.is_beyond_noise(np.array(gains)) is expected


def test_every_fitted_constant_is_a_number_of_the_module():
    assert all(getattr(strength, name) > 0 for name in fitting.FITTED)
