"""The service's commands for an assignment: `add`, `sweep`, `report` and `retry`."""

from pathlib import Path
from typing import TYPE_CHECKING

import click

from textsweep.model.method import Method
from textsweep_app.cli import options
from textsweep_app.cli.console import counted, say, tell
from textsweep_app.cli.options import Target

if TYPE_CHECKING:
    from storage.store import Store

_MOST_NAMES = 10


@click.command()
@options.assignment
@click.argument("paths", nargs=-1, type=options.EXISTING, metavar="PATH...")
@options.templates
@options.pattern
@click.option("--student", metavar="NAME", help="All the files are this one student's.")
def add(
    target: Target, paths: tuple[Path, ...], templates: tuple[Path, ...], pattern: str | None, student: str | None
) -> None:
    """Add submissions to an assignment, which is created if it is new.

    A student's new work replaces their earlier work, and templates replace the assignment's earlier templates.
    """
    if not paths and not templates:
        raise click.UsageError("Give at least one PATH or --template.")
    from storage import courses
    from textsweep.errors import TextsweepError
    from textsweep.students.delivery import as_one_student, receive, receive_templates
    from textsweep_app.cli.connection import connect
    from textsweep_app.services import intake

    store, _ = connect()
    stored_templates = receive_templates(intake.into(store), templates)
    delivery = receive(intake.into(store), paths, pattern, others=templates)
    if paths and not delivery.submissions:
        raise TextsweepError(f"There are no files to add in {', '.join(map(str, paths))}.")
    if student and paths:
        delivery = as_one_student(delivery, student)
    with store.writing() as db:
        assignment = courses.ensure_assignment(db, *target)
    added = intake.add(store, assignment.id, delivery, stored_templates)
    if paths:
        changes = f"{len(added.new):,} new, {len(added.replaced):,} replaced, {added.unchanged:,} unchanged"
        tell(f"{assignment.path}: {changes}.")
        tell(delivery.grouped)
    if added.replaced:
        tell(f"Replaced: {', '.join(added.replaced[:_MOST_NAMES])}{', …' * (len(added.replaced) > _MOST_NAMES)}")
    if templates:
        tell(f"{assignment.path} now has {counted(len(stored_templates), 'template')}.")


@click.command()
@options.assignment
@click.option("--wait", is_flag=True, help="Wait for the workers, and print what they found. This needs no scheduler.")
@click.option("--local", is_flag=True, help="Do the work on this machine now, with no Redis and no workers.")
@options.no_style
@options.method
def sweep(target: Target, wait: bool, local: bool, no_style: bool, method: Method) -> None:
    """Sweep an assignment against itself, the rest of its course, and the courses shared with it."""
    from scheduler.start import start_sweep
    from textsweep_app.cli.connection import assignments_in, connect, runner
    from textsweep_app.cli.summary import print_summary
    from textsweep_app.services.reports import load_report

    store, settings = connect()
    (assignment,) = assignments_in(store, *target)
    if wait or local:
        with runner(store, settings, queue=not local) as run:
            done = run(start_sweep(store, assignment, method, style=not no_style))
        print_summary(load_report(store, done))
    else:
        tell(f"Started sweep {start_sweep(store, assignment, method, style=not no_style).id} of {assignment.path}.")
        _mind_the_scheduler(store)


@click.command()
@options.assignment
@options.out
@options.anonymize
@options.language
def report(target: Target, out: Path, anonymize: bool, language: str) -> None:
    """Write the report of an assignment's last finished sweep.

    If the folder holds the report of another assignment, that report is kept under another name.
    """
    from textsweep.report.folder import write_report
    from textsweep_app.cli.connection import assignments_in, connect
    from textsweep_app.cli.summary import print_summary
    from textsweep_app.services.check_stores import FileStores
    from textsweep_app.services.report_folder import Output, origin_of
    from textsweep_app.services.reports import last_sweep, load_report

    store, settings = connect()
    swept = last_sweep(store, *assignments_in(store, *target))
    loaded, origin = load_report(store, swept), origin_of(store, swept)
    with Output(out, settings, FileStores(settings.home)) as output:
        output.make_way(origin, loaded.title)
        print_summary(write_report(loaded, out, anonymize=anonymize, language=language, origin=origin))
    tell()
    tell(f"Report: {out / 'index.html'}")


@click.command()
@click.argument("target", type=options.target, required=False, metavar="[COURSE[/ASSIGNMENT]]")
def retry(target: Target | None) -> None:
    """Try failed jobs again, in a new sweep of each assignment that has any."""
    from scheduler import start
    from textsweep_app.cli.connection import assignments_in, connect

    store, _ = connect()
    started = start.retry(store, {each.id for each in assignments_in(store, *target)} if target else None)
    tell(f"Started {counted(len(started), 'sweep')}." if started else "No finished sweep has failed jobs.")
    if started:
        _mind_the_scheduler(store)


def _mind_the_scheduler(store: "Store") -> None:
    from storage import activity

    with store.reading() as db:
        if not activity.scheduler_is_alive(db):
            say("No scheduler is running, so nothing happens until `textsweep scheduler` or `textsweep up` starts.")


COMMANDS = [add, sweep, report, retry]
