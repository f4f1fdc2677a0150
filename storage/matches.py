"""What positioning found in pairs of documents."""

from sqlalchemy import Connection, insert, literal, select

from storage.sql import insert_rows
from storage.tables import exclusion, match
from textsweep.findings.entries import Exclusions, Matches


def save(db: Connection, sweep_id: int, matches: Matches, exclusions: Exclusions) -> None:
    rows = [{"sweep_id": sweep_id, "a_id": a, "b_id": b, "passages": found} for (a, b), found in matches.items()]
    insert_rows(db, match, rows)
    # Jobs write some of the same rows. In one order, they cannot deadlock.
    in_order = sorted(exclusions.items())
    insert_rows(db, exclusion, [{"sweep_id": sweep_id, "document_id": n, "excluded": e} for n, e in in_order if e])


def load(db: Connection, sweep_id: int) -> Matches:
    rows = db.execute(select(match.c.a_id, match.c.b_id, match.c.passages).where(match.c.sweep_id == sweep_id))
    return {(a, b): passages for a, b, passages in rows}


def exclusions(db: Connection, sweep_id: int) -> Exclusions:
    query = select(exclusion.c.document_id, exclusion.c.excluded).where(exclusion.c.sweep_id == sweep_id)
    return dict(db.execute(query).all())


def copy(db: Connection, source_id: int, sweep_id: int) -> None:
    for table in (match, exclusion):
        others = [column for column in table.c if column.name != "sweep_id"]
        rows = select(literal(sweep_id), *others).where(table.c.sweep_id == source_id)
        db.execute(insert(table).from_select([table.c.sweep_id, *others], rows))
