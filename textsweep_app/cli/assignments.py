"""The service's commands for an assignment: `add`, `sweep`, `report` and `retry`."""

from functools import partial
from pathlib import Path

import click

from textsweep.model.method import Method
from textsweep_app import services
from textsweep_app.cli import options
from textsweep_app.cli.console import counted, echo, progress_bar, warn
from textsweep_app.cli.options import Target
from textsweep_app.cli.root import textsweep
from textsweep_app.cli.summary import print_summary

_MOST_NAMES = 10
_NO_SCHEDULER = "No scheduler is running, so nothing happens until `textsweep scheduler` or `textsweep up` starts."


@textsweep.command()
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
    store = services.connection.open_store()
    added = services.intake.add_files(store, target, paths, templates, pattern=pattern, student=student)
    if added.grouping is not None:
        echo(f"{target}: {len(added.new):,} new, {len(added.replaced):,} replaced, {added.unchanged:,} unchanged.")
        echo(added.grouping)
    if added.replaced:
        echo(f"Replaced: {', '.join(added.replaced[:_MOST_NAMES])}{', …' * (len(added.replaced) > _MOST_NAMES)}")
    if templates:
        echo(f"{target} now has {counted(len(added.templates), 'template')}.")


@textsweep.command()
@options.assignment
@click.option("--wait", is_flag=True, help="Wait for the workers, and print what they found. This needs no scheduler.")
@click.option("--local", is_flag=True, help="Do the work on this machine now, with no Redis and no workers.")
@options.no_style
@options.method
def sweep(target: Target, wait: bool, local: bool, no_style: bool, method: Method) -> None:
    """Sweep an assignment against itself, the rest of its course, and the courses shared with it."""
    store, settings = services.connection.connect()
    (assignment,) = services.courses.find_assignments(store, *target)
    start = partial(services.sweeps.start_sweep, store, assignment, method, style=not no_style)
    if wait or local:
        with services.connection.runner(store, settings, progress_bar, queue=not local) as run:
            done = run(start())
        print_summary(services.reports.load_report(store, done))
    else:
        echo(f"Started sweep {start().id} of {target}.")
        if not services.sweeps.has_scheduler(store):
            warn(_NO_SCHEDULER)


@textsweep.command()
@options.assignment
@options.out
@options.anonymize
@options.language
def report(target: Target, out: Path, anonymize: bool, language: str) -> None:
    """Write the report of an assignment's last finished sweep.

    If the folder holds the report of another assignment, that report is kept under another name.
    """
    store, settings = services.connection.connect()
    (assignment,) = services.courses.find_assignments(store, *target)
    write = services.report_folder.write_last_report
    print_summary(write(store, settings, assignment, out, anonymize=anonymize, language=language))
    echo()
    echo(f"Report: {out / 'index.html'}")


@textsweep.command()
@click.argument("target", type=options.target, required=False, metavar="[COURSE[/ASSIGNMENT]]")
def retry(target: Target | None) -> None:
    """Try failed jobs again, in a new sweep of each assignment that has any."""
    store = services.connection.open_store()
    chosen = {each.id for each in services.courses.find_assignments(store, *target)} if target else None
    started = services.sweeps.retry(store, chosen)
    echo(f"Started {counted(len(started), 'sweep')}." if started else "No finished sweep has failed jobs.")
    if started and not services.sweeps.has_scheduler(store):
        warn(_NO_SCHEDULER)
