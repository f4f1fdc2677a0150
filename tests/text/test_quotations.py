import textwrap
from itertools import pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st

from textsweep.model.span import Span
from textsweep.text.quotations import find_quotations

SENTENCE = "The river rose over the lower meadow, and people came to see their gardens."


def prose(sentences):
    return " ".join([SENTENCE] * sentences)


def essay(middle, around=8):
    return f"{prose(around)}\n\n{middle}\n\n{prose(around)}"


def quotations(text, block_quotes=()):
    return [text[span.start : span.end] for span in find_quotations(text, block_quotes)]


@pytest.mark.parametrize("marks", ['""', "“”", "«»", "„“", "„”", "「」", "『』", "‘’", "''", '“"', '"”'])
def test_every_kind_of_mark(marks):
    quoted = f"{marks[0]}It isn't the students' river,\nand never was.{marks[1]}"
    assert quotations(essay(f"A sign read {quoted} Nobody looked.")) == [quoted]


def test_straight_marks_in_chinese():
    assert quotations(essay('他说"河水涨了"然后就走了，走了很远很远，再也没有回到这里来，留下"一座桥"。')) == [
        '"河水涨了"',
        '"一座桥"',
    ]


def test_a_quotation_inside_another_is_part_of_it():
    quoted = "«Я читал «Реку» и „Мост“ зимой»"
    assert quotations(essay(quoted)) == [quoted]


@pytest.mark.parametrize(
    "text", ["'Tis the students' turn, isn't it?", 'A 5" nail and a 6" nail.', "An “unclosed one.", "A stray” one."]
)
def test_apostrophes_inches_and_lone_marks_quote_nothing(text):
    assert quotations(essay(text)) == []


@pytest.mark.parametrize("marks", ['""', "“”"])
def test_an_unclosed_mark_does_not_spoil_the_next_quotation(marks):
    quoted = f"{marks[0]}a true one{marks[1]}"
    assert quotations(essay(f"An {marks[0]}unclosed one. {prose(2)} Then {quoted} came.")) == [quoted]


@pytest.mark.parametrize(
    "frame",
    [
        "As the author puts it, {}",
        "Dr. Lee argues on p. 4 that {}",
        "The diary is plain:\n\n{}",
        "Lee (1990) saw it too. {}",
        "{} (Lee, 1990, p. 4).",
        "{} (Lee 4).",
        "{} [3, с. 15].",
        "{}²",
        "{} wrote Lee.",
        "{}\n— Ann Lee",
        "По словам Ли, {}",
        "{}, — писал Ли.",
        "正如李安所说，{}",
    ],
)
def test_a_long_quotation_needs_an_attribution(frame):
    quoted = f"“{prose(9)}”"
    assert quotations(essay(frame.format(quoted))) == [quoted]
    assert quotations(essay(quoted)) == []


def test_a_short_paragraph_needs_none_unless_it_is_much_of_the_text():
    quoted = f"“{prose(6)}”"
    assert quotations(essay(quoted)) == [quoted]
    assert quotations(essay(quoted, around=4)) == []


def test_a_wrapped_quotation():
    text = textwrap.fill(essay(f"As the author puts it, “{prose(5)}” (Lee 1990)."), 60)
    assert find_quotations(text) == [Span(text.index("“"), text.index("”") + 1)]


def test_a_quotation_of_several_paragraphs():
    quoted = f"“{prose(6)}\n\n“{prose(6)}\n\n“{prose(6)}”"
    assert quotations(essay(f"Lee writes:\n\n{quoted}", around=40)) == [quoted]


def test_chinese_is_measured_by_what_it_says():
    quoted = "“" + "河水漫过了低处的草地。" * 20 + "”"
    assert quotations(essay(quoted)) == []
    assert quotations(essay("李安写道：" + quoted)) == [quoted]


@pytest.mark.parametrize("prefix", ["> ", "    ", "\t"])
def test_blocks_in_plain_text(prefix):
    block = textwrap.indent(textwrap.fill(prose(9)), prefix)
    assert quotations(essay(f"Lee writes:\n\n{block}")) == [block]
    assert quotations(essay(block)) == []


def test_an_indented_paragraph_among_others_is_no_block():
    assert quotations(essay(f"\tMy reasons are these:\n\t{prose(3)}")) == []


@pytest.mark.parametrize(("lead_in", "source", "found"), [("Lee writes:", "", 1), ("", " (Lee, 1990)", 1), ("", "", 0)])
def test_a_block_that_the_format_sets_off(lead_in, source, found):
    block = "Then " + prose(8) + source
    text = essay(f"{lead_in}\n\n{block}", around=20)
    assert quotations(text, [Span(text.index(block), text.index(block) + len(block))]) == [block] * found


@pytest.mark.parametrize(
    "text",
    [
        f"“{prose(3)}”",
        f"Lee writes: “{prose(20)}” (Lee 1990).",
        essay(f"Lee writes: “{prose(60)}” (Lee 1990).", around=200),
        "\n\n".join([f"“{prose(3)}”"] * 6),
        "\n\n".join([f"As Ann Lee writes in her book: “{prose(4)}” (Lee 1990)."] * 6),
        essay("Lee writes: " + " ".join([f"“{SENTENCE}”"] * 8)),
        " And there is more to it. ".join([f"“{SENTENCE}”"] * 12),
    ],
    ids=["short essay", "essay", "pages", "paragraphs", "cited paragraphs", "sentences", "padded sentences"],
)
def test_marks_do_not_hide_copied_prose(text):
    assert quotations(text) == []


def test_a_true_quotation_survives_marks_around_the_essay():
    assert quotations("“" + essay("A sign read “keep out” there.") + "”") == ["“keep out”"]


@pytest.mark.parametrize("unit", ["“", '"', "“a” ", "«»", ":\n\t", "> a\n", "(1", "'a "])
def test_a_flood_of_marks_is_no_quotation(unit):
    assert find_quotations(unit * 50_000) == []


@given(st.text("ab 说\n\t>:.,()1\"'“”«»„‘’「」", max_size=60))
def test_quotations_are_sorted_disjoint_and_inside_the_text(marks):
    text = f"{marks} {prose(3)} {marks}"
    spans = find_quotations(text)
    assert all(0 <= span.start < span.end <= len(text) for span in spans)
    assert all(first.end <= second.start for first, second in pairwise(spans))
