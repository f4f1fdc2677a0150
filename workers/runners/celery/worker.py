"""A Celery worker: one task for each stage."""

import os
import socket
from collections.abc import Sequence
from contextlib import suppress
from typing import Any

from celery import Celery, Task, signals
from celery.exceptions import WorkerLostError
from celery.worker.request import Request

from storage.errors import StoreError
from storage.records import Queue
from storage.store import Store
from workers.cache_keys import build
from workers.jobs import JobError, give_up_try, run_stage
from workers.runners.celery.broker import Broker, celery_app, task_name, worker_prefix
from workers.runners.pool import Lost
from workers.settings import Settings
from workers.stages import JOB_STAGES
from workers.warmup import warm_up

_WARM_UP_SECONDS, _START_SECONDS = 90, 3  # at most


def run_worker(store: Store, settings: Settings, queues: Sequence[Queue], most: int, fewest: int) -> int:
    """Work until SIGTERM, and then finish the jobs in hand. The pool follows the backlog between its two sizes."""
    broker = Broker(settings)
    broker.expect_worker(store.id, _WARM_UP_SECONDS)  # it also fails if Redis is away, where Celery would wait for ever
    warm_up()
    broker.expect_worker(store.id, _START_SECONDS)
    app = celery_app(settings)
    for stage in JOB_STAGES:
        _register(app, stage, store, settings.lease_seconds)
    signals.setup_logging.connect(_keep_our_logging)
    worker = app.Worker(
        hostname=f"{worker_prefix(store.id, build())}{os.getpid()}@{socket.gethostname()}",
        queues=[queue.value for queue in queues],
        concurrency=most,
        autoscale=(most, fewest) if fewest < most else None,
        without_gossip=True,
        without_mingle=True,
        quiet=True,
        redirect_stdouts=False,
    )
    worker.start()
    return int(worker.exitcode or 0)


def _register(app: Celery, stage: str, store: Store, lease: float) -> None:
    class LedgerRequest(Request):  # type: ignore[misc]
        """Tells the ledger that a child died or hung. It runs in the worker's main process."""

        def on_timeout(self, soft: bool, timeout: float) -> None:
            self._release(Lost(timed_out=True))
            super().on_timeout(soft, timeout)

        def on_failure(self, exc_info: Any, *args: Any, **kwargs: Any) -> None:
            if issubclass(exc_info.type, WorkerLostError):
                self._release(Lost(timed_out=False))
            super().on_failure(exc_info, *args, **kwargs)

        def _release(self, lost: Lost) -> None:
            with suppress(StoreError):  # then the lease brings the job back
                give_up_try(store, self.args[0], _owner(self.id, self.worker_pid), str(lost), timed_out=lost.timed_out)

    def run(task: Task, job_id: int) -> None:
        run_stage(store, job_id, stage, _owner(task.request.id, os.getpid()), lease)

    app.task(run, name=task_name(stage), bind=True, shared=False, Request=LedgerRequest, throws=(JobError, StoreError))


def _owner(task_id: str, process_id: int) -> str:
    """Name the holder of a lease. The task's id is not enough, since the copies of a duplicated message share it."""
    return f"{task_id}/{process_id}@{socket.gethostname()}"


def _keep_our_logging(**_: object) -> None:
    """Do nothing: Celery leaves logging alone when its setup_logging signal has a receiver."""
