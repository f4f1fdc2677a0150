"""How much evidence a flag takes, by language, kind of text and length."""

from dataclasses import dataclass
from functools import cache

import numpy as np
from numpy.typing import NDArray

from textsweep.style.features import Features
from textsweep.style.habits import Habit
from textsweep.style.prose import LANGUAGES
from textsweep.style.tables import WEIGHTS

LENGTHS = (12, 22, 36, 70, 110, 330, 1000)  # in sentences; between these the threshold is interpolated
GROUPS = [(language, kind) for language in LANGUAGES.values() for kind in ("exposition", "narrative")]
_LIVELY = 0.1  # question and exclamation marks a sentence: articles have fewer, stories and dialogue more


@dataclass(frozen=True, slots=True)
class Calibration:
    thresholds: NDArray[np.float64]  # GROUPS x LENGTHS, in log odds
    svm_weight: NDArray[np.float64]  # the most log odds that the SVM can take from a suspect

    def threshold(self, features: Features) -> float:
        length = np.log(len(features))
        # Past the last length, the chances of a false alarm grow in step with the text.
        beyond = max(0.0, length - np.log(LENGTHS[-1]))
        return float(np.interp(length, np.log(LENGTHS), self.thresholds[group_of(features)]) + beyond)


def group_of(features: Features) -> int:
    lively = features.habits[:, [Habit.QUESTIONS, Habit.EXCLAMATIONS]].sum() >= _LIVELY * len(features)
    return GROUPS.index((features.language, "narrative" if lively else "exposition"))


@cache
def load_calibration() -> Calibration:
    with np.load(WEIGHTS / "calibration.npz") as arrays:
        return Calibration(**arrays)
