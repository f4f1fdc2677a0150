"""The formatting of a DOCX file that decides whether text shows, and what role it has."""

import re
from dataclasses import dataclass, field
from functools import lru_cache
from xml.etree.ElementTree import Element

from textsweep.reading.formats.draft import TWIPS_A_POINT, Role, role_of_indent, role_of_style
from textsweep.reading.formats.package import local, parse
from textsweep.reading.formats.visibility import BLACK, WHITE, Changes, Colour, alike, hex_colour

W = "{http://schemas.openxmlformats.org/wordprocessingml/2006/main}"
VALUE = W + "val"

_OFF = ("0", "false", "off")
_BODY_LEVEL = "9"  # the outline level of text that is not a heading
_NUMBER = re.compile(r"(-?\d+(?:\.\d+)?)(pt)?")
_HIGHLIGHTS: dict[str, Colour] = {"white": WHITE, "black": BLACK}


@dataclass(frozen=True, slots=True)
class Style:
    changes: Changes = field(default_factory=dict)
    role: Role | None = None
    shaded: bool = False  # of a table style: whether it fills any cell


@dataclass(frozen=True, slots=True)
class Styles:
    defaults: Changes
    by_id: dict[str | None, Style]  # None stands for the default paragraph style

    def named(self, reference: Element | None) -> Style:
        return self.by_id.get(None if reference is None else reference.get(VALUE)) or Style()


@lru_cache(maxsize=8)  # a class writes in the same few templates, whose styles outweigh an essay
def read_styles(markup: bytes) -> Styles:
    root = parse(markup)
    elements = {element.get(W + "styleId", ""): element for element in root.iterfind(W + "style")}
    by_id: dict[str | None, Style] = {}

    def resolve(name: str) -> Style:
        if name not in by_id:
            by_id[name] = Style()  # ends a circle of styles based on each other
            if (element := elements.get(name)) is not None:
                based_on = element.find(W + "basedOn")
                by_id[name] = _derive(Style() if based_on is None else resolve(based_on.get(VALUE, "")), element)
        return by_id[name]

    for name, element in elements.items():
        style = resolve(name)
        if element.get(W + "type") == "paragraph" and element.get(W + "default", "0") not in _OFF:
            by_id[None] = style
    return Styles(run_changes(root.find(f"{W}docDefaults/{W}rPrDefault/{W}rPr")), by_id)


def _derive(base: Style, element: Element) -> Style:
    title = element.find(W + "name")
    properties = element.find(W + "pPr")
    return Style(
        changes=base.changes | shading(properties) | run_changes(element.find(W + "rPr")),
        role=role_of_style("" if title is None else title.get(VALUE, "")) or paragraph_role(properties) or base.role,
        shaded=base.shaded or any(_is_coloured(_fill(shade)) for shade in element.iter(W + "shd")),
    )


def run_changes(properties: Element | None) -> Changes:
    changes: Changes = {}
    highlight: Changes = {}
    for setting in () if properties is None else properties:
        name, value = local(setting.tag), setting.get(VALUE, "")
        if name == "color":
            changes["colour"] = hex_colour(value)
        elif name == "sz" and (points := _points(value, per_point=2)):
            changes["points"] = points
        elif name == "vanish":
            changes["concealed"] = value not in _OFF
        elif name == "shd":
            changes |= _fill(setting)
        elif name == "highlight" and value != "none":
            highlight["backdrop"] = _HIGHLIGHTS.get(value)
    return changes | highlight


def shading(properties: Element | None) -> Changes:
    """The backdrop that the properties of a paragraph, cell or table set."""
    shade = None if properties is None else properties.find(W + "shd")
    return {} if shade is None else _fill(shade)


def paragraph_role(properties: Element | None) -> Role | None:
    role = None
    for setting in () if properties is None else properties:
        name = local(setting.tag)
        if name == "outlineLvl" and setting.get(VALUE) != _BODY_LEVEL:
            return Role.NON_PROSE
        if name == "numPr" and any(number.get(VALUE) != "0" for number in setting.iterfind(W + "numId")):
            return Role.NON_PROSE
        if name == "ind":
            left = _points(setting.get(W + "left") or setting.get(W + "start", ""), TWIPS_A_POINT)
            role = role_of_indent(left, -_points(setting.get(W + "hanging", ""), TWIPS_A_POINT))
    return role


def _fill(shade: Element) -> Changes:
    pattern = shade.get(VALUE, "clear")
    if pattern == "nil":
        return {}
    if pattern != "clear":  # a pattern, up to solid, in a second colour
        return {"backdrop": hex_colour(shade.get(W + "color")) if pattern == "solid" else None}
    colour = hex_colour(shade.get(W + "fill"))
    return {"backdrop": colour} if colour else {}


def _is_coloured(fill: Changes) -> bool:
    backdrop = fill.get("backdrop", WHITE)
    return backdrop is None or not alike(backdrop, WHITE)


def _points(measure: str, per_point: int) -> float:
    match = _NUMBER.fullmatch(measure)
    return float(match[1]) / (1 if match[2] else per_point) if match else 0.0
