"""The scorers, against values worked out by hand."""

import math

import pytest

from evaluation.classes import copies_found, innocents_flagged
from evaluation.plagdet import Scores, score
from evaluation.planted_classes import RING, VERBATIM, Plant, PlantedClass
from evaluation.style import Trial, f_measure, sentences_in
from evaluation.table import Table, percent
from textsweep import Span, StyleSpan


def box(start, end, shift=0):
    return Span(start, end), Span(start + shift, end + shift)


def test_plagdet_is_f1_lowered_by_the_pieces_that_a_case_is_found_in():
    scores = score([([box(0, 100)], [box(0, 25), box(75, 125)]), ([], [])])
    assert scores == Scores(precision=0.75, recall=0.5, granularity=2)
    assert scores.plagdet == pytest.approx(0.6 / math.log2(3))


def test_a_missed_case_lowers_recall_and_a_false_alarm_precision():
    found, missed, false_alarm = ([box(0, 10)], [box(0, 10)]), ([box(0, 900)], []), ([], [box(0, 5)])
    assert score([found, missed, missed, missed, false_alarm]) == Scores(precision=0.5, recall=0.25, granularity=1)


@pytest.mark.parametrize("detections", [[], [box(0, 100, shift=500)], [box(100, 200)]])
def test_a_detection_must_overlap_the_case_in_both_texts(detections):
    assert score([([box(0, 100)], detections)]).plagdet == 0


CLASS = PlantedClass(
    [""] * 8,
    [Plant(VERBATIM, {0: Span(0, 50), 1: Span(200, 250)}), Plant(RING, dict.fromkeys((2, 3, 4, 5), Span(0, 50)))],
)


def test_a_copy_is_found_in_either_order_but_only_in_its_place():
    def is_found(detections):
        return next(copies_found(CLASS, detections)) == (VERBATIM, True)

    assert is_found({(0, 1): [box(0, 50, 200)]})
    assert is_found({(1, 0): [box(200, 250, -200)]})
    assert not is_found({(1, 0): [box(0, 50, 200)]})


def test_a_member_of_a_ring_is_found_when_tied_to_any_other_member():
    detections = {(3, 4): [box(0, 50)], (5, 6): [box(0, 50)]}
    assert [found for kind, found in copies_found(CLASS, detections) if kind is RING] == [True, True, False]
    assert innocents_flagged(CLASS, detections) == [True, False]


def test_a_span_has_the_sentences_whose_middles_it_covers():
    assert sentences_in([StyleSpan(6, 26, 1, True, ())], ["Ten chars "] * 4) == {1, 2}


def test_f_is_counted_over_sentences():
    assert f_measure({1, 2, 3}, {3, 4}) == 0.4
    assert f_measure({1}, set()) == 0


def test_an_insertion_is_caught_from_an_f_of_one_half():
    inserted = set(range(6))
    assert Trial(inserted, set(), flagged={0, 1}).is_caught
    assert not Trial(inserted, inserted, flagged={0}).is_caught


def test_a_table_is_markdown():
    table = Table(["Some", "None"], [[percent([True, False, False], 1), percent([])]])
    assert str(table) == "| Some | None |\n|---|---|\n| 33.3 | – |"
