"""Opening the store, and its transactions."""

import os
import sqlite3
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cached_property
from pathlib import Path
from typing import Any, TypeAlias

from sqlalchemy import URL, Connection, Engine, create_engine, event, make_url, select
from sqlalchemy.exc import ArgumentError, DBAPIError
from sqlalchemy.exc import TimeoutError as PoolTimeoutError

from storage import schema, tables
from storage.errors import OutageError, explain
from storage.sql import transaction
from textsweep.errors import TextsweepError

Db: TypeAlias = Connection

_OLDEST_SQLITE = (3, 35)  # the first with RETURNING
_CONNECT_SECONDS = 5
_BUSY_SECONDS = 120  # how long an SQLite connection waits for its turn
_SPARE_PAGES = 1000  # 16 MB, which are not worth a rewrite
# The first release of each SQLite line without the race that can lose a commit when several processes share a WAL.
_SAFE_WAL = {(3, 44): (3, 44, 6), (3, 50): (3, 50, 7)}.get(sqlite3.sqlite_version_info[:2], (3, 51, 3))


class Store:
    def __init__(self, url: str) -> None:
        """Connect, and create or migrate the schema."""
        self.url = url
        self._engine = _engine(_parsed(url))
        if sys.platform != "win32":  # a connection that crosses a fork hangs PostgreSQL and can corrupt SQLite
            os.register_at_fork(before=self._engine.dispose)
        with self.reading() as db:
            schema.bring_up_to_date(db)

    @classmethod
    def in_file(cls, path: Path) -> "Store":
        return cls(sqlite_url(path))

    @contextmanager
    def reading(self) -> Iterator[Db]:
        try:
            with self._engine.connect() as db:
                yield db
        except PoolTimeoutError as error:
            raise OutageError(self._address, "it is too busy to take more work now") from error
        except DBAPIError as error:
            raise explain(error, self._address) from error

    @contextmanager
    def writing(self) -> Iterator[Db]:
        """One transaction."""
        with self.reading() as db, transaction(db):
            yield db

    @cached_property
    def id(self) -> str:
        with self.reading() as db:
            return str(db.execute(select(tables.installation.c.id)).scalar_one())

    def compact(self) -> None:
        """Rewrite an SQLite file so that no deleted text stays in it. PostgreSQL's autovacuum reclaims its own."""
        with self.reading() as db:
            if db.dialect.name == "sqlite":
                db.exec_driver_sql("VACUUM")
                db.exec_driver_sql("PRAGMA wal_checkpoint(TRUNCATE)")

    def is_mostly_empty(self) -> bool:
        """Whether an SQLite file is large only because of the uploads that passed through it."""
        with self.reading() as db:
            if db.dialect.name != "sqlite":
                return False
            free, pages = (
                db.exec_driver_sql(f"PRAGMA {count}").scalar_one() for count in ("freelist_count", "page_count")
            )
        return bool(free > max(pages / 2, _SPARE_PAGES))

    def backups(self) -> list[Path]:
        """The copies of an SQLite file that were made before its migrations."""
        return schema.backups_of(self._engine.url)

    def close(self) -> None:
        self._engine.dispose()

    @property
    def _address(self) -> str:
        return self._engine.url.set(query={}).render_as_string(hide_password=True)


def sqlite_url(path: Path) -> str:
    return URL.create("sqlite", database=str(path.absolute())).render_as_string()


def _parsed(url: str) -> URL:
    try:
        parsed = make_url(url)
    except (ArgumentError, ValueError):
        parsed = URL.create("")
    if parsed.get_backend_name() in ("postgres", "postgresql"):
        return parsed.set(drivername="postgresql+psycopg")
    if parsed.get_backend_name() == "sqlite" and parsed.database not in (None, "", ":memory:"):
        return parsed
    raise TextsweepError("The database URL must look like sqlite:///path/to/file or postgresql://user@host/name.")


def _engine(url: URL) -> Engine:
    """Make the engine. Parameters are hidden from errors and logs, since they hold students' text."""
    if url.get_backend_name() == "postgresql":
        options = {"connect_timeout": _CONNECT_SECONDS, "client_encoding": "utf8"}
        engine = create_engine(url, hide_parameters=True, pool_pre_ping=True, connect_args=options)
        event.listen(engine, "connect", _configure_postgresql)
        return engine
    if sqlite3.sqlite_version_info < _OLDEST_SQLITE:
        raise TextsweepError(
            f"This Python has SQLite {sqlite3.sqlite_version}, and textsweep needs {_OLDEST_SQLITE[0]}."
            f"{_OLDEST_SQLITE[1]} or later. Install a newer Python, or set TEXTSWEEP_DATABASE_URL to a PostgreSQL."
        )
    path = Path(str(url.database))
    if not path.exists():
        path.parent.mkdir(parents=True, exist_ok=True)
        path.touch(mode=0o600)
    engine = create_engine(url, hide_parameters=True, connect_args={"timeout": _BUSY_SECONDS, "isolation_level": None})
    event.listen(engine, "connect", _configure_sqlite)
    return engine


def _configure_postgresql(connection: Any, _record: object) -> None:
    """Compress with LZ4 if the server has it. The default compression would take a tenth of a sweep's time."""
    connection.execute(
        "SELECT set_config(name, 'lz4', false) FROM pg_settings "
        "WHERE name = 'default_toast_compression' AND 'lz4' = ANY(enumvals)"
    )
    connection.commit()


def _configure_sqlite(connection: sqlite3.Connection, _record: object) -> None:
    journal = "WAL" if sqlite3.sqlite_version_info >= _SAFE_WAL else "DELETE"
    connection.executescript(
        f"PRAGMA page_size=16384; PRAGMA journal_mode={journal}; PRAGMA foreign_keys=ON; PRAGMA synchronous=NORMAL;"
        "PRAGMA secure_delete=OFF; PRAGMA cache_size=-65536"
    )
