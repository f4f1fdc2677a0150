"""For administrators: accounts, their courses, and which courses are sources for which."""

from typing import Annotated

from fastapi import APIRouter, Depends, Form, Response
from pydantic import BaseModel

from storage import courses
from storage.accounts import Account, all_accounts
from storage.courses import NotFoundError
from textsweep.errors import TextsweepError
from textsweep.model.message import Message
from textsweep_app.services import accounts, passwords
from textsweep_app.services.courses import set_sharing
from textsweep_app.web.guard import AdminRoute, Context, OwnCourse
from textsweep_app.web.inputs import Id, Line
from textsweep_app.web.pages.account import Password
from textsweep_app.web.rendering import back, page, redirect
from textsweep_app.web.views import local_time

router = APIRouter(route_class=AdminRoute)

LineField = Annotated[Line, Form()]


class Rights(BaseModel):
    is_admin: bool = False
    courses: list[Id] = []


def _account(context: Context, account_id: int) -> Account:
    with context.store.reading() as db:
        for account in all_accounts(db):
            if account.id == account_id:
                return account
    raise NotFoundError(Message("There is no such account."))


def _other_account(context: Context, account: Annotated[Account, Depends(_account)]) -> Account:
    """Refuse one's own account, so the last administrator stays, and a stolen login cannot set its own password."""
    if account.id == context.account.id:
        raise TextsweepError(Message("Another administrator must do this for your own account."))
    return account


AnyAccount = Annotated[Account, Depends(_account)]
OtherAccount = Annotated[Account, Depends(_other_account)]


@router.post("/add-course")
def add_course(context: Context, name: LineField) -> Response:
    with context.store.writing() as db:
        course = courses.ensure_course(db, name)
    return redirect(context.request, f"/courses/{course.id}")


@router.post("/courses/{course_id}/share")
def share(context: Context, course: OwnCourse, source: LineField) -> Response:
    set_sharing(context.store, source, course.name, shared=True)
    return back(context.request, Message("The sources are saved. They apply from the next sweep on."))


@router.post("/courses/{course_id}/unshare")
def unshare(context: Context, course: OwnCourse, source: LineField) -> Response:
    set_sharing(context.store, source, course.name, shared=False)
    return back(context.request, Message("Sharing has stopped. That course's work is out of this one's reports."))


@router.get("/accounts")
def accounts_page(context: Context) -> Response:
    with context.store.reading() as db:
        content = {"accounts": all_accounts(db), "courses": courses.all_courses(db)}
    return page(context.request, "accounts.html", shortest=passwords.SHORTEST, **content)


@router.post("/accounts/add")
def add_account(context: Context, name: LineField, password: Password) -> Response:
    account = accounts.add(context.store, name, password).account
    return redirect(context.request, f"/accounts/{account.id}", Message("The account is made. Choose its courses."))


@router.get("/accounts/{account_id}")
def rights_page(context: Context, account: AnyAccount) -> Response:
    with context.store.reading() as db:
        listed = courses.all_courses(db)
    content = {"account": account, "courses": listed, "tokens": accounts.tokens(context.store, account)}
    return page(context.request, "rights.html", local_time=local_time, shortest=passwords.SHORTEST, **content)


@router.post("/accounts/{account_id}/rights")
def set_rights(context: Context, account: OtherAccount, rights: Annotated[Rights, Form()]) -> Response:
    accounts.set_rights(context.store, account, rights.courses, admin=rights.is_admin)
    return back(context.request, Message("The rights are saved."))


@router.post("/accounts/{account_id}/password")
def set_password(context: Context, account: OtherAccount, password: Password) -> Response:
    accounts.set_password(context.store, account, password)
    return back(context.request, Message("The password is changed, and the account's logins have ended."))


@router.post("/accounts/{account_id}/revoke-token")
def revoke_token(context: Context, account: AnyAccount, token: Annotated[Id, Form()]) -> Response:
    accounts.revoke_token(context.store, token, account)
    return back(context.request, Message("The token is revoked."))


@router.post("/accounts/{account_id}/remove")
def remove_account(context: Context, account: OtherAccount) -> Response:
    accounts.remove(context.store, account)
    return redirect(context.request, "/accounts", Message("The account is removed."))
