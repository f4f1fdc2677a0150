"""Checking a class in one go. It is kept as a private course that mirrors its folders."""

import time
from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from scheduler.start import start_sweep
from storage import checks, courses, erasure, submissions, sweeps
from storage.records import Kind, Sweep
from storage.store import Db, Store
from textsweep.errors import TextsweepError
from textsweep.model.method import Method
from textsweep.report.folder import write_report
from textsweep.report.origin import is_same_class
from textsweep.report.report import Report
from textsweep.report.site import Site
from textsweep.students.delivery import Inputs, labels_of, receive_templates
from textsweep_app.services import intake
from textsweep_app.services.check_stores import CLASS, FileStores, ServiceCourses
from textsweep_app.services.connection import ProgressBar, Run, runner
from textsweep_app.services.report_folder import ReportFolder, origin_of
from textsweep_app.services.reports import load_report
from workers.settings import load_settings


class Checked(NamedTuple):
    report: Report
    failure: str | None = None
    storage_note: str | None = None  # where the class is stored, if the user needs to know


class OtherClassError(TextsweepError):
    """The inputs are not the class that the course holds. The course is as it was."""


def check_into(
    out: Path,
    inputs: Inputs,
    method: Method,
    progress_bar: ProgressBar,
    *,
    queue: bool,
    jobs: int | None,
    no_style: bool,
    anonymize: bool,
    language: str,
) -> Checked:
    """Check a class, and write its report to a folder. A class with no readable file replaces no earlier report."""
    began, settings = time.perf_counter(), load_settings()
    is_shared = queue or settings.database_url
    stores = ServiceCourses(Store(settings.service_database_url)) if is_shared else FileStores(settings.home)
    inputs = replace(inputs, skip=stores.is_open_store)
    title = ", ".join(labels_of(inputs.paths[:3])) + ", …" * (len(inputs.paths) > 3)

    def sweep_for(folder: Path, *, any_class: bool) -> tuple[Store, Sweep]:
        store, course = stores.open(folder)
        with runner(store, settings, progress_bar, queue=queue, jobs=jobs) as run:
            return store, check_class(store, course, inputs, method, run, style=not no_style, any_class=any_class)

    with ReportFolder(out, settings, stores) as folder:
        is_staged = False
        try:
            store, sweep = sweep_for(folder.path, any_class=False)
        except OtherClassError:  # the earlier class keeps its store until this one has a report
            is_staged = True
            store, sweep = sweep_for(folder.staging, any_class=True)
        report = replace(load_report(store, sweep), title=title, seconds=round(time.perf_counter() - began, 2))
        is_unread = all(each.similarity is None for each in report.results.submissions if each.archive is None)
        failure = "None of the files could be read." if is_unread else None
        if failure and folder.has_report:
            report = Site(report, anonymize=anonymize, language=language).report
            stores.discard(folder.staging)
            return Checked(report, f"{failure} The report in {out} is as it was.")
        folder.prepare_for(origin := origin_of(store, sweep), title, is_staged=is_staged)
        if is_staged:  # its store has moved
            store, _ = stores.open(folder.path)
            report = replace(load_report(store, sweep), title=title, seconds=report.seconds)
        report = write_report(report, out, anonymize=anonymize, language=language, origin=origin)
    return Checked(report, failure, stores.describe(folder.path) if is_shared or anonymize else None)


def check_class(
    store: Store, course: str, inputs: Inputs, method: Method, run: Run, *, style: bool, any_class: bool = False
) -> Sweep:
    """Make the course hold exactly these inputs, and sweep it. An interrupted sweep of the same inputs goes on.

    Unless `any_class` is set, inputs that would displace the course's class raise OtherClassError.
    """
    keep = intake.into(store)
    templates = receive_templates(keep, inputs.templates)
    deliveries = {CLASS: inputs.receive_class(keep)}
    with store.writing() as db:
        target = courses.ensure_assignment(db, course, CLASS)
        held = submissions.documents_of(db, submissions.current_ids(db, [target.id]))
    received = [n for each in deliveries[CLASS].submissions for _, n in each.files if isinstance(n, int)]
    if not (any_class or is_same_class(held, received)):
        with store.writing() as db:
            _erase_unused(db, course, [*received, *templates.values()])
        _compact(store)
        raise OtherClassError("These files are another class than the one that was checked before.")
    # Each archive is a term of its own, so that a namesake there is not taken for the same student.
    deliveries |= {f"archive-{n}/{label}": found for n, (label, found) in enumerate(inputs.receive_archives(keep))}
    with store.writing() as db:
        assignments = [courses.ensure_assignment(db, course, name) for name in deliveries]
        for assignment, delivery in zip(assignments, deliveries.values(), strict=True):
            submissions.withdraw_others(db, assignment.id, delivery.submissions)
            submissions.add(db, assignment.id, delivery.submissions, delivery.grouped, revive=True)
        earlier_templates = submissions.templates_of(db, target.id)
        submissions.set_templates(db, target.id, templates)
        _erase_unused(db, course, earlier_templates.values())
        dropped = [each.id for each in courses.assignments_of(db, target.course_id) if each.name not in deliveries]
        submissions.withdraw_all(db, dropped)
    sweep = start_sweep(store, target, method, style=style, kind=Kind.CHECK)
    with store.writing() as db:
        for stale in sweeps.running(db):
            if stale.assignment_id == target.id and stale.id != sweep.id:
                sweeps.remove(db, stale.id)
    sweep = run(sweep)
    with store.writing() as db:  # only now, since the sweep before tells which pairs are new
        replaced = erasure.replaced_in(db, [each.id for each in assignments] + dropped)
        erasure.erase(db, replaced, dropped)
        if replaced or dropped or checks.has_remains(db):
            checks.clear_sweeps_before(db, target.id, sweep.id)
            checks.set_remains(db, True)
    _compact(store)
    return sweep


def _erase_unused(db: Db, course: str, document_ids: Iterable[int]) -> None:
    """Erase those of the documents that nothing holds, and in a private store all that a killed run left.

    In the service's store, another document that nothing holds may be one that somebody is adding just now.
    """
    unused = set(checks.unused_documents(db))
    if unused := unused if course == checks.PRIVATE_COURSE else unused.intersection(document_ids):
        erasure.erase_unused(db, unused)
        checks.set_remains(db, True)


def _compact(store: Store) -> None:
    """Rewrite the store if work was deleted from it, by this run or a killed one, or if it is mostly empty."""
    with store.reading() as db:
        has_remains = checks.has_remains(db)
    if has_remains or store.is_mostly_empty():
        store.compact()
    if has_remains:
        with store.writing() as db:
            checks.set_remains(db, False)
