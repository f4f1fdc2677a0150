"""Scans. These tests need tesseract with its English data."""

import struct
import zlib
from contextlib import closing

import pytest
from pypdfium2 import PdfDocument

from tests.reading.makers import docx, word_run
from tests.reading.pdf_maker import pdf, show
from textsweep.reading.document import UnreadableError
from textsweep.reading.formats import ocr
from textsweep.reading.readers import read_document

LINES = ["Every spring the river carried timber down to the har-", "bour, and the children ran to watch the rafts."]
TEXT = "Every spring the river carried timber down to the harbour, and the children ran to watch the rafts."
SCAN = "q 612 0 0 792 0 0 cm /P Do Q\n"


@pytest.fixture(scope="module")
def picture():
    page = show(LINES[0], y=700, size=16, font="A") + show(LINES[1], y=680, size=16, font="A")
    with closing(PdfDocument(pdf([page]))) as source:
        bitmap = source[0].render(scale=2, grayscale=True)
        return bitmap.stride, bitmap.height, bytes(bitmap.buffer)


@pytest.fixture
def without_tesseract(monkeypatch):
    monkeypatch.setenv("PATH", "")


def png(width, height, pixels):
    rows = b"".join(b"\0" + pixels[start : start + width] for start in range(0, len(pixels), width))
    chunks = [b"IHDR" + struct.pack(">IIB4x", width, height, 8), b"IDAT" + zlib.compress(rows), b"IEND"]
    return b"\x89PNG\r\n\x1a\n" + b"".join(
        struct.pack(">I", len(chunk) - 4) + chunk + struct.pack(">I", zlib.crc32(chunk)) for chunk in chunks
    )


def test_each_page_is_judged_alone_and_ocr_stops_at_its_limit(picture, monkeypatch):
    monkeypatch.setattr(ocr, "OCR_PAGES", 1)
    document = read_document(pdf([show("Typed."), SCAN, SCAN, SCAN], picture), "essay.pdf")
    assert " ".join(document.text.split()) == f"Typed. {TEXT}"
    assert document.page_at(document.text.index("river")) == 2
    assert document.notes[0] == "the text of page 2 is from OCR, and may have errors"
    assert document.notes[1].startswith("the scanned image on pages 3–4 was not read: OCR stops after")


def test_a_photograph_is_read(picture):
    document = read_document(png(*picture), "essay.png")
    assert document.text == TEXT
    assert "OCR" in document.notes[0]


def test_pages_pasted_into_a_word_file_are_read(picture):
    data = docx(f"<w:p>{word_run('Ann Lee')}</w:p>", parts={"word/media/image1.png": png(*picture)})
    document = read_document(data, "essay.docx")
    assert document.text == f"Ann Lee\n\n{TEXT}"
    assert "OCR" in document.notes[0]


def test_a_picture_without_print_is_refused():
    with pytest.raises(UnreadableError, match=r"scanned image .* no legible print"):
        read_document(png(50, 50, bytes(range(250)) * 10), "sunset.png")


def test_tesseract_is_given_nothing_but_pictures(picture, tmp_path):
    (tmp_path / "private.png").write_bytes(png(*picture))
    listing = f"{tmp_path / 'private.png'}\n".encode().ljust(6000, b"\n")
    with pytest.raises(UnreadableError, match="no legible print"):
        read_document(docx("", parts={"word/media/image1.png": listing}), "essay.docx")


@pytest.mark.usefixtures("without_tesseract")
def test_without_tesseract_a_scan_is_refused_whatever_its_stamp(picture):
    for data in (pdf([SCAN + show("Scanned with an app", y=20)], picture), png(*picture)):
        with pytest.raises(UnreadableError, match=r"scanned image .* Install tesseract"):
            read_document(data, "essay")


@pytest.mark.usefixtures("without_tesseract")
def test_without_tesseract_the_pages_missed_are_noted(picture):
    document = read_document(pdf([SCAN, show("Typed."), SCAN], picture), "essay.pdf")
    assert document.text == "Typed."
    assert document.notes == ("the scanned image on pages 1, 3 was not read: tesseract is not installed",)
