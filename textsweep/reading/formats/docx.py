"""Word documents (DOCX), read as they look with all tracked changes accepted."""

from xml.etree.ElementTree import Element

from textsweep.model.document import Document, UnreadableError
from textsweep.model.message import Message
from textsweep.reading import refusals
from textsweep.reading.formats.docx_styles import VALUE, W, paragraph_role, read_styles, run_changes, shading
from textsweep.reading.formats.draft import Context, Draft, Role
from textsweep.reading.formats.package import RELATION_ID, Package, local, parse, related
from textsweep.reading.formats.visibility import PLAIN, WHITE, Visibility, hex_colour

_CHARACTERS = {"tab": " ", "ptab": " ", "br": "\n", "cr": "\n", "noBreakHyphen": "-"}
_SKIPPED = frozenset(
    {"del", "moveFrom", "rt"}  # deleted and moved-away text, and phonetic guides
    | {"Fallback"}  # a text box again, for older programs
    | {"pPr", "rPr", "tblPr", "tblGrid", "trPr", "tcPr", "sdtPr", "sectPr"}
)


def read(package: Package, main_part: str) -> Document:
    return _Reader(package, main_part).read()


class _Reader:
    def __init__(self, package: Package, main_part: str) -> None:
        self.package = package
        self.markup = package.markup(main_part)
        self.relations = package.relations(main_part)
        self.styles = read_styles(package.markup(related(self.relations, "styles") or "word/styles.xml"))
        # Word leaves a mark wherever a page began when it saved. Forced breaks alone would give wrong numbers.
        self.draft = Draft(paged=b"lastRenderedPageBreak" in self.markup)
        self.page_is_blank = True
        self.page_has_artwork = False
        self.open_fields: list[bool] = []  # for each field around this point, whether its code is still running
        self.dropped_notes: set[tuple[str, str | None]] = set()

    def read(self) -> Document:
        root = parse(self.markup)
        if (body := root.find(W + "body")) is None:
            raise UnreadableError(refusals.damaged(Message("a Word document")))
        paper = next((hex_colour(page.get(W + "color")) for page in root.iterfind(W + "background")), None)
        context = Context(PLAIN._replace(backdrop=paper or WHITE, **self.styles.defaults))
        self.walk(body, context)
        for relation in self.relations.values():
            if relation.kind == "diagramData":  # SmartArt
                for element in self.package.tree(relation.part).iterfind(".//{*}p"):
                    self.draft.paragraph(Role.NON_PROSE).write("".join(element.itertext()))
        for kind in ("footnote", "endnote"):
            for note in self.package.tree(related(self.relations, f"{kind}s") or f"word/{kind}s.xml"):
                if (f"{kind}Reference", note.get(W + "id")) not in self.dropped_notes:
                    self.walk(note, context._replace(footnote=True, in_flow=False))
        return self.draft.finish()

    def walk(self, parent: Element, context: Context) -> None:
        for element in parent:
            name = local(element.tag)
            if name == "r":
                self.run(element, context)
            elif name == "p":
                self.paragraph(element, context)
            elif name in _SKIPPED:
                if name == "del":
                    self.dropped_notes.update((local(inner.tag), inner.get(W + "id")) for inner in element.iter())
            elif name == "tbl":
                self.table(element, context)
            elif name == "tr":
                self.row(element, context)
            elif name == "tc":
                self.walk(element, context.restyled(shading(element.find(W + "tcPr"))))
            elif name == "txbxContent":
                # A text box floats, so what lies behind it is unknown.
                self.walk(element, Context(PLAIN._replace(backdrop=None), footnote=context.footnote, in_flow=False))
            elif name == "altChunk":
                self.embedded_page(element)
            else:
                self.page_has_artwork |= name == "anchor" and element.get("behindDoc") in ("1", "true")
                self.walk(element, context)

    def paragraph(self, element: Element, context: Context) -> None:
        properties = element.find(W + "pPr")
        style = self.styles.named(None if properties is None else properties.find(W + "pStyle"))
        named = None if style.role is Role.INDENTED else style.role
        role = named or context.role or paragraph_role(properties) or style.role or Role.PROSE
        paragraph = self.draft.paragraph(role, footnote=context.footnote)
        self.walk(element, context.restyled(style.changes | shading(properties))._replace(paragraph=paragraph))
        self.open_fields.clear()  # a field that is never closed must not swallow the rest

    def table(self, element: Element, context: Context) -> None:
        if (reference := element.find(f"{W}tblPr/{W}tblStyle")) is not None and self.styles.named(reference).shaded:
            context = context.restyled({"backdrop": None})
        self.walk(element, context.restyled(shading(element.find(W + "tblPr")))._replace(role=Role.NON_PROSE))

    def row(self, element: Element, context: Context) -> None:
        if element.find(f"{W}trPr/{W}del") is not None:
            return
        # Each cell of a row repeats the mark of a page that begins in it.
        marked = [cell for cell in element if next(cell.iter(W + "lastRenderedPageBreak"), None) is not None]
        for cell in marked[1:]:
            for mark in cell.iter(W + "lastRenderedPageBreak"):
                mark.tag = "repeatedPageBreak"
        self.walk(element, context)

    def run(self, element: Element, context: Context) -> None:
        paragraph = context.paragraph or self.draft.paragraph(footnote=context.footnote)
        visibility = self.run_visibility(element.find(W + "rPr"), context.visibility)
        for child in element:
            name = local(child.tag)
            if name == "fldChar":
                self.field_mark(child.get(W + "fldCharType"))
            elif name == "rPr" or any(self.open_fields):
                continue
            elif name == "t":
                paragraph.write((child.text or "").replace("\n", " "), visibility)
                self.page_is_blank = False
            elif name == "lastRenderedPageBreak" or (name == "br" and child.get(W + "type") == "page"):
                paragraph.write(_CHARACTERS.get(name, ""))
                if context.in_flow and not self.page_is_blank:  # a forced break is followed by a mark of its own
                    paragraph.start_page()
                    self.page_is_blank, self.page_has_artwork = True, False
            elif name in _CHARACTERS:
                paragraph.write(_CHARACTERS[name], visibility)
            else:
                self.walk(child, context)

    def run_visibility(self, properties: Element | None, visibility: Visibility) -> Visibility:
        if properties is not None:
            changes = run_changes(properties)
            if (reference := properties.find(W + "rStyle")) is not None and reference.get(VALUE):
                changes = self.styles.named(reference).changes | changes
            if changes:
                visibility = visibility._replace(**changes)
        return visibility._replace(backdrop=None) if self.page_has_artwork else visibility

    def field_mark(self, kind: str | None) -> None:
        if kind == "begin":
            self.open_fields.append(True)
        elif self.open_fields:
            self.open_fields.pop()
            if kind == "separate":
                self.open_fields.append(False)

    def embedded_page(self, element: Element) -> None:
        """Write an embedded web page: web editors export a DOCX file as a shell around their HTML."""
        from textsweep.reading.formats import html, mhtml, plain

        relation = self.relations.get(element.get(RELATION_ID, ""))
        if relation and relation.part.endswith((".htm", ".html", ".xhtml", ".mht", ".mhtml")):
            data = self.package.markup(relation.part)
            html.write(mhtml.page(data) if ".mht" in relation.part else plain.decode(data), self.draft)
        else:
            self.draft.is_partial = True
