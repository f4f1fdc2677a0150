"""The state of the work, for people and dashboards. Only its inbox paths could hold a student's name."""

from collections.abc import Collection
from dataclasses import dataclass

from sqlalchemy import ColumnElement, Connection, func, select

from storage import courses, ledger, schedules, submissions, sweeps
from storage.courses import Assignment
from storage.records import JobState, Phase, Sweep
from storage.schedules import TroubledInbox
from storage.sql import Now, among
from storage.tables import job, sweep

THROUGHPUT_SECONDS = 300
_SCHEDULER_SILENCE_SECONDS = 60  # a scheduler gives a sign of life several times in this time


@dataclass(frozen=True, slots=True)
class StageLoad:
    stage: str
    jobs: int  # unfinished
    items: int
    running: int
    items_per_second: float


@dataclass(frozen=True, slots=True)
class FailedJob:
    id: int
    sweep_id: int
    assignment_id: int
    stage: str
    error: str


@dataclass(frozen=True, slots=True)
class AssignmentState:
    id: int
    course: str
    name: str
    submissions: int
    sweep: Sweep | None  # the newest
    progress: tuple[int, int] | None  # items finished and planned so far, while it runs
    seconds_since_good_sweep: float | None


@dataclass(frozen=True, slots=True)
class Activity:
    scheduler_alive: bool
    backlog: tuple[StageLoad, ...]
    failed_jobs: tuple[FailedJob, ...]  # of each assignment's newest sweep
    assignments: tuple[AssignmentState, ...]
    troubled_inboxes: tuple[TroubledInbox, ...]


def survey(db: Connection, stages: Collection[str], course_ids: Collection[int] | None = None) -> Activity:
    """The state of all the work, or of these courses' only."""
    listed = [each for each in courses.all_assignments(db) if course_ids is None or each.course_id in course_ids]
    own = [] if course_ids is None else [among(db, sweep.c.assignment_id, [each.id for each in listed])]
    inboxes = tuple(each for each in schedules.troubled(db) if course_ids is None or each.course_id in course_ids)
    return Activity(
        scheduler_is_alive(db), _backlog(db, stages, *own), failed_jobs(db, *own), _assignments(db, listed), inboxes
    )


def scheduler_is_alive(db: Connection) -> bool:
    silence = schedules.scheduler_silence(db)
    return silence is not None and silence < _SCHEDULER_SILENCE_SECONDS


def failed_jobs(db: Connection, *conditions: ColumnElement[bool]) -> tuple[FailedJob, ...]:
    columns = select(job.c.id, job.c.sweep_id, sweep.c.assignment_id, job.c.stage, job.c.error).join(sweep)
    query = columns.where(job.c.state == JobState.FAILED, job.c.sweep_id.in_(sweeps.newest_ids()), *conditions)
    return tuple(FailedJob(*row) for row in db.execute(query.order_by(job.c.id)))


def _backlog(db: Connection, stages: Collection[str], *conditions: ColumnElement[bool]) -> tuple[StageLoad, ...]:
    by_stage = select(job.c.stage).join(sweep).where(*conditions).group_by(job.c.stage)
    counts = func.count(), func.sum(job.c.size), func.count().filter(job.c.leased_until > Now())
    pending = {
        row[0]: row[1:] for row in db.execute(by_stage.add_columns(*counts).where(job.c.state == JobState.PENDING))
    }
    lately = job.c.state == JobState.DONE, job.c.finished > Now() - THROUGHPUT_SECONDS
    done = {row[0]: row[1] for row in db.execute(by_stage.add_columns(func.sum(job.c.size)).where(*lately))}
    return tuple(
        StageLoad(stage, jobs, items, running, done.get(stage, 0) / THROUGHPUT_SECONDS)
        for stage in stages
        for jobs, items, running in [pending.get(stage, (0, 0, 0))]
    )


def _assignments(db: Connection, listed: list[Assignment]) -> tuple[AssignmentState, ...]:
    counts, newest = submissions.counts(db), {found.assignment_id: found for found in sweeps.newest(db)}
    age = select(sweep.c.assignment_id, Now() - func.max(sweep.c.finished)).where(sweep.c.phase == Phase.DONE)
    ages = dict(db.execute(age.group_by(sweep.c.assignment_id)).all())
    states = []
    for each in listed:
        last = newest.get(each.id)
        progress = ledger.progress(db, last.id) if last and not last.phase.is_over else None
        count = counts.get(each.id, 0)
        states.append(AssignmentState(each.id, each.course, each.name, count, last, progress, ages.get(each.id)))
    return tuple(states)
