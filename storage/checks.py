"""What `check` needs of a store: which class it holds, and leaving no trace of the files that left the class."""

import shutil
import sqlite3
from collections.abc import Collection
from contextlib import closing, suppress
from pathlib import Path

from sqlalchemy import Connection, exists, make_url, select, update

from storage import sweeps
from storage.sql import among
from storage.tables import course, document, file, reading, sweep, template
from textsweep.errors import TextsweepError
from textsweep.reading.own_files import JOURNAL_SUFFIXES

PRIVATE_COURSE = "check"  # the only course in a store that `check` made for itself

# SQLite's user_version is 1 from the transaction that deletes work until the file has been rewritten without it.
_MARK_REMAINS = "PRAGMA user_version = 1"
_PATIENCE_SECONDS = 2


def digests(db: Connection, submission_ids: Collection[int]) -> list[tuple[str, str]]:
    """The digests of the bytes and of the text of each readable document in these submissions."""
    held = select(file.c.document_id).where(among(db, file.c.submission_id, submission_ids))
    query = select(document.c.digest, reading.c.digest).join_from(document, reading)
    return list(db.execute(query.where(document.c.id.in_(held), reading.c.digest.is_not(None))).all())


def unused_documents(db: Connection) -> list[int]:
    unused = (~exists().where(holder.c.document_id == document.c.id) for holder in (file, template))
    return list(db.scalars(select(document.c.id).where(*unused)))


def rename_course(db: Connection, name: str, new_name: str) -> None:
    db.execute(update(course).where(course.c.name == name).values(name=new_name))


def clear_sweeps_before(db: Connection, assignment_id: int, sweep_id: int) -> None:
    """Leave only the summaries of the earlier sweeps, whose findings and scopes name files."""
    sweeps.keep_only_summaries(db, (sweep.c.assignment_id == assignment_id) & (sweep.c.id < sweep_id))


def has_remains(db: Connection) -> bool:
    """Whether deleted work may still be found in the bytes of an SQLite file."""
    return db.dialect.name == "sqlite" and bool(db.exec_driver_sql("PRAGMA user_version").scalar())


def set_remains(db: Connection, remains: bool) -> None:
    if db.dialect.name == "sqlite":
        db.exec_driver_sql(_MARK_REMAINS if remains else "PRAGMA user_version = 0")


def file_at(url: str) -> Path | None:
    """The file of an SQLite store."""
    parsed = make_url(url)
    return Path(parsed.database).resolve() if parsed.get_backend_name() == "sqlite" and parsed.database else None


def is_private(path: Path) -> bool:
    """Whether `check` made this store for itself. A damaged one counts, since it too holds names."""
    with closing(sqlite3.connect(path, timeout=_PATIENCE_SECONDS)) as db, suppress(sqlite3.DatabaseError):
        others = "SELECT 1 FROM course WHERE name != ? UNION ALL SELECT 1 FROM account"
        return db.execute(others, [PRIVATE_COURSE]).fetchone() is None
    return True


def files_of(path: Path) -> list[Path]:
    """The files that make up an SQLite store: its backups, its journals and itself."""
    backups = sorted(each for each in path.parent.glob("*.schema-*") if each.name.startswith(f"{path.name}.schema"))
    journals = [path.with_name(path.name + suffix) for suffix in JOURNAL_SUFFIXES]
    return [each for each in (*backups, *journals, path) if each.exists() or each.is_symlink()]


def move(path: Path, target: Path, *, has_remains: bool = False) -> None:
    """Move a store, with its backups, to a name that is free. Its journal is first written into it.

    `has_remains` marks the store of an older release, which deleted work and did not rewrite the file.
    """
    with closing(sqlite3.connect(path, timeout=_PATIENCE_SECONDS, isolation_level=None)) as db:
        try:
            db.executescript(f"PRAGMA journal_mode = DELETE; {_MARK_REMAINS * has_remains}")
        except sqlite3.DatabaseError as error:
            if error.sqlite_errorcode == sqlite3.SQLITE_BUSY:
                raise TextsweepError(f"{path} is in use. Run this again when that work has ended.") from error
    target.parent.mkdir(parents=True, exist_ok=True)
    for source in files_of(path):
        new = target.with_name(target.name + source.name.removeprefix(path.name))
        try:
            source.rename(new)
        except OSError:  # to another file system, where a killed copy must not pass for the store
            shutil.copy2(source, partial := new.with_name(f".{new.name}.part"))
            partial.rename(new)
            source.unlink()
