"""The script that rebuilds the positioning's weights, on a small made-up corpus."""

import json
import lzma
import random

import pytest

from fitting import positioning
from fitting.plagdet import report
from fitting.planting import plant
from textsweep.model.span import Span


@pytest.fixture
def folder(tmp_path):
    rng = random.Random(0)
    vocabulary = ["".join(rng.choices("bdgklmnprt", k=5)) for _ in range(400)]

    def sentences(count):
        return [" ".join(rng.choices(vocabulary, k=rng.randint(6, 14))).capitalize() + "." for _ in range(count)]

    copied = " ".join(sentences(4))
    tables = {
        "essays": [{"set": "prompt", "text": " ".join(sentences(16))} for _ in range(12)],
        "prose": [{"set": "books", "split": "train", "sentences": sentences(120)}],
        "pan-texts": [{"name": name, "text": " ".join([copied, *sentences(9)])} for name in "ab"],
        "pan-pairs": [
            {"a": "a", "b": "b", "kind": split, "split": split, "cases": [[0, len(copied)] * 2]}
            for split in ("train", "check")
        ],
    }
    for name, rows in tables.items():
        (tmp_path / f"{name}.jsonl.xz").write_bytes(lzma.compress("\n".join(map(json.dumps, rows)).encode()))
    return tmp_path


def test_planted_cases_say_where_the_copies_are(folder):
    examples = list(plant(folder, 60, seed=0))
    verbatim = [(e, *case) for e in examples if e.kind == "planted, verbatim" for case in e.cases]
    assert verbatim
    assert all(e.a[x.start : x.end] == e.b[y.start : y.end] for e, x, y in verbatim)
    assert examples == list(plant(folder, 60, seed=0))


def test_trees_fitted_on_training_pairs_find_held_out_copies(folder, monkeypatch, capsys):
    monkeypatch.setattr(positioning, "SIZES", dict.fromkeys(positioning.SIZES, positioning.Size(10, 3, 0.5, bins=6)))
    pairs = [positioning.Pair(example) for example in (*positioning.read_pan(folder), *plant(folder, 90, seed=0))]
    positioning.print_figures(pairs, positioning.fit_all(pairs)[1])
    figures = {line[:30].strip(): line[30:].split() for line in capsys.readouterr().out.splitlines()}
    assert "PAN, check" not in figures
    assert float(figures["PAN, train"][1]) > 0.9
    assert float(figures["planted, light"][1]) > 0.8


def test_plagdet_is_f1_lowered_by_the_pieces_that_a_case_is_found_in():
    case, halves = (Span(0, 100), Span(0, 100)), [(Span(0, 25), Span(0, 25)), (Span(75, 125), Span(75, 125))]
    expected = "plagdet 0.379  precision 0.750  recall 0.500  pieces 2.000  0 of 1 clean pairs flagged"
    assert report([([case], halves), ([], [])]) == expected
