"""One's own password and API tokens."""

from typing import Annotated

from fastapi import APIRouter, Form, Response

from storage import accounts
from textsweep.errors import TextsweepError
from textsweep_app.web import passwords
from textsweep_app.web.guard import SESSION, Admitted, PageRoute, RequestContext
from textsweep_app.web.inputs import Id, Line
from textsweep_app.web.pages.login import checked_hash, start_login
from textsweep_app.web.rendering import back, page, redirect
from textsweep_app.web.views import local_time

router = APIRouter(prefix="/account", route_class=PageRoute)

Password = Annotated[str, Form()]


@router.get("")
def account_page(visit: Admitted) -> Response:
    return _account_page(visit, None)


@router.post("/logout")
def log_out(visit: Admitted) -> Response:
    with visit.store.writing() as db:
        accounts.end_login(db, visit.backend.cookies.get(visit.request, SESSION) or "")
    return redirect(visit.request, "/login")


@router.post("/password")
def change_password(visit: Admitted, current: Password, password: Password, again: Password) -> Response:
    if password != again:
        raise TextsweepError("The two new passwords differ.")
    if not checked_hash(visit.request, visit.account.name, current):
        raise TextsweepError("The current password is wrong.")
    new_hash = passwords.hash_password(password)
    with visit.store.writing() as db:
        accounts.set_password(db, visit.account.id, new_hash)
    response = back(visit.request, "The password is changed, and all other logins have ended.")
    start_login(visit.request, response, visit.account.name, new_hash)
    return response


@router.post("/add-token")
def add_token(visit: Admitted, label: Annotated[Line, Form()]) -> Response:
    with visit.store.writing() as db:
        token = accounts.add_token(db, visit.account.id, label)
    return _account_page(visit, token)


@router.post("/revoke-token")
def revoke_token(visit: Admitted, token: Annotated[Id, Form()]) -> Response:
    with visit.store.writing() as db:
        accounts.revoke_token(db, token, visit.account.id)
    return back(visit.request, "The token is revoked.")


def _account_page(visit: RequestContext, new_token: str | None) -> Response:
    with visit.store.reading() as db:
        tokens = accounts.tokens(db, visit.account.id)
    content = {"tokens": tokens, "new_token": new_token, "shortest": passwords.SHORTEST}
    return page(visit.request, "account.html", local_time=local_time, **content)
