"""Text between quotation marks or set off as a block, whether or not it is an honest quotation."""

import re
from collections.abc import Iterator

from textsweep.model.span import Span

# Marks of one family may close each other: people mix straight and curly ones.
_FAMILIES = {mark: family for family in ('"“”„＂', "'‘’", "«»", "「」", "『』") for mark in family}
_OPENING, _CLOSING = "„«「『", "”»」』"
# The look-behind passes over apostrophes inside words.
_MARK = re.compile(f"[{''.join(_FAMILIES)}](?<![A-Za-zА-я]['‘’](?=[A-Za-zА-я]))")
_BEFORE_OPENING = "([{—–:：（“‘«„"

# As in e-mail and Markdown.
_PREFIXED_LINES = re.compile(r"^(?: {0,3}>.*\n?)+", re.MULTILINE)
_INDENT = ("    ", "\t")
_INDENTED_AFTER_COLON = re.compile(r"[:：] ?\n\n?((?:(?: {4}|\t).*\n?)+)")


def find_quoted(text: str) -> list[Span]:
    """The quoted spans, in no order, some inside others. A mark without a partner makes none."""
    return [*_between_marks(text), *_blocks(text)]


def _between_marks(text: str) -> Iterator[Span]:
    unclosed: dict[str, list[int]] = {}
    for found in _MARK.finditer(text):
        at = found.start()
        starts = unclosed.setdefault(_FAMILIES[text[at]], [])
        if _opens(text, at, text[starts[-1]] if starts else ""):
            # A quotation of several paragraphs opens each of them, and closes only the last.
            if not (starts and text.endswith(("\n\n", ".\n", "。\n"), 0, at)):
                starts.append(at)
        elif starts and _closes(text, at, text[starts[-1]]):
            yield Span(starts.pop(), at + 1)


def _opens(text: str, at: int, unclosed: str) -> bool:
    mark, before, after = text[at], text[at - 1] if at else " ", text[at + 1 : at + 2] or " "
    if mark in _OPENING:
        return True
    if mark in _CLOSING or mark == "’":
        return False
    if mark == "“":
        return unclosed != "„"
    if mark == "‘":
        return not (before.isascii() and before.isalpha())
    if (before.isspace() or before in _BEFORE_OPENING) and not after.isspace():
        return True
    # Chinese has no spaces to tell by, and some students put them on the wrong side.
    return mark != "'" and not unclosed and not before.isdigit() and (after.isalnum() or before.isspace())


def _closes(text: str, at: int, unclosed: str) -> bool:
    """Whether the mark closes a quotation. A single one may be an apostrophe: 'tis the students' turn."""
    if text[at] not in "'’":
        return True
    before, after = text[at - 1], text[at + 1 : at + 3]
    if before.isspace():
        return False
    plural_possessive = before == "s" and after[:1].isspace() and after[1:].isalpha()
    return not plural_possessive and (unclosed == "‘" or not before.isalpha() or not after[1:].isalpha())


def _blocks(text: str) -> Iterator[Span]:
    if ">" in text:
        for block in _PREFIXED_LINES.finditer(text):
            yield Span(block.start(), block.start() + len(block[0].rstrip()))
    if any(f"\n{indent}" in text for indent in _INDENT):
        for block in _INDENTED_AFTER_COLON.finditer(text):
            # Where the line above is indented too, the indent only starts a paragraph.
            if not text.startswith(_INDENT, text.rfind("\n", 0, block.start()) + 1):
                yield Span(block.start(1), block.start(1) + len(block[1].rstrip()))
