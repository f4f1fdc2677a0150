"""An administrator's commands for courses: `share` and `forget`."""

import sys
from typing import TYPE_CHECKING

import click

from textsweep_app import services
from textsweep_app.cli import options
from textsweep_app.cli.console import counted, echo, warn
from textsweep_app.cli.options import Target
from textsweep_app.cli.root import textsweep

if TYPE_CHECKING:
    from storage.store import Store
    from textsweep_app.services.students import Student

_BACKUP_ADVICE = "Delete it when you no longer need it."


@textsweep.command()
@click.argument("source")
@click.option("--with", "reader", required=True, metavar="COURSE", help="The course whose sweeps may use them.")
@click.option("--stop", is_flag=True, help="End the sharing, and take SOURCE's work out of that course's reports.")
def share(source: str, reader: str, stop: bool) -> None:
    """Make the submissions of the course SOURCE sources for another course.

    That course's instructors then see each passage that matches one of theirs, with its student's name.
    """
    sources = services.courses.set_sharing(services.connection.open_store(), source, reader, shared=not stop)
    echo(f"Shared with {reader}: {', '.join(sources) or 'no other course'}.")


@textsweep.command()
@click.argument("target", type=options.target, required=False, metavar="[COURSE[/ASSIGNMENT]]")
@click.option("--student", metavar="NAME", help="Erase only this student's work. A name, an id, or an LMS user id.")
@click.option("--id", "ids", multiple=True, metavar="ID", help="The same by id alone, where a name fits several.")
@click.option("--yes", is_flag=True, help="Do not ask first.")
def forget(target: Target | None, student: str | None, ids: tuple[str, ...], yes: bool) -> None:
    """Erase a course, an assignment or a student's work for good, with all that was derived from it."""
    if target is None and student is None and not ids:
        raise click.UsageError("Give a course, an assignment, --student or --id.")
    store = services.connection.open_store()
    assignments = services.courses.find_assignments(store, *target or ())
    if target and student is None and not ids:
        course = None if target.assignment else services.courses.find_course(store, target.course)
        _confirm(str(target), yes)
        erased = services.erasure.forget_assignments(store, assignments, course)
        echo(f"Erased {target}: {counted(erased, 'submission')}, earlier versions included.")
    else:
        _forget_student(store, services.students.find_student(store, assignments, student, ids), yes)
    for backup in store.backups():
        warn(f"{backup} was made before an upgrade, and may still hold this work. {_BACKUP_ADVICE}")


def _forget_student(store: "Store", student: "Student", yes: bool) -> None:
    echo("To erase:")
    for assignment, work in student.work:
        echo(f"  {services.students.describe(assignment, work)}, {counted(len(work.submission_ids), 'version')}")
    if student.namesakes:
        echo("To keep, since it has the same name but another id:")
        for assignment, work in student.namesakes:
            echo(f"  {services.students.describe(assignment, work)}")
    _confirm("the work that is listed", yes)
    erased = services.erasure.forget_student(store, student)
    echo(f"Erased {counted(erased, 'submission')}, earlier versions included.")
    if noted := services.erasure.notes_naming(store, student):
        echo("The review notes on these pairs may name the student. Edit them in the web app:")
    for assignment, a, b in noted:
        echo(f"  {assignment.path}: {a} ~ {b}")


def _confirm(subject: str, yes: bool) -> None:
    if yes:
        return
    if not sys.stdin.isatty():
        raise click.UsageError(f"This erases {subject} for good. Add --yes to go ahead.")
    click.confirm(f"Erase {subject} for good?", abort=True, err=True)
