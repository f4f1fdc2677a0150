"""The JSON API. Its docstrings are its reference."""

from dataclasses import dataclass
from typing import Annotated, Any, Literal

from fastapi import APIRouter, Depends, File, Response
from fastapi.security import HTTPBearer

from textsweep.comparison import Comparison
from textsweep.report.site import Site
from textsweep_app.services import courses, intake, reports, schedules, sweeps
from textsweep_app.web import comparing, uploads, views
from textsweep_app.web.comparing import TwoFiles
from textsweep_app.web.guard import ApiRoute, Context, OwnAssignment, OwnCourse
from textsweep_app.web.inputs import AssignmentName, ReviewMark, SweepOptions, Times, Upload
from textsweep_app.web.rendering import file_response
from textsweep_app.web.views import AssignmentView, CourseView, Operations, ScheduleView, SubmissionView, SweepView

DESCRIPTION = """\
Send `Authorization: Bearer TOKEN`. A token has the rights of its account: an instructor's reaches only their own \
courses, and anything else is 404, as if it were not there.

To submit and fetch: find or create the assignment, add files, start a sweep, ask for that sweep until its phase is \
`done` or `failed`, and fetch `results.json`.
"""


@dataclass(frozen=True, slots=True)
class Problem:
    """400 or 422: wrong input. 401: no valid token. 404: not there. 413: too large. 503: try again later."""

    detail: str


router = APIRouter(
    prefix="/api",
    route_class=ApiRoute,
    dependencies=[Depends(HTTPBearer(auto_error=False))],  # for the description; the route class checks the token
    responses={"4XX": {"model": Problem}, 503: {"model": Problem}},
)


@router.get("/openapi.json", include_in_schema=False)
def description(context: Context) -> Any:
    return context.request.app.openapi()


@router.get("/courses")
def list_courses(context: Context) -> list[CourseView]:
    """Your courses, with their assignments."""
    return views.course_views(context)


@router.post("/assignments")
def find_or_create_assignment(context: Context, wanted: AssignmentName) -> AssignmentView:
    """The assignment of that name, created if it is new. An administrator's call creates the course too."""
    found = courses.ensure_assignment(context.store, context.account, wanted.course, wanted.name)
    return get_assignment(context, found)


@router.get("/assignments/{assignment_id}")
def get_assignment(context: Context, assignment: OwnAssignment) -> AssignmentView:
    """The assignment, with its schedule and its latest sweeps."""
    with context.store.reading() as db:
        return AssignmentView.of(db, assignment)


@router.post("/assignments/{assignment_id}/submissions")
def add_files(context: Context, assignment: OwnAssignment, upload: Annotated[Upload, File()]) -> intake.Receipt:
    """Add an LMS download, loose files, one student's files, or templates. New work replaces a student's earlier."""
    return uploads.add_upload(context.backend, assignment, upload)


@router.get("/assignments/{assignment_id}/submissions")
def list_submissions(context: Context, assignment: OwnAssignment) -> list[SubmissionView]:
    """Each student's current files."""
    with context.store.reading() as db:
        return views.submission_views(db, assignment)


@router.delete("/assignments/{assignment_id}/templates", status_code=204)
def remove_templates(context: Context, assignment: OwnAssignment) -> None:
    """From the next sweep on, template text counts like any other."""
    intake.remove_templates(context.store, assignment)


@router.post("/assignments/{assignment_id}/sweeps", status_code=202)
def start_sweep(context: Context, assignment: OwnAssignment, options: SweepOptions | None = None) -> SweepView:
    """The body is optional. If the very same sweep is under way, that one is returned."""
    options = options or SweepOptions()
    started = sweeps.start_sweep(context.store, assignment, options.method, style=options.style)
    return get_sweep(context, assignment, started.id)


@router.get("/assignments/{assignment_id}/sweeps/{sweep_id}")
def get_sweep(context: Context, assignment: OwnAssignment, sweep_id: int) -> SweepView:
    """A sweep's progress while it runs, and its summary when it is done."""
    sweep = sweeps.find_sweep(context.store, assignment, sweep_id)
    with context.store.reading() as db:
        return SweepView.of(db, sweep)


@router.post("/assignments/{assignment_id}/retry", status_code=202)
def retry_failed_jobs(context: Context, assignment: OwnAssignment) -> list[SweepView]:
    """Start a sweep that does again only what failed in the last one. The list is empty if nothing did."""
    return [get_sweep(context, assignment, sweep.id) for sweep in sweeps.retry(context.store, {assignment.id})]


@router.get(
    "/assignments/{assignment_id}/report/{file}",
    response_class=Response,
    responses={200: {"content": {"application/json": {}, "text/csv": {}}}},
)
def get_results(
    context: Context, assignment: OwnAssignment, file: Literal["results.json", "pairs.csv", "students.csv"]
) -> Response:
    """A file of the last finished sweep's report, as `textsweep report` writes it."""
    _, report = context.backend.reports.latest(assignment)
    return file_response(file, Site(report).render(file))


@router.put("/assignments/{assignment_id}/reviews", status_code=204)
def review_pair(context: Context, assignment: OwnAssignment, mark: ReviewMark) -> None:
    """The mark outlasts later sweeps. A dismissed pair comes back only with new evidence."""
    reports.review(context.store, assignment, mark.sweep, (mark.a, mark.b), mark.verdict, mark.note)


@router.put("/assignments/{assignment_id}/schedule")
def set_assignment_schedule(context: Context, assignment: OwnAssignment, when: Times) -> ScheduleView:
    """Sweep the assignment at set times. An inbox that was set from the command line stays."""
    return ScheduleView.of(schedules.set_times(context.store, assignment.course, assignment.name, when.cron, when.zone))


@router.delete("/assignments/{assignment_id}/schedule", status_code=204)
def remove_assignment_schedule(context: Context, assignment: OwnAssignment) -> None:
    """Its inbox is no longer read."""
    schedules.remove(context.store, assignment.course, assignment.name)


@router.put("/courses/{course_id}/schedule")
def set_course_schedule(context: Context, course: OwnCourse, when: Times) -> ScheduleView:
    """Sweep every assignment of the course at set times."""
    return ScheduleView.of(schedules.set_times(context.store, course.name, "", when.cron, when.zone))


@router.delete("/courses/{course_id}/schedule", status_code=204)
def remove_course_schedule(context: Context, course: OwnCourse) -> None:
    """The schedules of its assignments stay."""
    schedules.remove(context.store, course.name, "")


@router.get("/operations")
def get_operations(context: Context) -> Operations:
    """The scheduler and the live workers, with the backlog, failed jobs and newest sweeps of your courses."""
    return views.operations(context)


@router.post("/compare")
def compare_two_files(context: Context, files: Annotated[TwoFiles, File()]) -> Comparison:
    """All the text that two files share, with nothing excluded. The call waits for the workers, and keeps nothing."""
    return comparing.compare(context.backend, files)
