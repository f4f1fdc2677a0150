import pytest

from tests.support.classes import paragraph
from tests.support.sweeps import edited
from textsweep.detectors.changes import changed_words, label_change
from textsweep.model.passage import Change, Passage
from textsweep.model.span import Span
from textsweep.text.words import split_words

TEXT = paragraph("source", 12)


@pytest.mark.parametrize(
    ("other", "change"),
    [
        (TEXT.upper().replace(" ", ",\n"), Change.VERBATIM),
        (TEXT.replace(" ", " new ", 1), Change.LIGHT),
        (edited(TEXT, 0.1), Change.LIGHT),
        (edited(TEXT, 0.45), Change.REWORDED),
        (TEXT[:200], Change.REWORDED),
        ("", Change.REWORDED),
    ],
    ids=["case and punctuation", "one word", "light", "heavy", "condensed", "nothing"],
)
def test_a_passage_is_labelled_by_how_much_changed(other, change):
    a, b = split_words(TEXT).forms, split_words(other).forms
    assert label_change(a, b) == label_change(b, a) == change


def changes(a, b):
    before = "Not in the passage. "
    passage = Passage(Span(len(before), len(before + a)), Span(0, len(b)), Change.LIGHT)
    in_a, in_b = changed_words(before + a, b, passage)
    return [(before + a)[span.start : span.end] for span in in_a], [b[span.start : span.end] for span in in_b]


@pytest.mark.parametrize(
    ("a", "b", "expected"),
    [
        ("The mill stood by the river.", "the mill stood by the river", ([], [])),
        ("The old mill stood by the river.", "The old mill was built by the river.", (["stood"], ["was built"])),
        ("At dawn we left. It was raining hard.", "It was raining hard. At dawn we left.", ([], [])),
        ("Мы шли через тёмный лес.", "Мы шли через густой лес.", (["тёмный"], ["густой"])),
        ("我们昨天去了公园", "我们上午去了公园", (["昨天"], ["上午"])),
        ("Words here.", "…", (["Words here"], [])),
    ],
)
def test_changed_words_are_given_in_each_whole_text(a, b, expected):
    assert changes(a, b) == expected
