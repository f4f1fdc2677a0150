"""Where two texts share text."""

import numpy as np

from textsweep.matching.alignment import label_change
from textsweep.matching.fitted.search import PAIR_BAR, search
from textsweep.matching.passage import Passage
from textsweep.matching.prepared import Prepared
from textsweep.matching.published import locate_published, shortest_in
from textsweep.matching.seeds import Points, join
from textsweep.method import Method
from textsweep.text.span import Span


def position(a: Prepared, b: Prepared, method: Method) -> list[Passage]:
    """All the passages that two texts share, in the order of the first."""
    return [Passage(x, y, label_change(a.forms_in(x), b.forms_in(y))) for x, y in locate(a, b, method)]


def locate(a: Prepared, b: Prepared, method: Method, bar: float = PAIR_BAR) -> list[tuple[Span, Span]]:
    """The two sides of each passage. A caller that weighs them further can lower the default method's bar, to 0."""
    if method is Method.PAPER:
        return sorted(locate_published(a.grams, b.grams, min(map(shortest_in, (a.text, b.text)))))
    if (len(a.text), a.text) > (len(b.text), b.text):
        # Ties are broken by axis, so a fixed order makes the result the same whichever text comes first.
        return sorted((x, y) for y, x in locate(b, a, method, bar))
    if len(a.words) == len(b.words) > 0 and np.array_equal(a.words.stems, b.words.stems):
        return [(a.span_of(0, len(a.words)), b.span_of(0, len(b.words)))]
    return sorted((a.span_of(*x), b.span_of(*y)) for x, y in search(a, b, bar))


def matching_points(a: Prepared, b: Prepared, method: Method, most: int) -> Points:
    """The points that were clustered, as offsets in the texts. If there are more than `most`, an even sample."""
    if method is Method.PAPER:
        points, starts_a, starts_b = join(a.grams.seeds, b.grams.seeds), a.grams.starts, b.grams.starts
    else:
        points, starts_a, starts_b = np.unique(join(a.seeds, b.seeds), axis=0), a.words.starts, b.words.starts
    x, y = points[np.linspace(0, len(points) - 1, min(most, len(points))).astype(int)].T
    return np.stack([starts_a[x], starts_b[y]], axis=1)
