import numpy as np
import pytest
from sklearn.ensemble import HistGradientBoostingClassifier, HistGradientBoostingRegressor

from fitting.trees import export
from textsweep.trees import Trees


@pytest.mark.parametrize(
    ("learner", "output"),
    [(HistGradientBoostingClassifier, "decision_function"), (HistGradientBoostingRegressor, "predict")],
)
def test_saved_trees_score_as_the_model_that_they_came_from(learner, output, tmp_path):
    rows = np.random.default_rng(0).normal(size=(400, 5)).astype(np.float32)
    model = learner(max_iter=12, max_depth=4).fit(rows, rows[:, 0] * rows[:, 1] > rows[:, 2])
    export(model).save(tmp_path / "trees.npz")
    assert Trees.load(tmp_path / "trees.npz").score(rows) == pytest.approx(getattr(model, output)(rows), abs=1e-5)
