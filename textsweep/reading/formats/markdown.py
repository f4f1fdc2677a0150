"""Markdown, read as the page that it renders to."""

import re

from markdown_it import MarkdownIt
from markdown_it.token import Token

from textsweep.model.document import Document, UnreadableError
from textsweep.reading import refusals
from textsweep.reading.formats import html

_DEEPEST = 200  # the parser drops what is nested deeper, and the rest of the file too. A list takes two levels
# Without the rule for indented code, a paragraph that starts with a tab stays prose.
_WITH_TABLES, _WITHOUT_TABLES = (
    MarkdownIt("commonmark", {"maxNesting": _DEEPEST}).enable(["strikethrough", *rules]).disable("code")
    for rules in (["table"], [])
)
_CELL_BORDER = re.compile(r"(?<!\\)\|")
_FRONT_MATTER = re.compile(r"\A---\n[\w-]+:.*\n(?:(?:[\w-]+:|[ -]).*\n){0,40}?---\n")
_FOOTNOTE_LABEL = re.compile(r"\[\^[\w-]{1,40}\]:?")


def read(text: str) -> Document:
    source = _FOOTNOTE_LABEL.sub("", _FRONT_MATTER.sub("", text))
    tokens = _WITH_TABLES.parse(source)
    if _drops_cells(tokens, source.split("\n")):
        tokens = _WITHOUT_TABLES.parse(source)
    if any(token.nesting > 0 and token.level + 1 >= _DEEPEST for token in tokens):
        raise UnreadableError(refusals.TOO_DEEP)
    page = _WITH_TABLES.renderer.render(tokens, _WITH_TABLES.options, {})
    del tokens
    return html.read(page)


def _drops_cells(tokens: list[Token], lines: list[str]) -> bool:
    """Whether a table has a row with more cells than its header, which the parser cuts short."""
    columns = 0
    for token in tokens:
        if token.type == "table_open":
            columns = 0
        elif token.type == "th_open":
            columns += 1
        elif token.type == "tr_open" and token.map and columns:
            row = lines[token.map[0]].lstrip("> \t").removeprefix("|")
            if any(cell.strip() for cell in _CELL_BORDER.split(row)[columns:]):
                return True
    return False
