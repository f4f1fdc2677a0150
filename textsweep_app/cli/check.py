"""`textsweep check`."""

import time
from dataclasses import replace
from pathlib import Path

import click

from textsweep.errors import TextsweepError
from textsweep.model.method import Method
from textsweep_app.cli import options
from textsweep_app.cli.console import say, tell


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
    If the folder holds the report of another class, that report is kept under another name.
    """
    began = time.perf_counter()
    if out.resolve() in {path.resolve() for path in paths + archives}:
        raise click.BadParameter("the report needs a folder of its own.", param_hint="--out")
    if {path.resolve() for path in paths} & {path.resolve() for path in archives}:
        raise click.BadParameter("the class cannot be its own archive.", param_hint="--archive")
    from storage.records import Sweep
    from storage.store import Store
    from textsweep.report.folder import write_report
    from textsweep.report.site import Site
    from textsweep.students.delivery import Inputs, labels_of
    from textsweep_app.cli.connection import runner
    from textsweep_app.cli.summary import print_summary
    from textsweep_app.services.check import OtherClassError, check_class
    from textsweep_app.services.check_stores import CheckStores, FileStores, ServiceCourses
    from textsweep_app.services.report_folder import Output, origin_of
    from textsweep_app.services.reports import load_report
    from workers.settings import load_settings

    settings = load_settings()
    shared = queue or settings.database_url
    stores: CheckStores = ServiceCourses(Store(settings.service_database_url)) if shared else FileStores(settings.home)
    inputs = Inputs(paths, templates, archives, pattern, stores.is_open_store)

    def sweep_for(folder: Path, *, any_class: bool) -> tuple[Store, Sweep]:
        store, course = stores.open(folder)
        with runner(store, settings, queue=queue, jobs=jobs) as run:
            return store, check_class(store, course, inputs, method, run, style=not no_style, any_class=any_class)

    try:
        with Output(out, settings, stores) as output:
            is_other_class = False
            try:
                store, sweep = sweep_for(output.folder, any_class=False)
            except OtherClassError:  # the earlier class keeps its store until this one has a report
                is_other_class = True
                store, sweep = sweep_for(output.successor, any_class=True)
            title = ", ".join(labels_of(paths[:3])) + ", …" * (len(paths) > 3)
            report = replace(load_report(store, sweep), title=title, seconds=round(time.perf_counter() - began, 2))
            is_unread = all(each.similarity is None for each in report.results.submissions if each.archive is None)
            if is_unread and output.has_report:
                print_summary(Site(report, anonymize=anonymize, language=language).report)
                stores.discard(output.successor)
                raise TextsweepError(f"None of the files could be read. The report in {out} is as it was.")
            output.make_way(origin := origin_of(store, sweep), title, has_successor=is_other_class)
            if is_other_class:  # its store has moved
                store, _ = stores.open(output.folder)
                report = replace(load_report(store, sweep), title=title, seconds=report.seconds)
            print_summary(write_report(report, out, anonymize=anonymize, language=language, origin=origin))
    except KeyboardInterrupt:
        say("Interrupted. Run the same command again to go on from here.")
        raise SystemExit(130) from None
    if is_unread:
        raise TextsweepError("None of the files could be read.")
    tell()
    tell(f"Report: {out / 'index.html'}")
    if shared or anonymize:
        say(stores.describe(output.folder))


COMMANDS = [check]
