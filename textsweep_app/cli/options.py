"""Options and arguments that several commands take."""

from pathlib import Path
from typing import NamedTuple

import click

from textsweep.locale import LANGUAGES
from textsweep.model.method import Method

LOOPBACK = "127.0.0.1"
PORT = click.IntRange(1, 65535)
EXISTING = click.Path(exists=True, readable=False, path_type=Path)

method = click.option(
    "--method",
    type=click.Choice(Method, case_sensitive=False),
    default=Method.DEFAULT,
    help="`paper` is the published method with its published parameters.",
)
as_json = click.option("--json", "as_json", is_flag=True, help="Print JSON.")
jobs = click.option(
    "--jobs", type=click.IntRange(1), metavar="N", help="Local processes.  [default: one for each core]"
)
queue = click.option("--queue", is_flag=True, help="Send the work to the Celery workers, and wait for it.")
no_style = click.option("--no-style", is_flag=True, help="Leave out the style check.")
templates = click.option(
    "--template", "templates", type=EXISTING, multiple=True, metavar="FILE", help="Text that every student was given."
)
pattern = click.option(
    "--name-pattern",
    "pattern",
    metavar="REGEX",
    help="Finds the student in a file's name, as (?P<author>…) or (?P<id>…).",
)
out = click.option(
    "--out",
    type=click.Path(file_okay=False, path_type=Path),
    default="textsweep-report",
    show_default=True,
    metavar="DIR",
    help="The report's folder.",
)
anonymize = click.option("--anonymize", is_flag=True, help="Replace students' names in the report's files.")
language = click.option("--language", type=click.Choice(LANGUAGES), default="en", help="Of the report's labels.")


class Target(NamedTuple):
    course: str
    assignment: str  # empty for the whole course

    def __str__(self) -> str:
        return "/".join(filter(None, self))


def target(text: str) -> Target:
    course, _, assignment = text.partition("/")
    return Target(course, assignment.removesuffix("/"))


def assignment_target(text: str) -> Target:
    if not all(found := target(text)):
        raise click.BadParameter(f"{text!r} is not of the form COURSE/ASSIGNMENT.")
    return found


assignment = click.argument("target", type=assignment_target, metavar="COURSE/ASSIGNMENT")
course_or_assignment = click.argument("target", type=target, metavar="COURSE[/ASSIGNMENT]")
