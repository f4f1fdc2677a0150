"""The fast correlation-based filter of Yu and Liu (2003): features that are relevant and not redundant."""

import numpy as np
from numpy.typing import ArrayLike, NDArray


def select_features(table: ArrayLike, classes: ArrayLike, least: float = 0.0) -> list[int]:
    """The predominant columns of a table of discrete values, most relevant first.

    A column is relevant if its symmetrical uncertainty with the class is above `least` (the paper's δ). It is
    redundant if a more relevant column that is kept says at least as much about it as the class does.
    """
    columns = [_states(column) for column in np.asarray(table).T]
    labels = _states(classes)
    relevance = [symmetrical_uncertainty(column, labels) for column in columns]
    pending = sorted((n for n, value in enumerate(relevance) if value > least), key=lambda n: -relevance[n])
    selected = []
    while pending:
        best, *others = pending
        selected.append(best)
        pending = [n for n in others if symmetrical_uncertainty(columns[best], columns[n]) < relevance[n]]
    return selected


def symmetrical_uncertainty(x: NDArray[np.intp], y: NDArray[np.intp]) -> float:
    """From 0 for independent variables to 1 if each predicts the other. States are small numbers from 0."""
    apart = _entropy(x) + _entropy(y)
    if not apart:
        return 0.0
    # Rounded, so that the order of summation does not decide ties.
    return round(2 * (apart - _entropy(x * (y.max() + 1) + y)) / apart, 12)


def _states(values: ArrayLike) -> NDArray[np.intp]:
    return np.unique(np.asarray(values), return_inverse=True)[1]


def _entropy(states: NDArray[np.intp]) -> float:
    counts = np.bincount(states)
    shares = counts[counts > 0] / len(states)
    return float(-(shares * np.log2(shares)).sum())
