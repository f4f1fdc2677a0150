"""Word and PowerPoint files from before 2007 (DOC, PPT), through office-oxide."""

import json
from typing import Any

import office_oxide

from textsweep.model.document import Document, UnreadableError
from textsweep.model.message import Message
from textsweep.reading import refusals
from textsweep.reading.formats.draft import TWIPS_A_POINT, Draft, Paragraph, Role, role_of_indent
from textsweep.reading.formats.garbled_text import has_wrong_code_page
from textsweep.reading.formats.visibility import PLAIN, WHITE, Colour, Visibility

_Node = dict[str, Any]  # of office-oxide's document model


def read(data: bytes) -> Document:
    """Read a DOC or PPT file. Encrypted newer files share their container; the streams' names tell them apart."""
    if _has_stream(data, "EncryptedPackage"):
        raise UnreadableError(refusals.ENCRYPTED)
    is_word = _has_stream(data, "WordDocument")
    slides = _has_stream(data, "PowerPoint Document")
    if not is_word and not slides:
        if _has_stream(data, "Workbook"):
            raise UnreadableError(refusals.unsupported(Message("a spreadsheet")))
        raise UnreadableError(refusals.damaged(Message("a Word document")))
    try:
        with office_oxide.Document.from_bytes(data, "doc" if is_word else "ppt") as source:
            model = json.loads(source.to_ir_json())
    except office_oxide.OfficeOxideError as error:
        if "encrypted" in str(error):
            raise UnreadableError(refusals.ENCRYPTED) from error
        raise
    draft = Draft(paged=not is_word)
    draft.is_partial = bool(model["metadata"].get("text_truncated"))
    for number, section in enumerate(model["sections"]):
        if number:
            draft.paragraph().start_page()
        _write_blocks(section["elements"], draft, Role.PROSE, WHITE if is_word else None, footnote=False)
    document = draft.finish()
    if has_wrong_code_page(document.text):  # Word 6 and 95 do not say which code page they use
        raise UnreadableError(refusals.GARBLED)
    return document


def _has_stream(data: bytes, name: str) -> bool:
    return f"{name}\0".encode("utf-16-le") in data


def _write_blocks(blocks: list[_Node], draft: Draft, role: Role, backdrop: Colour | None, *, footnote: bool) -> None:
    """Write the blocks. The model has no fills, so white text counts as hidden only outside tables and text boxes."""
    for block in blocks:
        kind = block.get("type")
        if kind in ("paragraph", "heading"):
            paragraph = draft.paragraph(_role(block) or role, footnote=footnote)
            _write_runs(block.get("content", []), paragraph, None if "background_color" in block else backdrop)
        elif kind in ("footnote", "endnote"):
            if not block.get("marker", "").lower().startswith("comment"):
                _write_blocks(block.get("content", []), draft, role, backdrop, footnote=True)
        else:
            inner = [node for key in ("rows", "cells", "items", "content") for node in block.get(key, [])]
            inner += [block["nested"]] if block.get("nested") else []
            inner_role = Role.NON_PROSE if kind in ("table", "list") else role
            _write_blocks(
                inner, draft, inner_role, None if kind in ("table", "text_box") else backdrop, footnote=footnote
            )


def _role(block: _Node) -> Role | None:
    if block["type"] == "heading":
        return Role.NON_PROSE
    left, first_line = block.get("indent_left_twips", 0), block.get("first_line_indent_twips", 0)
    return role_of_indent(left / TWIPS_A_POINT, first_line / TWIPS_A_POINT)


def _write_runs(runs: list[_Node], paragraph: Paragraph, backdrop: Colour | None) -> None:
    for run in runs:
        if run["type"] == "line_break":
            paragraph.write("\n")
        elif run["type"] == "text":
            colour = tuple(run["color"]) if "color" in run else None
            points = run.get("font_size_half_pt", 0) / 2 or PLAIN.points
            paragraph.write(run["text"], Visibility(colour, None if "highlight" in run else backdrop, points))
