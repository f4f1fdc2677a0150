"""`textsweep schedule`."""

from datetime import datetime
from pathlib import Path
from typing import TYPE_CHECKING

import click

from textsweep_app.cli import options
from textsweep_app.cli.console import tell
from textsweep_app.cli.options import Target

if TYPE_CHECKING:
    from storage.schedules import Schedule


@click.group()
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
    from tzlocal import get_localzone_name

    from scheduler.cron import set_schedule
    from storage import courses
    from textsweep_app.cli.connection import connect

    with connect()[0].writing() as db:
        if inbox and target.assignment:  # its files may all be yet to come
            courses.ensure_assignment(db, *target)
        elif inbox:
            courses.ensure_course(db, target.course)
        ids = courses.ids_of(db, *target)
        stored = set_schedule(db, *ids, cron, zone or get_localzone_name() or "UTC", str(inbox) if inbox else None)
    _print("/".join(filter(None, target)), stored)


@schedule.command("list")
def list_() -> None:
    """Show the schedules, and when each is next due."""
    from storage import schedules
    from textsweep_app.cli.connection import connect

    with connect()[0].reading() as db:
        listed = schedules.by_target(db)
    for name, each in listed.items():
        _print(name, each)
    if not listed:
        tell("There are no schedules.")


@schedule.command()
@options.course_or_assignment
def remove(target: Target) -> None:
    """Remove a schedule."""
    from storage import courses, schedules
    from textsweep_app.cli.connection import connect

    with connect()[0].writing() as db:
        if not schedules.remove(db, *courses.ids_of(db, *target)):
            raise courses.NotFoundError("There is no such schedule. `textsweep schedule list` shows them.")
    tell("Removed the schedule.")


def _print(name: str, each: "Schedule") -> None:
    from zoneinfo import ZoneInfo

    due = datetime.fromtimestamp(each.due, ZoneInfo(each.zone)).isoformat(" ", "minutes")
    tell(f"{name}: '{each.cron}' in {each.zone}, next at {due}{f', from {each.inbox}' if each.inbox else ''}")


COMMANDS = [schedule]
