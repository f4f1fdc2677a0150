"""An administrator's commands for courses: `share` and `forget`."""

import sys

import click

from textsweep_app.commands import options
from textsweep_app.commands.options import Target
from textsweep_app.console import counted, tell


@click.command()
@click.argument("source")
@click.option("--with", "reader", required=True, metavar="COURSE", help="The course whose sweeps may use them.")
@click.option("--stop", is_flag=True, help="End the sharing, from the next sweep on.")
def share(source: str, reader: str, stop: bool) -> None:
    """Make the submissions of the course SOURCE sources for another course.

    That course's instructors then see the name and the text of each submission that matches one of theirs.
    """
    from storage import courses
    from textsweep_app.service import connect

    with connect()[0].writing() as db:
        reading_course = courses.get_course(db, reader)
        (courses.unshare if stop else courses.share)(db, courses.get_course(db, source), reading_course)
        tell(f"Shared with {reader}: {', '.join(courses.shared_with(db, reading_course)) or 'no other course'}.")


@click.command()
@click.argument("target", type=options.target, required=False, metavar="[COURSE[/ASSIGNMENT]]")
@click.option("--student", metavar="NAME", help="Erase only this student's work. A name, an id, or an LMS user id.")
@click.option("--yes", is_flag=True, help="Do not ask first.")
def forget(target: Target | None, student: str | None, yes: bool) -> None:
    """Erase a course, an assignment or a student's work for good, with all that was derived from it."""
    if target is None and student is None:
        raise click.UsageError("Give a course, an assignment, or --student.")
    from scheduler import forgetting
    from storage import courses
    from textsweep_app.service import assignments_in, connect

    store, _ = connect()
    with store.reading() as db:
        assignments = assignments_in(store, *target) if target else courses.all_assignments(db)
        course = courses.get_course(db, target.course) if target and not target.assignment else None
    place = "/".join(filter(None, target)) if target else "every course"
    subject = place if student is None else f"the work of {student} in {place}"
    if not yes:
        if not sys.stdin.isatty():
            raise click.UsageError(f"This erases {subject} for good. Add --yes to go ahead.")
        click.confirm(f"Erase {subject} for good?", abort=True, err=True)
    if student is None:
        erased = forgetting.forget_assignments(store, assignments, course)
    else:
        erased = forgetting.forget_student(store, assignments, student)
    tell(f"Erased {subject}: {counted(erased, 'submission')}, earlier versions included.")


COMMANDS = [share, forget]
