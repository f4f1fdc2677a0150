"""The pages about courses, and the operations page."""

from functools import cache
from typing import Annotated
from zoneinfo import available_timezones

from fastapi import APIRouter, Form, Response

from scheduler import fleet
from storage import accounts, courses
from storage.courses import Course
from textsweep_app.web import actions, views
from textsweep_app.web.guard import Admitted, OwnCourse, PageRoute, visible_courses
from textsweep_app.web.inputs import AssignmentName, Line, Timing
from textsweep_app.web.rendering import back, page, redirect

router = APIRouter(route_class=PageRoute)


@cache
def zones() -> list[str]:
    return sorted(available_timezones())


@router.get("/")
def home(visit: Admitted) -> Response:
    return page(visit.request, "courses.html", courses=views.course_views(visit))


@router.get("/courses/{course_id}")
def course_page(visit: Admitted, course: OwnCourse) -> Response:
    (view,) = views.course_views(visit, course)
    with visit.store.reading() as db:
        sources = courses.shared_with(db, course)
        others = [each for each in visible_courses(db, visit.account) if each != course and each.name not in sources]
        everyone, readers = accounts.all_accounts(db), courses.readers_of(db, course)

    def instructors(of: Course) -> list[str]:
        return [each.name for each in everyone if of.id in each.course_ids]

    content = {"course": view, "sources": sources, "others": others, "instructors": instructors(course)}
    content["readers"] = {reader.name: instructors(reader) for reader in readers}
    return page(visit.request, "course.html", zones=zones(), **content)


@router.post("/courses/{course_id}/add-assignment")
def add_assignment(visit: Admitted, course: OwnCourse, name: Annotated[Line, Form()]) -> Response:
    assignment = actions.find_or_create_assignment(visit, AssignmentName(course=course.name, name=name))
    return redirect(visit.request, f"/assignments/{assignment.id}")


@router.post("/courses/{course_id}/schedule")
def save_schedule(visit: Admitted, course: OwnCourse, timing: Annotated[Timing, Form()]) -> Response:
    actions.edit_schedule(visit.store, course.id, None, timing)
    return back(visit.request, "The schedule is saved.")


@router.post("/courses/{course_id}/unschedule")
def remove_schedule(visit: Admitted, course: OwnCourse) -> Response:
    actions.remove_schedule(visit.store, course.id, None)
    return back(visit.request, "The schedule is removed.")


@router.get("/operations")
def operations(visit: Admitted) -> Response:
    content = {"flower_url": visit.backend.settings.flower_url, "other_build": fleet.OTHER_BUILD}
    return page(visit.request, "operations.html", state=views.operations(visit), **content)
