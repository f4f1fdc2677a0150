"""The pages about courses, and the operations page."""

from functools import cache
from typing import Annotated
from zoneinfo import available_timezones

from fastapi import APIRouter, Form, Response

from scheduler import fleet
from storage import accounts, courses
from storage.courses import Course
from textsweep.model.message import Message
from textsweep_app.services import schedules
from textsweep_app.services.courses import ensure_assignment, visible_courses
from textsweep_app.web import views
from textsweep_app.web.guard import Context, OwnCourse, PageRoute
from textsweep_app.web.inputs import Line, Times
from textsweep_app.web.rendering import back, page, redirect

router = APIRouter(route_class=PageRoute)


@cache
def zones() -> list[str]:
    return sorted(available_timezones())


@router.get("/")
def home(context: Context) -> Response:
    return page(context.request, "courses.html", courses=views.course_views(context))


@router.get("/courses/{course_id}")
def course_page(context: Context, course: OwnCourse) -> Response:
    (view,) = views.course_views(context, course)
    with context.store.reading() as db:
        sources = courses.shared_with(db, course)
        others = [each for each in visible_courses(db, context.account) if each != course and each.name not in sources]
        everyone, readers = accounts.all_accounts(db), courses.readers_of(db, course)

    def instructors(of: Course) -> list[str]:
        return [each.name for each in everyone if of.id in each.course_ids]

    content = {"course": view, "sources": sources, "others": others, "instructors": instructors(course)}
    content["readers"] = {reader.name: instructors(reader) for reader in readers}
    return page(context.request, "course.html", zones=zones(), **content)


@router.post("/courses/{course_id}/add-assignment")
def add_assignment(context: Context, course: OwnCourse, name: Annotated[Line, Form()]) -> Response:
    assignment = ensure_assignment(context.store, context.account, course.name, name)
    return redirect(context.request, f"/assignments/{assignment.id}")


@router.post("/courses/{course_id}/schedule")
def save_schedule(context: Context, course: OwnCourse, when: Annotated[Times, Form()]) -> Response:
    schedules.set_times(context.store, course.name, "", when.cron, when.zone)
    return back(context.request, Message("The schedule is saved."))


@router.post("/courses/{course_id}/unschedule")
def remove_schedule(context: Context, course: OwnCourse) -> Response:
    schedules.remove(context.store, course.name, "")
    return back(context.request, Message("The schedule is removed."))


@router.get("/operations")
def operations(context: Context) -> Response:
    content = {"flower_url": context.backend.settings.flower_url, "other_build": fleet.OTHER_BUILD}
    return page(context.request, "operations.html", state=views.operations(context), **content)
