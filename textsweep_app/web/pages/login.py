"""All that needs no login: the login itself, the styles and scripts, and the health check."""

import re
import secrets
from pathlib import Path
from typing import Annotated

from fastapi import APIRouter, Form, Request, Response
from fastapi.responses import PlainTextResponse
from pydantic import BaseModel

from storage import accounts, schedules
from textsweep.digests import digest_of
from textsweep.model.message import Message
from textsweep.report.templating import ASSETS
from textsweep_app.services.passwords import TooManyGuessesError, check_password, guess_limits
from textsweep_app.web.backend import backend_of
from textsweep_app.web.cookies import YEAR_SECONDS
from textsweep_app.web.guard import SESSION, PublicRoute
from textsweep_app.web.inputs import Line
from textsweep_app.web.rendering import file_response, page, redirect

HEALTH = "/healthz"
_ASSETS = {file.name: file for folder in (ASSETS, Path(__file__).parents[1] / "static") for file in folder.iterdir()}
_OWN_PATH = re.compile(r"(?:/[\w.-]+)+/?", re.ASCII)
_BROWSER = "browser"  # the cookie that says which password a browser last logged in with, by a digest of its hash

router = APIRouter(route_class=PublicRoute)


class Credentials(BaseModel):
    name: Line = ""
    password: str = ""
    next: str = "/"


@router.get(HEALTH)
def health(request: Request) -> Response:
    with backend_of(request).store.reading() as db:
        schedules.now(db)
    return PlainTextResponse("ok\n")


@router.get("/assets/{name}")
def asset(name: str) -> Response:
    return file_response(name, _ASSETS[name].read_bytes() if name in _ASSETS else None)


@router.get("/login")
def login_page(request: Request, next: str = "/") -> Response:
    return _login_page(request, Credentials(next=next), 200, None)


@router.post("/login")
def log_in(request: Request, given: Annotated[Credentials, Form()]) -> Response:
    try:
        checked = checked_hash(request, given.name, given.password)
    except TooManyGuessesError as error:
        return _login_page(request, given, 429, error.message)
    response = redirect(request, given.next if _OWN_PATH.fullmatch(given.next) else "/")
    if checked and start_login(request, response, given.name, checked):
        return response
    return _login_page(request, given, 403, Message("The name or the password is wrong."))


def checked_hash(request: Request, name: str, password: str) -> str | None:
    backend = backend_of(request)
    browser = backend.cookies.get(request, _BROWSER) or ""
    with backend.store.reading() as db:
        is_known = browser.partition(" ")[2] == digest_of(accounts.password_hash(db, name) or "")
    limits = guess_limits(name, request.client.host if request.client else "", browser if is_known else None)
    return check_password(backend.store, name, password, limits)


def start_login(request: Request, response: Response, name: str, password_hash: str) -> bool:
    """Log the browser in under a new key, which prevents session fixation."""
    backend, key = backend_of(request), secrets.token_urlsafe()
    with backend.store.writing() as db:
        accounts.end_login(db, backend.cookies.get(request, SESSION) or "")
        started = accounts.start_login(db, name, password_hash, key, backend.settings.login_hours * 3600)
    if started:
        backend.cookies.set(request, response, SESSION, key)
        browser = f"{secrets.token_urlsafe()} {digest_of(password_hash)}"
        backend.cookies.set(request, response, _BROWSER, browser, YEAR_SECONDS)
    return started


def _login_page(request: Request, given: Credentials, status: int, refusal: str | None) -> Response:
    backend = backend_of(request)
    key = backend.cookies.get(request, SESSION) or secrets.token_urlsafe()
    with backend.store.reading() as db:
        is_first = not accounts.all_accounts(db)
    content = {"name": given.name, "next": given.next, "refusal": refusal, "is_first": is_first}
    response = page(request, "login.html", status, csrf=backend.cookies.csrf_token(key), **content)
    backend.cookies.set(request, response, SESSION, key)
    return response
