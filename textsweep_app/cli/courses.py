"""An administrator's commands for courses: `share` and `forget`."""

import sys
from collections.abc import Sequence
from typing import TYPE_CHECKING

import click

from textsweep_app.cli import options
from textsweep_app.cli.console import counted, say, tell
from textsweep_app.cli.options import Target

if TYPE_CHECKING:
    from storage.courses import Assignment
    from storage.store import Store


@click.command()
@click.argument("source")
@click.option("--with", "reader", required=True, metavar="COURSE", help="The course whose sweeps may use them.")
@click.option("--stop", is_flag=True, help="End the sharing, and take SOURCE's work out of that course's reports.")
def share(source: str, reader: str, stop: bool) -> None:
    """Make the submissions of the course SOURCE sources for another course.

    That course's instructors then see each passage that matches one of theirs, with its student's name.
    """
    from storage import courses
    from textsweep_app.cli.connection import connect
    from textsweep_app.services.sharing import set_sharing

    store, _ = connect()
    with store.reading() as db:
        source_course, reading_course = courses.get_course(db, source), courses.get_course(db, reader)
    set_sharing(store, source_course, reading_course, shared=not stop)
    with store.reading() as db:
        tell(f"Shared with {reader}: {', '.join(courses.shared_with(db, reading_course)) or 'no other course'}.")


@click.command()
@click.argument("target", type=options.target, required=False, metavar="[COURSE[/ASSIGNMENT]]")
@click.option("--student", metavar="NAME", help="Erase only this student's work. A name, an id, or an LMS user id.")
@click.option("--id", "ids", multiple=True, metavar="ID", help="The same by id alone, where a name fits several.")
@click.option("--yes", is_flag=True, help="Do not ask first.")
def forget(target: Target | None, student: str | None, ids: tuple[str, ...], yes: bool) -> None:
    """Erase a course, an assignment or a student's work for good, with all that was derived from it."""
    if target is None and student is None and not ids:
        raise click.UsageError("Give a course, an assignment, --student or --id.")
    from storage import courses
    from textsweep_app.cli.connection import assignments_in, connect

    store, _ = connect()
    with store.reading() as db:
        assignments = assignments_in(store, *target) if target else courses.all_assignments(db)
    if target and student is None and not ids:
        _forget_place(store, target, assignments, yes)
    else:
        _forget_student(store, assignments, student, ids, yes)
    for backup in store.backups():
        say(f"{backup} was made before an upgrade, and may still hold this work. Delete it when you no longer need it.")


def _forget_place(store: "Store", target: Target, assignments: Sequence["Assignment"], yes: bool) -> None:
    from storage import courses
    from textsweep_app.services.erasure import forget_assignments

    with store.reading() as db:
        course = None if target.assignment else courses.get_course(db, target.course)
    place = "/".join(filter(None, target))
    _confirm(place, yes)
    erased = forget_assignments(store, assignments, course)
    tell(f"Erased {place}: {counted(erased, 'submission')}, earlier versions included.")


def _forget_student(
    store: "Store", assignments: Sequence["Assignment"], name: str | None, ids: Sequence[str], yes: bool
) -> None:
    from textsweep_app.services.erasure import forget_student, notes_naming
    from textsweep_app.services.students import describe, find_student

    with store.reading() as db:
        student = find_student(db, assignments, name, ids)
    tell("To erase:")
    for assignment, work in student.work:
        tell(f"  {describe(assignment, work)}, {counted(len(work.submission_ids), 'version')}")
    if student.namesakes:
        tell("To keep, since it has the same name but another id:")
        for assignment, work in student.namesakes:
            tell(f"  {describe(assignment, work)}")
    _confirm("the work that is listed", yes)
    tell(f"Erased {counted(forget_student(store, student), 'submission')}, earlier versions included.")
    with store.reading() as db:
        if noted := notes_naming(db, student):
            tell("The review notes on these pairs may name the student. Edit them in the web app:")
    for assignment, a, b in noted:
        tell(f"  {assignment.path}: {a} ~ {b}")


def _confirm(subject: str, yes: bool) -> None:
    if yes:
        return
    if not sys.stdin.isatty():
        raise click.UsageError(f"This erases {subject} for good. Add --yes to go ahead.")
    click.confirm(f"Erase {subject} for good?", abort=True, err=True)


COMMANDS = [share, forget]
