"""The cross-validated one-class SVM of Romanov et al.: on sentences, as published, and on windows of sentences."""

import numpy as np
from numpy.typing import NDArray

from textsweep.style.blocks import running_sums
from textsweep.style.features import Features
from textsweep.style.tables import load_tables

Points = NDArray[np.float64]

# The paper gives no parameters for the SVM, and tests on texts of 100 sentences with up to 10 inserted.
_NU = 0.05
_FOLDS = 4
_PIECE = 100
_MOST_REMOVED = 0.1


def remove_outliers(features: Features) -> Points:
    """The paper's method. For each sentence, how far outside the others it lay when it was removed; 0 if it stayed."""
    measures = features.measures(slice(None))[:, load_tables(features.language).selected]
    pieces = np.array_split(measures, max(1, round(len(measures) / _PIECE)))
    return np.concatenate([_remove_from_piece(_standardise(piece)) for piece in pieces])


def _remove_from_piece(points: Points) -> Points:
    distances = np.zeros(len(points))
    while room := int(_MOST_REMOVED * len(points)) - np.count_nonzero(distances):
        left = np.flatnonzero(distances == 0)
        outside, _ = _cross_validate(points[left], points[:0], gap=0)
        worst = np.argsort(-outside, kind="stable")[: min(room, np.count_nonzero(outside > 0))]
        if not len(worst):
            break
        distances[left[worst]] = outside[worst]
    return distances


def block_outlier_share(features: Features, first: int, last: int) -> float:
    """The share of the held-out windows around a block that the SVM finds less odd than the block.

    A window has the mean of its sentences' selected measures and vectors. It is as long as the block, if there is room.
    """
    size, reach = last - first, max(_PIECE // 2, last - first)
    around = slice(max(0, first - reach), last + reach)
    measures = features.measures(around)[:, load_tables(features.language).selected]
    sentences = np.hstack([_standardise(measures), features.vectors[around]])
    block = slice(first - around.start, last - around.start)
    rest = np.delete(sentences, block, axis=0)
    width = max(1, min(size, len(rest) // (2 * _FOLDS)))
    held_out, tested = _cross_validate(_windows(rest, width), _windows(sentences[block], width), gap=width - 1)
    return float(np.mean(held_out < tested.mean()))


def _cross_validate(points: Points, tests: Points, gap: int) -> tuple[Points, Points]:
    """How far each point lies outside the SVM that was trained without it; and each test, on average over these SVMs.

    A fold is a stretch of the text. The `gap` points on each side share sentences with it, and are not trained on.
    """
    from sklearn import config_context  # a second to import, and most texts never come here
    from sklearn.svm import OneClassSVM

    held_out, tested = np.empty(len(points)), np.zeros(len(tests))
    gamma = 0.5 / (points.var(axis=0).sum() + 1e-9)
    with config_context(assume_finite=True, skip_parameter_validation=True):
        for fold in np.array_split(np.arange(len(points)), _FOLDS):
            training = np.delete(points, slice(max(0, fold[0] - gap), fold[-1] + gap + 1), axis=0)
            machine = OneClassSVM(nu=_NU, gamma=gamma).fit(training)
            outside = -machine.decision_function(np.vstack([points[fold], tests])) / (_NU * len(training))
            held_out[fold] = outside[: len(fold)]
            tested += outside[len(fold) :] / _FOLDS
    return held_out, tested


def _windows(sentences: Points, width: int) -> Points:
    """The means of runs of `width` sentences."""
    running = running_sums(sentences)
    return (running[width:] - running[:-width]) / width


def _standardise(points: Points) -> Points:
    return np.asarray((points - points.mean(axis=0)) / (points.std(axis=0) + 1e-3))
