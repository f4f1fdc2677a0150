import shutil
import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext
from alembic.script import ScriptDirectory
from sqlalchemy import text

from storage import courses, erasure, schema, tables
from storage.errors import StoreError
from storage.store import Store
from tests.support.classes import make_class
from tests.support.school import School, all_rows
from tests.support.servers import free_port
from textsweep.errors import TextsweepError


def test_the_migrations_build_the_schema_of_the_tables(store):
    with store.writing() as db:
        tables.Base.metadata.drop_all(db)
        db.execute(text("DROP TABLE alembic_version"))
        schema.migrate(db, "head")
        assert compare_metadata(MigrationContext.configure(db), tables.Base.metadata) == []
        assert db.scalar(text("SELECT version_num FROM alembic_version")) == schema.REVISIONS[-1]
        if db.dialect.name == "sqlite":  # which the comparison overlooks, and a rebuilt table loses unless it is told
            counted = db.scalars(text("SELECT name FROM sqlite_master WHERE sql LIKE '%AUTOINCREMENT%'"))
            assert set(counted) == {
                t.name for t in tables.Base.metadata.sorted_tables if t.kwargs.get("sqlite_autoincrement")
            }
    assert len(store.id) == 8


def test_the_files_are_named_after_their_revisions():
    revisions = [script.revision for script in ScriptDirectory(schema.MIGRATIONS).walk_revisions()]
    assert revisions[::-1] == schema.REVISIONS


@pytest.fixture
def add_migration(tmp_path, monkeypatch):
    """Gives the function that makes some statements the next release's migration."""

    def add(*statements):
        later = tmp_path / "migrations"
        shutil.copytree(schema.MIGRATIONS, later)
        head = f"from alembic import op\nrevision, down_revision = '9999', '{schema.REVISIONS[-1]}'\ndef upgrade():"
        (later / "versions/9999_later.py").write_text("\n    ".join([head, *statements]))
        monkeypatch.setattr(schema, "MIGRATIONS", later)
        monkeypatch.setattr(schema, "REVISIONS", [*schema.REVISIONS, "9999"])

    return add


def filled(store, folder):
    school = School(store, folder)
    school.add("eng/one", make_class(3))
    school.sweep("eng/one", style=False)
    return school


def test_rebuilding_a_table_keeps_its_children_and_its_used_ids(store, tmp_path, add_migration):
    school = filled(store, tmp_path)
    erased = school.assignment("eng/erased")
    with store.writing() as db:
        erasure.erase(db, [], [erased.id])
    before = all_rows(store)
    add_migration(
        "with op.batch_alter_table('assignment', table_kwargs={'sqlite_autoincrement': True}) as table:",
        "    table.alter_column('grouped', nullable=True)",
    )
    with closing(Store(store.url)) as reopened:
        assert all_rows(reopened) == before
        with reopened.writing() as db:
            assert courses.ensure_assignment(db, "eng", "new").id > erased.id
            db.execute(text("DELETE FROM course"))
        assert all_rows(reopened)["submission"] == []  # foreign keys are on again


def test_a_sqlite_store_is_backed_up_and_a_migration_that_breaks_it_is_undone(tmp_path, add_migration):
    with closing(Store.in_file(tmp_path / "store.db")) as store:
        before = all_rows(filled(store, tmp_path).store)
        assert store.backups() == []
        add_migration("op.execute('DELETE FROM assignment')")
        with pytest.raises(TextsweepError, match="as it was"):
            Store(store.url)
        assert all_rows(store) == before
        (backup,) = store.backups()
    assert backup.stat().st_mode & 0o077 == 0
    with closing(sqlite3.connect(backup)) as copy:
        assert copy.execute("SELECT count(*) FROM submission").fetchone() == (3,)


def test_an_old_sqlite_gets_a_message(tmp_path, monkeypatch):
    monkeypatch.setattr(sqlite3, "sqlite_version_info", (3, 34, 1))
    with pytest.raises(TextsweepError, match=r"needs 3\.35 or later"):
        Store.in_file(tmp_path / "store.db")


def test_a_newer_store_is_refused(store):
    with store.writing() as db:
        db.execute(text("UPDATE alembic_version SET version_num = '9999'"))
    with pytest.raises(TextsweepError, match="newer release"):
        Store(store.url)


def test_processes_that_start_together_create_one_store(database_url):
    with ThreadPoolExecutor(4) as pool:
        stores = list(pool.map(Store, [database_url] * 4))
    assert len({store.id for store in stores}) == 1
    for store in stores:
        store.close()


def test_an_unreachable_database_is_named_without_its_password():
    with pytest.raises(StoreError, match=r"Cannot use the database at .*127\.0\.0\.1") as caught:
        Store(f"postgresql://ann:hush-hush@127.0.0.1:{free_port()}/school")
    assert "hush-hush" not in str(caught.value)


@pytest.mark.parametrize("url", ["nonsense", "mysql://host/name", "sqlite://", "postgresql://host:port/name"])
def test_a_wrong_url_shows_the_right_forms(url):
    with pytest.raises(TextsweepError, match="sqlite:///path"):
        Store(url)


def test_a_file_that_is_no_database_is_left_alone(tmp_path):
    path = tmp_path / "notes.db"
    path.write_text("These are my notes, not a database. " * 50)
    with pytest.raises(StoreError, match="not a database"):
        Store.in_file(path)
    assert path.read_text().startswith("These are my notes")


def test_a_new_sqlite_store_is_private_and_may_have_any_name(tmp_path):
    path = tmp_path / "50% done? 作业 #1" / "store.db"
    Store.in_file(path).close()
    assert path.stat().st_mode & 0o077 == 0
    connection = sqlite3.connect(path)
    assert connection.execute("SELECT count(*) FROM installation").fetchone() == (1,)
    connection.close()
