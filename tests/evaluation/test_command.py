"""`python -m evaluation` on a made-up data folder."""

import pytest

from evaluation import classes, style
from evaluation.__main__ import main


@pytest.fixture
def run(folder, monkeypatch, capsys):
    """Run some parts with small samples, and give the printed rows by their first cells."""
    for size in list(classes.CLASSES):
        monkeypatch.setitem(classes.CLASSES, size, int(size == 1000))
    for name in ("TEXTS_A_SIZE", "CLEAN_TEXTS", "PAPER_CLEAN_TEXTS", "ESSAYS", "LONG_TEXTS"):
        monkeypatch.setattr(style, name, 2)
    monkeypatch.setattr(style, "PAPER_TEXTS_A_SIZE", 0)

    def run(*parts):
        main([str(folder), *parts])
        rows = (line[2:-2].split(" | ") for line in capsys.readouterr().out.splitlines() if line.startswith("| "))
        return {name: cells for name, *cells in reversed(list(rows))}

    return run


def test_only_held_out_pairs_are_scored(run):
    rows = run("positioning")
    assert set(rows) == {"Kind of copy", "Verbatim", "**All**", "Flagged with no copy"}
    assert float(rows["Verbatim"][1]) > 0.99
    assert rows["Flagged with no copy"] == ["0 of 1", "0 of 1"]


def test_a_class_is_scored_and_no_copy_is_found_without_the_rules_for_it(run):
    rows = run("classes", "strength_ablation")
    figures = dict(zip(rows["Set"], rows["English, persuasive"], strict=True))
    assert [figures[name] for name in ("Size", "Verbatim", "Disguised", "Innocent flagged")] == [
        "79",
        *["100"] * 2,
        "0.00",
    ]
    assert rows["Nothing"][1:] == ["0", "0"]
    assert int(rows["Surprising passages count"][0]) > int(rows["Nothing"][0])


def test_the_style_tables_are_the_same_in_every_run(run):
    rows = run("style")
    assert len(rows["English prose"]) == 13
    assert all(0 <= float(cell) <= 100 for cell in rows["English prose"])
    assert rows["English, persuasive"][0] == "5 to 8"
    assert run("style") == rows


def test_a_wrong_part_or_folder_is_refused_before_any_work(folder, tmp_path, capsys):
    for arguments, message in (([folder, "positioning", "sytle"], "no part 'sytle'"), ([tmp_path], "essays.jsonl.xz")):
        with pytest.raises(SystemExit, match="2"):
            main(list(map(str, arguments)))
        printed = capsys.readouterr()
        assert message in printed.err
        assert not printed.out
