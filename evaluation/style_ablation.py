"""What each part of the style check adds.

Each row retrains one small network without a part and scores it on the "check" authors: the mean F of the likeliest
span, and the share of blocks of five or more sentences caught at 3% false alarms.
"""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from pathlib import Path

import numpy as np

from evaluation.data import SETS
from evaluation.table import Table
from evaluation.works import load_web_pages, load_works
from fitting.style import fit_all_tables
from fitting.style_examples import UNFAMILIAR, Example, Examples
from fitting.style_network import train
from fitting.style_training_set import make_training_set
from textsweep.style.blocks import measure_blocks
from textsweep.style.calibration import load_calibration
from textsweep.style.network import Network
from textsweep.style.scan import Suspect, agreement, find_suspects, scan_text
from textsweep.style.svm import block_outlier_share
from textsweep.style.tables import WEIGHTS, Tables

_SETS = ("ru-prose", "en-prose", "zh-prose", "en-articles")
_PARTS = {
    "term likelihoods": ("inner", "outer"),
    "links across the seams": ("links",),
    "the learned distance": ("style", "topic"),
    "habits and frequency bands": ("habits", "shares"),
    "sentence openings and closings": ("joints",),
}
_TRAINING_TEXTS, _TESTS, _ALARMS = 6000, 600, 0.03
_HIDDEN, _EPOCHS = (48, 16), 6

Found = list[tuple[Example, Suspect]]


def tables(folder: Path) -> Iterator[Table]:
    works = load_works(folder, "train") + load_web_pages(folder)
    whole, by_fold = fit_all_tables(works)
    in_use = {language: [fitted] for language, fitted in whole.items()} | {UNFAMILIAR: by_fold[UNFAMILIAR][:1]}
    checks = load_works(folder, "check")

    def sources(change: Callable[[Tables], Tables]) -> tuple[Examples, Examples]:
        return Examples(works, _each(change, by_fold), 0), Examples(checks, _each(change, in_use), 1)

    yield Table(["Without", *(SETS[name] for name in _SETS)], list(_rows(sources)))


def _rows(sources: Callable[[Callable[[Tables], Tables]], tuple[Examples, Examples]]) -> Iterator[list[str]]:
    """A row for each part. `sources` gives the training and the test examples, with a change made to their tables."""
    guide = Network.load(WEIGHTS / "scan.npz")
    training, testing = sources(lambda tables: tables)
    training_set, tests = make_training_set(training, _TRAINING_TEXTS, guide), _tests(testing)
    found = _find(tests, train(training_set, _HIDDEN, _EPOCHS))
    yield _row("Nothing", found, _with_svm)
    yield _row("The SVM", found, _without_svm)

    features = tests[0].features
    parts = measure_blocks(features, np.arange(len(features) + 1), 1).parts
    columns = np.repeat(list(parts), [part.shape[1] for part in parts.values()])
    for name, dropped in _PARTS.items():
        network = train(training_set, _HIDDEN, _EPOCHS, used=~np.isin(columns, dropped))
        yield _row(f"… and {name}", _find(tests, network), _without_svm)

    training, testing = sources(lambda tables: replace(tables, rarities=np.full_like(tables.rarities, 13)))
    network = train(make_training_set(training, _TRAINING_TEXTS, guide), _HIDDEN, _EPOCHS)
    yield _row("… and background frequencies", _find(_tests(testing), network), _without_svm)


def _each(change: Callable[[Tables], Tables], tables: dict[str, list[Tables]]) -> dict[str, list[Tables]]:
    return {name: [change(fitted) for fitted in folds] for name, folds in tables.items()}


def _tests(examples: Examples) -> list[Example]:
    """Texts of each set, of which half have no insertion."""
    return [examples.make(kind, 100, max(0, n % 20 - 9)) for kind in _SETS for n in range(_TESTS)]


def _find(tests: Sequence[Example], network: Network) -> Found:
    return [(test, find_suspects(scan_text(test.features, network), np.inf)[0]) for test in tests]


def _with_svm(test: Example, suspect: Suspect) -> float:
    return load_calibration().weigh(suspect, block_outlier_share(test.features, suspect.first, suspect.last))


def _without_svm(_: Example, suspect: Suspect) -> float:
    return load_calibration().weigh(suspect)


def _row(name: str, found: Found, weigh: Callable[[Example, Suspect], float]) -> list[str]:
    rows = [(t.last - t.first, agreement(s.first, s.last, t.first, t.last), max(weigh(t, s), -99)) for t, s in found]
    cells = []
    for sizes, fits, odds in np.array(rows).reshape(-1, _TESTS, 3).transpose(0, 2, 1):
        caught = (odds > np.quantile(odds[sizes == 0], 1 - _ALARMS)) & (fits >= 0.5)
        cells.append(f"{100 * fits[sizes > 0].mean():.0f} / {100 * caught[sizes >= 5].mean():.0f}")
    return [name, *cells]
