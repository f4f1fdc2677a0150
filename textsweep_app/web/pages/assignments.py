"""An assignment's pages: its files, its sweeps and its schedule."""

from typing import Annotated

from fastapi import APIRouter, File, Form, Response

from scheduler import start
from storage import activity, schedules, sweeps
from textsweep_app.web import actions, views
from textsweep_app.web.guard import MOST_FILES, Admitted, OwnAssignment, PageRoute
from textsweep_app.web.inputs import SweepOptions, Timing, Upload
from textsweep_app.web.pages.courses import zones
from textsweep_app.web.rendering import back, page
from textsweep_app.web.views import AssignmentView, ScheduleView, SweepView

router = APIRouter(prefix="/assignments/{assignment_id}", route_class=PageRoute)

_PATIENCE_SECONDS = 10  # of a sweep, before its page asks whether any worker is alive


@router.get("")
def assignment_page(visit: Admitted, assignment: OwnAssignment) -> Response:
    with visit.store.reading() as db:
        view = AssignmentView.of(db, assignment)
        running = next((sweep for sweep in view.sweeps if sweep.progress), None)
        done = sweeps.last_done(db, assignment.id)
        is_slow = running and schedules.now(db) > running.started.timestamp() + _PATIENCE_SECONDS
        build = sweeps.get(db, running.id).build if running else None
        content = {
            "done": done and SweepView.of(db, done),
            "course_schedule": ScheduleView.find(db, assignment.course_id, None),
            "scheduler_alive": activity.scheduler_is_alive(db),
            "failed_jobs": [job for job in activity.failed_jobs(db) if job.assignment_id == assignment.id],
        }
    return page(
        visit.request,
        "assignment.html",
        assignment=view,
        running=running,
        no_workers=is_slow and not views.live_workers(visit, build, most=1),
        upload_mb=visit.backend.settings.upload_mb,
        most_files=MOST_FILES,
        zones=zones(),
        **content,
    )


@router.get("/submissions")
def submissions_page(visit: Admitted, assignment: OwnAssignment) -> Response:
    with visit.store.reading() as db:
        listed = views.submission_views(db, assignment)
    return page(visit.request, "submissions.html", assignment=assignment, submissions=listed)


@router.post("/upload")
def upload_files(visit: Admitted, assignment: OwnAssignment, upload: Annotated[Upload, File()]) -> Response:
    receipt = actions.add_files(visit, assignment, upload)
    sentences = ["The templates are saved."] if receipt.templates else []
    if receipt.grouping:
        counts = f"{len(receipt.new)} new, {len(receipt.replaced)} replaced, {receipt.unchanged} unchanged"
        sentences += [f"Submissions: {counts}.", receipt.grouping]
    return back(visit.request, *sentences)


@router.post("/remove-templates")
def remove_templates(visit: Admitted, assignment: OwnAssignment) -> Response:
    actions.remove_templates(visit.store, assignment)
    return back(visit.request, "The templates are removed.")


@router.post("/sweep")
def start_sweep(visit: Admitted, assignment: OwnAssignment, options: Annotated[SweepOptions, Form()]) -> Response:
    start.start_sweep(visit.store, assignment, options.method, style=options.style)
    return back(visit.request)


@router.post("/retry")
def retry(visit: Admitted, assignment: OwnAssignment) -> Response:
    if start.retry(visit.store, {assignment.id}):
        return back(visit.request)
    return back(visit.request, "No finished sweep has failed jobs.", refused=True)


@router.post("/schedule")
def save_schedule(visit: Admitted, assignment: OwnAssignment, timing: Annotated[Timing, Form()]) -> Response:
    actions.edit_schedule(visit.store, assignment.course_id, assignment.id, timing)
    return back(visit.request, "The schedule is saved.")


@router.post("/unschedule")
def remove_schedule(visit: Admitted, assignment: OwnAssignment) -> Response:
    actions.remove_schedule(visit.store, assignment.course_id, assignment.id)
    return back(visit.request, "The schedule is removed.")
