"""Which text on a PDF page a reader cannot see.

Text is judged by the object, a run in one font and colour, since a call for each character would treble the cost.
"""

import math
from ctypes import byref, c_float, c_uint
from dataclasses import dataclass, field
from typing import Any

import pypdfium2.raw as pdfium
from pypdfium2 import PdfMatrix, PdfPage

from textsweep.reading.formats.look import FAINT, TINY_POINTS

Handle = Any  # of a page object
Box = tuple[float, float, float, float]  # left, bottom, right, top

_LIGHT = 255 - FAINT
_LIGHT_BYTES = bytes(range(_LIGHT, 256))
_CLEAR = 12  # of 255: an opacity of 5%
_DARK_SHARE = 0.2  # of the backdrop of white text, for it to show; a rule or an underline stays below
_BACKDROP_PIXELS = 800  # along the page's longer side
_STROKED = (pdfium.FPDF_TEXTRENDERMODE_STROKE, pdfium.FPDF_TEXTRENDERMODE_FILL_STROKE)


@dataclass(slots=True)
class Survey:
    """A page's objects, sorted by how they show."""

    shown: list[Handle] = field(default_factory=list)
    light: list[tuple[Handle, Box]] = field(default_factory=list)  # shows only on a dark backdrop
    unpainted: list[Handle] = field(default_factory=list)  # as an OCR layer is
    out_of_sight: list[Handle] = field(default_factory=list)  # tiny, or off the page
    drawings: int = 0
    picture_share: float = 0.0  # of the page's area


def survey(page: PdfPage) -> Survey:
    found = Survey()
    handles = [pdfium.FPDFPage_GetObject(page.raw, index) for index in range(pdfium.FPDFPage_CountObjects(page.raw))]
    _sort(handles, None, page.get_bbox(), found)
    return found


def faint(page: PdfPage, found: Survey) -> list[Handle]:
    """The light text that has nothing dark behind it, judged on a picture of the page without any text."""
    if not found.light or not found.drawings:
        return [handle for handle, _ in found.light]
    text = found.shown + [handle for handle, _ in found.light]
    set_active(text, False)
    bitmap = page.render(scale=_BACKDROP_PIXELS / max(page.get_size()), draw_annots=False)
    set_active(text, True)
    pixels, to_pixel = bytes(bitmap.buffer), bitmap.get_posconv(page).to_bitmap

    def shows(box: Box) -> bool:
        (left, right), (top, bottom) = map(sorted, zip(to_pixel(*box[:2]), to_pixel(*box[2:]), strict=True))
        row = min(max((top + bottom) // 2, 0), bitmap.height - 1) * bitmap.stride
        first, last = (min(max(x, 0), bitmap.width - 1) for x in (left, right))
        middle = pixels[row + first * bitmap.n_channels : row + (last + 1) * bitmap.n_channels]
        return len(middle.translate(None, _LIGHT_BYTES)) > _DARK_SHARE * len(middle)

    return [handle for handle, box in found.light if not shows(box)]


def set_active(handles: list[Handle], active: bool) -> None:
    """PDFium neither draws nor extracts an inactive object, and puts a space where it leaves a gap in a line."""
    for handle in handles:
        pdfium.FPDFPageObj_SetIsActive(handle, active)


def _sort(handles: list[Handle], to_page: PdfMatrix | None, page: Box, found: Survey) -> None:
    left, bottom, right, top = (c_float() for _ in range(4))
    red, green, blue, alpha = (c_uint() for _ in range(4))
    bounds = [byref(edge) for edge in (left, bottom, right, top)]
    colour = [byref(channel) for channel in (red, green, blue, alpha)]

    def box_of(handle: Handle) -> Box:
        pdfium.FPDFPageObj_GetBounds(handle, *bounds)
        box = left.value, bottom.value, right.value, top.value
        return box if to_page is None else tuple(to_page.on_rect(*box))

    def is_light(get_colour: Any, handle: Handle) -> bool:
        return get_colour(handle, *colour) and min(red.value, green.value, blue.value) >= _LIGHT

    for handle in handles:
        mode = pdfium.FPDFTextObj_GetTextRenderMode(handle)
        if mode == pdfium.FPDF_TEXTRENDERMODE_UNKNOWN:  # not text
            kind = pdfium.FPDFPageObj_GetType(handle)
            if kind == pdfium.FPDF_PAGEOBJ_FORM:
                count = pdfium.FPDFFormObj_CountObjects(handle)
                members = [pdfium.FPDFFormObj_GetObject(handle, index) for index in range(count)]
                _sort(members, _matrix(handle, to_page), page, found)
                continue
            found.drawings += 1
            if kind == pdfium.FPDF_PAGEOBJ_IMAGE:
                found.picture_share += _area(box_of(handle)) / max(_area(page), 1)
            continue
        box = box_of(handle)
        light = is_light(pdfium.FPDFPageObj_GetFillColor, handle)
        if mode == pdfium.FPDF_TEXTRENDERMODE_INVISIBLE or (alpha.value <= _CLEAR and mode not in _STROKED):
            found.unpainted.append(handle)
        elif _is_outside(box, page) or _is_tiny(handle, box, to_page):
            found.out_of_sight.append(handle)
        elif light and (mode not in _STROKED or is_light(pdfium.FPDFPageObj_GetStrokeColor, handle)):
            found.light.append((handle, box))
        else:
            found.shown.append(handle)


def _is_outside(box: Box, page: Box) -> bool:
    return box[2] < page[0] or box[0] > page[2] or box[3] < page[1] or box[1] > page[3]


def _is_tiny(handle: Handle, box: Box, to_page: PdfMatrix | None) -> bool:
    """Both the ink and the font must be small: a full stop has little ink, and a bitmap font any nominal size."""
    if min(box[3] - box[1], box[2] - box[0]) > TINY_POINTS:
        return False
    size, matrix = c_float(), _matrix(handle, to_page)
    pdfium.FPDFTextObj_GetFontSize(handle, size)
    is_bitmap_font = not pdfium.FPDFFont_GetBaseFontName(pdfium.FPDFTextObj_GetFont(handle), None, 0) > 1
    return abs(size.value) * math.hypot(matrix.c, matrix.d) <= TINY_POINTS and not is_bitmap_font


def _matrix(handle: Handle, outer: PdfMatrix | None) -> PdfMatrix:
    raw = pdfium.FS_MATRIX()
    pdfium.FPDFPageObj_GetMatrix(handle, raw)
    matrix = PdfMatrix.from_raw(raw)
    return matrix if outer is None else matrix.multiply(outer)


def _area(box: Box) -> float:
    return (box[2] - box[0]) * (box[3] - box[1])
