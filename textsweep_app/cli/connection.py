"""The service's store, as the commands reach it."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial

from scheduler.run_sweep import reach_workers, run_locally, wait_for_workers
from storage import courses
from storage.courses import Assignment
from storage.store import Store
from textsweep_app.cli.console import progress_bar
from textsweep_app.services.check import Run
from workers.runners.pool import usable_cores
from workers.settings import Settings, load_settings


def connect() -> tuple[Store, Settings]:
    settings = load_settings()
    return Store(settings.service_database_url), settings


def assignments_in(store: Store, course: str, assignment: str) -> list[Assignment]:
    """That assignment or, if none is named, all of the course's."""
    with store.reading() as db:
        if assignment:
            return [courses.get_assignment(db, course, assignment)]
        return courses.assignments_of(db, courses.get_course(db, course).id)


@contextmanager
def runner(store: Store, settings: Settings, *, queue: bool, jobs: int | None = None) -> Iterator[Run]:
    """Gives the function that sees a sweep through, under a progress bar. It fails at once if no worker is alive."""
    with progress_bar() as show:
        if queue:
            yield partial(wait_for_workers, store, settings, reach_workers(store, settings), show)
        else:
            yield partial(run_locally, store, settings, jobs or usable_cores(), show)
