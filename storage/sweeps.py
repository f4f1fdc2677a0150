"""Sweeps: their scope and their phases."""

from dataclasses import fields

import msgspec
from sqlalchemy import ColumnElement, Connection, Select, delete, func, insert, select, update

from storage import submissions, tables
from storage.courses import NotFoundError
from storage.documents import digest_of
from storage.records import Corpus, JobState, Kind, Phase, Scope, Sweep
from storage.sql import Now, insert_new
from storage.tables import job, sweep
from textsweep.method import Method

KEPT = 2  # finished sweeps of an assignment that keep their findings: the last, and the one a reader may have open
_WEBHOOK_RETRY_SECONDS = 300
_WEBHOOK_PATIENCE_SECONDS = 86_400

_RUNNING = sweep.c.finished.is_(None)
_DONE = sweep.c.phase == Phase.DONE


def start(
    db: Connection,
    kind: Kind,
    assignment_id: int | None,
    scope: Scope,
    method: Method,
    *,
    style: bool,
    planned: float | None = None,
) -> Sweep:
    """Start a sweep, unless this very one is under way or was already started for that planned time."""
    templates = submissions.templates_of(db, assignment_id) if assignment_id else {}
    inputs = digest_of(msgspec.msgpack.encode((scope, templates, method, style)))
    here = sweep.c.assignment_id == assignment_id
    if planned is None and assignment_id and (same := _sweeps(db, here, _RUNNING, sweep.c.inputs == inputs)):
        return same[0]
    values = {"kind": kind, "method": method, "style": style, "inputs": inputs, "planned": planned}
    statement = insert_new(db, sweep).values(assignment_id=assignment_id, phase=Phase.NEW, started=Now(), **values)
    sweep_id = db.scalar(statement.returning(sweep.c.id))
    if sweep_id is None:
        return _sweeps(db, here, sweep.c.planned == planned)[0]
    db.execute(insert(tables.scope).values(sweep_id=sweep_id, templates=templates, scope=scope))
    return get(db, sweep_id)


def get(db: Connection, sweep_id: int) -> Sweep:
    for found in _sweeps(db, sweep.c.id == sweep_id):
        return found
    raise NotFoundError(f"There is no sweep {sweep_id}: it was erased, or never started.")


def running(db: Connection) -> list[Sweep]:
    return _sweeps(db, _RUNNING)[::-1]


def history(db: Connection, assignment_id: int, most: int = 20) -> list[Sweep]:
    """Newest first."""
    return _sweeps(db, sweep.c.assignment_id == assignment_id, most=most)


def newest(db: Connection) -> list[Sweep]:
    """The newest sweep of each assignment."""
    return _sweeps(db, sweep.c.id.in_(newest_ids()))


def newest_ids() -> Select[int]:
    return select(func.max(sweep.c.id)).where(sweep.c.assignment_id.is_not(None)).group_by(sweep.c.assignment_id)


def last_done(db: Connection, assignment_id: int | None, before: int | None = None) -> Sweep | None:
    earlier = [sweep.c.id < before] if before else []
    return next(iter(_sweeps(db, sweep.c.assignment_id == assignment_id, _DONE, *earlier, most=1)), None)


def scope_of(db: Connection, sweep_id: int) -> Scope:
    return db.scalar(select(tables.scope.c.scope).where(tables.scope.c.sweep_id == sweep_id)) or Scope()


def templates_of(db: Connection, sweep_id: int) -> dict[str, int]:
    return db.scalar(select(tables.scope.c.templates).where(tables.scope.c.sweep_id == sweep_id)) or {}


def corpus_of(db: Connection, sweep_id: int) -> Corpus:
    found = db.scalar(select(tables.scope.c.corpus).where(tables.scope.c.sweep_id == sweep_id))
    return found or Corpus((), (), (), ())


def style_recipe(db: Connection, sweep_id: int) -> str:
    return db.scalar(select(sweep.c.style_recipe).where(sweep.c.id == sweep_id)) or ""


def set_corpus(db: Connection, sweep_id: int, corpus: Corpus, matched: str, recipe: str | None) -> None:
    db.execute(update(tables.scope).where(tables.scope.c.sweep_id == sweep_id).values(corpus=corpus))
    db.execute(update(sweep).where(sweep.c.id == sweep_id).values(matched=matched, style_recipe=recipe))


def with_same_matches(db: Connection, of: Sweep, matched: str) -> int | None:
    """An earlier sweep whose matches this one can take over, because nothing that they depend on has changed."""
    failed = select(job.c.sweep_id).where(job.c.state == JobState.FAILED)
    same = sweep.c.assignment_id == of.assignment_id, _DONE, sweep.c.matched == matched, sweep.c.id.not_in(failed)
    return next((found.id for found in _sweeps(db, *same, most=1)), None)


def move(db: Connection, current: Sweep, phase: Phase) -> bool:
    """Enter the next phase. False if another producer did so first."""
    unchanged = (sweep.c.id == current.id) & (sweep.c.phase == current.phase)
    if not db.execute(update(sweep).where(unchanged).values(phase=phase)).rowcount:
        return False
    if phase.is_over:
        _close(db, current)
    return True


def remove(db: Connection, sweep_id: int) -> None:
    db.execute(delete(sweep).where(sweep.c.id == sweep_id))


def claim_announcements(db: Connection) -> list[Sweep]:
    """The finished sweeps that the webhook is due for. Each comes up again later, unless it is marked as announced."""
    due = sweep.c.announce_at <= Now(), sweep.c.finished > Now() - _WEBHOOK_PATIENCE_SECONDS
    postponed = update(sweep).where(*due).values(announce_at=Now() + _WEBHOOK_RETRY_SECONDS).returning(sweep.c.id)
    return _sweeps(db, sweep.c.id.in_(db.scalars(postponed).all()))


def mark_announced(db: Connection, sweep_id: int) -> None:
    db.execute(update(sweep).where(sweep.c.id == sweep_id).values(announce_at=None))


def _close(db: Connection, ended: Sweep) -> None:
    """Stamp a sweep as over, drop its working data, and leave only the summary of the sweeps that it outdates."""
    announce_at = Now() if ended.kind is Kind.SERVICE else None
    db.execute(update(sweep).where(sweep.c.id == ended.id).values(finished=Now(), announce_at=announce_at))
    if ended.kind is Kind.COMPARE:
        return  # its producer collects the jobs' outputs, and then removes it
    db.execute(update(job).where(job.c.sweep_id == ended.id, job.c.state == JobState.DONE).values(carry=None, batch=()))
    here = sweep.c.assignment_id == ended.assignment_id
    oldest_kept = _sweeps(db, here, _DONE, most=KEPT)[-1:]
    for kept in oldest_kept:
        outdated = here, sweep.c.id < kept.id, ~_RUNNING
        for table in tables.Base.metadata.sorted_tables:
            if "sweep_id" in table.c:
                db.execute(delete(table).where(table.c.sweep_id.in_(select(sweep.c.id).where(*outdated))))
        db.execute(update(sweep).where(*outdated, sweep.c.matched.is_not(None)).values(matched=None))


def _sweeps(db: Connection, *conditions: ColumnElement[bool], most: int | None = None) -> list[Sweep]:
    columns = select(*(sweep.c[field.name] for field in fields(Sweep)))
    return [Sweep(*row) for row in db.execute(columns.where(*conditions).order_by(sweep.c.id.desc()).limit(most))]
