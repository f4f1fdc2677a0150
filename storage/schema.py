"""Creating and migrating the schema."""

import secrets
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from sqlalchemy import URL, Column, Connection, MetaData, String, Table, func, insert, inspect, select

from storage import account_tables, tables  # noqa: F401  # importing a table registers it
from storage.sql import transaction
from textsweep.errors import TextsweepError

MIGRATIONS = Path(__file__).with_name("migrations")
REVISIONS = sorted(path.name.partition("_")[0] for path in (MIGRATIONS / "versions").glob("[0-9]*.py"))

_version = Table("alembic_version", MetaData(), Column("version_num", String(32), primary_key=True))
_MIGRATION_LOCK = 0x7465787473776570  # any number that other users of the database are unlikely to choose


def bring_up_to_date(db: Connection) -> None:
    """Create or migrate the schema, in one transaction. Processes that start together take turns."""
    if _revision(db) == REVISIONS[-1]:
        return
    db.rollback()
    with _migrating(db):
        revision = _revision(db)
        if revision is None:
            _create(db)
        elif revision != REVISIONS[-1]:
            if db.dialect.name == "sqlite":
                _back_up(db.engine.url, revision)
            migrate(db, "head")


def backups_of(url: URL) -> list[Path]:
    named = (_backup_path(url, revision) for revision in REVISIONS)
    return [path for path in named if path.exists()] if url.get_backend_name() == "sqlite" else []


def migrate(db: Connection, revision: str) -> None:
    from alembic import command
    from alembic.config import Config

    config = Config(attributes={"connection": db})
    config.set_main_option("script_location", str(MIGRATIONS).replace("%", "%%"))
    command.upgrade(config, revision)


def _create(db: Connection) -> None:
    """Create the schema without Alembic, whose import adds a fifth to a small check. A test compares the two."""
    tables.Base.metadata.create_all(db, checkfirst=False)
    _version.create(db)
    db.execute(insert(_version).values(version_num=REVISIONS[-1]))
    db.execute(insert(tables.installation).values(id=secrets.token_hex(4)))


@contextmanager
def _migrating(db: Connection) -> Iterator[None]:
    """A transaction in which tables can be altered without loss.

    SQLite alters a table by copying it and dropping the original. With foreign keys on, the drop would delete the
    table's children. It also forgets the highest id that the table ever gave out.
    """
    if db.dialect.name == "postgresql":
        with transaction(db):
            db.execute(select(func.pg_advisory_xact_lock(_MIGRATION_LOCK)))
            yield
        return
    db.exec_driver_sql("PRAGMA foreign_keys=OFF")  # within a transaction it would do nothing
    db.commit()
    try:
        with transaction(db):
            counters = db.exec_driver_sql("SELECT name, seq FROM sqlite_sequence").all() if _revision(db) else ()
            orphans = _count_orphans(db)
            yield
            for table, last_id in counters:
                db.exec_driver_sql("UPDATE sqlite_sequence SET seq = max(seq, ?) WHERE name = ?", (last_id, table))
            if _count_orphans(db) > orphans:
                raise TextsweepError("The store is as it was: migrating it would break references between its rows.")
    finally:
        db.invalidate()  # the next connection has foreign keys on again


def _count_orphans(db: Connection) -> int:
    return len(db.exec_driver_sql("PRAGMA foreign_key_check").all())


def _back_up(url: URL, revision: str) -> None:
    """Copy an SQLite store beside itself. The caller's transaction keeps other writers out meanwhile."""
    backup = _backup_path(url, revision)
    unfinished = backup.with_suffix(".part")
    try:
        unfinished.unlink(missing_ok=True)
        unfinished.touch(mode=0o600)
        with closing(sqlite3.connect(str(url.database))) as source:
            source.execute("VACUUM INTO ?", (str(unfinished),))
        unfinished.replace(backup)
    except (OSError, sqlite3.Error) as error:
        unfinished.unlink(missing_ok=True)
        raise TextsweepError(f"The store was not migrated, since it cannot be copied to {backup}: {error}.") from error


def _backup_path(url: URL, revision: str) -> Path:
    return Path(f"{url.database}.schema-{revision}.bak")


def _revision(db: Connection) -> str | None:
    found: str | None = db.scalar(select(_version)) if inspect(db).has_table(_version.name) else None
    if found and found not in REVISIONS:
        raise TextsweepError(
            f"This store was written by a newer release of textsweep (its schema is {found}, and this release knows "
            f"up to {REVISIONS[-1]}). Upgrade textsweep to open it."
        )
    return found
