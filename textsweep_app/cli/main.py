"""The entry point. Importing a module of commands registers them."""

import gc
import io
import os
import sys

from textsweep.errors import TextsweepError
from textsweep_app.cli import accounts, assignments, check, compare, courses, logs, processes, schedule, status, texts  # noqa: F401
from textsweep_app.cli.console import warn
from textsweep_app.cli.root import textsweep
from workers.runners.celery.environment import drop_celery_variables

_THREAD_VARIABLES = ("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS", "VECLIB_MAXIMUM_THREADS")
_YOUNG_OBJECTS = 200_000  # between collections; at Python's default, imports and large queries spend a third there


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
        warn(f"textsweep: {error}")
        sys.exit(1)
    finally:
        gc.freeze()  # spares the interpreter a last collection of everything that was imported
