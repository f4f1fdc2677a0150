"""Opening the service's store, and choosing where its sweeps run."""

from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager
from functools import partial

from scheduler.run_sweep import Progress, reach_workers, run_locally, wait_for_workers
from storage.records import Sweep
from storage.store import Store
from workers.runners.pool import usable_cores
from workers.settings import Settings, load_settings

Run = Callable[[Sweep], Sweep]  # runs a sweep to its end
ProgressBar = Callable[[], AbstractContextManager[Progress]]


def connect() -> tuple[Store, Settings]:
    settings = load_settings()
    return Store(settings.service_database_url), settings


def open_store() -> Store:
    return connect()[0]


@contextmanager
def runner(
    store: Store, settings: Settings, progress_bar: ProgressBar, *, queue: bool, jobs: int | None = None
) -> Iterator[Run]:
    """Give the function that runs a sweep, here or on the workers. It fails at once if no worker is alive."""
    with progress_bar() as show:
        if queue:
            yield partial(wait_for_workers, store, settings, reach_workers(store, settings), show)
        else:
            yield partial(run_locally, store, settings, jobs or usable_cores(), show)
