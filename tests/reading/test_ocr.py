"""Scans. These tests need tesseract with its English data."""

import os
import shutil
import struct
import zlib
from contextlib import closing

import pytest
from pypdfium2 import PdfDocument

from tests.reading.makers import docx, word_run
from tests.reading.pdf_maker import pdf, show
from textsweep.model.document import UnreadableError
from textsweep.reading.formats import ocr, package, pictures
from textsweep.reading.formats.office import read as read_office
from textsweep.reading.formats.pdf import read as read_pdf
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
    document = read_pdf(pdf([show("Typed."), SCAN, SCAN, SCAN], picture))
    assert " ".join(document.text.split()) == f"Typed. {TEXT}"
    assert document.page_at(document.text.index("river")) == 2
    assert document.notes[0] == "the text of page 2 is from OCR, and may have errors"
    assert document.notes[1].startswith("the scanned image on pages 3–4 was not read: OCR stops after")
    assert not document.provisional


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


def tiff(pages, order="<"):
    data = (b"II*\0" if order == "<" else b"MM\0*") + struct.pack(f"{order}I", 8)
    for number, (width, height, pixels) in enumerate(pages, 1):
        start = len(data) + 2 + 12 * 7 + 4
        tags = {256: width, 257: height, 258: 8, 262: 1, 273: start, 278: height, 279: len(pixels)}
        entries = b"".join(struct.pack(f"{order}HHII", tag, 4, 1, value) for tag, value in tags.items())
        following = start + len(pixels) if number < len(pages) else 0
        data += struct.pack(f"{order}H", len(tags)) + entries + struct.pack(f"{order}I", following) + pixels
    return data


NO_PRINT = (50, 50, bytes(range(250)) * 10)


@pytest.mark.parametrize("order", "<>")
def test_the_pages_of_a_tiff_file_count_towards_the_limit(picture, monkeypatch, order):
    monkeypatch.setattr(ocr, "OCR_PAGES", 2)
    document = pictures.read([tiff([NO_PRINT, picture, picture], order)])
    assert document.text == TEXT
    assert document.page_at(5) == 2
    assert document.notes[1:] == tuple(f"some pictures were not read: {why}" for why in (ocr.ILLEGIBLE, ocr.OVER_LIMIT))


def test_a_tiff_file_that_is_cut_short_is_noted(picture):
    whole = tiff([picture, picture])
    document = read_document(whole[: len(whole) // 2 + 20], "essay.tif")
    assert document.text == TEXT
    assert "not read" in document.notes[1]


@pytest.mark.parametrize("data", [png(30_000, 30_000, b""), tiff([(30_000, 30_000, b"")])], ids=["png", "tiff"])
def test_a_vast_picture_is_refused_by_its_header(data):
    with pytest.raises(UnreadableError, match="too large"):
        read_document(data, "essay")


def test_a_picture_past_the_size_limit_of_an_office_file_is_noted(picture, monkeypatch):
    monkeypatch.setattr(package, "MARKUP_BYTES", 50_000)
    data = docx(f"<w:p>{word_run('Ann Lee')}</w:p>", parts={"word/media/image1.png": png(*picture) + bytes(50_000)})
    assert "OCR read none" in read_office(data).notes[0]


def is_provisional(data):
    try:
        return read_document(data, "essay").provisional
    except UnreadableError as error:
        return error.refusal.provisional


@pytest.fixture
def scans(picture):
    pasted = {"word/media/image1.png": png(*picture)}
    in_word = [docx(body, parts=pasted) for body in ("", f"<w:p>{word_run('Ann Lee')}</w:p>")]
    return [png(*picture), pdf([SCAN], picture), pdf([SCAN, show("Typed.")], picture), *in_word]


@pytest.mark.parametrize(
    "script",
    [
        None,
        "kill -KILL $$",
        'if [ "$1" = --list-langs ]; then echo osd; else echo Script: Latin; fi',
        'if [ "$1" = --list-langs ]; then echo eng rus chi_sim osd; else exit 1; fi',
    ],
    ids=["missing", "killed", "without data", "failing"],
)
def test_what_this_machine_could_not_read_is_provisional(scans, script, tmp_path, monkeypatch):
    if script:
        (tmp_path / "tesseract").write_text(f"#!{shutil.which('sh')}\n{script}\n")
        (tmp_path / "tesseract").chmod(0o755)
    monkeypatch.setenv("PATH", os.fspath(tmp_path))
    assert all(map(is_provisional, scans))


def test_what_was_read_or_is_damaged_is_final(scans):
    assert not any(map(is_provisional, [scans[0], scans[2], scans[4], scans[1][:300]]))


def test_running_out_of_time_is_provisional(scans, monkeypatch):
    monkeypatch.setattr(ocr, "OCR_SECONDS", 0)
    assert read_pdf(scans[2]).provisional


def test_after_installing_tesseract_the_next_sweep_reads_a_stored_scan(product, picture):
    product.write({"ann.pdf": pdf([show("A cover page."), SCAN], picture), "bo.txt": TEXT})
    product.run("add", "eng/one", "class")
    path, product.environment["PATH"] = product.environment["PATH"], ""
    product.run("sweep", "eng/one", "--local", "--no-style")
    product.environment["PATH"] = path
    product.run("sweep", "eng/one", "--local", "--no-style")
    product.run("report", "eng/one")
    assert product.results()["submissions"][0]["notes"] == [
        "ann.pdf: the text of page 2 is from OCR, and may have errors"
    ]
