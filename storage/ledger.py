"""The job ledger: the only truth about what is to be done, who is doing it, and how often it was tried."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from typing import TypeVar

from sqlalchemy import ColumnElement, Connection, case, delete, exists, func, or_, select, update

from storage import outputs
from storage.records import Batch, Impact, Item, Job, JobState, Queue
from storage.sql import Now, insert_rows
from storage.tables import job, sweep
from textsweep.batching import split

T = TypeVar("T")

BATCH_TRIES = 2  # then the batch is split, to find the item at fault
ITEM_TRIES = 5  # enough that restarts and lost workers alone do not fail an item
TIMEOUT_PENALTY = 2  # tries added for a time-out, which costs minutes and seldom happens by chance

_PENDING = job.c.state == JobState.PENDING
_UNLEASED = or_(job.c.leased_until.is_(None), job.c.leased_until < Now())


@dataclass(frozen=True, slots=True)
class Failure:
    stage: str
    items: tuple[Item, ...]
    error: str
    impact: Impact


def add(db: Connection, sweep_id: int, batches: Sequence[Batch]) -> None:
    fresh = {"sweep_id": sweep_id, "state": JobState.PENDING, "tries": 0}
    rows = [
        {**fresh, "stage": b.stage, "queue": b.queue, "turn": turn, "size": len(b.items) or 1, "batch": b.items}
        for turn, b in enumerate(batches)
    ]
    insert_rows(db, job, rows)


def claim(
    db: Connection, job_id: int, stage: str, owner: str, lease: float, *, first: str, impact: Impact
) -> Job | None:
    """Lease a job and count the try. None if it is not at that stage, is someone else's, or has had its tries.

    After its tries, a batch is split, and the parts start again at `first`, the first stage of their chain. A single
    item fails, with that `impact`.
    """
    row = db.execute(
        update(job)
        .where(job.c.id == job_id, job.c.stage == stage, _PENDING, or_(_UNLEASED, job.c.owner == owner))
        .values(owner=owner, leased_until=Now() + lease, published=None, tries=job.c.tries + 1)
        .returning(job.c.sweep_id, job.c.queue, job.c.tries, job.c.error, job.c.batch, job.c.output)
    ).first()
    if row is None:
        return None
    this = job.c.id == job_id
    if len(row.batch) > 1 and row.tries > BATCH_TRIES:
        db.execute(delete(job).where(this))
        add(db, row.sweep_id, [Batch(first, row.queue, tuple(part)) for part in split(row.batch)])
        return None
    if row.tries > ITEM_TRIES:
        failure = {"error": row.error or "its worker was lost each time", "impact": impact, "output": None}
        db.execute(update(job).where(this).values(state=JobState.FAILED, finished=Now(), **failure))
        return None
    return Job(job_id, row.sweep_id, stage, row.batch, row.output)


def decline(db: Connection, job_id: int, build: str) -> bool:
    """Hand a job back, at no cost in tries, if its sweep needs another build. Whether it did."""
    other = exists().where(sweep.c.id == job.c.sweep_id, sweep.c.build.is_distinct_from(build))
    return bool(db.execute(update(job).where(job.c.id == job_id, other).values(published=None)).rowcount)


def complete(db: Connection, done: Job, following: str | None, output: object) -> bool:
    """Move a job on. False if another worker did so first: then this one's results must not be written."""
    # The following stage's message is already on its way, in the same chain.
    onward = {"stage": following, "published": Now()} if following else {"state": JobState.DONE, "finished": Now()}
    afresh = {"output": outputs.encode(output), "tries": 0, "owner": None, "leased_until": None, "error": None}
    unmoved = job.c.id == done.id, job.c.stage == done.stage, _PENDING
    return bool(db.execute(update(job).where(*unmoved).values({**onward, **afresh})).rowcount)


def release(db: Connection, job_id: int, owner: str, error: str, *, timed_out: bool = False) -> None:
    """End a failed try, so that the next one need not wait for the lease."""
    db.execute(
        update(job)
        .where(job.c.id == job_id, job.c.owner == owner, _PENDING)
        .values(owner=None, leased_until=None, error=error, tries=job.c.tries + TIMEOUT_PENALTY * timed_out)
    )


def take_back(db: Connection, sweep_id: int) -> None:
    """Void the leases and tries that an interrupted run left."""
    db.execute(update(job).where(job.c.sweep_id == sweep_id, _PENDING).values(owner=None, leased_until=None, tries=0))


def waiting(db: Connection, sweep_id: int) -> list[tuple[int, str]]:
    """A sweep's jobs that nobody is working on, in the order of their queues."""
    query = select(job.c.id, job.c.stage).where(job.c.sweep_id == sweep_id, _PENDING, _UNLEASED)
    return list(
        db.execute(query.order_by(case({queue: n for n, queue in enumerate(Queue)}, value=job.c.queue), job.c.id))
    )


def unpublished(db: Connection, queue: Queue, lost_after: float, most: int) -> list[tuple[int, str]]:
    """Jobs that need a message: new ones, those whose lease ran out, and those whose message is presumed lost."""
    unsent = or_(job.c.published.is_(None), job.c.published < Now() - lost_after)
    query = select(job.c.id, job.c.stage).where(_PENDING, job.c.queue == queue, _UNLEASED, unsent)
    return list(db.execute(query.order_by(job.c.turn, job.c.id).limit(most)))


def mark_published(db: Connection, job_ids: Collection[int]) -> None:
    db.execute(update(job).where(job.c.id.in_(job_ids)).values(published=Now()))


def busy_stages(db: Connection, sweep_id: int) -> set[str]:
    return set(db.scalars(select(job.c.stage).where(_of(sweep_id, JobState.PENDING)).distinct()))


def outputs_of(db: Connection, sweep_id: int, stage: str, shape: type[T]) -> list[T]:
    stored = db.scalars(select(job.c.output).where(_of(sweep_id, JobState.DONE), job.c.stage == stage))
    return [outputs.decode(data, shape) for data in stored]


def failures(db: Connection, sweep_id: int) -> list[Failure]:
    columns = select(job.c.stage, job.c.batch, job.c.error, job.c.impact)
    return [Failure(*row) for row in db.execute(columns.where(_of(sweep_id, JobState.FAILED)))]


def progress(db: Connection, sweep_id: int) -> tuple[int, int]:
    """How many of the items that are planned so far are finished, and their number."""
    sums = select(func.sum(job.c.size).filter(~_PENDING), func.sum(job.c.size)).where(job.c.sweep_id == sweep_id)
    finished, planned = db.execute(sums).one()
    return finished or 0, planned or 0


def _of(sweep_id: int, state: JobState) -> ColumnElement[bool]:
    return (job.c.sweep_id == sweep_id) & (job.c.state == state)
