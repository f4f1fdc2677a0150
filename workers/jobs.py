"""Running one stage of one job. Celery and the local pool both come through here."""

import logging
import time
import traceback
from collections.abc import Callable
from pathlib import Path
from typing import Literal, TypeVar

from storage import ledger, sweeps
from storage.errors import OutageError, StoreError
from storage.records import Job
from storage.store import Store
from workers.cache_keys import build
from workers.stages import STAGES, chain_start, following
from workers.task import Task

T = TypeVar("T")

_OUTAGE_SECONDS = 30  # enough for a restart of the database
_DECLINE_SECONDS = 1  # about a job's time, so that the workers that can do the jobs get their share of the messages

log = logging.getLogger("textsweep.jobs")


class JobError(Exception):
    """A failed try. It names only the kind of error and its place, since a message could hold a student's text."""


def run_stage(store: Store, job_id: int, stage: str, owner: str, lease: float) -> None:
    """Claim the job, compute, and commit the results with its progress. A stale or repeated call does nothing."""

    def claim() -> Job | Literal["declined"] | None:
        with store.writing() as db:
            if ledger.decline(db, job_id, build()):
                return "declined"
            return ledger.claim(db, job_id, stage, owner, lease, first=chain_start(stage), impact=STAGES[stage].impact)

    job = _patiently(claim)
    if job == "declined":
        log.info("job left for another build", extra={"job": job_id, "build": build()})
        time.sleep(_DECLINE_SECONDS)
    if not isinstance(job, Job):
        return
    began = time.monotonic()
    try:
        _patiently(lambda: _work(store, job))
    except StoreError as error:
        away = isinstance(error, OutageError)  # then the cause names the database's host, which is not for instructors
        give_up_try(store, job_id, owner, f"the database {'was away' if away else f'failed ({error.cause})'}")
        raise
    except Exception as error:  # MemoryError too, which would otherwise end a whole Celery worker
        place = traceback.extract_tb(error.__traceback__)[-1]
        cause = f"{type(error).__name__} in {Path(place.filename).name}, line {place.lineno}"
        log.debug("job failed", exc_info=True)
        give_up_try(store, job_id, owner, cause)
        raise JobError(cause) from None
    facts = {"job": job_id, "sweep": job.sweep_id, "stage": stage, "items": len(job.items)}
    log.info("job done", extra={**facts, "seconds": round(time.monotonic() - began, 3)})


def give_up_try(store: Store, job_id: int, owner: str, cause: str, *, timed_out: bool = False) -> None:
    log.info("try failed", extra={"job": job_id, "cause": cause})
    with store.writing() as db:
        ledger.release(db, job_id, owner, cause, timed_out=timed_out)


def _work(store: Store, job: Job) -> None:
    with store.reading() as db:
        sweep = sweeps.get(db, job.sweep_id)
    result = STAGES[job.stage].run(Task(store, sweep, job.items, job.input))
    with store.writing() as db:
        if ledger.complete(db, job, following(job.stage), result.output):
            result.save(db)


def _patiently(action: Callable[[], T]) -> T:
    """Do something with the database, and wait out a short outage."""
    deadline = None
    while True:
        try:
            return action()
        except OutageError as error:
            if deadline is None:
                deadline = time.monotonic() + _OUTAGE_SECONDS
                log.warning("%s Waiting for up to %d seconds.", error, _OUTAGE_SECONDS)
            elif time.monotonic() > deadline:
                raise
            time.sleep(1)
