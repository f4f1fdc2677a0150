"""The part of CSS that can hide text."""

from collections.abc import Iterable, Iterator
from functools import lru_cache
from typing import Any

import tinycss2
from selectolax.lexbor import LexborHTMLParser, SelectolaxError
from tinycss2.color3 import parse_color

from textsweep.reading.formats.visibility import PLAIN, Colour, Visibility

Declarations = dict[str, list[Any]]  # property: the tokens of its value

_PROPERTIES = frozenset(
    {"display", "visibility", "opacity", "color", "font-size", "font", "white-space", "left", "top", "text-indent"}
    | {"background", "background-color", "background-image"}
)
_POINTS = {"pt": 1.0, "px": 0.75, "cm": 72 / 2.54, "mm": 72 / 25.4, "in": 72.0, "rem": PLAIN.points}
_FAINT_OPACITY = 0.05
_OFF_SCREEN_POINTS = -700.0


@lru_cache(maxsize=256)  # editors repeat one style attribute on every run
def declarations(style: str) -> Declarations:
    return _relevant(tinycss2.parse_blocks_contents(style))


def cascade(page: LexborHTMLParser) -> dict[int, Declarations]:
    """What the page's own style sheets declare for each node, by the node's identity."""
    sheets = (sheet.text() for sheet in page.css("style") if "print" not in (sheet.attributes.get("media") or ""))
    rules = [rule for sheet in sheets for rule in _rules(sheet)]
    declared: dict[int, Declarations] = {}
    for selector, found in sorted(rules, key=lambda rule: (rule[0].count("#"), rule[0].count("."))):
        try:
            nodes = page.css(selector)
        except SelectolaxError:  # browsers also pass over a selector that they do not know
            continue
        for node in nodes:
            declared[node.mem_id] = declared.get(node.mem_id, {}) | found
    return declared


def apply(visibility: Visibility, declared: Declarations) -> Visibility:
    """Return an element's visibility, given its parent's."""
    for name, tokens in declared.items():
        first = tokens[0]
        if name == "color":
            visibility = visibility._replace(colour=_colour(first), concealed=visibility.concealed or _is_clear(first))
        elif name.startswith("background"):
            visibility = visibility._replace(backdrop=_backdrop(tokens, visibility.backdrop))
        elif name.startswith("font"):
            sizes = (_points(token, visibility.points) for token in tokens)
            visibility = visibility._replace(points=next((size for size in sizes if size is not None), PLAIN.points))
        elif _conceals(name, first):
            visibility = visibility._replace(concealed=True)
    return visibility


def keyword(declared: Declarations, name: str) -> str:
    return getattr(declared[name][0], "lower_value", "") if name in declared else ""


def _rules(sheet: str) -> Iterator[tuple[str, Declarations]]:
    for rule in tinycss2.parse_stylesheet(sheet):
        if rule.type == "qualified-rule" and (found := _relevant(tinycss2.parse_blocks_contents(rule.content))):
            yield tinycss2.serialize(rule.prelude).strip(), found


def _relevant(entries: Iterable[Any]) -> Declarations:
    return {
        entry.lower_name: tokens
        for entry in entries
        if entry.type == "declaration"
        and entry.lower_name in _PROPERTIES
        and (tokens := [token for token in entry.value if token.type not in ("whitespace", "comment")])
    }


def _conceals(name: str, token: Any) -> bool:
    if name == "opacity":
        return token.type in ("number", "percentage") and token.value <= _FAINT_OPACITY
    if name in ("left", "top", "text-indent"):
        return (_points(token, PLAIN.points) or 0) <= _OFF_SCREEN_POINTS
    return name in ("display", "visibility") and getattr(token, "lower_value", "") in ("none", "hidden", "collapse")


def _backdrop(tokens: list[Any], behind: Colour | None) -> Colour | None:
    if any(token.type not in ("ident", "percentage") and not parse_color(token) for token in tokens):
        return None  # a picture, a gradient, a variable
    return next((_colour(token) for token in tokens if parse_color(token) and not _is_clear(token)), behind)


def _colour(token: Any) -> Colour | None:
    """An opaque colour, or None."""
    colour = parse_color(token)
    if not isinstance(colour, tuple) or colour[3] < 1:
        return None
    return round(colour[0] * 255), round(colour[1] * 255), round(colour[2] * 255)


def _is_clear(token: Any) -> bool:
    colour = parse_color(token)
    return isinstance(colour, tuple) and colour[3] <= _FAINT_OPACITY


def _points(token: Any, inherited: float) -> float | None:
    if token.type == "percentage":
        return float(inherited * token.value / 100)
    if token.type == "dimension" and (scale := (_POINTS | {"em": inherited}).get(token.lower_unit)) is not None:
        return float(token.value * scale)
    return 0.0 if token.type == "number" and token.value == 0 else None
