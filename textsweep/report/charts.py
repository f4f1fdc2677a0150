"""The geometry of the report's charts. The templates draw them as SVG, on a canvas of 100 by 100."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from textsweep.model.span import Span
from textsweep.style.result import StyleCurve

CANVAS = 100
MOST_CURVE_POINTS = 600  # about one for each pixel of a chart's width


@dataclass(frozen=True, slots=True)
class Box:
    x: float
    y: float
    width: float
    height: float


@dataclass(frozen=True, slots=True)
class StyleChart:
    """Lines over the length of a text, as SVG `points`, and a band for each flagged span."""

    suspicion: str
    qsum_length: str
    qsum_habit: str
    bands: list[Box]


def scaled(value: float, whole: float) -> float:
    return round(CANVAS * value / (whole or 1), 2)


def style_chart(curve: StyleCurve, flagged: Iterable[Span], length: int) -> StyleChart:
    step = len(curve.starts) // MOST_CURVE_POINTS + 1
    ends = [*curve.starts[1:], length]
    middles = [CANVAS * (start + end) / 2 / length for start, end in zip(curve.starts, ends, strict=True)]

    def line(values: Sequence[float], low: float, high: float) -> str:
        scale = CANVAS / (high - low)
        points = zip(middles[::step], values[::step], strict=False)
        return " ".join([f"{x:.1f},{(high - value) * scale:.0f}" for x, value in points])

    def qsum(values: Sequence[float]) -> str:
        """A cumulative sum on a scale of its own, as in Morton's charts: what matters is where two shapes part."""
        reach = max(map(abs, values), default=0) or 1
        return line(values, -reach, reach)

    bands = [Box(scaled(span.start, length), 0, scaled(span.length, length), CANVAS) for span in flagged]
    return StyleChart(line(curve.suspicion, 0, 1), qsum(curve.qsum_length), qsum(curve.qsum_habit), bands)
