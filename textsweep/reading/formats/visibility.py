"""Whether a reader can see a run of text. Every format is judged by the same rule."""

import re
from typing import Any, NamedTuple

Colour = tuple[int, int, int]
Changes = dict[str, Any]  # new values for some fields of a Visibility

WHITE: Colour = (255, 255, 255)
BLACK: Colour = (0, 0, 0)
TINY_POINTS = 3.0  # nobody reads this size or less; the smallest honest print has 5 or 6 points
FAINT = 32  # of 255: colours that differ no more than this in every channel look alike

_HEX = re.compile(r"#?([0-9a-fA-F]{6})")


class Visibility(NamedTuple):
    colour: Colour | None = None  # None is automatic, which always stands out
    backdrop: Colour | None = WHITE  # None is unknown, such as a picture: any colour may show on it
    points: float = 12.0
    concealed: bool = False  # marked as not to be displayed

    @property
    def takes_no_room(self) -> bool:
        return self.concealed or self.points <= TINY_POINTS

    @property
    def blends_in(self) -> bool:
        return self.colour is not None and self.backdrop is not None and alike(self.colour, self.backdrop)


PLAIN = Visibility()


def alike(a: Colour, b: Colour) -> bool:
    return abs(a[0] - b[0]) <= FAINT and abs(a[1] - b[1]) <= FAINT and abs(a[2] - b[2]) <= FAINT


def hex_colour(value: str | None) -> Colour | None:
    """The colour that RRGGBB or #RRGGBB names, or None for anything else, such as "auto"."""
    if not (match := _HEX.fullmatch(value or "")):
        return None
    red, green, blue = bytes.fromhex(match[1])
    return red, green, blue
