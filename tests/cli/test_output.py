"""What `check` and `report` do to an earlier report in their folder, and to its store."""

import os
import sqlite3
import subprocess
import sys
from contextlib import closing

import pytest

from storage.store import Store
from tests.reading.makers import zipped
from tests.support.classes import essay, paragraph
from tests.support.product import counted_pairs
from textsweep.model.method import Method
from textsweep.students.delivery import Inputs
from textsweep_app.services.check import check_class
from textsweep_app.services.check_stores import FileStores

COPIED = paragraph("copied")
FIRST = {"ann.txt": essay("ann", COPIED), "bo.txt": essay("bo", COPIED), "cy.txt": essay("cy")}
SECOND = {name: essay(f"second {name}") for name in FIRST}


def check(product, *arguments, path="class", out="out", **options):
    return product.run("check", path, "--out", out, "--no-style", "--jobs", 1, *arguments, **options)


def files_in(folder):
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def kept_in(product):
    return sorted(path for path in product.folder.glob("out-*") if path.is_dir())


def stored_bytes(product):
    return b"".join(path.read_bytes() for path in product.folder.glob("*.db*"))


def as_released(product):
    """Lay the folder out as the first release did."""
    (product.folder / "out/assets/origin.json").unlink()
    (product.folder / "out.textsweep.db").rename(product.folder / "out/textsweep.db")


@pytest.mark.parametrize("earlier", ["named", "anonymized", "without its store", "released", "in the service"])
def test_the_next_essay_in_the_same_folder_keeps_the_earlier_report(product, earlier):
    if earlier == "in the service":
        product.set(database_url=f"sqlite:///{product.folder}/service.db")
    product.write(FIRST)
    check(product, *["--anonymize"] * (earlier in ("anonymized", "without its store")))
    if earlier == "released":
        as_released(product)
    if earlier == "without its store":
        (product.folder / "out.textsweep.db").unlink()
    report = {name: content for name, content in files_in(product.folder / "out").items() if name != "textsweep.db"}
    product.write(SECOND)
    said = check(product).stderr
    (kept,) = kept_in(product)
    assert kept.name in said
    assert files_in(kept) == report
    assert counted_pairs(product.results("out")) == []
    assert b'"new_pairs":null' in (product.folder / "out/results.json").read_bytes()
    assert not list(product.folder.glob(".out*"))
    check(product, path=product.write(FIRST, under="first"), out=kept)
    assert kept_in(product) == [kept]
    assert (b'"new_pairs":[]' in (kept / "results.json").read_bytes()) == (earlier != "without its store")


def test_the_same_class_in_another_shape_replaces_its_report(product):
    product.write(FIRST)
    check(product)
    as_released(product)
    late = {"ann.txt": FIRST["ann.txt"], "bo.txt": FIRST["bo.txt"], "di.txt": essay("di")}
    check(product, path=product.write({"download.zip": zipped(late)}, under="renamed"))
    check(product, path=product.write({name: f"\ufeff{text}" for name, text in late.items()}, under="exported"))
    assert kept_in(product) == []
    assert [path.name for path in product.folder.rglob("*.db*")] == ["out.textsweep.db"]


def test_a_mistaken_run_leaves_the_report_and_its_store(product):
    product.write(FIRST)
    check(product)
    report = files_in(product.folder / "out")
    done = check(product, path=product.write({"Photo.pdf": b"%PDF-1.7\n"}, under="wrong"), status=1)
    assert "Photo.pdf" in done.stdout
    assert files_in(product.folder / "out") == report
    assert (b"ann.txt" in stored_bytes(product), b"Photo" in stored_bytes(product)) == (True, False)
    assert kept_in(product) == []


def test_the_report_of_another_assignment_keeps_the_earlier_one(product):
    product.write(FIRST)
    check(product)
    as_released(product)
    product.write(SECOND)
    for assignment, kept in (("draft", 1), ("final", 2)):
        product.run("add", f"english/{assignment}", "class")
        product.run("sweep", f"english/{assignment}", "--local", "--no-style")
        for _ in range(2):
            product.run("report", f"english/{assignment}", "--out", "out", "--anonymize")
            assert len(kept_in(product)) == kept
    assert [path.name for path in product.folder.glob("*.db")] == [f"{kept_in(product)[0].name}.textsweep.db"]
    assert "textsweep.db" not in files_in(product.folder / "out")


@pytest.mark.parametrize("shared", [False, True])
def test_what_left_the_class_is_not_in_the_stores_bytes(product, shared):
    if shared:
        product.set(database_url=f"sqlite:///{product.folder}/service.db")
    product.write({**FIRST, "di.txt": essay("di"), "Zed Leaver.txt": essay("zed", "Quokkas hum.")})
    product.write({"cy.txt": essay("cy", "Wombats sing.")})
    product.write({"Eve Older.txt": essay("eve", "Numbats dance."), "Fay Broken.pdf": b"%PDF-1.7\n"}, under="2025")
    product.write({"Prompt Sheet.txt": paragraph("prompt") + " Dingoes paint."}, under=".")
    archive, template = ("--archive", "2025"), ("--template", "Prompt Sheet.txt")

    def is_gone_after(traces, *arguments):
        assert all(trace in stored_bytes(product) for trace in traces)
        check(product, *arguments)
        return not any(trace in stored_bytes(product) for trace in traces)

    check(product, *archive, *template)
    assert is_gone_after([b"Dingoes", b"Prompt Sheet"], *archive)
    assert is_gone_after([b"Numbats", b"Eve Older", b"Fay Broken"])
    product.write(FIRST)
    (product.folder / "class/Zed Leaver.txt").unlink()
    assert is_gone_after([b"Quokkas", b"Wombats", b"Zed Leaver"])


@pytest.mark.parametrize("step", ["storage.courses.ensure_assignment", "storage.store.Store.compact"])
def test_a_rerun_erases_what_a_killed_run_left(product, monkeypatch, step):
    def interrupt(*_arguments):
        raise KeyboardInterrupt

    folder = product.write({**FIRST, "zed.txt": essay("zed", "Quokkas hum. " * 9000)})
    if step.endswith("compact"):
        check(product)
        (folder / "zed.txt").unlink()
    monkeypatch.setattr(step, interrupt)
    with closing(Store.in_file(product.folder / "out.textsweep.db")) as store, pytest.raises(KeyboardInterrupt):
        check_class(store, "check", Inputs([folder]), Method.DEFAULT, lambda sweep: sweep, style=False)
    assert b"Quokkas" in stored_bytes(product)
    (folder / "zed.txt").unlink(missing_ok=True)
    check(product)
    assert b"Quokkas" not in stored_bytes(product)


def test_a_report_among_the_class_hides_no_student(product):
    product.write({**FIRST, "late/di.txt": essay("di"), "late/ed.txt": essay("ed")})
    for _ in range(2):
        check(product, out="class/late")
        assert {each["author"] for each in product.results("class/late")["submissions"]} == {
            *("ann", "bo", "cy", "di", "ed")
        }


def make_store(path, course="check", journal="DELETE"):
    """A store whose writer was killed: its last commit is in its WAL, or a half-done change has a journal."""
    Store.in_file(path).close()
    script = (
        f"PRAGMA journal_mode = {journal}; INSERT INTO course (name) VALUES ('{course}'); PRAGMA cache_size = 1;"
        "BEGIN; UPDATE course SET name = hex(zeroblob(99999));"
    )
    killed = "import os, sqlite3, sys; db = sqlite3.connect(sys.argv[1]); db.executescript(sys.argv[2]); os._exit(0)"
    subprocess.run([sys.executable, "-c", killed, path, script], check=True)


@pytest.mark.parametrize("journal", ["DELETE", "WAL"])
@pytest.mark.parametrize("taken_by", [None, "a file", "a store"])
def test_an_inner_store_is_moved_out_whole_and_over_nothing(tmp_path, journal, taken_by):
    make_store(tmp_path / "out/textsweep.db", journal=journal)
    beside = tmp_path / "out.textsweep.db"
    if taken_by:
        Store.in_file(beside).close() if taken_by == "a store" else beside.write_text("mine")
    before = beside.read_bytes() if taken_by else None
    assert len(files_in(tmp_path / "out")) > 1
    FileStores(tmp_path / "home").move_out_of(tmp_path / "out", None)
    assert files_in(tmp_path / "out") == {}
    assert not taken_by or beside.read_bytes() == before
    with closing(sqlite3.connect(tmp_path / "out.textsweep-2.db" if taken_by else beside)) as db:
        assert db.execute("SELECT name FROM course").fetchall() == [("check",)]


def test_a_services_store_stays_where_it_is(tmp_path):
    make_store(tmp_path / "out/textsweep.db", course="english")
    FileStores(tmp_path / "home").move_out_of(tmp_path / "out", None)
    assert [path.name for path in tmp_path.iterdir()] == ["out"]


def test_the_store_goes_to_the_home_if_the_parent_cannot_be_written(tmp_path, monkeypatch):
    make_store(tmp_path / "locked/out/textsweep.db")
    monkeypatch.setattr(os, "access", lambda path, _mode: path != tmp_path / "locked")
    FileStores(tmp_path / "home").move_out_of(tmp_path / "locked/out", None)
    assert files_in(tmp_path / "locked") == {}
    assert len(files_in(tmp_path / "home")) == 1
