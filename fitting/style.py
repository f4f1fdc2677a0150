"""Fit all weights of the style check: python -m fitting.style DATA. It takes about 12 minutes."""

import argparse
from dataclasses import asdict
from pathlib import Path

import numpy as np

from evaluation.works import FOLDS, Work, load_web_pages, load_works
from fitting.style_calibration import calibrate, run_trials
from fitting.style_examples import UNFAMILIAR, Examples, fit_language, with_selection
from fitting.style_network import average, train
from fitting.style_training_set import make_training_set
from textsweep.style.network import Network
from textsweep.style.prose import STYLE_LANGUAGES
from textsweep.style.tables import WEIGHTS, Tables

HIDDEN, EPOCHS = (56, 24), 10
_TRAINING_TEXTS, _CLEAN_TEXTS = 30_000, 1000


def fit_all_tables(works: list[Work]) -> tuple[dict[str, Tables], dict[str, list[Tables]]]:
    """Each language's tables from all its works, and those that leave out each fold in turn."""
    # English essays are many and on two topics: a quarter of them is enough.
    texts = [work for n, work in enumerate(works) if n % 4 == 0 or work.kind not in ("en-persuasive", "en-quoting")]
    whole, by_fold = {}, {}
    for language in STYLE_LANGUAGES:
        *folds, tables = fit_language([work for work in texts if work.language == language], range(FOLDS + 1))
        novels = [work for work in works if work.kind == f"{language}-prose"]
        whole[language] = with_selection(tables, novels)
        by_fold[language] = [
            with_selection(folds[n], [work for work in novels if work.fold != n]) for n in range(FOLDS)
        ]
    novels = [work for work in works if work.kind == "en-prose"]
    by_fold[UNFAMILIAR] = [with_selection(fit_language(novels, [FOLDS])[0], novels)] * FOLDS
    return whole, by_fold


def fit_guide(examples: Examples) -> Network:
    """A rough network, to show which wrong blocks look right."""
    rough = train(make_training_set(examples, 1500, None), (32,), 6)
    return train(make_training_set(examples, 2500, rough), (48,), 8)


def main() -> None:
    options = argparse.ArgumentParser(description=__doc__)
    options.add_argument("data", type=Path, help="the folder of prose, essays, pan-texts and pan-pairs (.jsonl.xz)")
    folder = options.parse_args().data
    works = load_works(folder, "train") + load_web_pages(folder)
    whole, by_fold = fit_all_tables(works)
    examples = Examples(works, by_fold, seed=0)
    training_set = make_training_set(examples, _TRAINING_TEXTS, fit_guide(examples))
    networks = [train(training_set, HIDDEN, EPOCHS, without=fold) for fold in range(FOLDS)]
    calibration = calibrate(run_trials(Examples(works, by_fold, seed=1), networks, _CLEAN_TEXTS))

    for language, tables in whole.items():
        np.savez_compressed(WEIGHTS / f"{language}.npz", **asdict(tables))
    np.savez(WEIGHTS / "scan.npz", *average(networks).layers)
    np.savez(WEIGHTS / "calibration.npz", **asdict(calibration))


if __name__ == "__main__":
    main()
