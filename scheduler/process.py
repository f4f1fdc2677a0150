"""The scheduler process. It keeps no state, so any number may run, and any may be killed."""

import logging
import time
from collections.abc import Callable
from dataclasses import asdict
from threading import Event, Thread

from scheduler.cron import Collect, start_due_sweeps
from scheduler.dispatch import dispatch
from scheduler.planner import advance
from scheduler.webhooks import announce
from storage import erasure, schedules, sweeps
from storage.courses import NotFoundError
from storage.revision import revise_findings
from storage.store import Store
from textsweep.errors import TextsweepError
from workers.runners.celery.broker import Broker
from workers.settings import Settings

log = logging.getLogger("textsweep.scheduler")


def run_scheduler(store: Store, settings: Settings, collect: Collect, stop: Event) -> None:
    """Run until stopped. Each duty has a thread, so that a large inbox or a slow webhook holds up no worker."""
    broker = Broker(settings)
    broker.check()

    def drive() -> None:
        with store.reading() as db:
            running = sweeps.running(db)
        for sweep in running:
            _attempt(lambda: _advance(store, sweep.id))  # noqa: B023  # called at once
        if running:
            dispatch(store, broker, settings.lease_seconds)

    def keep_time() -> None:
        with store.reading() as db:
            now = schedules.now(db)
        start_due_sweeps(store, now, collect)

    def sign() -> None:
        with store.writing() as db:
            schedules.mark_scheduler(db, alive=not stop.is_set())

    def tidy() -> None:
        with store.writing() as db:
            erasure.erase_unused(db, ())

    def revise() -> None:
        revise_findings(store)

    def post() -> None:
        if settings.webhook_url:
            announce(store, settings.webhook_url)

    for duty, seconds in ((drive, 0.2), (keep_time, 1), (post, 2), (sign, 10), (revise, 60), (tidy, 6 * 3600)):
        Thread(target=_repeat, args=(duty, seconds, stop), daemon=True).start()
    log.info("scheduler started")
    stop.wait()
    _attempt(sign)


def _advance(store: Store, sweep_id: int) -> None:
    try:
        sweep = advance(store, sweep_id)
    except NotFoundError:
        return
    if sweep.phase.is_over:
        figures = asdict(sweep.summary) if sweep.summary else {}
        log.info("sweep over", extra={"sweep": sweep.id, "state": sweep.phase, **figures})


def _repeat(duty: Callable[[], None], seconds: float, stop: Event) -> None:
    while not stop.is_set():
        _attempt(duty)
        stop.wait(seconds)


def _attempt(duty: Callable[[], None]) -> None:
    try:
        duty()
    except Exception as error:
        known = isinstance(error, TextsweepError)
        log.error("a duty failed", extra={"cause": str(error) if known else None}, exc_info=not known)
        time.sleep(1)
