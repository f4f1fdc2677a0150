"""One PDF page as lines of visible text, each with its place."""

import math
import re
from contextlib import closing
from ctypes import byref, c_double, c_ushort
from dataclasses import dataclass
from functools import lru_cache
from statistics import median

import pypdfium2.raw as pdfium
from pypdfium2 import PdfPage, PdfTextPage

from textsweep.reading.formats.draft import MEANINGFUL
from textsweep.reading.formats.lines import Line
from textsweep.reading.formats.pdf_visibility import Box, classify_objects, faint_text, set_active

# PDFium ends a line with CR LF or, after a hyphen, with a mark in place of both.
_LINE = re.compile(r"\S(?:[^\r\n\ufffe]*[^\s\ufffe])?\ufffe?")
_PICTURE_SHARE = 0.25  # of the page's area: less is a logo or an illustration
_OUTLINES = 100  # drawings on a page without text, for them to be letters turned into curves
_STAMP_CHARACTERS = 100  # a scanner's stamp, a page number or a caption; more is the page's own text
_SAME_LINE = 0.6  # of the type size: a superscript is raised less


@dataclass(frozen=True, slots=True)
class Page:
    lines: list[Line]
    typed: list[str]  # in form fields and text boxes laid over the page
    hides_text: bool = False
    has_ocr_layer: bool = False
    is_picture: bool = False  # its text, if it has any, is in a picture
    is_cut_short: bool = False


def read_page(page: PdfPage) -> Page:
    objects = classify_objects(page)
    hidden = objects.out_of_sight + faint_text(page, objects)
    has_ocr_layer = objects.picture_share >= _PICTURE_SHARE and len(objects.unpainted) > len(objects.shown)
    if not has_ocr_layer:
        hidden += objects.unpainted
    before = _count_characters(page) if hidden else 0
    set_active(hidden, False)
    lines = read_lines(page, even_sizes=has_ocr_layer)
    characters = sum(len(line.text) for line in lines)
    pictured = objects.picture_share >= _PICTURE_SHARE or (objects.drawings >= _OUTLINES and not lines)
    return Page(
        lines,
        _annotation_texts(page),
        hides_text=bool(hidden) and _count_characters(page) < before,
        has_ocr_layer=has_ocr_layer,
        is_picture=pictured and characters < _STAMP_CHARACTERS and not has_ocr_layer,
        is_cut_short=objects.is_cut_short,
    )


def read_lines(page: PdfPage, *, even_sizes: bool) -> list[Line]:
    """The lines in the order in which the file draws them. OCR only guesses at sizes, so they can be evened out."""
    lines: list[Line] = []
    with closing(page.get_textpage()) as text_page:
        ruler = _Ruler(page, text_page)
        for match in _LINE.finditer(_characters(text_page)):
            line = ruler.measure(match)
            if lines and _continues(lines[-1], line):
                longer = max(lines[-1], line, key=lambda piece: len(piece.text))
                space = " " if line.left - lines[-1].right > line.size / 4 else ""
                text = lines[-1].text + space + line.text
                lines[-1] = longer._replace(text=text, left=lines[-1].left, right=line.right)
            else:
                lines.append(line)
    if even_sizes and lines:
        size = median(line.size for line in lines)
        return [line._replace(size=size) for line in lines]
    return lines


def _continues(line: Line, piece: Line) -> bool:
    size = max(line.size, piece.size)
    return abs(piece.baseline - line.baseline) < _SAME_LINE * size and piece.left > line.right - size


class _Ruler:
    """Measures along the direction of the writing, so a turned page needs no special care."""

    def __init__(self, page: PdfPage, text_page: PdfTextPage) -> None:
        self.page_box = page.get_bbox()
        self.text_page = text_page.raw
        self.matrix = pdfium.FS_MATRIX()
        self.box = pdfium.FS_RECTF()
        self.x, self.y = c_double(), c_double()

    def measure(self, match: re.Match[str]) -> Line:
        text, text_page, matrix, box, x, y = match[0], self.text_page, self.matrix, self.box, self.x, self.y
        # The middle of a line has its usual type; either end may be a bullet or a footnote's mark.
        middle = match.end() - len(text[len(text) // 2 :].lstrip())
        pdfium.FPDFText_GetMatrix(text_page, middle, byref(matrix))
        cos, sin, top, height = _frame(matrix.a, matrix.b, self.page_box)
        pdfium.FPDFText_GetCharOrigin(text_page, middle, byref(x), byref(y))
        baseline = x.value * sin - y.value * cos
        pdfium.FPDFText_GetCharOrigin(text_page, match.start(), byref(x), byref(y))
        left = x.value * cos + y.value * sin
        pdfium.FPDFText_GetLooseCharBox(text_page, match.end() - 1, byref(box))
        right = (box.right if cos > 0 else box.left) * cos + (box.top if sin > 0 else box.bottom) * sin
        size = abs(pdfium.FPDFText_GetFontSize(text_page, middle)) * math.hypot(matrix.c, matrix.d)
        if not size > 1:  # a bitmap font may claim any size
            size = max(1.0, box.top - box.bottom)
        return Line(text.replace("\ufffe", "-"), left, right, baseline, size, (baseline - top) / height)


@lru_cache(maxsize=16)
def _frame(across: float, up: float, page_box: Box) -> tuple[float, float, float, float]:
    """The cosine and sine of a direction of writing, and the top and the height of the page as it sees them."""
    length = math.hypot(across, up)
    cos, sin = (across / length, up / length) if length else (1.0, 0.0)
    x0, y0, x1, y1 = page_box
    top = min(x0 * sin, x1 * sin) - max(y0 * cos, y1 * cos)
    return cos, sin, top, max(1.0, abs((x1 - x0) * sin) + abs((y1 - y0) * cos))


def _characters(text_page: PdfTextPage) -> str:
    """The page's text, in which an offset is PDFium's index of that character."""
    count = text_page.count_chars()
    text: str = text_page.get_text_range(errors="surrogatepass")
    if len(text) == count:
        return text
    # The quick call leaves out control characters, and pairs of surrogates have become one.
    codes = (pdfium.FPDFText_GetUnicode(text_page.raw, index) for index in range(count))
    return "".join(chr(code) if 0 < code <= 0x10FFFF else "\ufffd" for code in codes).replace("\x02", "\ufffe")


def _count_characters(page: PdfPage) -> int:
    with closing(page.get_textpage()) as text_page:
        return len(MEANINGFUL.findall(text_page.get_text_range()))


def _annotation_texts(page: PdfPage) -> list[str]:
    """Return the answers typed into a worksheet. Notes and highlights are reviewers' comments, and stay out."""
    keys = {pdfium.FPDF_ANNOT_WIDGET: b"V", pdfium.FPDF_ANNOT_FREETEXT: b"Contents"}
    texts = []
    for index in range(pdfium.FPDFPage_GetAnnotCount(page.raw)):
        annotation = pdfium.FPDFPage_GetAnnot(page.raw, index)
        key = keys.get(pdfium.FPDFAnnot_GetSubtype(annotation))
        shown = not pdfium.FPDFAnnot_GetFlags(annotation) & pdfium.FPDF_ANNOT_FLAG_HIDDEN
        if key and shown and pdfium.FPDFAnnot_GetValueType(annotation, key) == pdfium.FPDF_OBJECT_STRING:
            length = pdfium.FPDFAnnot_GetStringValue(annotation, key, None, 0)
            buffer = (c_ushort * (length // 2))()
            pdfium.FPDFAnnot_GetStringValue(annotation, key, buffer, length)
            texts.append(bytes(buffer)[:-2].decode("utf-16-le", "replace"))
        pdfium.FPDFPage_CloseAnnot(annotation)
    return texts
