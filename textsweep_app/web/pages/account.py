"""One's own password and API tokens."""

from typing import Annotated

from fastapi import APIRouter, Form, Response

from storage.accounts import end_login
from textsweep.errors import TextsweepError
from textsweep.model.message import Message
from textsweep_app.services import accounts, passwords
from textsweep_app.web.guard import SESSION, Context, PageRoute, RequestContext
from textsweep_app.web.inputs import Id, Line
from textsweep_app.web.pages.login import checked_hash, start_login
from textsweep_app.web.rendering import back, page, redirect
from textsweep_app.web.views import local_time

router = APIRouter(prefix="/account", route_class=PageRoute)

Password = Annotated[str, Form()]


@router.get("")
def account_page(context: Context) -> Response:
    return _account_page(context, None)


@router.post("/logout")
def log_out(context: Context) -> Response:
    with context.store.writing() as db:
        end_login(db, context.backend.cookies.get(context.request, SESSION) or "")
    return redirect(context.request, "/login")


@router.post("/password")
def change_password(context: Context, current: Password, password: Password, again: Password) -> Response:
    if password != again:
        raise TextsweepError(Message("The two new passwords differ."))
    if not checked_hash(context.request, context.account.name, current):
        raise TextsweepError(Message("The current password is wrong."))
    new_hash = accounts.set_password(context.store, context.account, password)
    response = back(context.request, Message("The password is changed, and all other logins have ended."))
    start_login(context.request, response, context.account.name, new_hash)
    return response


@router.post("/add-token")
def add_token(context: Context, label: Annotated[Line, Form()]) -> Response:
    return _account_page(context, accounts.add_token(context.store, context.account, label))


@router.post("/revoke-token")
def revoke_token(context: Context, token: Annotated[Id, Form()]) -> Response:
    accounts.revoke_token(context.store, token, context.account)
    return back(context.request, Message("The token is revoked."))


def _account_page(context: RequestContext, new_token: str | None) -> Response:
    tokens = accounts.tokens(context.store, context.account)
    content = {"tokens": tokens, "new_token": new_token, "shortest": passwords.SHORTEST}
    return page(context.request, "account.html", local_time=local_time, **content)
