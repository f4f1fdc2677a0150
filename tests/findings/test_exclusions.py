from itertools import pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.support.classes import essay, paragraph
from tests.support.sweeps import chinese, edited
from textsweep.findings.exclusions import find_exclusions
from textsweep.model.document import Document
from textsweep.model.passage import Exclusion
from textsweep.text.tokenized import TokenizedText

PROMPT = paragraph("prompt")


def excluded(text, *templates):
    found = find_exclusions(Document(text), [TokenizedText(template) for template in templates])
    return [(each.reason, text[each.span.start : each.span.end]) for each in found]


def test_a_pasted_template_is_excluded_exactly():
    assert excluded(essay(1, PROMPT), PROMPT) == [(Exclusion.TEMPLATE, PROMPT)]


def test_a_chinese_template_is_excluded_exactly():
    prompt = chinese("prompt", 3)
    assert excluded(chinese(1) + prompt + chinese(2), prompt) == [(Exclusion.TEMPLATE, prompt)]


@pytest.mark.parametrize("share", [0.1, 0.3])
def test_an_edited_template_is_excluded(share):
    changed = edited(PROMPT, share)
    found = [text for _, text in excluded(essay(1, changed), PROMPT)]
    assert all(text in changed for text in found)
    assert sum(map(len, found)) > 0.9 * len(changed)


@pytest.mark.parametrize("sentences", [1, 10])
def test_answers_between_the_lines_of_a_worksheet_are_kept(sentences):
    lines = ["Introduction", paragraph("first", 1), "Why did it happen?", paragraph("second", 1), "Your conclusion"]
    text = "".join(f"{line}\n\n{paragraph(n, sentences)}\n\n" for n, line in enumerate(lines))
    assert [found for _, found in excluded(text, "\n\n".join(lines))] == lines


def test_a_tiny_template_is_found_only_whole():
    text = f"Name and date: Ann, 3 May. {paragraph(1)} Her name was not known, and the date is lost."
    assert excluded(text, "Name and date", "", "…") == [(Exclusion.TEMPLATE, "Name and date:")]


def test_a_few_words_that_a_long_template_also_has_are_the_students_own():
    assert excluded(essay(1, " ".join(PROMPT.split()[20:24])), PROMPT) == []


def test_the_template_comes_before_a_quotation_in_it():
    quotation = f"“{paragraph('quoted', 1)}”"
    assert excluded(essay(1, f"She wrote: {quotation}")) == [(Exclusion.QUOTATION, quotation)]
    template = f"{PROMPT} She wrote: {quotation} Discuss."
    assert excluded(essay(1, template), template) == [(Exclusion.TEMPLATE, template)]


@given(st.lists(st.sampled_from([PROMPT, PROMPT[:90], "“", "”", '"', "\n\nReferences\n", " ", "字", paragraph(1, 1)])))
def test_exclusions_are_sorted_disjoint_and_within_the_text(parts):
    text = "".join(parts)
    spans = [each.span for each in find_exclusions(Document(text), [TokenizedText(PROMPT), TokenizedText("字")])]
    assert all(0 <= span.start < span.end <= len(text) for span in spans)
    assert all(first.end <= second.start for first, second in pairwise(spans))
