"""The contract that every reader keeps."""

import random
import subprocess
import sys

import pytest

from tests.reading.essays import ESSAYS
from tests.reading.makers import FORMATS, MARKS, Marked, make
from textsweep.model.document import UnreadableError
from textsweep.reading.readers import read_document

ESSAY = ESSAYS["en"]


def read(format_, paragraphs):
    return read_document(make(format_, paragraphs), f"essay.{format_}")


def having(*marks):
    return [(format_, mark) for mark in marks for format_ in MARKS if mark in MARKS[format_]]


def texts(document, spans):
    return [document.text[span.start : span.end] for span in spans]


@pytest.mark.parametrize("language", ESSAYS)
@pytest.mark.parametrize("format_", FORMATS)
def test_an_essay_of_several_pages_gives_the_same_text_in_every_format(format_, language):
    paragraphs = [f"{'x' * number} {text}".strip() for number, text in enumerate(ESSAYS[language] * 8)]
    if language == "zh":
        paragraphs = ["又" * (number // 2) + text for number, text in enumerate(ESSAYS[language] * 8)]
    document = read(format_, paragraphs)
    assert document.text == "\n\n".join(paragraphs)
    assert (document.flags, document.notes, document.block_quotes, document.non_prose) == ((), (), (), ())


@pytest.mark.parametrize("name", ["essay", "essay.txt", "essay.PDF", "essay.doc", "essay.docx"])
@pytest.mark.parametrize("format_", [format_ for format_ in FORMATS if format_ != "md"])
def test_content_chooses_the_reader(format_, name):
    assert read_document(make(format_, ESSAY), name).text == "\n\n".join(ESSAY)


@pytest.mark.parametrize(("format_", "mark"), having("bold", "link", "white on dark"))
def test_visible_formatting_splits_no_word(format_, mark):
    document = read(format_, [["To the har", Marked(mark, "bo"), "ur."]])
    assert (document.text, document.flags) == ("To the harbour.", ())


@pytest.mark.parametrize(("format_", "mark"), having("white", "tiny", "concealed"))
def test_hidden_text_is_left_out_and_flagged(format_, mark):
    document = read(format_, [["One two ", Marked(mark, "padding words"), " three."], "Four."])
    assert (document.text, document.flags) == ("One two three.\n\nFour.", ("hidden text",))


@pytest.mark.parametrize(("format_", "mark"), having("white"))
def test_white_letters_in_place_of_spaces_are_spaces(format_, mark):
    gap = Marked(mark, "x")
    document = read(format_, [["Down", gap, "to", gap, "the", gap, "harbour."]])
    assert (document.text, document.flags) == ("Down to the harbour.", ("hidden text",))


@pytest.mark.parametrize(("format_", "mark"), having("tiny"))
def test_a_tiny_letter_splits_no_word(format_, mark):
    assert read(format_, [["To the har", Marked(mark, "x"), "bour."]]).text == "To the harbour."


@pytest.mark.parametrize(("format_", "mark"), having("white", "tiny"))
def test_a_stray_hidden_dot_is_no_disguise_but_a_quotation_mark_is(format_, mark):
    assert read(format_, [["Down ", Marked(mark, ". "), "stream."]]).flags == ()
    assert read(format_, [["Down ", Marked(mark, '"'), "stream."]]).flags == ("hidden text",)


@pytest.mark.parametrize(("format_", "mark"), having("white"))
def test_a_file_of_hidden_text_alone_is_refused(format_, mark):
    with pytest.raises(UnreadableError, match="all its text is hidden"):
        read(format_, [[Marked(mark, "Nothing to see")]])


@pytest.mark.parametrize(("format_", "mark"), having("deleted", "comment"))
def test_deletions_and_comments_are_left_out_without_a_flag(format_, mark):
    document = read(format_, [["One", Marked(mark, "second thoughts"), " two."]])
    assert (document.text, document.flags) == ("One two.", ())


@pytest.mark.parametrize(("format_", "mark"), having("footnote"))
def test_a_footnote_comes_last(format_, mark):
    document = read(format_, [["One", Marked(mark, "An aside."), " two."], "Three."])
    assert document.text == "One two.\n\nThree.\n\nAn aside."
    assert texts(document, document.non_prose) == ["An aside."]


@pytest.mark.parametrize(("format_", "mark"), having("box"))
def test_a_text_box_comes_once_after_its_paragraph(format_, mark):
    assert read(format_, [["One", Marked(mark, "Boxed."), " two."], "Three."]).text == "One two.\n\nBoxed.\n\nThree."


@pytest.mark.parametrize(("format_", "mark"), having("heading", "cell"))
def test_headings_and_tables_are_text_but_not_prose(format_, mark):
    document = read(format_, [ESSAY[0], Marked(mark, "Rafts"), ESSAY[1]])
    assert document.text == f"{ESSAY[0]}\n\nRafts\n\n{ESSAY[1]}"
    assert texts(document, document.non_prose) == ["Rafts"]


@pytest.mark.parametrize(("format_", "mark"), having("quote", "indented"))
def test_block_quotes_are_marked(format_, mark):
    document = read(format_, [ESSAY[0], "She wrote:", Marked(mark, ESSAY[1]), ESSAY[2]])
    assert texts(document, document.block_quotes) == [ESSAY[1]]


@pytest.mark.parametrize(("format_", "mark"), having("indented"))
def test_an_indent_alone_makes_no_block_quote(format_, mark):
    assert read(format_, [ESSAY[0], Marked(mark, ESSAY[1]), ESSAY[2]]).block_quotes == ()


@pytest.mark.parametrize(("format_", "mark"), having("page"))
def test_pages_start_where_their_text_does(format_, mark):
    document = read(format_, [ESSAY[0], Marked(mark, ESSAY[1]), Marked(mark, ESSAY[2])])
    assert document.pages == tuple(document.text.index(paragraph) for paragraph in ESSAY)
    assert document.page_at(len(document.text) - 1) == 3


@pytest.mark.parametrize("paragraphs", [[], ["...", "--- * ---"]])
@pytest.mark.parametrize("format_", FORMATS)
def test_a_file_without_words_is_refused_as_empty(format_, paragraphs):
    with pytest.raises(UnreadableError, match="empty"):
        read(format_, paragraphs)


@pytest.mark.parametrize("format_", ["pdf", "docx", "doc", "odt", "rtf", "pptx"])
def test_a_file_cut_short_is_refused_as_damaged(format_):
    with pytest.raises(UnreadableError, match="damaged"):
        read_document(make(format_, ESSAY)[:300], f"essay.{format_}")


@pytest.mark.parametrize("format_", FORMATS)
def test_any_damage_gives_a_sound_document_or_a_refusal(format_, monkeypatch):
    monkeypatch.setenv("PATH", "")  # no OCR, which would only take time
    chance = random.Random(1)
    whole = make(format_, [*ESSAY, *ESSAYS["ru"]])
    for _ in range(40):
        data = bytearray(whole[: chance.choice([len(whole), chance.randrange(1, len(whole))])])
        for _ in range(chance.randrange(8)):
            data[chance.randrange(len(data))] = chance.randrange(256)
        try:
            document = read_document(bytes(data), f"essay.{format_}")
        except UnreadableError as error:
            refusal = error.refusal
        else:
            assert document.text.encode()
            assert not {"\0", "\r"} & set(document.text)
            assert list(document.pages) == sorted(document.pages)
            assert all(0 <= span.start < span.end <= len(document.text) for span in document.non_prose)
            continue
        assert refusal.cause.value in refusal.reason
        assert refusal.remedy


def test_plain_text_loads_no_parser():
    code = "from textsweep.reading.readers import *; import sys; read_document(b'Hi', 'a.txt'); print(*sys.modules)"
    modules = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True).stdout.split()
    assert not {"pypdfium2", "office_oxide", "selectolax", "markdown_it", "tinycss2"} & set(modules)
