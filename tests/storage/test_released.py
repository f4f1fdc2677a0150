"""Stores that a released version wrote open whole.

released/0001.db.xz holds made-up prose: the courses eng and bio, with bio shared; a template; a resubmission; an
account with a token; two schedules; a finished sweep with a review; and a sweep that is under way.
"""

import lzma
from contextlib import closing
from pathlib import Path

import pytest
from sqlalchemy import MetaData, create_engine, text

from scheduler import planner
from storage import schedules, schema, sweeps
from storage.store import Store
from tests.support.classes import essay, paragraph
from tests.support.school import School, all_rows, pairs
from textsweep.model.review import Review


def restore(packed, url, folder):
    """Put a released SQLite store at the URL. Gives its rows by table."""
    (folder / "store.db").write_bytes(lzma.decompress(packed.read_bytes()))
    source, released = create_engine(f"sqlite:///{folder}/store.db"), MetaData()
    released.reflect(source)
    with source.connect() as db:
        rows = {table.name: db.execute(table.select()).mappings().all() for table in released.sorted_tables}
    source.dispose()
    (revision,) = rows.pop("alembic_version")
    if url.startswith("postgresql"):
        target = create_engine(url.replace("postgresql", "postgresql+psycopg"))
        with target.begin() as db:
            schema.migrate(db, revision["version_num"])
            db.execute(text("DELETE FROM installation"))
            for name, listed in filter(lambda entry: entry[1], rows.items()):
                db.execute(released.tables[name].insert(), list(map(dict, listed)))
                if isinstance(listed[0].get("id"), int):
                    db.execute(text(f"SELECT setval(pg_get_serial_sequence('{name}', 'id'), max(id)) FROM {name}"))
        target.dispose()
    return rows


@pytest.fixture
def released(database_url, tmp_path):
    return restore(Path(__file__).with_name("released") / "0001.db.xz", database_url, tmp_path)


@pytest.fixture
def school(released, database_url, tmp_path):
    with closing(Store(database_url)) as store:
        yield School(store, tmp_path)


def test_every_row_and_finding_survives(released, school):
    migrated = all_rows(school.store)
    assert {name: len(migrated[name]) for name in released} == {name: len(rows) for name, rows in released.items()}
    for report in (school.report("eng/2026/one"), school.sweep("eng/2026/one")):
        assert pairs(report) == [("ann", "bo"), ("cy", "gus")]
        assert report.reviews == {("ann", "bo"): Review("confirmed", "Both admitted it.")}
        assert "diary" not in repr(report.results)
    with school.store.reading() as db:
        assert [each.cron for each in schedules.by_target(db).values()] == ["30 3 * * *", "0 2 * * *"]


def test_a_stored_sentence_survives(released, school):
    sentences = {row["name"]: row["grouped"] for row in released["assignment"]}
    assert school.report("eng/2026/one").grouping == sentences["2026/one"] != ""


def test_stored_files_are_known_again(school):
    added = school.add("eng/2026/one", {"ann.txt": essay("ann", paragraph("copied")), "bo.txt": essay("bo first")})
    assert (added.unchanged, added.replaced) == (1, ("bo",))


def test_a_sweep_that_was_under_way_is_finished(school, monkeypatch):
    monkeypatch.setattr(planner, "_ABANDONED_SECONDS", 0)
    with school.store.reading() as db:
        (running,) = sweeps.running(db)
    school.finish(running)
    assert [each.similarity for each in school.report("eng/2026/two").results.submissions] == [0, 0]
