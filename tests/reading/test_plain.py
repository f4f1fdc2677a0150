import random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.reading.essays import ESSAYS
from textsweep.model.document import Cause, UnreadableError
from textsweep.reading.formats.plain import decode
from textsweep.reading.limits import TEXT_CHARACTERS
from textsweep.reading.readers import read_document

TEXTS = {language: "\n\n".join(paragraphs) + "\n" for language, paragraphs in ESSAYS.items()}
UNICODE = ["utf-8", "utf-8-sig", "utf-16", "utf-32"]
ENCODINGS = {
    "en": [*UNICODE, "utf-16-le", "utf-16-be", "cp1252", "mac-roman"],
    "ru": [*UNICODE, "utf-16-le", "utf-16-be", "cp1251", "koi8-r", "cp866", "mac-cyrillic"],
    "zh": [*UNICODE, "gb18030"],
}


@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize(("language", "encoding"), [(key, name) for key in ENCODINGS for name in ENCODINGS[key]])
def test_encoding_and_line_ends_change_nothing(language, encoding, line_end):
    text = TEXTS[language].encode(encoding, "ignore").decode(encoding)
    assert read_document(text.replace("\n", line_end).encode(encoding), "essay.txt").text == text


def test_traditional_chinese_in_big5():
    text = "每年春天，河水都把木材運到港口，鎮上的人便知道新的一年真正開始了。"
    assert decode(text.encode("big5")) == text


def test_one_accent_late_in_a_long_text_decides_the_encoding():
    text = "Plain words. " * 30_000 + "The café’s door."
    assert decode(text.encode("cp1252")) == text


@pytest.mark.parametrize(
    "text",
    [
        "é",
        "我",
        "\u200b".join(TEXTS["ru"]),
        TEXTS["en"].translate(str.maketrans("aeop", "аеор")),
        TEXTS["en"].replace(" ", "😀"),
        TEXTS["ru"].replace("е", "\ufffd"),
        "A\x01 stray\x1b control\x1a",
        "  spaces \t kept  \n\n\n\n",
        '<p>, <b> and <meta charset="koi8-r"> are tags, déjà vu.',
        "<html> is how a page begins.",
        "\\documentclass is how a paper begins.",
        "%PDF-1.7 is how a PDF begins.",
        "BMW, GIF89a and MZ are not pictures or programs.",
        "# Not *Markdown* &amp; not HTML",
    ],
    ids=lambda text: ascii(text[:12]),
)
def test_utf8_is_exactly_the_files_content(text):
    assert read_document(text.encode(), "essay.txt").text == text


@given(st.text(st.characters(codec="utf-8", exclude_characters="\0\r")))
def test_any_utf8_is_exactly_the_files_content(text):
    assert read_document(f"Essay {text}".encode(), "essay.txt").text == f"Essay {text}"


@pytest.mark.parametrize(("language", "encoding"), [("ru", "utf-8"), ("zh", "utf-8"), ("zh", "gb18030")])
def test_a_bad_byte_is_refused_rather_than_misread(language, encoding):
    data = TEXTS[language].encode(encoding)
    with pytest.raises(UnreadableError, match=r"damaged bytes.*save it as UTF-8"):
        read_document(data[:99] + b"\xff" + data[100:], "essay.txt")


@pytest.mark.parametrize("language", ["ru", "zh"])
def test_a_file_cut_inside_a_character_loses_only_that(language):
    text = TEXTS[language]
    assert decode((text + text[0]).encode()[:-1]) == f"{text}\ufffd"


def test_a_nul_is_replaced_one_for_one():
    assert read_document(b"One\0two, and some more words.", "essay.txt").text == "One\ufffdtwo, and some more words."


@pytest.mark.parametrize(
    ("data", "name", "cause"),
    [
        (b"", "a.docx", Cause.EMPTY),
        (b"\xef\xbb\xbf \r\n", "a.txt", Cause.EMPTY),
        (b"12 + 34 = 46", "a.txt", Cause.EMPTY),
        (random.Random(1).randbytes(3000), "a.txt", Cause.DAMAGED),
        (random.Random(2).randbytes(3000), "a.pdf", Cause.DAMAGED),
        (random.Random(3).randbytes(3000), "a.dat", Cause.UNSUPPORTED),
        (bytes(3000), "a.docx", Cause.DAMAGED),
        (b"Access denied", "a.docx", Cause.DAMAGED),
        (b"\0\0\0\x18ftypheic" + bytes(20), "a.jpg", Cause.UNSUPPORTED),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_what_is_not_text_is_refused(data, name, cause):
    with pytest.raises(UnreadableError) as caught:
        read_document(data, name)
    assert caught.value.refusal.cause is cause


def test_the_limit_on_text():
    assert len(read_document(b"a" * TEXT_CHARACTERS, "a.txt").text) == TEXT_CHARACTERS
    with pytest.raises(UnreadableError, match="too large: the limit is 10,000,000 characters"):
        read_document(b"a" * (TEXT_CHARACTERS + 1), "a.txt")
