"""The JSON API. Its docstrings are its reference."""

from dataclasses import dataclass
from typing import Annotated, Any, Literal

from fastapi import APIRouter, Depends, File, Response
from fastapi.security import HTTPBearer

from scheduler import start
from textsweep.comparison import Comparison
from textsweep.report.site import Site
from textsweep_app.web import actions, comparing, views
from textsweep_app.web.actions import Receipt
from textsweep_app.web.comparing import TwoFiles
from textsweep_app.web.guard import Admitted, ApiRoute, OwnAssignment, OwnCourse
from textsweep_app.web.inputs import AssignmentName, Judgement, SweepOptions, Timing, Upload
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
def description(visit: Admitted) -> Any:
    return visit.request.app.openapi()


@router.get("/courses")
def list_courses(visit: Admitted) -> list[CourseView]:
    """Your courses, with their assignments."""
    return views.course_views(visit)


@router.post("/assignments")
def find_or_create_assignment(visit: Admitted, wanted: AssignmentName) -> AssignmentView:
    """The assignment of that name, created if it is new. An administrator's call creates the course too."""
    return get_assignment(visit, actions.find_or_create_assignment(visit, wanted))


@router.get("/assignments/{assignment_id}")
def get_assignment(visit: Admitted, assignment: OwnAssignment) -> AssignmentView:
    """The assignment, with its schedule and its latest sweeps."""
    with visit.store.reading() as db:
        return AssignmentView.of(db, assignment)


@router.post("/assignments/{assignment_id}/submissions")
def add_files(visit: Admitted, assignment: OwnAssignment, upload: Annotated[Upload, File()]) -> Receipt:
    """Add an LMS download, loose files, one student's files, or templates. New work replaces a student's earlier."""
    return actions.add_files(visit, assignment, upload)


@router.get("/assignments/{assignment_id}/submissions")
def list_submissions(visit: Admitted, assignment: OwnAssignment) -> list[SubmissionView]:
    """Each student's current files."""
    with visit.store.reading() as db:
        return views.submission_views(db, assignment)


@router.delete("/assignments/{assignment_id}/templates", status_code=204)
def remove_templates(visit: Admitted, assignment: OwnAssignment) -> None:
    """From the next sweep on, template text counts like any other."""
    actions.remove_templates(visit.store, assignment)


@router.post("/assignments/{assignment_id}/sweeps", status_code=202)
def start_sweep(visit: Admitted, assignment: OwnAssignment, options: SweepOptions | None = None) -> SweepView:
    """The body is optional. If the very same sweep is under way, that one is returned."""
    options = options or SweepOptions()
    started = start.start_sweep(visit.store, assignment, options.method, style=options.style)
    return get_sweep(visit, assignment, started.id)


@router.get("/assignments/{assignment_id}/sweeps/{sweep_id}")
def get_sweep(visit: Admitted, assignment: OwnAssignment, sweep_id: int) -> SweepView:
    """A sweep's progress while it runs, and its summary when it is done."""
    with visit.store.reading() as db:
        return SweepView.of(db, actions.sweep_of(db, assignment, sweep_id))


@router.post("/assignments/{assignment_id}/retry", status_code=202)
def retry_failed_jobs(visit: Admitted, assignment: OwnAssignment) -> list[SweepView]:
    """Start a sweep that does again only what failed in the last one. The list is empty if nothing did."""
    return [get_sweep(visit, assignment, sweep.id) for sweep in start.retry(visit.store, {assignment.id})]


@router.get(
    "/assignments/{assignment_id}/report/{file}",
    response_class=Response,
    responses={200: {"content": {"application/json": {}, "text/csv": {}}}},
)
def get_results(
    visit: Admitted, assignment: OwnAssignment, file: Literal["results.json", "pairs.csv", "students.csv"]
) -> Response:
    """A file of the last finished sweep's report, as `textsweep report` writes it."""
    _, report = visit.backend.reports.latest(assignment)
    return file_response(file, Site(report).render(file))


@router.put("/assignments/{assignment_id}/reviews", status_code=204)
def review_pair(visit: Admitted, assignment: OwnAssignment, judgement: Judgement) -> None:
    """The mark outlasts later sweeps. A dismissed pair comes back only with new evidence."""
    actions.review(visit.store, assignment, judgement)


@router.put("/assignments/{assignment_id}/schedule")
def set_assignment_schedule(visit: Admitted, assignment: OwnAssignment, timing: Timing) -> ScheduleView:
    """Sweep the assignment at set times. An inbox that was set from the command line stays."""
    return ScheduleView.of(actions.edit_schedule(visit.store, assignment.course_id, assignment.id, timing))


@router.delete("/assignments/{assignment_id}/schedule", status_code=204)
def remove_assignment_schedule(visit: Admitted, assignment: OwnAssignment) -> None:
    """Its inbox is no longer read."""
    actions.remove_schedule(visit.store, assignment.course_id, assignment.id)


@router.put("/courses/{course_id}/schedule")
def set_course_schedule(visit: Admitted, course: OwnCourse, timing: Timing) -> ScheduleView:
    """Sweep every assignment of the course at set times."""
    return ScheduleView.of(actions.edit_schedule(visit.store, course.id, None, timing))


@router.delete("/courses/{course_id}/schedule", status_code=204)
def remove_course_schedule(visit: Admitted, course: OwnCourse) -> None:
    """The schedules of its assignments stay."""
    actions.remove_schedule(visit.store, course.id, None)


@router.get("/operations")
def get_operations(visit: Admitted) -> Operations:
    """The scheduler and the live workers, with the backlog, failed jobs and newest sweeps of your courses."""
    return views.operations(visit)


@router.post("/compare")
def compare_two_files(visit: Admitted, files: Annotated[TwoFiles, File()]) -> Comparison:
    """All the text that two files share, with nothing excluded. The call waits for the workers, and keeps nothing."""
    return comparing.compare(visit.backend, files)
