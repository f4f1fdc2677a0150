"""The web app's accounts and API tokens: `textsweep user` and `textsweep token`."""

import sys
from datetime import UTC, datetime
from typing import TYPE_CHECKING

import click

from textsweep_app import services
from textsweep_app.cli.console import echo, warn
from textsweep_app.cli.root import textsweep

if TYPE_CHECKING:
    from textsweep_app.services.accounts import Rights

_courses = click.argument("course_names", nargs=-1, metavar="[COURSE]...")
_admin = click.option("--admin", is_flag=True, help="An administrator sees every course, and manages accounts.")


@textsweep.group()
def user() -> None:
    """Manage the web app's accounts. A password is asked for, or read from standard input."""


@user.command("add")
@click.argument("name")
@_courses
@_admin
def add_user(name: str, course_names: tuple[str, ...], admin: bool) -> None:
    """Make an account that sees these courses. A course that is new is created."""
    _print(services.accounts.add(services.connection.open_store(), name, _ask_password(), course_names, admin=admin))


@user.command("list")
def list_users() -> None:
    """Show the accounts and their courses."""
    for rights in (listed := services.accounts.all_rights(services.connection.open_store())):
        _print(rights)
    if not listed:
        echo("There are no accounts. Make the first with `textsweep user add NAME --admin`.")


@user.command()
@click.argument("name")
def passwd(name: str) -> None:
    """Set a new password, and end the account's logins. Its tokens stay."""
    account = services.accounts.find(store := services.connection.open_store(), name)
    services.accounts.set_password(store, account, _ask_password())
    echo(f"Changed the password of {account.name}.")


@user.command()
@click.argument("name")
def remove(name: str) -> None:
    """Remove an account, with its logins and tokens. Its courses stay."""
    store = services.connection.open_store()
    services.accounts.remove(store, services.accounts.find(store, name))
    echo(f"Removed {name}.")


@user.command()
@click.argument("name")
@_courses
@_admin
def grant(name: str, course_names: tuple[str, ...], admin: bool) -> None:
    """Let an account see these courses too. A course that is new is created."""
    _require_a_right(course_names, admin)
    _print(services.accounts.grant(services.connection.open_store(), name, course_names, admin=admin))


@user.command()
@click.argument("name")
@_courses
@_admin
def revoke(name: str, course_names: tuple[str, ...], admin: bool) -> None:
    """Take these courses, or the administrator's role, from an account. It applies at once."""
    _require_a_right(course_names, admin)
    _print(services.accounts.revoke(services.connection.open_store(), name, course_names, admin=admin))


@textsweep.group()
def token() -> None:
    """Manage API tokens. A token has the rights of its account."""


@token.command("add")
@click.argument("name")
@click.option("--label", default="API", show_default=True, help="What the token is for.")
def add_token(name: str, label: str) -> None:
    """Print a new token for the account NAME."""
    store = services.connection.open_store()
    echo(services.accounts.add_token(store, services.accounts.find(store, name), label))
    warn("Keep this token now: only its hash is stored.")


@token.command("list")
@click.argument("name", required=False)
def list_tokens(name: str | None) -> None:
    """Show the tokens of one account, or of all."""
    store = services.connection.open_store()
    listed = services.accounts.tokens(store, services.accounts.find(store, name) if name else None)
    for each in listed:
        echo(f"{each.id}: {each.label}, for {each.account}, made {datetime.fromtimestamp(each.created, UTC):%Y-%m-%d}")
    if not listed:
        echo("There are no tokens.")


@token.command("revoke")
@click.argument("number", type=int, metavar="ID")
def revoke_token(number: int) -> None:
    """Revoke the token that `textsweep token list` shows under this ID."""
    services.accounts.revoke_token(services.connection.open_store(), number)
    echo(f"Revoked token {number}.")


def _ask_password() -> str:
    """Read a password from standard input. It is never an argument, which the machine's other users can read."""
    if sys.stdin.isatty():
        return str(click.prompt("Password", hide_input=True, confirmation_prompt=True, err=True))
    try:
        return sys.stdin.buffer.readline().decode("utf-8-sig").rstrip("\r\n")
    except UnicodeDecodeError:
        raise click.UsageError("The password on standard input must be in UTF-8.") from None


def _require_a_right(course_names: tuple[str, ...], admin: bool) -> None:
    if not course_names and not admin:
        raise click.UsageError("Give at least one COURSE, or --admin.")


def _print(rights: "Rights") -> None:
    for course in rights.created:
        warn(f"Created the course {course}.")
    own = ", ".join(rights.courses) or "no course yet"
    echo(f"{rights.account.name}: {'administrator' if rights.account.is_admin else f'instructor of {own}'}")
