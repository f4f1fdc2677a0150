"""What instructors are told, in the same shape for the pages and the API."""

from dataclasses import dataclass
from datetime import UTC, datetime
from typing import Self
from zoneinfo import ZoneInfo

from storage import activity, ledger, schedules, submissions, sweeps
from storage.activity import AssignmentState, FailedJob, StageLoad
from storage.courses import Assignment, Course
from storage.records import InboxTrouble, Phase, Summary, Sweep
from storage.schedules import Schedule, TroubledInbox
from storage.store import Db
from textsweep.model.method import Method
from textsweep_app.services.courses import visible_courses
from textsweep_app.services.status import status_of
from textsweep_app.web.guard import RequestContext
from workers.runners.celery.broker import BrokerError
from workers.stages import JOB_STAGES


def local_time(seconds: float) -> datetime:
    return datetime.fromtimestamp(round(seconds), UTC).astimezone()


@dataclass(frozen=True, slots=True)
class Progress:
    """Items of work. More are planned as a sweep goes from phase to phase."""

    finished: int
    planned: int


@dataclass(frozen=True, slots=True)
class SweepView:
    """A sweep is over when its phase is `done` or `failed`."""

    id: int
    method: Method
    style: bool
    phase: Phase
    started: datetime
    finished: datetime | None
    progress: Progress | None
    summary: Summary | None

    @classmethod
    def of(cls, db: Db, sweep: Sweep) -> Self:
        progress = None if sweep.phase.is_over else Progress(*ledger.progress(db, sweep.id))
        started, finished = local_time(sweep.started), local_time(sweep.finished) if sweep.finished else None
        return cls(sweep.id, sweep.method, sweep.style, sweep.phase, started, finished, progress, sweep.summary)


@dataclass(frozen=True, slots=True)
class ScheduleView:
    cron: str
    zone: str
    due: datetime
    has_inbox: bool

    @classmethod
    def of(cls, found: Schedule) -> Self:
        return cls(found.cron, found.zone, datetime.fromtimestamp(found.due, ZoneInfo(found.zone)), bool(found.inbox))

    @classmethod
    def find(cls, db: Db, course_id: int, assignment_id: int | None) -> Self | None:
        found = schedules.get(db, course_id, assignment_id)
        return cls.of(found) if found else None


@dataclass(frozen=True, slots=True)
class AssignmentView:
    """Its latest sweeps come newest first. `unswept` means that its files changed after the last finished one."""

    id: int
    course_id: int
    course: str
    name: str
    submissions: int
    templates: list[str]
    unswept: bool
    schedule: ScheduleView | None
    sweeps: list[SweepView]
    inbox_trouble: list[InboxTrouble]

    @classmethod
    def of(cls, db: Db, found: Assignment) -> Self:
        current, templates = submissions.current_ids(db, [found.id]), submissions.templates_of(db, found.id)
        done = sweeps.last_done(db, found.id)
        seen = (sweeps.scope_of(db, done.id).current, sweeps.templates_of(db, done.id)) if done else ((), {})
        return cls(
            found.id,
            found.course_id,
            found.course,
            found.name,
            len(current),
            list(templates),
            (current, templates) != seen,
            ScheduleView.find(db, found.course_id, found.id),
            [SweepView.of(db, sweep) for sweep in sweeps.history(db, found.id)],
            [each for inbox in schedules.troubled(db) for each in inbox.concerning(found.course, found.name)],
        )


@dataclass(frozen=True, slots=True)
class AssignmentLine:
    """An assignment with its newest sweep."""

    id: int
    course: str
    name: str
    submissions: int
    sweep: SweepView | None

    @classmethod
    def of(cls, db: Db, state: AssignmentState) -> Self:
        sweep = SweepView.of(db, state.sweep) if state.sweep else None
        return cls(state.id, state.course, state.name, state.submissions, sweep)


@dataclass(frozen=True, slots=True)
class CourseView:
    id: int
    name: str
    schedule: ScheduleView | None
    assignments: list[AssignmentLine]
    troubled_inboxes: list[TroubledInbox]


@dataclass(frozen=True, slots=True)
class SubmissionView:
    id: str
    author: str
    submitted: str | None
    files: list[str]


@dataclass(frozen=True, slots=True)
class Operations:
    """`workers` is null when Redis cannot be reached. The mismatched ones run another build, and take no jobs."""

    scheduler_alive: bool
    workers: list[str] | None
    mismatched_workers: list[str]
    backlog: tuple[StageLoad, ...]
    failed_jobs: tuple[FailedJob, ...]
    assignments: list[AssignmentLine]
    troubled_inboxes: tuple[TroubledInbox, ...]


def course_views(context: RequestContext, only: Course | None = None) -> list[CourseView]:
    with context.store.reading() as db:
        own = [only] if only else visible_courses(db, context.account)
        views = {c.name: CourseView(c.id, c.name, ScheduleView.find(db, c.id, None), [], []) for c in own}
        state = activity.survey(db, JOB_STAGES, [course.id for course in own])
        for each in state.assignments:
            views[each.course].assignments.append(AssignmentLine.of(db, each))
    for inbox in state.troubled_inboxes:
        views[inbox.course].troubled_inboxes.append(inbox)
    return list(views.values())


def submission_views(db: Db, assignment: Assignment) -> list[SubmissionView]:
    stored = (each.submission for each in submissions.load(db, submissions.current_ids(db, [assignment.id])))
    views = (SubmissionView(s.key, s.author, s.submitted, [name for name, _ in s.files]) for s in stored)
    return sorted(views, key=lambda view: (view.author.casefold(), view.id))


def operations(context: RequestContext) -> Operations:
    course_ids = None if context.account.is_admin else context.account.course_ids
    state, live, mismatched, broker_error = status_of(context.store, context.backend.broker, course_ids)
    with context.store.reading() as db:
        lines = [AssignmentLine.of(db, each) for each in state.assignments]
    workers = None if broker_error else live
    return Operations(
        state.scheduler_alive, workers, mismatched, state.backlog, state.failed_jobs, lines, state.troubled_inboxes
    )


def has_worker(context: RequestContext, build: str | None) -> bool:
    try:
        return bool(context.backend.broker.workers(context.store.id, build, most=1))
    except BrokerError:
        return False
