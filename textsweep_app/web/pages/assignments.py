"""An assignment's pages: its files, its sweeps and its schedule."""

from typing import Annotated

from fastapi import APIRouter, File, Form, Response

from storage import activity, schedules, sweeps
from textsweep.model.message import Message
from textsweep_app.services import intake
from textsweep_app.services.schedules import remove, set_times
from textsweep_app.services.sweeps import retry, start_sweep
from textsweep_app.web import uploads, views
from textsweep_app.web.guard import MOST_FILES, Context, OwnAssignment, PageRoute
from textsweep_app.web.inputs import SweepOptions, Times, Upload
from textsweep_app.web.pages.courses import zones
from textsweep_app.web.rendering import back, page
from textsweep_app.web.views import AssignmentView, ScheduleView, SweepView

router = APIRouter(prefix="/assignments/{assignment_id}", route_class=PageRoute)

_SLOW_SECONDS = 10  # of a sweep, before its page asks whether any worker is alive


@router.get("")
def assignment_page(context: Context, assignment: OwnAssignment) -> Response:
    with context.store.reading() as db:
        view = AssignmentView.of(db, assignment)
        running = next((sweep for sweep in view.sweeps if sweep.progress), None)
        done = sweeps.last_done(db, assignment.id)
        is_slow = running and schedules.now(db) > running.started.timestamp() + _SLOW_SECONDS
        build = sweeps.get(db, running.id).build if running else None
        content = {
            "done": done and SweepView.of(db, done),
            "course_schedule": ScheduleView.find(db, assignment.course_id, None),
            "scheduler_alive": activity.scheduler_is_alive(db),
            "failed_jobs": [job for job in activity.failed_jobs(db) if job.assignment_id == assignment.id],
        }
    return page(
        context.request,
        "assignment.html",
        assignment=view,
        running=running,
        no_workers=is_slow and not views.has_worker(context, build),
        upload_mb=context.backend.settings.upload_mb,
        most_files=MOST_FILES,
        zones=zones(),
        **content,
    )


@router.get("/submissions")
def submissions_page(context: Context, assignment: OwnAssignment) -> Response:
    with context.store.reading() as db:
        listed = views.submission_views(db, assignment)
    return page(context.request, "submissions.html", assignment=assignment, submissions=listed)


@router.post("/upload")
def upload_files(context: Context, assignment: OwnAssignment, upload: Annotated[Upload, File()]) -> Response:
    receipt = uploads.add_upload(context.backend, assignment, upload)
    sentences: list[str] = [Message("The templates are saved.")] if receipt.templates else []
    if receipt.grouping:
        counts = {"new": len(receipt.new), "replaced": len(receipt.replaced), "unchanged": receipt.unchanged}
        added = Message("Submissions: {new:d} new, {replaced:d} replaced, {unchanged:d} unchanged.", **counts)
        sentences += [added, receipt.grouping]
    return back(context.request, *sentences)


@router.post("/remove-templates")
def remove_templates(context: Context, assignment: OwnAssignment) -> Response:
    intake.remove_templates(context.store, assignment)
    return back(context.request, Message("The templates are removed."))


@router.post("/sweep")
def start(context: Context, assignment: OwnAssignment, options: Annotated[SweepOptions, Form()]) -> Response:
    start_sweep(context.store, assignment, options.method, style=options.style)
    return back(context.request)


@router.post("/retry")
def retry_failed_jobs(context: Context, assignment: OwnAssignment) -> Response:
    if retry(context.store, {assignment.id}):
        return back(context.request)
    return back(context.request, Message("No finished sweep has failed jobs."), refused=True)


@router.post("/schedule")
def save_schedule(context: Context, assignment: OwnAssignment, when: Annotated[Times, Form()]) -> Response:
    set_times(context.store, assignment.course, assignment.name, when.cron, when.zone)
    return back(context.request, Message("The schedule is saved."))


@router.post("/unschedule")
def remove_schedule(context: Context, assignment: OwnAssignment) -> Response:
    remove(context.store, assignment.course, assignment.name)
    return back(context.request, Message("The schedule is removed."))
