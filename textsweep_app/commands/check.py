"""`textsweep check`."""

import os
import socket
import time
from dataclasses import replace
from pathlib import Path

import click

from textsweep.errors import TextsweepError
from textsweep.method import Method
from textsweep_app.commands import options
from textsweep_app.console import say, tell

STORE_FILE = "textsweep.db"


@click.command()
@click.argument("paths", nargs=-1, required=True, type=options.EXISTING, metavar="PATH...")
@options.templates
@click.option("--archive", "archives", type=options.EXISTING, multiple=True, help="Earlier work: a source only.")
@options.out
@options.jobs
@options.no_style
@options.queue
@options.method
@options.pattern
@options.anonymize
@options.language
def check(
    paths: tuple[Path, ...],
    templates: tuple[Path, ...],
    archives: tuple[Path, ...],
    out: Path,
    jobs: int | None,
    no_style: bool,
    queue: bool,
    method: Method,
    pattern: str | None,
    anonymize: bool,
    language: str,
) -> None:
    """Check a class: files, folders or an LMS download.

    A second run into the same folder does only the new work, and an interrupted run goes on where it stopped.
    """
    began = time.perf_counter()
    if out.resolve() in {path.resolve() for path in paths + archives}:
        raise click.BadParameter("the report needs a folder of its own.", param_hint="--out")
    if {path.resolve() for path in paths} & {path.resolve() for path in archives}:
        raise click.BadParameter("the class cannot be its own archive.", param_hint="--archive")
    from scheduler import checking, intake
    from storage.documents import digest_of
    from storage.store import Store
    from textsweep.report.folder import write_report
    from textsweep_app.reports import load_report
    from textsweep_app.service import runner
    from textsweep_app.summary import print_summary
    from workers.settings import load_settings

    settings = load_settings()
    shared = queue or settings.database_url
    store = Store(settings.service_database_url) if shared else Store.in_file(out / STORE_FILE)
    course = f"check-{digest_of(socket.gethostname(), bytes(out.resolve()))[:12]}" if shared else "check"
    inputs = checking.Inputs(paths, templates, archives, pattern, _is_report)
    try:
        with runner(store, settings, queue=queue, jobs=jobs) as run:
            sweep = checking.check(store, course, inputs, method, run, style=not no_style)
    except KeyboardInterrupt:
        say("Interrupted. Run the same command again to go on from here.")
        raise SystemExit(130) from None
    title = ", ".join(intake.labels_of(paths[:3])) + ", …" * (len(paths) > 3)
    report = replace(load_report(store, sweep), title=title, seconds=round(time.perf_counter() - began, 2))
    print_summary(write_report(report, out, anonymize=anonymize, language=language))
    if all(each.similarity is None for each in report.results.submissions):
        raise TextsweepError("None of the files could be read.")
    tell()
    tell(f"Report: {out / 'index.html'}")
    if shared:
        say(f"The class stays in the database for the next run. `textsweep forget {course}` erases it.")
    elif anonymize:
        say(f"{out / STORE_FILE} is not part of the report, and holds the real names: leave it out of what you share.")


def _is_report(entry: os.DirEntry[str]) -> bool:
    """A report's folder may lie in the class's, from this run or from an earlier one."""
    marks = ((STORE_FILE,), ("results.json", "pairs.csv"))
    return entry.is_dir(follow_symlinks=False) and any(
        all(os.path.lexists(f"{entry.path}/{name}") for name in names) for names in marks
    )


COMMANDS = [check]
