import pytest

from tests.support.classes import essay, paragraph
from tests.support.sweeps import chinese, connected, counted, edited, sweep
from textsweep.class_check import corpus_of, match
from textsweep.model.document import Document
from textsweep.model.method import Method
from textsweep.model.passage import Change, Exclusion

COPIED, PROMPT = paragraph("copied"), paragraph("prompt")
QUOTATION = f"As the author puts it, “{paragraph('reading', 5)}” (Smith 1990, p. 4)."


def honest(count):
    return [essay(f"honest {n}") for n in range(count)]


def pieces(texts, **options):
    """The first pair's passages, as their reasons and their text in the first document."""
    passages = sweep(texts, **options).get((0, 1), ())
    return [(passage.excluded, texts[0][passage.a.start : passage.a.end]) for passage in passages]


def twice(text, method=Method.DEFAULT, templates=()):
    documents = {0: Document(text)}
    return match(corpus_of(documents, [0, 0]), documents, templates, method)[0].get((0, 0), ())


@pytest.mark.parametrize("others", [0, 100])
def test_a_copied_paragraph_is_one_passage_with_exact_edges(others):
    texts = [essay("a", COPIED), essay("b", COPIED), *honest(others)]
    assert counted(sweep(texts)) == {(0, 1)}
    assert pieces(texts) == [(None, COPIED)]


def test_a_chinese_copy_is_found():
    copied = chinese("copied", 5)
    assert pieces([chinese(1) + copied + chinese(2), chinese(3) + copied + chinese(4)]) == [(None, copied)]


@pytest.mark.parametrize(("share", "change"), [(0, Change.VERBATIM), (0.1, Change.LIGHT), (0.4, Change.REWORDED)])
def test_an_edited_copy_counts_and_says_how_it_was_changed(share, change):
    (passage,) = sweep([essay("a", COPIED), essay("b", edited(COPIED, share)), *honest(30)])[0, 1]
    assert (passage.excluded, passage.change) == (None, change)


def test_a_copied_sentence_is_evidence_only_where_the_class_shows_that_it_is_unusual():
    sentence = " ".join(COPIED.split()[:18]) + "."
    texts = [essay("a", sentence), essay("b", sentence)]
    assert not counted(sweep(texts))
    assert counted(sweep([*texts, *honest(300)])) == {(0, 1)}
    assert not counted(sweep([*texts, *honest(290), *(essay(n, sentence) for n in range(10))]))


def test_sentences_copied_here_and_there_count_together():
    sentences = [" ".join(paragraph(n).split()[:24]) + "." for n in range(4)]
    a, b = ("\n\n".join(essay(f"{name} {n}", sentence) for n, sentence in enumerate(sentences)) for name in "ab")
    assert pieces([a, b]) == [(None, sentence) for sentence in sentences]


def test_an_essay_stitched_from_three_gives_all_three():
    parts = [paragraph(n) for n in range(3)]
    assert counted(sweep([" ".join(parts), *map(essay, "abc", parts)])) == {(0, 1), (0, 2), (0, 3)}


@pytest.mark.parametrize("share", [0, 0.1])
@pytest.mark.parametrize(("ring", "others"), [(3, 1), (7, 15), (20, 40)])
def test_a_ring_counts_and_is_connected(ring, others, share):
    texts = [essay(n, edited(COPIED, share, n)) for n in range(ring)]
    assert connected(counted(sweep([*texts, *honest(others)]))) == [set(range(ring))]


@pytest.mark.parametrize("share", [0, 0.05, 0.2])
def test_an_essay_that_most_of_the_class_handed_in_counts(share):
    texts = [f"My essay number {n}.\n\n{edited(essay('model'), share, n)}" for n in range(40)]
    assert connected(counted(sweep([*texts, *honest(10)]))) == [set(range(40))]


def test_a_pasted_prompt_is_common_and_makes_few_pairs():
    found = sweep([essay(n, PROMPT) for n in range(40)])
    assert {passage.excluded for passages in found.values() for passage in passages} == {Exclusion.COMMON}
    assert len(found) < 2 * 40


def test_two_who_wrote_little_beside_the_prompt_are_not_accused():
    assert not counted(sweep([*(f"{PROMPT} {paragraph(n, 1)}" for n in "ab"), *(essay(n, PROMPT) for n in range(6))]))


def test_a_copy_beside_a_pasted_prompt_counts_without_it():
    texts = [essay(n, f"{PROMPT}\n\n{COPIED}" if n < 2 else PROMPT) for n in range(20)]
    assert counted(sweep(texts)) == {(0, 1)}
    assert pieces(texts) == [(Exclusion.COMMON, PROMPT), (None, COPIED)]


def test_drafts_do_not_devalue_a_source():
    drafts = [essay("mine", edited(COPIED, 0.35)) + paragraph(n, 1) for n in range(6)]
    assert {(0, n) for n in range(1, 7)} <= counted(sweep([essay("theirs", COPIED), *drafts]))


@pytest.mark.parametrize("method", Method)
def test_a_template_splits_a_passage_and_the_rest_must_be_evidence(method):
    def with_rest(rest):
        found = pieces([essay(name, f"{PROMPT}\n\n{rest}") for name in "ab"], templates=[PROMPT], method=method)
        return [reason for reason, _ in found]

    assert with_rest(COPIED) == [Exclusion.TEMPLATE, None]
    assert with_rest("Here is what I think of it.") == [Exclusion.TEMPLATE]


def test_short_answers_copied_throughout_a_worksheet_count_together():
    questions, answers = ([paragraph(f"{kind} {n}", 1) for n in range(8)] for kind in "qa")
    sheet = "\n\n".join(f"{question}\n\n{answer}" for question, answer in zip(questions, answers, strict=True))
    found = pieces([f"Ann\n\n{sheet}", f"Bo\n\n{sheet}"], templates=["\n\n".join(questions)])
    assert [text for reason, text in found if not reason] == answers


@pytest.mark.parametrize("method", Method)
def test_a_shared_quotation_does_not_count(method):
    found = pieces([essay("a", QUOTATION), essay("b", QUOTATION)], method=method)
    assert [reason for reason, _ in found] == [Exclusion.QUOTATION]


def test_quoting_the_same_few_lines_of_a_reading_does_not_count():
    lines = " ".join(f"And “{paragraph(f'line {n}', 1)}”" for n in range(4))
    assert not counted(sweep([essay("a", lines), essay("b", lines), *honest(100)]))


def test_a_short_quotation_stays_in_the_passage_that_was_copied_with_it():
    copied = f"{COPIED} She wrote: “{paragraph('short', 1)}” {paragraph('more')}"
    assert pieces([essay("a", copied), essay("b", copied)]) == [(None, copied)]


def test_a_long_quotation_is_set_apart_from_the_passage_that_was_copied_with_it():
    copied = f"{COPIED} {QUOTATION} {paragraph('more')}"
    assert [reason for reason, _ in pieces([essay("a", copied), essay("b", copied)])] == [
        None,
        Exclusion.QUOTATION,
        None,
    ]


def test_marks_on_one_side_do_not_excuse_the_other_unless_the_class_quotes_those_lines():
    texts = [essay("a", QUOTATION), essay("b", paragraph("reading", 5))]
    assert counted(sweep(texts)) == {(0, 1)}
    assert not counted(sweep([*texts, essay("c", QUOTATION), essay("d", QUOTATION)]))


def test_a_shared_bibliography_does_not_count():
    entries = [
        f"Writer, {letter}. (199{n}). {paragraph(n, 1)} Journal, {n}(1), 11-29." for n, letter in enumerate("ABCDEF")
    ]
    texts = [essay(name, paragraph(name)) + "\nReferences\n\n" + "\n".join(entries) for name in "ab"]
    assert {reason for reason, _ in pieces(texts)} == {Exclusion.BIBLIOGRAPHY}


@pytest.mark.parametrize("method", Method)
def test_one_file_handed_in_twice_is_one_whole_passage(method):
    text = essay(1)
    (passage,) = twice(text, method)
    assert (passage.a.start, passage.a.end, passage.b, passage.excluded) == (0, len(text) - 1, passage.a, None)


@pytest.mark.parametrize("text", ["", "…", "I do not know."])
def test_the_same_few_words_are_no_evidence(text):
    assert twice(text) == ()


def test_the_blank_template_handed_in_twice_does_not_count():
    assert [passage.excluded for passage in twice(PROMPT, templates=[PROMPT])] == [Exclusion.TEMPLATE]


def test_a_sentence_repeated_thousands_of_times_gives_few_passages():
    found = sweep([essay(name, (paragraph("again", 1) + " ") * 3000) for name in "ab"])
    assert 1 <= len(found[0, 1]) <= 3


def test_a_paragraph_is_found_in_a_thesis():
    theses = ["\n\n".join(COPIED if n == at else paragraph(f"{at} {n}") for n in range(400)) for at in (17, 350)]
    assert pieces(theses) == [(None, COPIED)]


def test_where_a_class_lifts_sentences_from_a_reading_it_takes_more_than_one_to_accuse():
    reading = [" ".join(paragraph(f"line {n}").split()[:28]) + "." for n in range(20)]
    lifters = [essay(n, reading[n // 2]) for n in range(40)]
    assert counted(sweep([*lifters[:2], *honest(40)])) == {(0, 1)}
    assert counted(sweep([essay("a", COPIED), essay("b", COPIED), *lifters])) == {(0, 1)}
