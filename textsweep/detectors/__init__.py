"""Detectors find the passages that two documents share. Each method has one."""

from pkgutil import resolve_name
from typing import TYPE_CHECKING

from textsweep.model.method import Method

if TYPE_CHECKING:
    from textsweep.detectors.detector import Detector

# Named rather than imported, so that a process loads only the kernels that it uses.
_DETECTORS = {
    Method.DEFAULT: "textsweep.detectors.words.detector:WordDetector",
    Method.PAPER: "textsweep.detectors.paper.detector:PaperDetector",
}


def detector_for(method: Method) -> "Detector":
    detector: Detector = resolve_name(_DETECTORS[method])()
    return detector
