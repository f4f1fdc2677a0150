"""From scikit-learn's boosted trees to plain arrays."""

import numpy as np
from sklearn.ensemble import HistGradientBoostingClassifier, HistGradientBoostingRegressor

from textsweep.trees import Trees


def export(model: HistGradientBoostingClassifier | HistGradientBoostingRegressor) -> Trees:
    """The trees of a two-class or regression model that was fitted, with a `max_depth`, on float32 rows without NaN."""
    count, branches = len(model._predictors), 2**model.max_depth - 1
    columns = np.zeros((count, branches), np.uint16)
    thresholds = np.full((count, branches), np.inf, np.float32)
    leaves = np.zeros((count, branches + 1), np.float32)
    for tree, (predictor,) in enumerate(model._predictors):
        pending = [(0, predictor.nodes[0])]
        while pending:
            place, node = pending.pop()
            if place >= branches:
                leaves[tree, place - branches] = node["value"] + model._baseline_prediction.item() / count
            elif node["is_leaf"]:
                pending.append((2 * place + 1, node))  # nothing is above an infinite threshold
            else:
                columns[tree, place] = node["feature_idx"]
                thresholds[tree, place] = _rounded_down(node["num_threshold"])
                pending.append((2 * place + 1, predictor.nodes[node["left"]]))
                pending.append((2 * place + 2, predictor.nodes[node["right"]]))
    return Trees(columns, thresholds, leaves)


def _rounded_down(threshold: np.float64) -> np.float32:
    """The float32 that splits float32 values as the threshold does."""
    nearest = np.float32(threshold)
    return nearest if nearest <= threshold else np.nextafter(nearest, np.float32(-np.inf))
