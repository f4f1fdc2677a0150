"""Running one sweep to its end, on this machine's processes or on the Celery workers."""

import logging
import time
from collections.abc import Callable
from typing import TYPE_CHECKING

from scheduler.fleet import NoWorkerError, require_worker
from scheduler.planner import advance, ready_stages
from storage import ledger
from storage.errors import OutageError
from storage.records import Impact, Phase, Sweep
from storage.store import Store
from textsweep.errors import TextsweepError
from workers.cache_keys import build
from workers.runners.local import LocalRunner
from workers.settings import Settings
from workers.warmup import warm_up_class, warm_up_style

if TYPE_CHECKING:
    from workers.runners.celery.broker import Broker

Progress = Callable[[Phase, int, int], None]  # the phase, and the items that are finished and planned

_POLL_SECONDS = 0.04
_POLLS_A_ROUND = 12  # between two refills of the queues
_WORKER_GRACE_SECONDS = 6  # for a worker that was started a moment ago
_STALL_SECONDS = 5  # with no progress for this long, ask whether any worker is alive
_OUTAGE_SECONDS = 120  # how long to wait for the database, Redis or the workers to come back

log = logging.getLogger("textsweep")


def run_locally(store: Store, settings: Settings, processes: int, show: Progress, sweep: Sweep) -> Sweep:
    warm_up_class(sweep.method)
    if sweep.style:
        warm_up_style(sweep.method)
    with LocalRunner(store, sweep.id, processes, settings) as runner:
        while not (sweep := advance(store, sweep.id)).phase.is_over:
            _show_progress(store, sweep, show)
            runner.work()
    return _succeeded(store, sweep)


def reach_workers(store: Store, settings: Settings) -> "Broker":
    from workers.runners.celery.broker import Broker

    broker = Broker(settings)
    deadline, told = time.monotonic() + _WORKER_GRACE_SECONDS, False
    while not broker.workers(store.id, build(), most=1):
        if broker.expects_worker(store.id):
            if not told:
                log.warning("Waiting for a worker that is starting.")
            deadline, told = time.monotonic() + _WORKER_GRACE_SECONDS, True
        elif time.monotonic() > deadline:
            require_worker(store, broker, build())
    return broker


def wait_for_workers(store: Store, settings: Settings, broker: "Broker", show: Progress, sweep: Sweep) -> Sweep:
    """Do the scheduler's work for this sweep, so that none has to run. It waits out short outages, and says so."""
    from scheduler.dispatch import dispatch
    from workers.runners.celery.broker import BrokerError

    progress, alive_at, trouble = (0, 0), time.monotonic(), None
    while True:
        try:
            if (sweep := advance(store, sweep.id)).phase.is_over:
                return _succeeded(store, sweep)
            dispatch(store, broker, settings.lease_seconds)
            progress, before = _show_progress(store, sweep, show), progress
            stalled = progress == before and time.monotonic() > alive_at + _STALL_SECONDS
            if stalled:
                require_worker(store, broker, sweep.build)
            if stalled or progress != before:
                alive_at, trouble = time.monotonic(), None
            _await_jobs(store, sweep)
        except (OutageError, BrokerError, NoWorkerError) as error:
            if time.monotonic() > alive_at + _OUTAGE_SECONDS:
                raise
            if type(error) is not trouble:
                log.warning("%s Waiting for up to %d seconds.", error, _OUTAGE_SECONDS)
            trouble = type(error)
            time.sleep(1)


def _await_jobs(store: Store, sweep: Sweep) -> None:
    """Return when the sweep can go on, or after a while. It asks little, since it may share a core with the workers."""
    with store.reading() as db:
        for _ in range(_POLLS_A_ROUND):
            time.sleep(_POLL_SECONDS)
            if ready_stages(db, sweep) is not None:
                return


def _show_progress(store: Store, sweep: Sweep, show: Progress) -> tuple[int, int]:
    with store.reading() as db:
        finished, planned = ledger.progress(db, sweep.id)
    show(sweep.phase, finished, planned)
    return finished, planned


def _succeeded(store: Store, sweep: Sweep) -> Sweep:
    if sweep.phase is Phase.FAILED:
        with store.reading() as db:
            causes = {f"{f.stage}: {f.error}" for f in ledger.failures(db, sweep.id) if f.impact is Impact.SWEEP}
        raise TextsweepError(f"The sweep failed ({'; '.join(sorted(causes))}).")
    return sweep
