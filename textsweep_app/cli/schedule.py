"""`textsweep schedule`."""

from datetime import datetime
from pathlib import Path
from typing import TYPE_CHECKING

import click

from textsweep.errors import TextsweepError
from textsweep_app import services
from textsweep_app.cli import options
from textsweep_app.cli.console import echo
from textsweep_app.cli.options import Target
from textsweep_app.cli.root import textsweep

if TYPE_CHECKING:
    from storage.schedules import Schedule


@textsweep.group()
def schedule() -> None:
    """Sweep an assignment, or every assignment of a course, at set times."""


@schedule.command("set")
@options.course_or_assignment
@click.argument("cron")
@click.option("--zone", help="An IANA time zone, such as Europe/Moscow.  [default: this machine's]")
@click.option(
    "--inbox",
    type=click.Path(exists=True, file_okay=False, resolve_path=True, path_type=Path),
    help="Add this folder's new files first. A course's inbox has a folder for each assignment.",
)
def set_(target: Target, cron: str, zone: str | None, inbox: Path | None) -> None:
    """Set a schedule, in place of any earlier one. CRON is like '0 2 * * *', for 02:00 every night."""
    _print(str(target), services.schedules.replace(services.connection.open_store(), *target, cron, zone, inbox))


@schedule.command("list")
def list_() -> None:
    """Show the schedules, and when each is next due."""
    listed = services.schedules.by_target(services.connection.open_store())
    for name, each in listed.items():
        _print(name, each)
    if not listed:
        echo("There are no schedules.")


@schedule.command()
@options.course_or_assignment
def remove(target: Target) -> None:
    """Remove a schedule."""
    if not services.schedules.remove(services.connection.open_store(), *target):
        raise TextsweepError("There is no such schedule. `textsweep schedule list` shows them.")
    echo("Removed the schedule.")


def _print(name: str, each: "Schedule") -> None:
    from zoneinfo import ZoneInfo  # here, to keep `--help` quick

    due = datetime.fromtimestamp(each.due, ZoneInfo(each.zone)).isoformat(" ", "minutes")
    echo(f"{name}: '{each.cron}' in {each.zone}, next at {due}{f', from {each.inbox}' if each.inbox else ''}")
