import csv
import errno
import io
import json
import os
import re
from pathlib import Path

import pytest

from tests.report.classes import MILL, RIVER, Shared, filler, make_report, small_class
from textsweep.errors import TextsweepError
from textsweep.model.passage import Exclusion
from textsweep.model.review import Review
from textsweep.report.addresses import pair_path, student_path
from textsweep.report.folder import write_report
from textsweep.report.site import Site


def files_in(folder):
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def table(report, name):
    content = Site(report).render(name)
    assert content.startswith(b"\xef\xbb\xbf")
    return list(csv.DictReader(io.StringIO(content.decode("utf-8-sig"), newline="")))


def test_a_rerun_equals_a_fresh_report_and_spares_other_files(tmp_path):
    write_report(small_class(), tmp_path / "used")
    others = {"store.sqlite": b"1", "pages/pair-notes.html": b"2", "assets/logo.css": b"3", "mine.html": b"4"}
    for name, content in others.items():
        (tmp_path / "used" / name).write_bytes(content)
    for folder in ("used", "fresh"):
        write_report(small_class(), tmp_path / folder, anonymize=True)
    assert files_in(tmp_path / "used") == files_in(tmp_path / "fresh") | others


def test_only_findings_get_pages():
    files = {"Ann": RIVER + MILL, "Bo": RIVER, "Cy": MILL} | {f"honest{n}": filler(1) for n in range(50)}
    site = Site(make_report(files, [Shared("Ann", "Bo", RIVER), Shared("Ann", "Cy", MILL, excluded=Exclusion.COMMON)]))
    pages = {path for path in site.paths() if path.endswith(".html")}
    assert pages == {"index.html", student_path("Ann"), student_path("Bo"), pair_path("Ann", "Bo")}


@pytest.mark.parametrize("path", ["", "pages", "assets/../site.py", "/index.html", student_path("Di Egan")])
def test_a_site_has_no_other_files(path):
    assert Site(small_class()).render(path) is None


def test_a_folder_that_cannot_be_written_is_named(tmp_path):
    (tmp_path / "taken").write_text("a file")
    with pytest.raises(TextsweepError, match="taken"):
        write_report(small_class(), tmp_path / "taken")


def test_results_differ_between_sweeps_only_in_run():
    later = small_class(seconds=9.0, finished="2026-03-02T09:15:00+00:00", title="Again", new_pairs=frozenset())
    first, second = (json.loads(Site(report).render("results.json")) for report in (small_class(), later))
    assert (first.pop("run")["seconds"], second.pop("run")["seconds"]) == (0, 9)
    assert first == second
    assert first["format"] == 1
    assert [s["similarity"] for s in first["submissions"][3:]] == [0, None]
    (passage,) = first["pairs"][0]["passages"]
    assert passage["b"] == {"file": "Cy Diaz.txt", "start": 0, "end": len(MILL), "page": None}
    assert passage["excluded"] is None


def test_the_tables_list_every_student_and_pair():
    report = small_class(reviews={("Ann Lee", "Bo Chan"): Review("dismissed", "Вместе, 一起")})
    students = [(row["author"], row["best_match"], row["similarity"]) for row in table(report, "students.csv")]
    assert students[0] == ("Cy Diaz", "Ann Lee", str(round(report.results.pairs[0].share_b, 4)))
    assert sorted(students[2:]) == [("Bo Chan", "", "0.0"), ("Di Egan", "", "0.0"), ("Ed Fox", "", "not checked")]
    pairs = [(row["author_b"], row["review"], row["note"]) for row in table(report, "pairs.csv")]
    assert pairs == [("Cy Diaz", "", ""), ("Bo Chan", "dismissed", "Вместе, 一起")]


@pytest.mark.parametrize(
    ("name", "cell"),
    [
        ("=1+1", "'=1+1"),
        ("@SUM(1)", "'@SUM(1)"),
        (" -1+2", "' -1+2"),
        ("＋1", "'＋1"),
        ("Ann;=1+1", "Ann;'=1+1"),
        ("\t=1", "'\t'=1"),
        ('Lee-Ray, "Ann"', 'Lee-Ray, "Ann"'),
    ],
)
def test_no_cell_is_a_formula(name, cell):
    report = make_report({name: RIVER, "Bo": RIVER}, [Shared(name, "Bo", RIVER)])
    (pair,) = table(report, "pairs.csv")
    assert cell in (pair["author_a"], pair["author_b"])
    assert {row["best_match"] for row in table(report, "students.csv")} == {cell, "Bo"}


@pytest.mark.parametrize("name", ["index.html", "students.csv", "assets/base.css"])
def test_somebody_elses_file_is_not_overwritten(tmp_path, name):
    (tmp_path / "assets").mkdir()
    (tmp_path / name).write_text("mine")
    with pytest.raises(TextsweepError, match=name):
        write_report(small_class(), tmp_path)
    assert files_in(tmp_path) == {name: b"mine"}


def states_while(write, root, monkeypatch):
    """The files under the root before each step that changes a folder: what a kill at that moment would leave."""
    states = []

    def watched(step):
        return lambda *arguments, **options: states.append(files_in(root)) or step(*arguments, **options)

    with monkeypatch.context() as patch:
        for name in ("rename", "replace", "unlink", "rmdir", "mkdir", "link"):
            patch.setattr(os, name, watched(getattr(os, name)))
        patch.setattr(Site, "render", watched(Site.render))
        write()
    return [*states, files_in(root)]


def as_opened(files):
    """The report that the index leads to."""
    base = re.search(rb'<base href="(.*?)">', files["index.html"])
    prefix = base[1].decode() if base else ""
    return {name.removeprefix(prefix): content for name, content in files.items() if name.startswith(prefix)}


@pytest.mark.parametrize("place", ["plain", "link", "current", "with a subfolder", "mount point"])
def test_a_kill_at_any_moment_leaves_a_whole_report_and_the_next_run_clears_up(tmp_path, monkeypatch, place):
    root = tmp_path / "root"
    out = folder = root / "out"
    write_report(small_class(), folder)
    old = files_in(folder)
    write_report(small_class(), tmp_path / "fresh", anonymize=True)
    new = files_in(tmp_path / "fresh")
    mine = {"notes/mine.txt" if place == "with a subfolder" else "pages/mine.txt": b"mine"}
    put(folder, mine)
    if place == "link":
        (out := tmp_path / "link").symlink_to(folder)
    if place == "current":
        monkeypatch.chdir(folder)
        out = Path()
    if place == "mount point":
        rename = os.rename

        def rename_within(source, target):
            if Path(source).is_relative_to(folder) != Path(target).is_relative_to(folder):
                raise OSError(errno.EXDEV, "Invalid cross-device link")
            rename(source, target)

        monkeypatch.setattr(os, "rename", rename_within)
    states = states_while(lambda: write_report(small_class(), out, anonymize=True), root, monkeypatch)
    assert files_in(out) == new | mine
    assert out.is_symlink() == (place == "link")
    distinct = list({frozenset(state.items()): state for state in states}.values())
    for number, state in enumerate(distinct):
        inside = {name.removeprefix("out/"): content for name, content in state.items() if name.startswith("out/")}
        assert mine.items() <= inside.items()
        assert any(whole.items() <= as_opened(inside).items() for whole in (old, new))
        if number % 4 == 0:
            put(again := tmp_path / f"killed-{number}", state)
            write_report(small_class(), again / "out", anonymize=True)
            assert files_in(again) == files_in(root)


def test_a_killed_run_leaves_no_name_in_an_anonymized_folder(tmp_path, monkeypatch):
    write_report(small_class(), tmp_path / "out", anonymize=True)
    anonymized = files_in(tmp_path)
    for state in states_while(lambda: write_report(small_class(), tmp_path / "out"), tmp_path, monkeypatch):
        if state["out/index.html"] == anonymized["out/index.html"]:
            assert {name: content for name, content in state.items() if name.startswith("out/")} == anonymized


def put(folder, files):
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content)
