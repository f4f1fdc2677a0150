"""Draw docs/matching-points.svg from the example class: python scripts/draw_matching_points.py"""

from collections.abc import Iterator
from pathlib import Path

from textsweep.detectors.words.detector import WordDetector
from textsweep.detectors.words.fitted.cluster_stats import list_sides
from textsweep.detectors.words.fitted.search import Plane
from textsweep.model.span import Span
from textsweep.text.tokenized import TokenizedText

ROOT = Path(__file__).parent.parent
PAIRS = [("Elin Mockup", "Femi Standin"), ("Cleo Example", "Dev Specimen"), ("Анна Примерова", "Борис Образцов")]
SIDE, MARGIN = 250, 36
STYLE = """
text { font: 13px sans-serif; fill: #222; text-anchor: middle }
rect { fill: none; stroke: #bbb }
.passage { fill: #fdebd0; stroke: #d9822b }
.cluster { stroke: #5b8fc7; stroke-dasharray: 3 2 }
circle { fill: #16324f }
"""


def panel(name_a: str, name_b: str) -> Iterator[str]:
    a, b = (TokenizedText((ROOT / "examples" / f"{name}.txt").read_text("utf-8")) for name in (name_a, name_b))
    across, up = SIDE / len(a.text), SIDE / len(b.text)

    def box(kind: str, x: Span, y: Span) -> str:
        corner = f'x="{x.start * across:.1f}" y="{SIDE - y.end * up:.1f}"'
        return f'<rect class="{kind}" {corner} width="{x.length * across:.1f}" height="{y.length * up:.1f}"/>'

    passages = WordDetector().position(a, b)
    yield f'<rect width="{SIDE}" height="{SIDE}"/>'
    yield from (box("passage", passage.a, passage.b) for passage in passages)
    yield from (box("cluster", a.span_of(*x), b.span_of(*y)) for x, y in list_sides(Plane(a, b).clusters()[0]))
    for x, y in WordDetector().sample_points(a, b, most=1000).tolist():
        yield f'<circle cx="{x * across:.1f}" cy="{SIDE - y * up:.1f}" r="1.5"/>'
    yield f'<text x="{SIDE // 2}" y="-10" font-weight="bold">{passages[0].change}</text>'
    yield f'<text x="{SIDE // 2}" y="{SIDE + 18}">{name_a} →</text>'
    yield f'<text transform="translate(-8 {SIDE // 2}) rotate(-90)">{name_b} →</text>'


def main() -> None:
    width, height = len(PAIRS) * (SIDE + MARGIN) + MARGIN, SIDE + 2 * MARGIN
    lines = [
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {width} {height}" width="{width}">',
        "<title>Matching points (dots), their clusters (dashed) and the passages (shaded) of three pairs</title>",
        f"<style>{STYLE}</style>",
        f'<path d="M0 0H{width}V{height}H0" fill="#fff"/>',
    ]
    for number, names in enumerate(PAIRS):
        lines += [f'<g transform="translate({MARGIN + number * (SIDE + MARGIN)} {MARGIN})">', *panel(*names), "</g>"]
    (ROOT / "docs" / "matching-points.svg").write_text("\n".join([*lines, "</svg>\n"]), "utf-8")


if __name__ == "__main__":
    main()
