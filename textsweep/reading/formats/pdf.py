"""PDF files. Each page gives its own text or, if it is a scan or its text is junk, what OCR reads on it."""

from collections import defaultdict
from contextlib import closing
from dataclasses import replace
from itertools import groupby

import pypdfium2.raw as pdfium
from pypdfium2 import PdfDocument, PdfiumError, PdfPage

from textsweep.model.document import Document, UnreadableError
from textsweep.model.message import Message
from textsweep.reading import limits, refusals
from textsweep.reading.formats.garbled_text import is_garbled
from textsweep.reading.formats.lines import Line
from textsweep.reading.formats.ocr import Ocr, OcrError
from textsweep.reading.formats.pdf_page import Page, read_page
from textsweep.reading.formats.reflow import reflow
from textsweep.reading.isolation import budget

_OCR_PIXELS = 2900  # along the longer side: 250 dots an inch on A4, whatever size a scan claims to have
_FROM_OCR = Message("the text of {pages} is from OCR, and may have errors", pages="")
_DAMAGED = Message("{pages} could not be read: the file is damaged", pages="")
_SCAN_NOT_READ = Message("the scanned image on {pages} was not read: {why}", pages="", why="")
_JUNK_NOT_READ = Message("the text with a bad font map on {pages} was not read: {why}", pages="", why="")


def read(data: bytes) -> Document:
    try:
        source = PdfDocument(data)
    except PdfiumError as error:
        if error.err_code in (pdfium.FPDF_ERR_PASSWORD, pdfium.FPDF_ERR_SECURITY):
            raise UnreadableError(refusals.ENCRYPTED) from error
        raise
    with closing(source):
        if len(source) > limits.PAGES:
            raise UnreadableError(refusals.too_large(Message("{count} pages", count=limits.PAGES)))
        return _Reader(source).read()


class _Reader:
    def __init__(self, source: PdfDocument) -> None:
        self.source = source
        self.ocr = Ocr()
        self.notes: dict[Message, list[int]] = defaultdict(list)  # the pages that each note is about
        self.failure = refusals.empty(Message("its pages have no text"))  # stands if no page gives any

    def read(self) -> Document:
        pages: list[Page] = []
        lines: list[list[Line]] = []
        characters = 0
        for index in range(len(self.source)):
            try:
                with closing(self.source[index]) as source:
                    page = read_page(source)
                    own = self.lines(source, page, index + 1)
            except PdfiumError:
                page, own = Page([], []), []
                self.notes[_DAMAGED].append(index + 1)
                self.failure = refusals.damaged(Message("a PDF"))
            pages.append(page)
            lines.append(own)
            length = sum(len(line.text) for line in own)
            budget.extend(limits.PARSER_SECONDS_A_PAGE + length * limits.PARSER_SECONDS_A_CHARACTER)
            if (characters := characters + length) > limits.TEXT_CHARACTERS:
                raise UnreadableError(refusals.TOO_LONG)
        hides_text = any(page.hides_text for page in pages)
        stamps_only = all(page.is_picture or not own for page, own in zip(pages, lines, strict=True))
        if stamps_only and _FROM_OCR not in self.notes and not any(page.typed for page in pages):
            failure = refusals.empty(refusals.ALL_HIDDEN) if hides_text and not self.notes else self.failure
            raise UnreadableError(replace(failure, provisional=self.ocr.provisional))
        draft = reflow(lines, [page.typed for page in pages])
        draft.hides_text = hides_text
        draft.is_partial = any(page.is_cut_short for page in pages)
        notes = tuple(note.with_arguments(pages=_name_pages(numbers)) for note, numbers in self.notes.items())
        return replace(draft.finish(notes), provisional=self.ocr.provisional)

    def lines(self, source: PdfPage, page: Page, number: int) -> list[Line]:
        garbled = is_garbled("\n".join(line.text for line in page.lines))
        if not garbled and not page.is_picture:
            if page.has_ocr_layer:
                self.notes[_FROM_OCR].append(number)
            return page.lines
        try:
            self.ocr.check_ready()
            budget.extend(limits.PARSER_SECONDS_A_SCAN)
            lines = self.ocr.read(_render(source))
        except OcrError as error:
            note = _JUNK_NOT_READ if garbled else _SCAN_NOT_READ
            self.notes[note.with_arguments(why=error.why)].append(number)
            self.failure = refusals.GARBLED if garbled else self.ocr.refusal(error.why)
            return [] if garbled else page.lines
        self.notes[_FROM_OCR].append(number)
        return lines


def _render(page: PdfPage) -> bytes:
    """Draw the page as a PGM picture."""
    bitmap = page.render(scale=_OCR_PIXELS / max(page.get_size()), grayscale=True, draw_annots=False)
    return b"P5\n%d %d\n255\n" % (bitmap.stride, bitmap.height) + bytes(bitmap.buffer)


def _name_pages(numbers: list[int]) -> Message:
    """Name the pages, as in "page 2" or "pages 1–3, 7"."""
    runs = [[number for _, number in run] for _, run in groupby(enumerate(numbers), lambda pair: pair[1] - pair[0])]
    names = ", ".join(f"{run[0]}–{run[-1]}" if len(run) > 1 else str(run[0]) for run in runs)
    return Message("pages {pages}", pages=names) if len(numbers) > 1 else Message("page {page}", page=names)
