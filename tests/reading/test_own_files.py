"""Reports, stores and clutter among the students' work."""

import sqlite3
from contextlib import closing

import pytest

from storage.store import Store
from tests.reading.packers import make_7z, make_zip
from tests.report.classes import small_class
from textsweep.reading import limits
from textsweep.reading.members import walk
from textsweep.report.folder import write_report
from textsweep.report.origin import Origin

ESSAY = b"<p>" + b"An essay. " * 80


@pytest.fixture(params=["folder", "zip", "7z"])
def listed(request, tmp_path):
    def listed(files):
        pack = {"zip": make_zip, "7z": make_7z}.get(request.param)
        for name, content in ({"all": pack(files)} if pack else {f"all/{n}": c for n, c in files.items()}).items():
            (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
            (tmp_path / name).write_bytes(content)
        return {member.file for member in walk(tmp_path / "all")}

    return listed


@pytest.fixture
def store_bytes(tmp_path):
    Store.in_file(tmp_path / "made.db").close()
    return (tmp_path / "made.db").read_bytes()


@pytest.mark.parametrize("folder", ["", "textsweep-report/", "section-2/"])
def test_only_a_reports_own_files_are_skipped(listed, tmp_path, folder):
    write_report(small_class(), out := tmp_path / "report", language="zh", origin=Origin((), ()))
    report = {folder + path.relative_to(out).as_posix(): path.read_bytes() for path in out.rglob("*.*")}
    names = ["ann.txt", "pages/bo.html", "cy/results.json", "cy/pairs.csv", "cy/index.html", "di/textsweep.db"]
    work = {folder + name: ESSAY for name in names}
    assert listed({**report, **work, "sent.zip": make_zip(report)}) == set(work)


def test_stores_are_skipped_with_their_journals_and_backups(listed, store_bytes, tmp_path):
    with closing(sqlite3.connect(tmp_path / "data.db")) as db:
        db.executescript("PRAGMA journal_mode = WAL; CREATE TABLE rainfall (day, amount)")
        data = {f"data.db{suffix}": (tmp_path / f"data.db{suffix}").read_bytes() for suffix in ("", "-wal", "-shm")}
    own = {
        **dict.fromkeys(["old/textsweep.db", "school.db", "school.db.schema-0001.bak", "renamed"], store_bytes),
        "school.db-wal": data["data.db-wal"],
        "school.db-shm": data["data.db-shm"],
        "new.textsweep.db": b"",
        "old/textsweep.db-journal": bytes(512),
    }
    work = {**data, "ann-journal": ESSAY}
    assert listed(own | work) == set(work)


def test_a_store_beyond_the_limit_on_a_file_is_skipped(listed, store_bytes, monkeypatch):
    monkeypatch.setattr(limits, "FILE_BYTES", len(store_bytes) - 1)
    assert listed({"textsweep.db": store_bytes, "ann.txt": ESSAY}) == {"ann.txt"}


def test_work_that_is_named_like_clutter_is_listed(listed):
    work = {
        "._101_assignsubmission_file/essay.txt": ESSAY,
        "Ann Lee_102_assignsubmission_file/grade inflation.xlsx": ESSAY,
        "Bo Chan_103_assignsubmission_file/~$essay.docx": bytes(162),
        "Cy Diaz_104_assignsubmission_file_grades.csv": ESSAY,
        "di/grades.csv": ESSAY,
        **dict.fromkeys(["index.html", "._ed.txt", "~$femi.txt", "~$gus/essay.txt", ".directory/essay.txt"], ESSAY),
    }
    clutter = {"grades.csv": ESSAY, "~$gus/~$essay.txt": bytes(162), "hal/._gone.txt": b"\0\5\26\7" + bytes(4092)}
    assert listed(work | clutter) == set(work)
