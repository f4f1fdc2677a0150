"""Photographs and scans of pages."""

from collections.abc import Iterable

from textsweep.reading.document import Document
from textsweep.reading.formats.lines import Line
from textsweep.reading.formats.ocr import ILLEGIBLE, MissedError, Ocr, refusal
from textsweep.reading.formats.reflow import reflow


def read(pictures: Iterable[bytes]) -> Document:
    ocr = Ocr()
    pages: list[list[Line]] = []
    notes = ["the text is from OCR, and may have errors"]
    why = ILLEGIBLE
    for picture in pictures:
        try:
            pages += ocr.read(picture)
        except MissedError as missed:
            if (why := str(missed)) != ILLEGIBLE:
                notes.append(f"some pictures were not read: {why}")
                break
    if not pages:
        raise refusal(why)
    return reflow(pages, [[] for _ in pages]).finish(tuple(notes))
