"""Managing accounts, their rights and their API tokens."""

from collections.abc import Collection
from typing import NamedTuple

from storage import accounts, courses
from storage.accounts import Account, Token
from storage.store import Db, Store
from textsweep_app.services.passwords import hash_password


class Rights(NamedTuple):
    account: Account
    courses: list[str]
    created: list[str]  # the courses that were made in order to be granted


def add(store: Store, name: str, password: str, course_names: Collection[str] = (), *, admin: bool = False) -> Rights:
    password_hash = hash_password(password)
    with store.writing() as db:
        return _grant(db, accounts.add(db, name, password_hash, is_admin=admin), course_names, admin)


def find(store: Store, name: str) -> Account:
    with store.reading() as db:
        return accounts.get(db, name)


def all_rights(store: Store) -> list[Rights]:
    with store.reading() as db:
        return [_rights(db, account) for account in accounts.all_accounts(db)]


def remove(store: Store, account: Account) -> None:
    with store.writing() as db:
        accounts.remove(db, account.id)


def set_password(store: Store, account: Account, password: str) -> str:
    """Change the password, end the account's logins, and return the new hash."""
    password_hash = hash_password(password)
    with store.writing() as db:
        accounts.set_password(db, account.id, password_hash)
    return password_hash


def grant(store: Store, name: str, course_names: Collection[str], *, admin: bool) -> Rights:
    with store.writing() as db:
        return _grant(db, accounts.get(db, name), course_names, admin)


def revoke(store: Store, name: str, course_names: Collection[str], *, admin: bool) -> Rights:
    with store.writing() as db:
        account = accounts.get(db, name)
        kept = account.course_ids - {courses.get_course(db, course).id for course in course_names}
        accounts.set_rights(db, account.id, kept, is_admin=account.is_admin and not admin)
        return _rights(db, accounts.get(db, name))


def set_rights(store: Store, account: Account, course_ids: Collection[int], *, admin: bool) -> None:
    with store.writing() as db:
        accounts.set_rights(db, account.id, course_ids, is_admin=admin)


def add_token(store: Store, account: Account, label: str) -> str:
    with store.writing() as db:
        return accounts.add_token(db, account.id, label)


def tokens(store: Store, account: Account | None) -> list[Token]:
    """List the tokens of one account, or of all."""
    with store.reading() as db:
        return accounts.tokens(db, account.id if account else None)


def revoke_token(store: Store, token_id: int, owner: Account | None = None) -> None:
    with store.writing() as db:
        accounts.revoke_token(db, token_id, owner.id if owner else None)


def _grant(db: Db, account: Account, course_names: Collection[str], admin: bool) -> Rights:
    known = courses.all_courses(db)
    granted = [courses.ensure_course(db, name) for name in dict.fromkeys(course_names)]
    course_ids = account.course_ids | {course.id for course in granted}
    accounts.set_rights(db, account.id, course_ids, is_admin=account.is_admin or admin)
    return _rights(db, accounts.get(db, account.name), *(course.name for course in granted if course not in known))


def _rights(db: Db, account: Account, *created: str) -> Rights:
    own = [course.name for course in courses.all_courses(db) if course.id in account.course_ids]
    return Rights(account, own, list(created))
