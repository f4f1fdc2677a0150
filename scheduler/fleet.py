"""The live workers, and whether they can do the work in hand."""

from collections.abc import Iterable
from typing import TYPE_CHECKING

from storage import sweeps
from storage.store import Store
from textsweep.errors import TextsweepError
from textsweep.model.message import Message
from workers.cache_keys import build

if TYPE_CHECKING:
    from workers.runners.celery.broker import Broker

OTHER_BUILD = Message(
    "These workers run another build of textsweep, so they leave its jobs alone. "
    "Install the same release everywhere, and restart every process."
)


class NoWorkerError(TextsweepError):
    """No live worker can do the jobs."""


def require_worker(store: Store, broker: "Broker", needed: str | None) -> None:
    """Raise unless a worker with the needed build is alive."""
    if broker.workers(store.id, needed, most=1):
        return
    if others := mismatched(store, broker.workers(store.id)):
        raise NoWorkerError(f"No worker can do this work: {', '.join(others)}. {OTHER_BUILD}")
    raise NoWorkerError(
        "No worker is alive for this database. Start `textsweep worker` with the same TEXTSWEEP_* settings."
    )


def mismatched(store: Store, workers: Iterable[str]) -> list[str]:
    """Those of the workers whose build is not this process's, or not that of a running sweep."""
    from workers.runners.celery.broker import worker_prefix

    with store.reading() as db:
        needed = {build(), *(sweep.build or build() for sweep in sweeps.running(db))}
    return [name for name in workers if not all(name.startswith(worker_prefix(store.id, each)) for each in needed)]
