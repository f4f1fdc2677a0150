"""For administrators: accounts, their courses, and which courses are sources for which."""

from typing import Annotated

from fastapi import APIRouter, Depends, Form, Response
from pydantic import BaseModel

from storage import accounts, courses
from storage.accounts import Account
from storage.courses import Course, NotFoundError
from textsweep.errors import TextsweepError
from textsweep_app.services.sharing import set_sharing
from textsweep_app.web import passwords
from textsweep_app.web.guard import AdminRoute, Admitted, OwnCourse, RequestContext
from textsweep_app.web.inputs import Id, Line
from textsweep_app.web.pages.account import Password
from textsweep_app.web.rendering import back, page, redirect
from textsweep_app.web.views import local_time

router = APIRouter(route_class=AdminRoute)

LineField = Annotated[Line, Form()]


class Rights(BaseModel):
    is_admin: bool = False
    courses: list[Id] = []


def _account(visit: Admitted, account_id: int) -> Account:
    with visit.store.reading() as db:
        for account in accounts.all_accounts(db):
            if account.id == account_id:
                return account
    raise NotFoundError("There is no such account.")


def _other_account(visit: Admitted, account: Annotated[Account, Depends(_account)]) -> Account:
    """So the last administrator stays one, and a stolen login is not enough to change its own password."""
    if account.id == visit.account.id:
        raise TextsweepError("Another administrator must do this for your own account.")
    return account


AnyAccount = Annotated[Account, Depends(_account)]
OtherAccount = Annotated[Account, Depends(_other_account)]


@router.post("/add-course")
def add_course(visit: Admitted, name: LineField) -> Response:
    with visit.store.writing() as db:
        course = courses.ensure_course(db, name)
    return redirect(visit.request, f"/courses/{course.id}")


@router.post("/courses/{course_id}/share")
def share(visit: Admitted, course: OwnCourse, source: LineField) -> Response:
    set_sharing(visit.store, _course_named(visit, source), course, shared=True)
    return back(visit.request, "The sources are saved. They apply from the next sweep on.")


@router.post("/courses/{course_id}/unshare")
def unshare(visit: Admitted, course: OwnCourse, source: LineField) -> Response:
    set_sharing(visit.store, _course_named(visit, source), course, shared=False)
    return back(visit.request, "Sharing has stopped. That course's work is out of this one's reports.")


def _course_named(visit: RequestContext, name: str) -> Course:
    with visit.store.reading() as db:
        return courses.get_course(db, name)


@router.get("/accounts")
def accounts_page(visit: Admitted) -> Response:
    with visit.store.reading() as db:
        content = {"accounts": accounts.all_accounts(db), "courses": courses.all_courses(db)}
    return page(visit.request, "accounts.html", shortest=passwords.SHORTEST, **content)


@router.post("/accounts/add")
def add_account(visit: Admitted, name: LineField, password: Password) -> Response:
    password_hash = passwords.hash_password(password)
    with visit.store.writing() as db:
        account = accounts.add(db, name, password_hash, is_admin=False)
    return redirect(visit.request, f"/accounts/{account.id}", "The account is made. Choose its courses.")


@router.get("/accounts/{account_id}")
def rights_page(visit: Admitted, account: AnyAccount) -> Response:
    with visit.store.reading() as db:
        content = {"account": account, "courses": courses.all_courses(db), "tokens": accounts.tokens(db, account.id)}
    return page(visit.request, "rights.html", local_time=local_time, shortest=passwords.SHORTEST, **content)


@router.post("/accounts/{account_id}/rights")
def set_rights(visit: Admitted, account: OtherAccount, rights: Annotated[Rights, Form()]) -> Response:
    with visit.store.writing() as db:
        accounts.set_rights(db, account.id, rights.courses, is_admin=rights.is_admin)
    return back(visit.request, "The rights are saved.")


@router.post("/accounts/{account_id}/password")
def set_password(visit: Admitted, account: OtherAccount, password: Password) -> Response:
    password_hash = passwords.hash_password(password)
    with visit.store.writing() as db:
        accounts.set_password(db, account.id, password_hash)
    return back(visit.request, "The password is changed, and the account's logins have ended.")


@router.post("/accounts/{account_id}/revoke-token")
def revoke_token(visit: Admitted, account: AnyAccount, token: Annotated[Id, Form()]) -> Response:
    with visit.store.writing() as db:
        accounts.revoke_token(db, token, account.id)
    return back(visit.request, "The token is revoked.")


@router.post("/accounts/{account_id}/remove")
def remove_account(visit: Admitted, account: OtherAccount) -> Response:
    with visit.store.writing() as db:
        accounts.remove(db, account.id)
    return redirect(visit.request, "/accounts", "The account is removed.")
