"""Instructors' marks on pairs. They belong to the assignment, so they outlast its sweeps."""

from dataclasses import dataclass

from sqlalchemy import Connection, delete, insert, select

from storage.tables import review
from textsweep.model.review import Verdict


@dataclass(frozen=True, slots=True)
class Mark:
    verdict: Verdict
    note: str
    seen: frozenset[int]  # hashes of the wording that the reviewer saw


def put(db: Connection, assignment_id: int, sides: dict[str, int], mark: Mark | None) -> None:
    """Set or clear the mark on a pair, given as its two ids in results.json with their submissions."""
    a, b = sorted(sides)
    db.execute(delete(review).where(review.c.assignment_id == assignment_id, review.c.a == a, review.c.b == b))
    if mark:
        pair = {"assignment_id": assignment_id, "a": a, "b": b, "a_id": sides[a], "b_id": sides[b]}
        db.execute(insert(review).values(**pair, verdict=mark.verdict, note=mark.note, seen=mark.seen))


def of_assignment(db: Connection, assignment_id: int) -> dict[frozenset[str], Mark]:
    rows = db.execute(select(review).where(review.c.assignment_id == assignment_id))
    return {frozenset((row.a, row.b)): Mark(row.verdict, row.note, row.seen) for row in rows}


def notes(db: Connection) -> list[tuple[int, str, str, str]]:
    """Every note, after its assignment and the two ids of its pair."""
    columns = review.c.assignment_id, review.c.a, review.c.b
    return list(db.execute(select(*columns, review.c.note).where(review.c.note != "").order_by(*columns)))
