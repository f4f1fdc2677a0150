"""Running a sweep's jobs on this machine, with no services."""

import secrets
from functools import cache, partial
from typing import NamedTuple, Self

from storage import ledger
from storage.errors import StoreError
from storage.store import Store
from workers.jobs import JobError, give_up_try, run_stage
from workers.runners.pool import Lost, Pool
from workers.settings import Settings
from workers.stages import chain_from


class _Call(NamedTuple):
    job_id: int
    stage: str
    owner: str


class LocalRunner:
    def __init__(self, store: Store, sweep_id: int, processes: int, settings: Settings) -> None:
        self._store, self._sweep_id = store, sweep_id
        self._pool = Pool(partial(_run_chain, store.url, settings.lease_seconds), processes, settings.time_limit)

    def __enter__(self) -> Self:
        with self._store.writing() as db:
            ledger.take_back(db, self._sweep_id)
        return self

    def __exit__(self, *_: object) -> None:
        self._pool.__exit__()

    def work(self) -> None:
        """Hand out waiting jobs, and return when one ends or a moment has passed."""
        with self._store.reading() as db:
            waiting = ledger.waiting(db, self._sweep_id)
        running = {call.job_id for call in self._pool.running}
        for job_id, stage in [job for job in waiting if job[0] not in running][: self._pool.room]:
            self._pool.submit(_Call(job_id, stage, secrets.token_hex(8)))
        for call, outcome in self._pool.collect():
            if isinstance(outcome, StoreError):
                raise outcome
            if isinstance(outcome, Lost):
                give_up_try(self._store, call.job_id, call.owner, str(outcome), timed_out=outcome.timed_out)


_open = cache(Store)


def _run_chain(url: str, lease: float, call: _Call) -> StoreError | None:
    """Run a job's stages in a child process. Returns the error that must end the whole run, if there is one."""
    try:
        for stage in chain_from(call.stage):
            run_stage(_open(url), call.job_id, stage, call.owner, lease)
    except StoreError as error:
        return error
    except JobError:
        pass  # the ledger has it
    return None
