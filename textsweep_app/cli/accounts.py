"""The web app's accounts and API tokens: `textsweep user` and `textsweep token`."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import UTC, datetime
from typing import TYPE_CHECKING

import click

from textsweep_app.cli.console import say, tell

if TYPE_CHECKING:
    from storage.accounts import Account
    from storage.store import Db

_courses = click.argument("course_names", nargs=-1, metavar="[COURSE]...")
_admin = click.option("--admin", is_flag=True, help="An administrator sees every course, and manages accounts.")


@click.group()
def user() -> None:
    """Manage the web app's accounts. A password is asked for, or read from standard input."""


@user.command("add")
@click.argument("name")
@_courses
@_admin
def add_user(name: str, course_names: tuple[str, ...], admin: bool) -> None:
    """Make an account that sees these courses. A course that is new is created."""
    from storage import accounts

    password_hash = _new_password()
    with _writing() as db:
        _grant(db, accounts.add(db, name, password_hash, is_admin=admin), course_names, admin)


@user.command("list")
def list_users() -> None:
    """Show the accounts and their courses."""
    from storage import accounts

    with _writing() as db:
        listed = accounts.all_accounts(db)
        for account in listed:
            _print(db, account)
    if not listed:
        tell("There are no accounts. Make the first with `textsweep user add NAME --admin`.")


@user.command()
@click.argument("name")
def passwd(name: str) -> None:
    """Set a new password, and end the account's logins. Its tokens stay."""
    from storage import accounts

    with _writing() as db:
        account = accounts.get(db, name)
    password_hash = _new_password()
    with _writing() as db:
        accounts.set_password(db, account.id, password_hash)
    tell(f"Changed the password of {account.name}.")


@user.command()
@click.argument("name")
def remove(name: str) -> None:
    """Remove an account, with its logins and tokens. Its courses stay."""
    from storage import accounts

    with _writing() as db:
        accounts.remove(db, accounts.get(db, name).id)
    tell(f"Removed {name}.")


@user.command()
@click.argument("name")
@_courses
@_admin
def grant(name: str, course_names: tuple[str, ...], admin: bool) -> None:
    """Let an account see these courses too. A course that is new is created."""
    _require_a_right(course_names, admin)
    from storage import accounts

    with _writing() as db:
        _grant(db, accounts.get(db, name), course_names, admin)


@user.command()
@click.argument("name")
@_courses
@_admin
def revoke(name: str, course_names: tuple[str, ...], admin: bool) -> None:
    """Take these courses, or the administrator's role, from an account. It applies at once."""
    _require_a_right(course_names, admin)
    from storage import accounts, courses

    with _writing() as db:
        account = accounts.get(db, name)
        kept = account.course_ids - {courses.get_course(db, course).id for course in course_names}
        accounts.set_rights(db, account.id, kept, is_admin=account.is_admin and not admin)
        _print(db, accounts.get(db, name))


@click.group()
def token() -> None:
    """Manage API tokens. A token has the rights of its account."""


@token.command("add")
@click.argument("name")
@click.option("--label", default="API", show_default=True, help="What the token is for.")
def add_token(name: str, label: str) -> None:
    """Print a new token for the account NAME."""
    from storage import accounts

    with _writing() as db:
        value = accounts.add_token(db, accounts.get(db, name).id, label)
    tell(value)
    say("Keep this token now: only its hash is stored.")


@token.command("list")
@click.argument("name", required=False)
def list_tokens(name: str | None) -> None:
    """Show the tokens of one account, or of all."""
    from storage import accounts

    with _writing() as db:
        listed = accounts.tokens(db, accounts.get(db, name).id if name else None)
    for each in listed:
        tell(f"{each.id}: {each.label}, for {each.account}, made {datetime.fromtimestamp(each.created, UTC):%Y-%m-%d}")
    if not listed:
        tell("There are no tokens.")


@token.command("revoke")
@click.argument("number", type=int, metavar="ID")
def revoke_token(number: int) -> None:
    """Revoke the token that `textsweep token list` shows under this ID."""
    from storage import accounts

    with _writing() as db:
        accounts.revoke_token(db, number)
    tell(f"Revoked token {number}.")


@contextmanager
def _writing() -> Iterator["Db"]:
    from textsweep_app.cli.connection import connect

    with connect()[0].writing() as db:
        yield db


def _new_password() -> str:
    """Its hash. A password is never an argument, since other users of the machine can read those."""
    from textsweep_app.web.passwords import hash_password

    if sys.stdin.isatty():
        return hash_password(click.prompt("Password", hide_input=True, confirmation_prompt=True, err=True))
    try:
        return hash_password(sys.stdin.buffer.readline().decode("utf-8-sig").rstrip("\r\n"))
    except UnicodeDecodeError:
        raise click.UsageError("The password on standard input must be in UTF-8.") from None


def _require_a_right(course_names: tuple[str, ...], admin: bool) -> None:
    if not course_names and not admin:
        raise click.UsageError("Give at least one COURSE, or --admin.")


def _grant(db: "Db", account: "Account", course_names: tuple[str, ...], admin: bool) -> None:
    from storage import accounts, courses

    known = courses.all_courses(db)
    granted = [courses.ensure_course(db, name) for name in dict.fromkeys(course_names)]
    for course in granted:
        if course not in known:
            say(f"Created the course {course.name}.")
    course_ids = account.course_ids | {course.id for course in granted}
    accounts.set_rights(db, account.id, course_ids, is_admin=account.is_admin or admin)
    _print(db, accounts.get(db, account.name))


def _print(db: "Db", account: "Account") -> None:
    from storage import courses

    own = ", ".join(course.name for course in courses.all_courses(db) if course.id in account.course_ids)
    role = "administrator" if account.is_admin else f"instructor of {own or 'no course yet'}"
    tell(f"{account.name}: {role}")


COMMANDS = [user, token]
