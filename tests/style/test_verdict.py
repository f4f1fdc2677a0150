import re
import textwrap

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from storage import outputs
from tests.support.english import english_words
from textsweep.locale.translator import translator_for
from textsweep.model.document import Document
from textsweep.model.method import Method
from textsweep.model.span import Span
from textsweep.style.features import Features, describe
from textsweep.style.scan import measure_text
from textsweep.style.svm import block_outlier_share
from textsweep.style.verdict import OTHER_LANGUAGE, OUTLIER, judge


def check(text, skip=(), method=Method.DEFAULT, **layout):
    return judge(outputs.decode(outputs.encode(describe(Document(text, **layout), skip, method)), Features), method)


def flagged(result):
    return sorted((span.start, span.end) for span in result.spans if span.flagged)


def test_an_inserted_passage_is_flagged(sample):
    assert flagged(check(sample.mixed)) == [sample.place]


def test_an_honest_essay_has_one_unflagged_candidate(sample):
    (span,) = check(sample.clean).spans
    assert not span.flagged
    assert span.score < 0.5
    assert span.reasons


@pytest.mark.parametrize("method", Method)
def test_reasons_are_translated_whole(sample, method):
    reasons = [
        reason
        for text in (sample.mixed, sample.clean)
        for span in check(text, (), method).spans
        for reason in span.reasons
    ]
    assert reasons
    assert english_words(" ".join(map(translator_for("ru").message, reasons))) == set()


def test_reasons_can_be_verified(english):
    def word_length(text):
        words = re.findall(r"\w+", text.replace("'", ""))
        return f"{len(''.join(words)) / len(words):.1f}"

    reasons = check(english.mixed).spans[0].reasons
    here, rest = word_length(english.insert), word_length(english.clean)
    assert f"Words here average {here} letters, against {rest} in the rest." in reasons
    assert "None of its content words occurs elsewhere in the text." in reasons


def test_the_curve_peaks_in_the_passage_and_qsum_sums_deviations(english):
    curve = check(english.mixed).curve
    start, end = english.place
    assert [value > 0.5 for value in curve.suspicion] == [start <= at < end for at in curve.starts]
    lengths = np.array([len(sentence.split()) for sentence in english.mixed.split(". ")])
    assert curve.qsum_length == pytest.approx(np.cumsum(lengths - lengths.mean()), abs=0.06)
    assert curve.qsum_habit[-1] == 0
    assert min(curve.qsum_habit) < -5


@pytest.mark.parametrize("method", Method)
@pytest.mark.parametrize("way", ["skip", "block_quotes", "non_prose"])
def test_text_that_is_not_the_writers_prose_is_never_flagged(english, way, method):
    start, end = english.place
    result = check(english.mixed, method=method, **{way: (Span(start, end),)})
    assert result.spans
    assert all(span.end <= start or span.start >= end for span in result.spans)


def test_a_flag_is_cut_around_skipped_text(english):
    template = "Write your name on every page that you hand in."
    text = english.mixed.replace("Empirical estimates", f"{template} Empirical estimates")
    hole = Span(text.index(template), text.index(template) + len(template))
    start, end = english.place
    assert flagged(check(text, [hole])) == [(start, hole.start - 1), (hole.end + 1, end + len(template) + 1)]


def test_a_few_quoted_words_do_not_cut_a_flag(english):
    text = english.mixed.replace("considerable lag", '"considerable lag"')
    start, end = english.place
    assert flagged(check(text, [Span(text.index('"'), text.rindex('"') + 1)])) == [(start, end + 2)]


def test_one_or_two_sentences_are_not_flagged(english):
    result = check(english.before + ". ".join(english.insert.split(". ")[:2]) + ". " + english.after)
    assert result.spans[0].start == english.place[0]
    assert not flagged(result)


def test_wrapping_typography_and_disguise_change_nothing(english):
    plain = check(english.mixed).spans
    wrapped = "\n".join(textwrap.wrap(english.mixed, 70))
    assert check(wrapped).spans == check(english.mixed.replace("'", "’")).spans == plain
    assert check(english.mixed.translate(str.maketrans("aeo", "аео"))).spans == plain


@pytest.mark.parametrize("method", Method)
@pytest.mark.parametrize("text", ["", " \n", "?!", "One sentence.", "Yes. " * 30, "word " * 500, "12 34. " * 200])
def test_a_text_too_short_says_so(text, method):
    result = check(text, method=method)
    assert result.spans == ()
    assert "too short" in result.note


@pytest.mark.parametrize(
    "words", ["Garten hinter ihrem Haus gleich neben dem Fluss", "Κήπος πίσω από το σπίτι δίπλα στο ποτάμι"]
)
def test_another_language_is_not_judged(words):
    result = check(" ".join(f"{words} {number} {words.lower()}." for number in range(15)))
    assert (result.spans, result.note) == ((), OTHER_LANGUAGE)


def test_several_insertions_of_sentences_and_of_pages(write):
    parts = [write("ann", 150), write("bo", 8), write("ann", 200, 1), write("cy", 70), write("ann", 150, 2)]
    parts += [write("di", 40), write("ann", 100, 3)]
    edges = np.cumsum([len("".join(part)) for part in parts]).tolist()
    result = check("".join(sentence for part in parts for sentence in part))
    assert flagged(result) == [(start, end - 1) for start, end in zip(edges[:-1:2], edges[1::2], strict=True)]
    assert [span.score for span in result.spans] == sorted((span.score for span in result.spans), reverse=True)


def test_a_long_text_is_read_in_windows_that_hold_each_block_once(write):
    features = describe(Document("".join(write("ann", 500))), [], Method.DEFAULT)
    windows = [(firsts, lasts) for firsts, lasts, _ in measure_text(features)]
    assert max(len(firsts) for firsts, _ in windows) < 1300
    short = [(a, b) for firsts, lasts in windows for a, b in zip(firsts, lasts, strict=True) if b - a <= 10]
    assert sorted(short) == [(a, b) for a in range(500) for b in range(a + 1, min(a + 10, 500) + 1)]
    assert not flagged(judge(features, Method.DEFAULT))


def test_the_svm_finds_the_inserted_block_odder_than_the_writers_own(english):
    features = describe(Document(english.mixed), [], Method.DEFAULT)
    assert block_outlier_share(features, 11, 18) == 1 > block_outlier_share(features, 22, 29)


def test_the_papers_method_removes_outliers_up_to_a_tenth(write):
    odd = "WHY; oh WHY (asks Professor Q.)—why: 12, 13, 14, “internationalisation”?! "
    own = write("ann", 99)
    before = "".join(own[:40])
    result = check(before + odd + "".join(own[40:]), method=Method.PAPER)
    assert result.spans[0].start <= len(before) < result.spans[0].end
    assert OUTLIER in result.spans[0].reasons
    assert 0 < np.count_nonzero(result.curve.suspicion) <= 10


PIECES = [
    "the cat sat on a mat",
    "она ушла домой",
    "我们走了",
    ". ",
    "。",
    "\n",
    '"',
    "- ",
    "1. ",
    "\u200b",
    "ﬁ",
    "😀",
    "½",
    ", ",
]


@given(
    st.lists(st.sampled_from(PIECES), max_size=12),
    st.lists(st.tuples(st.integers(0, 3000), st.integers(1, 300)), max_size=3),
)
def test_any_text_gives_spans_that_lie_in_it(pieces, skips):
    text = "".join(f"It was on day {day} that we all went out. " + "".join(pieces) for day in range(25))
    skip = [Span(start, min(start + length, len(text))) for start, length in skips if start < len(text)]
    result = check(text, skip)
    assert all(0 <= span.start < span.end <= len(text) and 0 <= span.score <= 1 for span in result.spans)
    assert all(0 <= value <= 1 for value in result.curve.suspicion)
    assert bool(result.curve.starts) != bool(result.note)
