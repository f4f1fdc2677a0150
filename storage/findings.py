"""A sweep's results, as rows."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass
from itertools import groupby
from typing import Any

from sqlalchemy import ColumnElement, Connection, Row, Table, delete, select, update

from storage import sweeps
from storage.records import Summary, Sweep
from storage.sql import among, insert_rows
from storage.tables import group_member, not_checked, pair, standing, sweep
from textsweep.findings.results import Group, Pair, Results
from textsweep.model.review import PairKey


@dataclass(frozen=True, slots=True)
class Findings:
    results: Results
    submission_ids: Mapping[str, int]  # by the ids of results.json
    new_pairs: frozenset[PairKey] | None  # None for an assignment's first sweep


def save(db: Connection, of: Sweep, results: Results, ids: Mapping[str, int]) -> None:
    """Write a sweep's results, in place of any that it had, and note which pairs the sweep before did not have."""
    if not sweeps.mark_weighed(db, of):
        return
    # When a sweep is weighed again, the one before it may keep no pairs any more. Its own rows still tell.
    before = _counted_pairs(db, sweeps.last_done(db, of.assignment_id, before=of.id))
    before |= _counted_pairs(db, of, ~pair.c.is_new)
    new = [p.counts and frozenset((p.a, p.b)) not in before for p in results.pairs]
    rows: dict[Table, list[dict[str, object]]] = {
        standing: [{"submission_id": ids[s.id], "similarity": s.similarity, "result": s} for s in results.submissions],
        pair: [
            {
                "a_id": ids[p.a],
                "b_id": ids[p.b],
                "a": p.a,
                "b": p.b,
                "share_a": p.share_a,
                "share_b": p.share_b,
                "counts": p.counts,
                "is_new": is_new,
                "passages": p.passages,
            }
            for p, is_new in zip(results.pairs, new, strict=True)
        ],
        group_member: [
            {"group_number": number, "submission_id": ids[member], "member": member}
            for number, group in enumerate(results.groups)
            for member in group.members
        ],
        not_checked: [{"submission_id": ids.get(e.submission or ""), "entry": e} for e in results.not_checked],
    }
    for table, listed in rows.items():
        db.execute(delete(table).where(table.c.sweep_id == of.id))
        insert_rows(db, table, [{**row, "sweep_id": of.id, "number": number} for number, row in enumerate(listed)])
    summary = Summary(
        submissions=sum(s.archive is None for s in results.submissions),
        pairs=sum(p.counts for p in results.pairs),
        new_pairs=sum(new),
        groups=len(results.groups),
        style_flags=sum(bool(s.style) for s in results.submissions),
        not_checked=len(results.not_checked),
    )
    db.execute(update(sweep).where(sweep.c.id == of.id).values(summary=summary))


def load(db: Connection, of: Sweep) -> Findings:
    def rows(table: Table, *columns: str) -> list[Row[*tuple[Any, ...]]]:
        query = select(*(table.c[name] for name in columns)).where(table.c.sweep_id == of.id)
        return list(db.execute(query.order_by(table.c.number)).all())

    standings = rows(standing, "result", "submission_id")
    pairs = rows(pair, "a", "b", "share_a", "share_b", "passages", "is_new")
    groups = groupby(rows(group_member, "group_number", "member"), key=lambda row: row.group_number)
    results = Results(
        submissions=tuple(result for result, _ in standings),
        pairs=tuple(Pair(row.a, row.b, row.share_a, row.share_b, row.passages) for row in pairs),
        groups=tuple(Group(tuple(row.member for row in members)) for _, members in groups),
        not_checked=tuple(row.entry for row in rows(not_checked, "entry")),
    )
    is_first = sweeps.last_done(db, of.assignment_id, before=of.id) is None
    new_pairs = None if is_first else frozenset((row.a, row.b) for row in pairs if row.is_new)
    return Findings(results, {result.id: number for result, number in standings}, new_pairs)


def sweeps_naming(db: Connection, submission_ids: Collection[int]) -> list[int]:
    query = select(standing.c.sweep_id).where(among(db, standing.c.submission_id, submission_ids))
    return sorted(db.scalars(query.distinct()))


def _counted_pairs(db: Connection, of: Sweep | None, *conditions: ColumnElement[bool]) -> set[frozenset[str]]:
    if of is None:
        return set()
    query = select(pair.c.a, pair.c.b).where(pair.c.sweep_id == of.id, pair.c.counts, *conditions)
    return set(map(frozenset, db.execute(query)))
