"""OpenDocument text (ODT) and slides (ODP), read as they look with all tracked changes accepted."""

import re
from itertools import chain
from typing import NamedTuple
from xml.etree.ElementTree import Element

from textsweep.model.document import Document, UnreadableError
from textsweep.model.message import Message
from textsweep.reading import refusals
from textsweep.reading.formats.draft import Context, Draft, Role, role_of_indent, role_of_style, unwrap
from textsweep.reading.formats.package import Package, local
from textsweep.reading.formats.visibility import PLAIN, WHITE, Changes, alike, hex_colour

_OFFICE = "{urn:oasis:names:tc:opendocument:xmlns:office:1.0}"
_STYLE = "{urn:oasis:names:tc:opendocument:xmlns:style:1.0}"
_TEXT = "{urn:oasis:names:tc:opendocument:xmlns:text:1.0}"
_TABLE = "{urn:oasis:names:tc:opendocument:xmlns:table:1.0}"

_FAMILIES = {"p": "paragraph", "h": "paragraph", "span": "text", "a": "text", "table-cell": "table-cell"}
_FAMILIES |= {name: name for name in ("table", "table-row", "section")}
_CHARACTERS = {"s": " ", "tab": " ", "line-break": "\n"}
_NON_PROSE = frozenset({"list", "table", "table-of-content"})
_SKIPPED = frozenset(
    {"tracked-changes", "annotation"}  # deleted text and comments
    | {"note-citation", "number", "page-number", "ruby-text"}
    | {"title", "desc", "binary-data", "object", "forms", "script", "table-of-content-source"}
)
_LENGTH = re.compile(r"(-?[\d.]+)(pt|cm|mm|in|%)")
_POINTS = {"pt": 1.0, "cm": 72 / 2.54, "mm": 72 / 25.4, "in": 72.0}


class _Style(NamedTuple):
    changes: Changes
    role: Role | None = None
    breaks_page: bool = False


def read(package: Package) -> Document:
    if b"encryption-data" in package.read("META-INF/manifest.xml"):
        raise UnreadableError(refusals.ENCRYPTED)
    content, shared = package.tree("content.xml"), package.tree("styles.xml")
    if (body := content.find(_OFFICE + "body")) is None:
        raise UnreadableError(refusals.damaged(Message("an OpenDocument file")))
    # The automatic styles of styles.xml serve page headers, and reuse the names of those in content.xml.
    reader = _Reader([*shared.iterfind(f"{_OFFICE}styles/{_STYLE}style"), *content.iter(_STYLE + "style")])
    slides = body.find(_OFFICE + "presentation") is not None
    reader.draft.paged = slides or any(part.get(_TEXT + "use-soft-page-breaks") == "true" for part in body)
    papers = [_changes(page).get("backdrop", WHITE) for page in shared.iter(_STYLE + "page-layout-properties")]
    white = not slides and all(paper and alike(paper, WHITE) for paper in papers)
    reader.walk(body, Context(PLAIN._replace(backdrop=WHITE if white else None)))
    return reader.draft.finish()


class _Reader:
    def __init__(self, styles: list[Element]) -> None:
        self.elements = {(style.get(_STYLE + "family"), style.get(_STYLE + "name")): style for style in styles}
        self.styles: dict[tuple[str | None, str | None], _Style] = {}
        self.draft = Draft()
        self.on_first_page = True

    def walk(self, parent: Element, context: Context) -> None:
        """Write an element's content. Only within a paragraph is there text between the children."""
        self.write(parent.text, context)
        for element in parent:
            if (name := local(element.tag)) not in _SKIPPED:
                self.visit(name, element, context)
            self.write(element.tail, context)

    def write(self, text: str | None, context: Context) -> None:
        if text and context.paragraph:
            context.paragraph.write(unwrap(text), context.visibility)

    def visit(self, name: str, element: Element, context: Context) -> None:
        style = self.style(_FAMILIES.get(name), element.get(_TEXT + "style-name") or element.get(_TABLE + "style-name"))
        if style.changes:
            context = context.restyled(style.changes)
        if name == "page" or (style.breaks_page and name in ("p", "h", "table")):
            self.start_page(context)
        if name in ("p", "h"):
            named = None if style.role is Role.INDENTED else style.role
            role = Role.NON_PROSE if name == "h" else named or context.role or style.role or Role.PROSE
            context = context._replace(paragraph=self.draft.paragraph(role, footnote=context.footnote))
            self.on_first_page = False
        elif name == "page":
            self.on_first_page = False
        elif name == "soft-page-break":
            self.start_page(context)
        elif name in _CHARACTERS and context.paragraph:
            context.paragraph.write(_CHARACTERS[name], context.visibility)
        elif name in _NON_PROSE:
            context = context._replace(role=Role.NON_PROSE, paragraph=None)
        elif name == "note":
            context = Context(PLAIN._replace(backdrop=context.visibility.backdrop), footnote=True)
        elif name in ("frame", "custom-shape", "rect", "ellipse", "g"):
            # A drawing floats, so what lies behind it is unknown.
            context = Context(PLAIN._replace(backdrop=None), footnote=context.footnote)
        elif name == "section" and element.get(_TEXT + "display") == "none":
            context = context.restyled({"concealed": True})
        self.walk(element, context)

    def start_page(self, context: Context) -> None:
        if not self.on_first_page and not context.footnote:
            (context.paragraph or self.draft.paragraph()).start_page()

    def style(self, family: str | None, name: str | None) -> _Style:
        key = family, name
        if key not in self.styles:
            self.styles[key] = _Style({})  # also ends a circle of styles based on each other
            if (element := self.elements.get(key)) is not None:
                self.styles[key] = _derive(self.style(family, element.get(_STYLE + "parent-style-name")), element)
        return self.styles[key]


def _derive(base: _Style, element: Element) -> _Style:
    changes = dict(base.changes)
    for properties in element:
        changes |= _changes(properties)
    settings = {local(key): value for key, value in chain.from_iterable(child.items() for child in element)}
    role = role_of_style(element.get(_STYLE + "name", "").replace("_20_", " ")) or base.role
    breaks_page = settings.get("break-before") == "page" or bool(element.get(_STYLE + "master-page-name"))
    indented = role_of_indent(_points(settings.get("margin-left", "")), _points(settings.get("text-indent", "")))
    return _Style(changes, role or indented, breaks_page or base.breaks_page)


def _changes(properties: Element) -> Changes:
    changes: Changes = {}
    settings = {local(key): value for key, value in properties.items()}
    if "color" in settings or "use-window-font-color" in settings:
        automatic = settings.get("use-window-font-color") == "true"
        changes["colour"] = None if automatic else hex_colour(settings.get("color"))
    if points := _points(settings.get("font-size") or settings.get("font-size-asian", "")):
        changes["points"] = points
    if "display" in settings and local(properties.tag) == "text-properties":
        changes["concealed"] = settings["display"] == "none"
    if settings.get("fill", "none") != "none":
        changes["backdrop"] = hex_colour(settings.get("fill-color")) if settings["fill"] == "solid" else None
    elif backdrop := hex_colour(settings.get("background-color")):
        changes["backdrop"] = backdrop
    return changes


def _points(length: str) -> float:
    """A length in points, or 0. A percentage is taken of the usual size of text."""
    match = _LENGTH.fullmatch(length)
    return float(match[1]) * _POINTS.get(match[2], PLAIN.points / 100) if match else 0.0
