"""Creating and migrating the schema."""

import secrets
from pathlib import Path

from sqlalchemy import Column, Connection, MetaData, String, Table, func, insert, inspect, select

from storage import account_tables, tables  # noqa: F401  # importing a table registers it
from textsweep.errors import TextsweepError

MIGRATIONS = Path(__file__).with_name("migrations")
REVISIONS = sorted(path.name.partition("_")[0] for path in (MIGRATIONS / "versions").glob("[0-9]*.py"))

_version = Table("alembic_version", MetaData(), Column("version_num", String(32), primary_key=True))
_MIGRATION_LOCK = 0x7465787473776570  # any number that other users of the database are unlikely to choose


def is_current(db: Connection) -> bool:
    return _revision(db) == REVISIONS[-1]


def bring_up_to_date(db: Connection) -> None:
    """Call this within a transaction. Processes that start together take turns."""
    if db.dialect.name == "postgresql":
        db.execute(select(func.pg_advisory_xact_lock(_MIGRATION_LOCK)))
    if _revision(db):
        migrate(db, "head")
        return
    # Importing Alembic would add a fifth to a small check. A test holds this schema equal to the migrations'.
    tables.Base.metadata.create_all(db, checkfirst=False)
    _version.create(db)
    db.execute(insert(_version).values(version_num=REVISIONS[-1]))
    db.execute(insert(tables.installation).values(id=secrets.token_hex(4)))


def migrate(db: Connection, revision: str) -> None:
    from alembic import command
    from alembic.config import Config

    config = Config(attributes={"connection": db})
    config.set_main_option("script_location", str(MIGRATIONS).replace("%", "%%"))
    command.upgrade(config, revision)


def _revision(db: Connection) -> str | None:
    found: str | None = db.scalar(select(_version)) if inspect(db).has_table(_version.name) else None
    if found and found not in REVISIONS:
        raise TextsweepError(
            f"This store was written by a newer release of textsweep (its schema is {found}, and this release knows "
            f"up to {REVISIONS[-1]}). Upgrade textsweep to open it."
        )
    return found
