"""Who may reach a route. All of it is settled before the request's body is read.

FastAPI parses a body before it runs dependencies, so these checks are route classes. A route's path is its access rule:
whatever names a `{course_id}` or an `{assignment_id}` is open only to those who may see that course.
"""

import re
from collections.abc import Callable, Coroutine
from dataclasses import dataclass
from typing import Annotated, Any

from fastapi import Depends, HTTPException, Request, Response, params
from fastapi.concurrency import run_in_threadpool
from fastapi.routing import APIRoute
from starlette.datastructures import FormData
from starlette.types import Message as Event
from starlette.types import Receive

from storage import accounts, courses
from storage.accounts import Account
from storage.courses import Assignment, Course, NotFoundError
from storage.store import Db, Store
from textsweep.errors import TextsweepError
from textsweep.model.message import Message
from textsweep.reading.limits import MB
from textsweep_app.web.backend import Backend, backend_of

SESSION = "session"  # the cookie with a random key, which the store knows for as long as it is logged in
MOST_FILES = 2000  # in one upload; each is held in memory or in an open file until all have come
_FORM_MB = 1
_SAFE_METHODS = ("GET", "HEAD")
_ID = re.compile(r"[0-9]{1,9}")  # within PostgreSQL's integer


class LoginNeededError(TextsweepError):
    def __str__(self) -> str:
        return "Send a valid API token, as `Authorization: Bearer TOKEN`."


class PublicRoute(APIRoute):
    """Open to all, with a limit on the body. A form must carry its CSRF token."""

    def admit(self, request: Request) -> None:
        pass

    def check_form(self, request: Request, form: FormData) -> None:
        cookies = backend_of(request).cookies
        key = cookies.get(request, SESSION)
        if key is None or not cookies.is_csrf_token(key, str(form.get("csrf"))):
            raise HTTPException(403, Message("This form is out of date, or cookies are off. Load the page again."))

    def get_route_handler(self) -> Callable[[Request], Coroutine[Any, Any, Response]]:
        handle = super().get_route_handler()
        takes_files = self.body_field is not None and isinstance(self.body_field.field_info, params.File)

        async def guarded(request: Request) -> Response:
            request.state.route = self.path
            await run_in_threadpool(self.admit, request)
            most_mb = backend_of(request).settings.upload_mb if takes_files else _FORM_MB
            request = Request(request.scope, _limited(request, most_mb))
            try:
                if request.method not in _SAFE_METHODS:
                    self.check_form(request, await request.form(max_files=MOST_FILES))
                return await handle(request)
            finally:
                await request.close()

        return guarded


class PageRoute(PublicRoute):
    """A route for those who are logged in."""

    def identify(self, request: Request, db: Db) -> Account | None:
        key = backend_of(request).cookies.get(request, SESSION)
        return accounts.by_login(db, key) if key else None

    def admit(self, request: Request) -> None:
        with backend_of(request).store.reading() as db:
            account = self.identify(request, db)
            if account is None:
                raise LoginNeededError
            request.state.account = account
            typed = {name: value for name, value in request.path_params.items() if name.endswith("_id")}
            if not all(map(_ID.fullmatch, typed.values())):
                raise HTTPException(404)
            request.state.ids = ids = {name: int(value) for name, value in typed.items()}
            if "course_id" in ids:
                request.state.course = _course(db, account, ids["course_id"])
            if "assignment_id" in ids:
                request.state.assignment = _assignment(db, account, ids["assignment_id"])


class AdminRoute(PageRoute):
    def admit(self, request: Request) -> None:
        super().admit(request)
        if not request.state.account.is_admin:
            raise HTTPException(404)


class ApiRoute(PageRoute):
    """A route for those with a token. A login may only read, so there is no request to forge."""

    def identify(self, request: Request, db: Db) -> Account | None:
        scheme, _, token = request.headers.get("authorization", "").partition(" ")
        if scheme.lower() == "bearer":
            return accounts.by_token(db, token.strip())
        return super().identify(request, db) if request.method in _SAFE_METHODS else None

    def check_form(self, request: Request, form: FormData) -> None:
        pass


def _course(db: Db, account: Account, course_id: int) -> Course:
    if not account.may_see(course_id):
        raise NotFoundError(Message("There is no such course."))  # the same words as for one that is not there
    return courses.course_by_id(db, course_id)


def _assignment(db: Db, account: Account, assignment_id: int) -> Assignment:
    found = courses.assignment_by_id(db, assignment_id)
    if not account.may_see(found.course_id):
        raise NotFoundError(Message("There is no such assignment."))  # the same words as for one that is not there
    return found


def _limited(request: Request, most_mb: int) -> Receive:
    """Limit a body's size: at once by its Content-Length, and again as it arrives."""
    size = 0

    def check(length: int) -> None:
        if length > most_mb * MB:
            raise HTTPException(413, Message("The request is larger than the limit of {size:d} MB.", size=most_mb))

    async def receive() -> Event:
        nonlocal size
        message = await request.receive()
        size += len(message.get("body", b""))
        check(size)
        return message

    check(int(request.headers.get("content-length", 0)))
    return receive


@dataclass(frozen=True, slots=True)
class RequestContext:
    """A request that was admitted."""

    request: Request
    backend: Backend
    account: Account

    @property
    def store(self) -> Store:
        return self.backend.store


async def _context(request: Request) -> RequestContext:
    return RequestContext(request, backend_of(request), request.state.account)


# The ids are parameters so that the API's description lists them.
async def _admitted_course(request: Request, course_id: int) -> Any:
    return request.state.course


async def _admitted_assignment(request: Request, assignment_id: int) -> Any:
    return request.state.assignment


Context = Annotated[RequestContext, Depends(_context)]
OwnCourse = Annotated[Course, Depends(_admitted_course)]
OwnAssignment = Annotated[Assignment, Depends(_admitted_assignment)]
