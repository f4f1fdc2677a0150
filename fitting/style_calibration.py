"""Set the SVM's weight, and the thresholds that keep false alarms rare on authors whom the fit has not seen."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np
from sklearn.linear_model import LogisticRegression

from fitting.style_examples import UNFAMILIAR, Example, Examples
from textsweep.style.calibration import GROUPS, LENGTHS, Calibration, group_of
from textsweep.style.cohesion import LONGEST
from textsweep.style.network import Network
from textsweep.style.scan import Suspect, agreement, find_suspects, scan_text
from textsweep.style.svm import block_outlier_share

_BOOKS = ("ru-prose", "en-prose", "zh-prose")
LONG_KINDS = (*_BOOKS, "en-articles", UNFAMILIAR)
_ESSAYS = ("en-persuasive", "zh-essays")
# The promise is 5%. These leave room for other authors and, with essays, for a class of only 100.
_ALARMS, _ESSAY_ALARMS, _BOOK_ALARMS = 0.02, 0.012, 0.04
_ESSAY_LENGTHS, _PLAIN_LENGTH, _BOOK_LENGTHS = LENGTHS[:3], 100, (330, 1000)
_NEAR = 0.3  # how far, as a logarithm, an essay's length may be from the one whose threshold it sets
_HOPELESS, _CERTAIN = 0.5, 6.0  # log odds below and above any threshold


@dataclass(frozen=True, slots=True)
class Trial:
    group: int
    length: int
    suspects: list[tuple[Suspect, float, bool]]  # each with its outlier_share, and whether it was inserted

    def margin(self, calibration: Calibration) -> float:
        """By how much the text is flagged, or below zero is not."""
        odds = max([0.0, *(calibration.weigh(suspect, outlier_share) for suspect, outlier_share, _ in self.suspects)])
        return odds - calibration.threshold(self.group, self.length)


Trials = dict[tuple[str, int, int], list[Trial]]  # by kind of text, its length, and the sentences inserted


def run_trials(examples: Examples, networks: Sequence[Network], count: int) -> Trials:
    """Scan clean and planted texts, `count` for each threshold. networks[n] was trained without fold n."""
    counts = {(kind, _PLAIN_LENGTH, size): count // 50 for kind in LONG_KINDS for size in range(3, LONGEST + 1)}
    counts |= {(kind, _PLAIN_LENGTH, 0): count for kind in LONG_KINDS}
    counts |= {(kind, length, 0): count // 2 for kind in (*_BOOKS, *_ESSAYS) for length in _ESSAY_LENGTHS}
    counts |= {(kind, length, 0): count * 40 // length for kind in _BOOKS for length in _BOOK_LENGTHS}
    return {key: [_try(examples.make(*key), networks) for _ in range(count)] for key, count in counts.items()}


def _try(example: Example, networks: Sequence[Network]) -> Trial:
    features = example.features
    least = _HOPELESS + max(0, np.log(len(features) / LENGTHS[-1]))
    suspects = [
        (
            s,
            block_outlier_share(features, s.first, s.last),
            bool(agreement(s.first, s.last, example.first, example.last) >= 0.5),
        )
        for s in find_suspects(scan_text(features, networks[example.fold]), least)
        if s.odds >= least and s.last - s.first > 2
    ]
    return Trial(group_of(features), len(features), suspects)


def calibrate(trials: Trials) -> Calibration:
    calibration = Calibration(np.zeros((len(GROUPS), len(LENGTHS))), _svm_weight(trials), surcharge=0)

    def rise(found: Sequence[Trial], alarms: float) -> float:
        """What the thresholds so far lack, for so few of these clean texts to be flagged."""
        return float(np.quantile([trial.margin(calibration) for trial in found], 1 - alarms))

    # Articles share a group with books that have little dialogue. Only English has any: they stand in for the others.
    plain = [trial for kind in (*_BOOKS, "en-articles") for trial in trials[kind, _PLAIN_LENGTH, 0]]
    floors = {"exposition": rise(trials[UNFAMILIAR, _PLAIN_LENGTH, 0], _ALARMS), "narrative": 0.0}
    levels = [
        max(floors[kind], rise([trial for trial in plain if trial.group == group], _ALARMS))
        for group, (_, kind) in enumerate(GROUPS)
    ]
    # A group has few authors, and one uneven book can raise its level: what exceeds the common level is halved.
    common = rise([trial for kind in _BOOKS for trial in trials[kind, _PLAIN_LENGTH, 0]], _ALARMS)
    calibration.thresholds[:] = np.minimum(levels, (np.array(levels) + common) / 2)[:, None]

    # For short texts, the kind that is hardest to keep quiet on sets the bar.
    short = [[trial for n in _ESSAY_LENGTHS for trial in trials[kind, n, 0]] for kind in (*_BOOKS, *_ESSAYS)]
    for knot, length in enumerate(_ESSAY_LENGTHS):
        near = [[trial for trial in found if abs(np.log(trial.length / length)) < _NEAR] for found in short]
        calibration.thresholds[:, knot] += max(0, *(rise(found, _ESSAY_ALARMS) for found in near if found))

    books = [trial for kind in _BOOKS for length in _BOOK_LENGTHS for trial in trials[kind, length, 0]]
    while rise(books, _BOOK_ALARMS) > 0 and calibration.surcharge < _CERTAIN:
        calibration = replace(calibration, surcharge=calibration.surcharge + 0.25)
    return calibration


def _svm_weight(trials: Trials) -> float:
    """What the SVM's verdict is worth in log odds, among the suspects that are near a threshold."""
    plain = [trial for (_, length, _), found in trials.items() if length == _PLAIN_LENGTH for trial in found]
    near = np.array([(s.odds, odd, right) for trial in plain for s, odd, right in trial.suspects if s.odds < _CERTAIN])
    by_odds, by_outlier_share = LogisticRegression().fit(near[:, :2], near[:, 2]).coef_[0]
    return max(0.0, float(by_outlier_share / by_odds))
