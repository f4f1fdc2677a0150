"""The second stage of the style check: from a document's features to spans, reasons and curves."""

import math
from dataclasses import dataclass
from functools import cache

import numpy as np
from numpy.typing import NDArray

from textsweep.model.message import Message
from textsweep.model.method import Method
from textsweep.style.calibration import group_of, load_calibration
from textsweep.style.edges import refine_edges
from textsweep.style.features import Features
from textsweep.style.habits import Habit
from textsweep.style.network import Network
from textsweep.style.prose import STYLE_LANGUAGES
from textsweep.style.reasons import Explainer
from textsweep.style.result import StyleCurve, StyleResult, StyleSpan
from textsweep.style.scan import find_suspects, scan_text, suspicion
from textsweep.style.svm import block_outlier_share, remove_outliers
from textsweep.style.tables import WEIGHTS

FEWEST_SENTENCES, FEWEST_WORDS = 10, 100
_SHORTEST_PIECE = 4  # characters; less is punctuation left between two stretches that are not judged

TOO_SHORT = Message(
    "The text is too short to judge its style: "
    "that takes {sentences} sentences and {words} words of the writer's own prose.",
    sentences=FEWEST_SENTENCES,
    words=FEWEST_WORDS,
)
OTHER_LANGUAGE = Message("The style check reads English, Chinese and Russian only.")
OUTLIER = Message("Its sentences lie outside what a one-class SVM learned from the rest of the text.")


@dataclass(frozen=True, slots=True)
class _Finding:
    first: int
    last: int
    score: float  # 0.5 and above is flagged
    reasons: tuple[Message, ...] = ()


def judge(features: Features, method: Method) -> StyleResult:
    if features.language not in STYLE_LANGUAGES:
        return StyleResult((), note=OTHER_LANGUAGE)
    totals = features.habits.sum(axis=0)
    if len(features) < FEWEST_SENTENCES or totals[Habit.WORDS] < FEWEST_WORDS:
        return StyleResult((), note=TOO_SHORT)
    if totals[Habit.FUNCTION_WORDS] < STYLE_LANGUAGES[features.language].fewest_function_words * totals[Habit.WORDS]:
        return StyleResult((), note=OTHER_LANGUAGE)

    findings, curve = _find_outliers(features) if method is Method.PAPER else _find_blocks(features)
    explainer = Explainer(features)
    spans = []
    for finding in sorted(findings, key=lambda finding: -finding.score):
        reasons = finding.reasons + explainer.explain(finding.first, finding.last)
        score = math.floor(finding.score * 1000) / 1000
        spans += [StyleSpan(start, end, score, score >= 0.5, reasons) for start, end in _pieces(features, finding)]
    return StyleResult(tuple(spans), _curves(features, curve))


@cache
def _network() -> Network:
    return Network.load(WEIGHTS / "scan.npz")


def _find_blocks(features: Features) -> tuple[list[_Finding], NDArray[np.float64]]:
    """The default method: all flagged blocks or, if there is none, the likeliest one."""
    calibration = load_calibration()
    threshold = calibration.threshold(group_of(features), len(features))
    scan = scan_text(features, _network())
    findings = []
    for suspect in refine_edges(features, find_suspects(scan, threshold)):
        margin = calibration.weigh(suspect) - threshold
        if margin >= 0:  # the SVM can only lower the odds, so it need not see the others
            margin = calibration.weigh(suspect, block_outlier_share(features, suspect.first, suspect.last)) - threshold
        elif margin == -math.inf:  # too short to be flagged, but it still has a score
            margin = min(suspect.odds - threshold, -1)
        findings.append(_Finding(suspect.first, suspect.last, (1 + math.tanh(margin / 4)) / 2))
    flagged = [finding for finding in findings if finding.score >= 0.5]
    return flagged or findings[:1], suspicion(scan, len(features), threshold)


def _find_outliers(features: Features) -> tuple[list[_Finding], NDArray[np.float64]]:
    """The paper's method: all sentences that the SVM removes. Neighbouring sentences make one finding."""
    distances = remove_outliers(features)
    runs = np.flatnonzero(np.diff(distances > 0, prepend=False, append=False)).reshape(-1, 2).tolist()
    findings = [
        _Finding(first, last, (1 + math.tanh(distances[first:last].sum())) / 2, (OUTLIER,)) for first, last in runs
    ]
    return findings, np.where(distances > 0, (1 + np.tanh(distances)) / 2, 0)


def _pieces(features: Features, finding: _Finding) -> list[tuple[int, int]]:
    """The finding's characters, cut around what is not judged. The longest piece is first."""
    start, end = int(features.starts[finding.first]), int(features.ends[finding.last - 1])
    holes = features.holes[
        np.searchsorted(features.holes[:, 1], start, "right") : np.searchsorted(features.holes[:, 0], end)
    ]
    edges = [start, *holes.ravel().tolist(), end]
    pieces = [
        (start, end) for start, end in zip(edges[::2], edges[1::2], strict=True) if end - start >= _SHORTEST_PIECE
    ]
    return sorted(pieces, key=lambda piece: piece[0] - piece[1])


def _curves(features: Features, curve: NDArray[np.float64]) -> StyleCurve:
    counts = features.habits[:, [Habit.WORDS, Habit.MORTON_WORDS]]
    lengths, habits = np.round((counts - counts.mean(axis=0)).cumsum(axis=0), 1).T.tolist()
    return StyleCurve(
        tuple(features.starts.tolist()), tuple(np.round(curve, 3).tolist()), tuple(lengths), tuple(habits)
    )
