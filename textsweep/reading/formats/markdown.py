"""Markdown, read as the page that it renders to."""

import re

from markdown_it import MarkdownIt

from textsweep.reading.document import Document
from textsweep.reading.formats import html

# Without the rule for indented code, a paragraph that starts with a tab stays prose.
_RENDERER = MarkdownIt("commonmark").enable(["table", "strikethrough"]).disable("code")
_FRONT_MATTER = re.compile(r"\A---\n[\w-]+:.*\n(?:(?:[\w-]+:|[ -]).*\n){0,40}?---\n")
_FOOTNOTE_LABEL = re.compile(r"\[\^[\w-]{1,40}\]:?")


def read(text: str) -> Document:
    return html.read(_RENDERER.render(_FOOTNOTE_LABEL.sub("", _FRONT_MATTER.sub("", text))))
