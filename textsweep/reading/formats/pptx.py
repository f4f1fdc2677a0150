"""PowerPoint slides (PPTX) with their speaker's notes. A slide is a page."""

from collections.abc import Iterator
from typing import NamedTuple
from xml.etree.ElementTree import Element

from textsweep.model.document import Document
from textsweep.reading.formats.draft import Draft, Role
from textsweep.reading.formats.package import RELATION_ID, Package, local, related
from textsweep.reading.formats.visibility import BLACK, PLAIN, WHITE, Colour, Visibility, hex_colour

_A = "{http://schemas.openxmlformats.org/drawingml/2006/main}"
_P = "{http://schemas.openxmlformats.org/presentationml/2006/main}"

_RUNNING = frozenset({"sldNum", "ftr", "hdr", "dt"})  # placeholders that repeat on every slide
_FILLS = frozenset({"solidFill", "gradFill", "blipFill", "pattFill", "grpFill"})
_PRESETS = {"white": WHITE, "black": BLACK}
_USUAL_NAMES = {"bg1": "lt1", "tx1": "dk1", "bg2": "lt2", "tx2": "dk2"}


class _Box(NamedTuple):
    left: float
    top: float
    right: float
    bottom: float

    def overlaps(self, other: "_Box") -> bool:
        return (
            self.left < other.right and other.left < self.right and self.top < other.bottom and other.top < self.bottom
        )


_ANYWHERE = _Box(-float("inf"), -float("inf"), float("inf"), float("inf"))


class _Backdrop(NamedTuple):
    """What lies behind a slide's text."""

    palette: dict[str, Colour | None]
    background: Colour | None
    artwork: list[_Box]  # pictures and filled shapes


def read(package: Package, main_part: str) -> Document:
    draft = Draft(paged=True)
    trees: dict[str, Element] = {}  # layouts, masters and themes serve many slides
    slides = package.relations(main_part)
    for number, entry in enumerate(package.tree(main_part).iterfind(f"{_P}sldIdLst/{_P}sldId")):
        if number:
            draft.paragraph().start_page()
        part = slides[entry.attrib[RELATION_ID]].part
        relations = package.relations(part)
        layout = related(relations, "slideLayout")
        master = related(package.relations(layout), "slideMaster")
        theme = related(package.relations(master), "theme")
        trees |= {name: package.tree(name) for name in (layout, master, theme) if name not in trees}
        slide = package.tree(part)
        _write_slide(slide, _slide_backdrop([slide, trees[layout], trees[master]], trees[theme]), draft)
        for relation in relations.values():
            if relation.kind in ("diagramData", "notesSlide"):
                _write_slide(package.tree(relation.part), _Backdrop({}, None, []), draft)
    return draft.finish()


def _write_slide(slide: Element, behind: _Backdrop, draft: Draft) -> None:
    for shape, box in _shapes(slide):
        placeholder = shape.find(f"*/{_P}nvPr/{_P}ph")
        if placeholder is not None and placeholder.get("type") in _RUNNING:
            continue
        is_shape = local(shape.tag) == "sp"
        if (fill := _fill(shape.find(_P + "spPr"))) is not None:
            backdrop = _colour(fill, behind.palette)
        else:
            backdrop = behind.background if is_shape and not any(map(box.overlaps, behind.artwork)) else None
        is_prose = is_shape and (placeholder is None or local(slide.tag) == "notes")
        for element in shape.iter(_A + "p"):
            paragraph = draft.paragraph(Role.PROSE if is_prose else Role.NON_PROSE)
            for run in element:
                if local(run.tag) == "br":
                    paragraph.write("\n")
                elif run.get("type") != "slidenum":
                    paragraph.write(run.findtext(_A + "t", ""), _visibility(run.find(_A + "rPr"), backdrop, behind))


def _shapes(parent: Element, group: _Box | None = None) -> Iterator[tuple[Element, _Box]]:
    """Each shape, picture and table, with a box that holds it."""
    for element in parent:
        name = local(element.tag)
        if name in ("sp", "pic", "graphicFrame", "pt"):
            yield element, group or _box(element)
        elif name == "grpSp":  # its members have coordinates of their own
            yield from _shapes(element, group or _box(element))
        elif name != "Fallback":
            yield from _shapes(element, group)


def _box(shape: Element) -> _Box:
    corner, size = shape.find(f"*/{_A}xfrm/{_A}off"), shape.find(f"*/{_A}xfrm/{_A}ext")
    if corner is None or size is None:
        return _ANYWHERE
    left, top = float(corner.get("x", 0)), float(corner.get("y", 0))
    return _Box(left, top, left + float(size.get("cx", 0)), top + float(size.get("cy", 0)))


def _slide_backdrop(layers: list[Element], theme: Element) -> _Backdrop:
    """Find what lies behind the text. The layers are the slide, its layout and its master; earlier ones override."""
    palette = {local(entry.tag): _colour(entry, {}) for entry in theme.iterfind(f"{_A}themeElements/{_A}clrScheme/*")}
    maps = [layer.find(path) for layer in layers for path in (f"*/{_A}overrideClrMapping", _P + "clrMap")]
    names = next((found.attrib for found in maps if found is not None), _USUAL_NAMES)
    palette |= {alias: palette.get(name) for alias, name in names.items()}
    backgrounds = [element for layer in layers for element in layer.iterfind(f"{_P}cSld/{_P}bg/*")]
    artwork = [box for layer in layers for shape, box in _shapes(layer) if _is_artwork(shape)]
    return _Backdrop(palette, _background(backgrounds[0], palette) if backgrounds else WHITE, artwork)


def _background(element: Element, palette: dict[str, Colour | None]) -> Colour | None:
    if local(element.tag) == "bgRef":  # the theme's first background is plain; the others may be pictures
        return _colour(element, palette) if element.get("idx") == "1001" else None
    return WHITE if (fill := _fill(element)) is None else _colour(fill, palette)


def _is_artwork(shape: Element) -> bool:
    if local(shape.tag) != "sp" or _fill(shape.find(_P + "spPr")) is not None:
        return True
    return shape.find(_P + "style") is not None and shape.find(f"{_P}spPr/{_A}noFill") is None


def _visibility(properties: Element | None, backdrop: Colour | None, behind: _Backdrop) -> Visibility:
    if properties is None:
        return PLAIN
    stands_out = properties.find(_A + "highlight") is not None or _fill(properties.find(_A + "ln")) is not None
    colour = None if stands_out else _colour(_fill(properties), behind.palette)
    size = properties.get("sz", "")
    return Visibility(colour, backdrop, int(size) / 100 if size.isdecimal() else PLAIN.points)


def _fill(properties: Element | None) -> Element | None:
    return next((child for child in (() if properties is None else properties) if local(child.tag) in _FILLS), None)


def _colour(holder: Element | None, palette: dict[str, Colour | None]) -> Colour | None:
    """The plain colour that an element holds. Gradients, pictures and tinted colours count as unknown."""
    if holder is None or len(holder) != 1 or len(holder[0]):
        return None
    value = holder[0].get("lastClr") or holder[0].get("val", "")
    return palette.get(value) or _PRESETS.get(value) or hex_colour(value)
