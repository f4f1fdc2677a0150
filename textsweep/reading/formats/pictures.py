"""Photographs and scans of pages."""

from collections.abc import Iterable
from dataclasses import replace

from textsweep.model.document import Document, UnreadableError
from textsweep.model.message import Message
from textsweep.reading.formats.lines import Line
from textsweep.reading.formats.ocr import ILLEGIBLE, NOT_INSTALLED, OVER_LIMIT, Ocr, OcrError
from textsweep.reading.formats.picture_headers import is_animated, split_pages
from textsweep.reading.formats.reflow import reflow


def read(pictures: Iterable[bytes]) -> Document:
    ocr = Ocr()
    pages: list[list[Line]] = []
    causes: dict[Message, None] = {}  # of the pages that were missed, in order
    animated = False
    for page in (page for picture in pictures for page in split_pages(picture)):
        animated |= is_animated(page)
        try:
            pages.append(ocr.read(page))
        except OcrError as error:
            pages.append([])
            causes[error.why] = None
            if error.why in (NOT_INSTALLED, OVER_LIMIT):
                break
    if not any(pages):
        raise UnreadableError(ocr.refusal(next((why for why in causes if why != ILLEGIBLE), ILLEGIBLE)))
    draft = reflow(pages, [[] for _ in pages])
    draft.is_partial = animated
    missed = (Message("some pictures were not read: {why}", why=why) for why in causes)
    notes = (Message("the text is from OCR, and may have errors"), *missed)
    return replace(draft.finish(notes), provisional=ocr.provisional)
