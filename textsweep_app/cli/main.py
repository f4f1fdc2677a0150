"""The `textsweep` command."""

import gc
import io
import os
import sys

import click

from textsweep.errors import TextsweepError
from textsweep_app.cli import (
    accounts,
    assignments,
    check,
    compare,
    courses,
    logs,
    processes,
    schedule,
    serve,
    status,
    texts,
)
from textsweep_app.cli.console import say
from workers.runners.celery.environment import drop_celery_variables

_THREAD_VARIABLES = ("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS", "VECLIB_MAXIMUM_THREADS")
_YOUNG_OBJECTS = 200_000  # between collections; at Python's default, imports and large queries spend a third there


@click.group(context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100})
@click.version_option(package_name="textsweep")
def textsweep() -> None:
    """Find copied passages and changes of style in English, Chinese and Russian prose.

    Start with `textsweep check FOLDER`. Overlap is evidence, not a verdict: people decide.
    """


for module in (check, compare, texts, assignments, courses, schedule, status, processes, serve, accounts):
    for command in module.COMMANDS:
        textsweep.add_command(command)


def main() -> None:
    # Work is spread over processes. Threads on top of that make matrix products ten times slower.
    os.environ.update(dict.fromkeys(_THREAD_VARIABLES, "1"))
    drop_celery_variables()  # before Celery is imported
    gc.set_threshold(_YOUNG_OBJECTS)
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8", errors="surrogateescape", newline="\n")
    logs.as_messages()
    try:
        textsweep(prog_name="textsweep")
    except (TextsweepError, OSError) as error:
        say(f"textsweep: {error}")
        sys.exit(1)
    finally:
        gc.freeze()  # spares the interpreter a last collection of everything that was imported
