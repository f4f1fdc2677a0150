"""How much evidence a flag takes, by language, kind of text and length."""

import math
from dataclasses import dataclass
from functools import cache

import numpy as np
from numpy.typing import NDArray

from textsweep.style.cohesion import LONGEST
from textsweep.style.features import Features
from textsweep.style.habits import Habit
from textsweep.style.prose import STYLE_LANGUAGES
from textsweep.style.scan import Suspect
from textsweep.style.tables import WEIGHTS

LENGTHS = (12, 22, 36, 70, 110)  # in sentences; between these the threshold is interpolated
GROUPS = [(language, kind) for language in STYLE_LANGUAGES for kind in ("exposition", "narrative")]
_NARRATIVE_MARKS = 0.1  # question and exclamation marks a sentence: articles have fewer, stories and dialogue more
# Log odds taken from a short block, by its sentences. One or two unusual sentences are no reason to suspect anyone.
_SHORT_PENALTIES = {1: math.inf, 2: math.inf, 3: 4.0, 4: 2.0}


@dataclass(frozen=True, slots=True)
class Calibration:
    thresholds: NDArray[np.float64]  # GROUPS x LENGTHS, in log odds
    svm_weight: float  # the most log odds that the SVM can take from a suspect
    surcharge: float  # on a long block, which may just be a chapter: log odds for each e-fold of its length

    def threshold(self, group: int, length: int) -> float:
        # Past the last length, the chances of a false alarm grow in step with the text.
        beyond = max(0.0, math.log(length / LENGTHS[-1]))
        return float(np.interp(math.log(length), np.log(LENGTHS), self.thresholds[group]) + beyond)

    def weigh(self, suspect: Suspect, outlier_share: float = 1.0) -> float:
        """The log odds that are held against the threshold. `outlier_share` is the SVM's verdict, from 0 to 1."""
        size = suspect.last - suspect.first
        penalty = self.surcharge * math.log(size / LONGEST) if size > LONGEST else _SHORT_PENALTIES.get(size, 0)
        return suspect.odds - penalty - self.svm_weight * (1 - outlier_share)


def group_of(features: Features) -> int:
    narrative = features.habits[:, [Habit.QUESTIONS, Habit.EXCLAMATIONS]].sum() >= _NARRATIVE_MARKS * len(features)
    return GROUPS.index((features.language, "narrative" if narrative else "exposition"))


@cache
def load_calibration() -> Calibration:
    with np.load(WEIGHTS / "calibration.npz") as arrays:
        return Calibration(arrays["thresholds"], float(arrays["svm_weight"]), float(arrays["surcharge"]))
