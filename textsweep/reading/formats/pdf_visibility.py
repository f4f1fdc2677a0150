"""Which text on a PDF page a reader cannot see.

Text is judged by the object, a run in one font and colour, since a call for each character would treble the cost.
"""

import math
from array import array
from collections import deque
from collections.abc import Iterator
from ctypes import PYFUNCTYPE, c_float, c_int, c_void_p, cast
from dataclasses import dataclass, field
from itertools import repeat
from typing import Any

import pypdfium2.raw as pdfium
from pypdfium2 import PdfMatrix, PdfPage

from textsweep.reading.formats.visibility import FAINT, TINY_POINTS

Handle = Any  # of a page object
Box = tuple[float, float, float, float]  # left, bottom, right, top

_LIGHT = 255 - FAINT
_LIGHT_BYTES = bytes(range(_LIGHT, 256))
_CLEAR = 12  # of 255: an opacity of 5%
_DARK_SHARE = 0.2  # of the backdrop of white text, for it to show; a rule or an underline stays below
_BACKDROP_PIXELS = 800  # along the page's longer side
_UPRIGHT_POINTS = 30  # a taller run may be tiny text turned on its side
_DEEPEST_FORM = 40  # PDFium leaves deeper ones empty
_NO_COLOUR = 128  # stands in every channel where PDFium knows none: a grey that shows
_GETTER = PYFUNCTYPE(c_int, *[c_void_p] * 5)
_STROKED = (pdfium.FPDF_TEXTRENDERMODE_STROKE, pdfium.FPDF_TEXTRENDERMODE_FILL_STROKE)


@dataclass(slots=True)
class PageObjects:
    """A page's objects, sorted by how they show."""

    shown: list[Handle] = field(default_factory=list)
    light: list[tuple[Handle, Box]] = field(default_factory=list)  # shows only on a dark backdrop
    unpainted: list[Handle] = field(default_factory=list)  # as an OCR layer is
    out_of_sight: list[Handle] = field(default_factory=list)  # tiny, or off the page
    drawings: int = 0
    is_cut_short: bool = False  # its forms are nested deeper than PDFium follows them
    picture_share: float = 0.0  # of the page's area


def classify_objects(page: PdfPage) -> PageObjects:
    objects = PageObjects()
    handles = list(map(pdfium.FPDFPage_GetObject, repeat(page.raw), range(pdfium.FPDFPage_CountObjects(page.raw))))
    _classify(handles, None, page.get_bbox(), objects)
    return objects


def faint_text(page: PdfPage, objects: PageObjects) -> list[Handle]:
    """The light text that has nothing dark behind it, judged on a picture of the page without any text."""
    if not objects.light or not objects.drawings:
        return [handle for handle, _ in objects.light]
    text = objects.shown + [handle for handle, _ in objects.light]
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

    return [handle for handle, box in objects.light if not shows(box)]


def set_active(handles: list[Handle], active: bool) -> None:
    """Switch objects on or off. PDFium neither draws nor extracts an inactive one, and puts a space in its gap."""
    for handle in handles:
        pdfium.FPDFPageObj_SetIsActive(handle, active)


def _classify(
    handles: list[Handle], to_page: PdfMatrix | None, page: Box, objects: PageObjects, depth: int = 0
) -> None:
    modes = map(pdfium.FPDFTextObj_GetTextRenderMode, handles)
    boxes = _quadruples(pdfium.FPDFPageObj_GetBounds, handles, array("f", [0]))
    colours = _quadruples(pdfium.FPDFPageObj_GetFillColor, handles, array("I", [_NO_COLOUR]))
    for handle, mode, box, colour in zip(handles, modes, boxes, colours, strict=True):
        left, bottom, right, top = box = box if to_page is None else to_page.on_rect(*box)
        if mode in _STROKED:  # letters show if their outline does, or their filling where they have one
            outline = next(_quadruples(pdfium.FPDFPageObj_GetStrokeColor, [handle], array("I", [_NO_COLOUR])))
            colour = outline if mode == pdfium.FPDF_TEXTRENDERMODE_STROKE else min(colour, outline)
        red, green, blue, alpha = colour
        if mode == pdfium.FPDF_TEXTRENDERMODE_UNKNOWN:
            _classify_drawing(handle, box, to_page, page, objects, depth)
        elif mode == pdfium.FPDF_TEXTRENDERMODE_INVISIBLE or alpha <= _CLEAR:
            objects.unpainted.append(handle)
        elif (right < page[0] or left > page[2] or top < page[1] or bottom > page[3]) or (
            not TINY_POINTS < top - bottom < _UPRIGHT_POINTS and _is_tiny(handle, to_page)
        ):
            objects.out_of_sight.append(handle)
        elif red >= _LIGHT and green >= _LIGHT and blue >= _LIGHT:
            objects.light.append((handle, box))
        else:
            objects.shown.append(handle)


def _quadruples(getter: Any, handles: list[Handle], default: "array[Any]") -> Iterator[tuple[Any, Any, Any, Any]]:
    """The four numbers that a PDFium getter gives for each object.

    Browsers and Google Docs make an object of every letter, so the calls run in `map` and write into one array.
    """
    values = default * (4 * len(handles))
    start, length = values.buffer_info()
    step = values.itemsize
    addresses = (range(start + place * step, start + length * step, 4 * step) for place in range(4))
    deque(map(cast(getter, _GETTER), handles, *addresses), maxlen=0)
    return zip(*[iter(values)] * 4, strict=True)


def _classify_drawing(
    handle: Handle, box: Box, to_page: PdfMatrix | None, page: Box, objects: PageObjects, depth: int
) -> None:
    kind = pdfium.FPDFPageObj_GetType(handle)
    if kind == pdfium.FPDF_PAGEOBJ_FORM:
        count = pdfium.FPDFFormObj_CountObjects(handle)
        members = [pdfium.FPDFFormObj_GetObject(handle, index) for index in range(count)]
        objects.is_cut_short |= not members and depth + 1 >= _DEEPEST_FORM
        _classify(members, _matrix(handle, to_page), page, objects, depth + 1)
        return
    objects.drawings += 1
    if kind == pdfium.FPDF_PAGEOBJ_IMAGE:
        objects.picture_share += _area(box) / max(_area(page), 1)


def _is_tiny(handle: Handle, to_page: PdfMatrix | None) -> bool:
    """Whether the font is tiny; a full stop's ink always is. A nameless bitmap font may claim any size."""
    size, matrix = c_float(), _matrix(handle, to_page)
    pdfium.FPDFTextObj_GetFontSize(handle, size)
    if abs(size.value) * math.hypot(matrix.c, matrix.d) > TINY_POINTS:
        return False
    return bool(pdfium.FPDFFont_GetBaseFontName(pdfium.FPDFTextObj_GetFont(handle), None, 0) > 1)


def _matrix(handle: Handle, outer: PdfMatrix | None) -> PdfMatrix:
    raw = pdfium.FS_MATRIX()
    pdfium.FPDFPageObj_GetMatrix(handle, raw)
    matrix = PdfMatrix.from_raw(raw)
    return matrix if outer is None else matrix.multiply(outer)


def _area(box: Box) -> float:
    return (box[2] - box[0]) * (box[3] - box[1])
