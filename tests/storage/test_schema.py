import sqlite3
from concurrent.futures import ThreadPoolExecutor

import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext
from alembic.script import ScriptDirectory
from sqlalchemy import text

from storage import courses, schema, tables
from storage.store import Store, StoreError
from tests.support.servers import free_port
from textsweep.errors import TextsweepError


def test_the_migrations_build_the_schema_of_the_tables(store):
    with store.writing() as db:
        tables.Base.metadata.drop_all(db)
        db.execute(text("DROP TABLE alembic_version"))
        schema.migrate(db, "head")
        assert compare_metadata(MigrationContext.configure(db), tables.Base.metadata) == []
        assert schema.is_current(db)
    assert len(store.id) == 8


def test_the_files_are_named_after_their_revisions():
    revisions = [script.revision for script in ScriptDirectory(schema.MIGRATIONS).walk_revisions()]
    assert revisions[::-1] == schema.REVISIONS


def test_an_older_store_is_migrated_with_its_rows(store, tmp_path, monkeypatch):
    with store.writing() as db:
        courses.ensure_course(db, "history")
    later = tmp_path / "migrations"
    (later / "versions").mkdir(parents=True)
    for source in [schema.MIGRATIONS / "env.py", *schema.MIGRATIONS.glob("versions/*.py")]:
        (later / source.relative_to(schema.MIGRATIONS)).write_bytes(source.read_bytes())
    (later / "versions/9999_room.py").write_text(
        f"from alembic import op\nrevision, down_revision = '9999', '{schema.REVISIONS[-1]}'\n"
        "def upgrade(): op.execute('ALTER TABLE course ADD COLUMN room INTEGER DEFAULT 7')\n"
    )
    monkeypatch.setattr(schema, "MIGRATIONS", later)
    monkeypatch.setattr(schema, "REVISIONS", [*schema.REVISIONS, "9999"])
    reopened = Store(store.url)
    with reopened.reading() as db:
        assert db.execute(text("SELECT name, room FROM course")).all() == [("history", 7)]
    reopened.close()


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
