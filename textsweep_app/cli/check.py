"""`textsweep check`."""

from pathlib import Path
from typing import Any

import click

from textsweep.errors import TextsweepError
from textsweep.model.method import Method
from textsweep_app import services
from textsweep_app.cli import options
from textsweep_app.cli.console import echo, progress_bar, warn
from textsweep_app.cli.root import textsweep
from textsweep_app.cli.summary import print_summary


@textsweep.command()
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
    method: Method,
    pattern: str | None,
    **choices: Any,
) -> None:
    """Check a class: files, folders or an LMS download.

    A second run into the same folder does only the new work, and an interrupted run goes on where it stopped.
    If the folder holds the report of another class, that report is kept under another name.
    """
    if out.resolve() in {path.resolve() for path in paths + archives}:
        raise click.BadParameter("the report needs a folder of its own.", param_hint="--out")
    if {path.resolve() for path in paths} & {path.resolve() for path in archives}:
        raise click.BadParameter("the class cannot be its own archive.", param_hint="--archive")
    from textsweep.students.delivery import Inputs

    inputs = Inputs(paths, templates, archives, pattern)
    try:
        checked = services.check.check_into(out, inputs, method, progress_bar, **choices)
    except KeyboardInterrupt:
        warn("Interrupted. Run the same command again to go on from here.")
        raise SystemExit(130) from None
    print_summary(checked.report)
    if checked.failure:
        raise TextsweepError(checked.failure)
    echo()
    echo(f"Report: {out / 'index.html'}")
    if checked.storage_note:
        warn(checked.storage_note)
