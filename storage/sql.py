"""The few constructs that SQLite and PostgreSQL spell differently, and typed JSON columns."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import Any

import msgspec
from sqlalchemy import (
    ARRAY,
    ColumnElement,
    Connection,
    Dialect,
    Double,
    Insert,
    Table,
    Text,
    TypeDecorator,
    any_,
    func,
    literal,
    select,
)
from sqlalchemy.ext.compiler import compiles
from sqlalchemy.sql.compiler import SQLCompiler
from sqlalchemy.sql.functions import FunctionElement

from textsweep.model.message import decode_message, encode_message

Row = Mapping[str, object]


class Now(FunctionElement[float]):
    """Unix time by the database's clock, which is the one clock that all hosts share."""

    type = Double()
    inherit_cache = True


@compiles(Now, "sqlite")
def _sqlite_now(element: Now, compiler: SQLCompiler, **options: object) -> str:
    return "((julianday('now') - 2440587.5) * 86400)"


@compiles(Now, "postgresql")
def _postgresql_now(element: Now, compiler: SQLCompiler, **options: object) -> str:
    return "date_part('epoch', clock_timestamp())"


class Json(TypeDecorator[Any]):
    """A value of the given type, stored as JSON text."""

    impl = Text
    cache_ok = True

    def __init__(self, shape: object) -> None:
        super().__init__()
        self.shape = shape
        self._decode = msgspec.json.Decoder(shape, dec_hook=decode_message).decode

    def process_bind_param(self, value: object, dialect: Dialect) -> str | None:
        return None if value is None else msgspec.json.encode(value, enc_hook=encode_message).decode()

    def process_result_value(self, value: str | None, dialect: Dialect) -> object:
        return None if value is None else self._decode(value)


@contextmanager
def transaction(db: Connection) -> Iterator[None]:
    with db.begin():
        if db.dialect.name == "sqlite":
            db.exec_driver_sql("BEGIN IMMEDIATE")  # a deferred BEGIN fails instead of waiting for its turn
        yield


def lock(db: Connection, table: Table, ids: Collection[int]) -> list[int]:
    """Hold these rows until the transaction ends, and give those that exist. SQLite's one writer holds all anyway."""
    query = select(table.c.id).where(among(db, table.c.id, ids)).order_by(table.c.id)
    return list(db.scalars(query.with_for_update(key_share=True)))


def among(db: Connection, column: ColumnElement[Any], values: Collection[int] | Collection[str]) -> ColumnElement[bool]:
    """`column IN values` as one bound parameter, so that there is no limit to their number."""
    if db.dialect.name == "sqlite":
        listed = func.json_each(msgspec.json.encode(list(values)).decode()).table_valued("value")
        return column.in_(select(listed.c.value))
    return column == any_(literal(list(values), ARRAY(column.type)))


def insert_new(db: Connection, table: Table) -> Insert:
    """An INSERT that passes over rows whose unique key is already there."""
    if db.dialect.name == "sqlite":
        from sqlalchemy.dialects import sqlite

        return sqlite.insert(table).on_conflict_do_nothing()
    from sqlalchemy.dialects import postgresql

    return postgresql.insert(table).on_conflict_do_nothing()


def insert_rows(db: Connection, table: Table, rows: Sequence[Row]) -> None:
    if rows:
        db.execute(insert_new(db, table), rows)
