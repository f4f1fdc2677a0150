"""Web pages, read as a browser shows them."""

from typing import NamedTuple

from selectolax.lexbor import LexborHTMLParser, LexborNode

from textsweep.model.document import Document, UnreadableError
from textsweep.reading import refusals
from textsweep.reading.formats import css
from textsweep.reading.formats.draft import Draft, Role, unwrap
from textsweep.reading.formats.visibility import PLAIN, Visibility
from textsweep.reading.isolation import budget
from textsweep.reading.limits import MARKUP_TAGS, PARSER_SECONDS_A_TAG

_SKIPPED = frozenset(
    {"head", "title", "script", "style", "template", "noscript", "noframes", "iframe", "svg", "select", "annotation"}
    | {"del", "rt", "rp"}  # deleted text and phonetic guides
)
_ROLES = {"blockquote": Role.QUOTE} | dict.fromkeys(
    ("h1", "h2", "h3", "h4", "h5", "h6", "li", "dt", "td", "th", "caption", "figcaption", "pre", "nav"), Role.NON_PROSE
)
_BLOCKS = frozenset(
    {"p", "div", "section", "article", "main", "aside", "header", "footer", "address", "center", "figure", "hr"}
    | {"ul", "ol", "dl", "dd", "table", "tr", "form", "fieldset", "legend", "details", "summary", "textarea"}
    | _ROLES.keys()
)
# What HTML said with attributes before there was CSS.
_OLD_ATTRIBUTES = {
    "color": "color:{}",
    "text": "color:{}",
    "bgcolor": "background:{}",
    "hidden": "display:none",
    "background": "background:url()",
}


class _Context(NamedTuple):
    """What a node inherits from those around it."""

    visibility: Visibility = PLAIN
    role: Role = Role.PROSE
    keeps_lines: bool = False


def read(text: str) -> Document:
    draft = Draft()
    write(text, draft)
    return draft.finish()


def write(text: str, draft: Draft) -> None:
    if (tags := text.count("<")) > MARKUP_TAGS:
        raise UnreadableError(refusals.TOO_MANY_TAGS)
    page = LexborHTMLParser(text)
    # Only now: building the tree is quick, unless it is nested absurdly deep.
    budget.extend(tags * PARSER_SECONDS_A_TAG)
    sheets = css.cascade(page)
    paragraph = draft.paragraph()
    # A stack, since unclosed tags nest deeper than Python recurses. None stands for the end of a block.
    pending: list[tuple[LexborNode | None, _Context]] = [(page.root, _Context())]
    while pending:
        node, context = pending.pop()
        if node is None:
            paragraph = draft.paragraph(context.role)
        elif node.is_text_node:
            content = node.text_content or ""
            paragraph.write(content if context.keeps_lines else unwrap(content), context.visibility)
        elif node.tag == "br":
            paragraph.write("\n", context.visibility)
        elif node.is_element_node and node.tag not in _SKIPPED:
            inner = _enter(node, context, sheets.get(node.mem_id, {}))
            if node.tag in _BLOCKS and not inner.visibility.concealed:
                paragraph = draft.paragraph(inner.role)
                pending.append((None, context))
            pending.extend((child, inner) for child in reversed(list(node.iter(include_text=True))))


def _enter(node: LexborNode, context: _Context, from_sheets: css.Declarations) -> _Context:
    declared = from_sheets
    if attributes := node.attributes:
        old = ";".join(rule.format(attributes[name]) for name, rule in _OLD_ATTRIBUTES.items() if name in attributes)
        declared = css.declarations(old) | from_sheets | css.declarations(attributes.get("style") or "")
    role = context.role if context.role is Role.QUOTE else _ROLES.get(node.tag or "", context.role)
    keeps_lines = node.tag in ("pre", "textarea") or css.keyword(declared, "white-space").startswith("pre")
    return _Context(css.apply(context.visibility, declared), role, context.keeps_lines or keeps_lines)
