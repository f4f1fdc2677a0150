"""Set the SVM's weight, and the thresholds that keep false alarms rare on authors whom the tables have not seen."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from sklearn.linear_model import LogisticRegression

from fitting.style_examples import UNFAMILIAR, Example, Examples
from textsweep.style.calibration import GROUPS, LENGTHS, Calibration, group_of
from textsweep.style.network import Network
from textsweep.style.scan import agreement, find_suspects, scan_text
from textsweep.style.svm import block_oddity
from textsweep.style.verdict import weigh_suspect

BOOKS = ("ru-prose", "en-prose", "zh-prose")
LONG_KINDS = (*BOOKS, "en-articles", UNFAMILIAR)
_ESSAYS = ("en-persuasive", "zh-essays")
# The promise is 5%. These leave room for other authors and, with essays, for a class of only 100.
_ALARMS, _ESSAY_ALARMS = 0.027, 0.01
_ESSAY_LENGTHS, _PLAIN_LENGTHS, _BOOK_LENGTHS = LENGTHS[:3], LENGTHS[3:5], LENGTHS[5:]
_HOPELESS = 0.5  # log odds below any threshold: the SVM need not run


@dataclass(frozen=True, slots=True)
class Trial:
    """The likeliest suspect of one example that is long enough to be flagged."""

    group: int
    length: int
    odds: float
    oddity: float
    right: bool


def try_example(example: Example, network: Network) -> Trial:
    features = example.features
    suspect = max(find_suspects(scan_text(features, network), _HOPELESS), key=lambda s: weigh_suspect(s, 1, 0))
    odds = max(weigh_suspect(suspect, 1, 0), 0.0)
    oddity = block_oddity(features, suspect.first, suspect.last) if odds > _HOPELESS else 1.0
    right = bool(agreement(suspect.first, suspect.last, example.first, example.last) >= 0.5)
    return Trial(group_of(features), len(features), odds, oddity, right)


def calibrate(examples: Examples, network: Network, count: int) -> Calibration:
    """`count` clean texts of each kind set a threshold."""

    def trials(kind: str, length: int, count: int, inserted: int = 0) -> list[Trial]:
        return [try_example(examples.make(kind, length, inserted), network) for _ in range(count)]

    plain = {kind: trials(kind, 100, count) for kind in LONG_KINDS}
    mixed = [trial for kind in LONG_KINDS for size in range(3, 11) for trial in trials(kind, 100, count // 50, size)]
    weight = _svm_weight([*mixed, *(trial for found in plain.values() for trial in found)])

    levels = _levels(plain, weight)

    def rise(found: Sequence[Trial], alarms: float) -> float:
        return float(np.quantile(_weighed(found, weight) - levels[[trial.group for trial in found]], 1 - alarms))

    # The strictest kind of text sets the bar for essays.
    rises = [
        max(rise(trials(kind, length, count // 2), _ESSAY_ALARMS) for kind in (*BOOKS, *_ESSAYS))
        for length in _ESSAY_LENGTHS
    ]
    rises += [0.0 for _ in _PLAIN_LENGTHS]
    for length in _BOOK_LENGTHS:
        found = [trial for kind in BOOKS for trial in trials(kind, length, count * 50 // length)]
        rises.append(max(rises[-1], rise(found, _ALARMS)))
    return Calibration(levels[:, None] + rises, np.array(weight))


def _levels(plain: dict[str, list[Trial]], weight: float) -> NDArray[np.float64]:
    """Each group's threshold for a text of about 100 sentences."""

    def level(found: Sequence[Trial]) -> float:
        return float(np.quantile(_weighed(found, weight), 1 - _ALARMS))

    levels = []
    for language, kind in GROUPS:
        articles = "en-articles" if language == "en" else UNFAMILIAR
        levels.append(level(plain[f"{language}-prose" if kind == "narrative" else articles]))
    return np.array(levels)


def _svm_weight(trials: Sequence[Trial]) -> float:
    """What the SVM's verdict is worth in log odds, among the suspects that are near a threshold."""
    near = [trial for trial in trials if _HOPELESS < trial.odds < 6]
    fitted = LogisticRegression().fit([(trial.odds, trial.oddity) for trial in near], [trial.right for trial in near])
    by_odds, by_oddity = fitted.coef_[0]
    return max(0.0, float(by_oddity / by_odds))


def _weighed(trials: Sequence[Trial], weight: float) -> NDArray[np.float64]:
    return np.array([trial.odds - weight * (1 - trial.oddity) for trial in trials])
