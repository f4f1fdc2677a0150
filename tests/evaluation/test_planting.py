import random

import pytest

from evaluation.classes import check, detections_in
from evaluation.planted_classes import (
    DISGUISED,
    KINDS,
    QUOTING,
    load_texts,
    plant_class,
    without_real_copies,
)
from evaluation.planted_pairs import plant_pairs
from evaluation.traced_classes import errors_with, trace_class
from tests.support.classes import essay, paragraph
from tests.support.sweeps import chinese

TEXTS = {"English": [essay(n) for n in range(81)], "Chinese": [chinese(n, 14) for n in range(81)]}


def test_planted_pairs_say_where_the_copies_are(folder):
    examples = list(plant_pairs(folder, 60, seed=0))
    verbatim = [(e, *case) for e in examples if e.kind == "verbatim" for case in e.cases]
    assert verbatim
    assert all(e.a[x.start : x.end] == e.b[y.start : y.end] for e, x, y in verbatim)
    assert examples == list(plant_pairs(folder, 60, seed=0))


@pytest.mark.parametrize("language", TEXTS)
def test_a_planted_class_says_where_the_copies_are(language):
    planted = plant_class(TEXTS[language], 80, random.Random(0))
    assert planted == plant_class(TEXTS[language], 80, random.Random(0))
    assert {plant.kind for plant in planted.plants} == set(KINDS)
    assert len(planted.innocent) + sum(len(plant.places) for plant in planted.plants) == 80
    assert any("“" in planted.texts[student] for student in planted.innocent)
    for plant in planted.plants:
        original, *copies = (planted.texts[n][span.start : span.end] for n, span in plant.places.items())
        assert original.endswith("”") == (plant.kind is QUOTING)
        assert (set(copies) == {original}) == (not plant.kind.edit_rate and plant.kind is not DISGUISED)


def test_a_real_copy_is_left_out_but_not_those_who_repeat_the_prompt():
    copiers = [essay(name, paragraph("copied")) for name in "ab"]
    honest = [essay(n, paragraph("prompt")) for n in range(4)]
    assert without_real_copies(copiers + honest) == [copiers[0], *honest]


def test_no_text_is_in_both_splits(folder):
    training, held_out = (set(load_texts(folder, split)["en-persuasive"]) for split in ("train", "check"))
    assert len(training) == len(held_out) == 80
    assert training.isdisjoint(held_out)


def test_a_traced_class_gives_the_pairs_that_check_gives():
    planted = plant_class(TEXTS["English"], 80, random.Random(1))
    expected = set(map(frozenset, detections_in(check(planted))))
    assert len(expected) > 5
    assert set(map(frozenset, trace_class(planted).detections())) == expected


def test_a_constant_that_does_not_exist_cannot_be_tried():
    with pytest.raises(AttributeError):
        errors_with({"RENAMED": 1}, [])
