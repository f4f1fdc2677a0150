"""Sweeps: their scope and their phases."""

from collections.abc import Collection
from dataclasses import fields

import msgspec
from sqlalchemy import ColumnElement, Connection, Select, Table, delete, exists, func, insert, select, update

from storage import documents, submissions, tables
from storage.courses import NotFoundError
from storage.records import JobState, Kind, Phase, Scope, Sweep
from storage.sql import Now, among, lock
from storage.tables import job, sweep
from textsweep.digests import digest_of
from textsweep.model.corpus import Corpus
from textsweep.model.method import Method

KEPT = 2  # finished sweeps of an assignment that keep their findings: the last, and the one a reader may have open
_WEBHOOK_PATIENCE_SECONDS = 86_400

_RUNNING = sweep.c.finished.is_(None)
_DONE = sweep.c.phase == Phase.DONE
_KEEPS_FINDINGS = sweep.c.matched.is_not(None)


def start(
    db: Connection,
    kind: Kind,
    assignment_id: int | None,
    scope: Scope,
    method: Method,
    *,
    style: bool,
    build: str,
    planned: float | None = None,
) -> Sweep:
    """Start a sweep, unless this very one is under way or was already started for that planned time."""
    if assignment_id:
        lock(db, tables.assignment, [assignment_id])  # so that two who start it at once take turns
    templates = submissions.templates_of(db, assignment_id) if assignment_id else {}
    inputs = digest_of(msgspec.msgpack.encode((scope, templates, method, style, build)))
    same = _RUNNING & (sweep.c.inputs == inputs)
    if planned is not None:
        same |= sweep.c.planned == planned
    if assignment_id and (found := _sweeps(db, sweep.c.assignment_id == assignment_id, same)):
        return found[0]
    values = {"kind": kind, "method": method, "style": style, "build": build, "inputs": inputs, "planned": planned}
    statement = insert(sweep).values(assignment_id=assignment_id, phase=Phase.NEW, started=Now(), **values)
    sweep_id = db.execute(statement.returning(sweep.c.id)).scalar_one()
    db.execute(insert(tables.scope).values(sweep_id=sweep_id, templates=templates, scope=scope))
    return get(db, sweep_id)


def restart(db: Connection, current: Sweep, build: str | None) -> None:
    """Drop a running sweep's jobs and matches, so that it is planned afresh by that build."""
    afresh = update(sweep).values(phase=Phase.NEW, stages=(), matched=None, revision=sweep.c.revision + 1)
    if db.execute(afresh.where(sweep.c.id == current.id, _RUNNING).values(build=build, started=Now())).rowcount:
        _drop_rows(db, sweep.c.id == current.id, keep=tables.scope)


def is_idle(db: Connection, sweep_id: int, seconds: float) -> bool:
    """Whether nobody has worked on a running sweep for that long."""
    since = Now() - seconds
    lately = exists().where(job.c.sweep_id == sweep_id, (job.c.finished > since) | (job.c.leased_until > since))
    return bool(_sweeps(db, sweep.c.id == sweep_id, sweep.c.started < since, ~lately))


def outdate_findings(db: Connection, sweep_ids: Collection[int]) -> None:
    """Note that the findings of these sweeps, and of those that are still running, must be weighed again."""
    affected = select(sweep.c.id).where(among(db, sweep.c.id, sweep_ids) | _RUNNING)
    locked = lock(db, sweep, db.scalars(affected).all())
    db.execute(update(sweep).where(among(db, sweep.c.id, locked)).values(revision=sweep.c.revision + 1))


def with_outdated_findings(db: Connection, sweep_id: int | None = None) -> list[Sweep]:
    """The finished sweeps whose findings must be made again, oldest first. An id limits it to that one."""
    only = [sweep.c.id == sweep_id] if sweep_id else []
    return _sweeps(db, _DONE, _KEEPS_FINDINGS, sweep.c.weighed_revision < sweep.c.revision, *only)[::-1]


def with_findings(db: Connection, assignment_ids: Collection[int]) -> list[int]:
    return list(db.scalars(select(sweep.c.id).where(among(db, sweep.c.assignment_id, assignment_ids), _KEEPS_FINDINGS)))


def mark_weighed(db: Connection, weighed: Sweep) -> bool:
    """Note which revision a sweep's findings are of. False if it has later ones, or keeps none any more."""
    not_later = sweep.c.id == weighed.id, sweep.c.weighed_revision <= weighed.revision, _KEEPS_FINDINGS
    return bool(db.execute(update(sweep).where(*not_later).values(weighed_revision=weighed.revision)).rowcount)


def get(db: Connection, sweep_id: int) -> Sweep:
    for found in _sweeps(db, sweep.c.id == sweep_id):
        return found
    raise NotFoundError(f"There is no sweep {sweep_id}: it was erased, or never started.")


def running(db: Connection) -> list[Sweep]:
    return _sweeps(db, _RUNNING)[::-1]


def history(db: Connection, assignment_id: int, most: int = 20) -> list[Sweep]:
    """An assignment's sweeps, newest first."""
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


def documents_of(db: Connection, sweep_id: int) -> set[int]:
    """All that a sweep reads: its submissions' files, its templates and its listed pairs."""
    scope = scope_of(db, sweep_id)
    listed = (number for pair in scope.pairs for number in pair)
    return {*submissions.documents_of(db, scope.current + scope.sources), *templates_of(db, sweep_id).values(), *listed}


def corpus_of(db: Connection, sweep_id: int) -> Corpus:
    found = db.scalar(select(tables.scope.c.corpus).where(tables.scope.c.sweep_id == sweep_id))
    return found or Corpus((), (), (), ())


def style_key(db: Connection, sweep_id: int) -> str:
    return db.scalar(select(sweep.c.style_recipe).where(sweep.c.id == sweep_id)) or ""


def set_corpus(db: Connection, sweep_id: int, corpus: Corpus, matched: str, recipe: str | None) -> None:
    db.execute(update(tables.scope).where(tables.scope.c.sweep_id == sweep_id).values(corpus=corpus))
    db.execute(update(sweep).where(sweep.c.id == sweep_id).values(matched=matched, style_recipe=recipe))


def with_same_matches(db: Connection, of: Sweep, matched: str) -> int | None:
    """An earlier sweep whose matches this one can take over, because nothing that they depend on has changed."""
    failed = select(job.c.sweep_id).where(job.c.state == JobState.FAILED)
    same = sweep.c.assignment_id == of.assignment_id, _DONE, sweep.c.matched == matched, sweep.c.id.not_in(failed)
    return next((found.id for found in _sweeps(db, *same, most=1)), None)


def move(db: Connection, current: Sweep, phase: Phase, stages: Collection[str] = ()) -> bool:
    """Enter a phase, with these stages planned too. False if another producer was first, or the inputs have changed."""
    unchanged = sweep.c.id == current.id, sweep.c.stages == current.stages, sweep.c.revision == current.revision
    onward = update(sweep).where(*unchanged, _RUNNING).values(phase=phase, stages=(*current.stages, *stages))
    if not db.execute(onward).rowcount:
        return False
    if phase.is_over:
        _close(db, current)
    return True


def remove(db: Connection, sweep_id: int) -> None:
    db.execute(delete(sweep).where(sweep.c.id == sweep_id))


def claim_announcements(db: Connection, retry_seconds: float) -> list[Sweep]:
    """The finished sweeps that the webhook is due for. Each comes up again later, unless it is marked as announced."""
    due = sweep.c.announce_at <= Now(), sweep.c.finished > Now() - _WEBHOOK_PATIENCE_SECONDS
    postponed = update(sweep).where(*due).values(announce_at=Now() + retry_seconds).returning(sweep.c.id)
    return _sweeps(db, sweep.c.id.in_(db.scalars(postponed).all()))


def mark_announced(db: Connection, sweep_id: int) -> None:
    db.execute(update(sweep).where(sweep.c.id == sweep_id).values(announce_at=None))


def _close(db: Connection, ended: Sweep) -> None:
    """Stamp a sweep as over, drop its working data, and leave only the summary of the sweeps that it outdates."""
    announce_at = Now() if ended.kind is Kind.SERVICE else None
    db.execute(update(sweep).where(sweep.c.id == ended.id).values(finished=Now(), announce_at=announce_at))
    if ended.kind is Kind.COMPARE:
        return  # its producer collects the jobs' outputs, and then removes it
    db.execute(
        update(job).where(job.c.sweep_id == ended.id, job.c.state == JobState.DONE).values(output=None, batch=())
    )
    here = sweep.c.assignment_id == ended.assignment_id
    latest = _sweeps(db, here, _DONE, most=KEPT + 1)
    for oldest_kept in latest[:KEPT][-1:]:
        keep_only_summaries(db, here & (sweep.c.id < oldest_kept.id) & ~_RUNNING)
    was_upgraded = any(each.build != ended.build for each in latest)
    if ended.build and was_upgraded and all(each.build == ended.build for each in running(db)):
        documents.drop_outdated(db, corpus_of(db, ended.id).documents, ended.build)


def keep_only_summaries(db: Connection, which: ColumnElement[bool]) -> None:
    db.execute(update(sweep).where(which, _KEEPS_FINDINGS).values(matched=None))
    _drop_rows(db, which)


def _drop_rows(db: Connection, which: ColumnElement[bool], keep: Table | None = None) -> None:
    """Delete the rows that belong to these sweeps."""
    for table in tables.Base.metadata.sorted_tables:
        if "sweep_id" in table.c and table is not keep:
            db.execute(delete(table).where(table.c.sweep_id.in_(select(sweep.c.id).where(which))))


def _sweeps(db: Connection, *conditions: ColumnElement[bool], most: int | None = None) -> list[Sweep]:
    columns = select(*(sweep.c[field.name] for field in fields(Sweep)))
    return [Sweep(*row) for row in db.execute(columns.where(*conditions).order_by(sweep.c.id.desc()).limit(most))]
