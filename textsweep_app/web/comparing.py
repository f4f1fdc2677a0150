"""Comparing two uploaded files. The workers do it, so that a file that crashes a reader cannot end the server."""

from functools import partial
from threading import Semaphore

from fastapi import HTTPException, UploadFile
from pydantic import BaseModel

from scheduler.fleet import require_worker
from scheduler.run_sweep import wait_for_workers
from textsweep.comparison import Comparison
from textsweep.errors import TextsweepError
from textsweep.model.method import Method
from textsweep_app.services import sweeps
from textsweep_app.services.files import compare_files
from textsweep_app.web.backend import Backend
from textsweep_app.web.uploads import on_disk
from workers.cache_keys import build

_waiting = Semaphore(8)  # each call holds one of the server's 40 threads


class TwoFiles(BaseModel):
    a: UploadFile
    b: UploadFile
    method: Method = Method.DEFAULT


def compare(backend: Backend, files: TwoFiles) -> Comparison:
    if not _waiting.acquire(blocking=False):
        raise HTTPException(503, "Too many comparisons are under way. Try again in a moment.")
    try:
        return _compare(backend, files)
    finally:
        _waiting.release()


def _compare(backend: Backend, files: TwoFiles) -> Comparison:
    store = backend.store
    with on_disk([files.a]) as a, on_disk([files.b]) as b:
        if not (a and b and a.is_file() and b.is_file()):
            raise TextsweepError("Send two files, each with a plain name.")
        require_worker(store, backend.broker, build())
        run = partial(wait_for_workers, store, backend.settings, backend.broker, lambda *_progress: None)
        (outcome,) = compare_files([(a, b)], files.method, partial(sweeps.compare_on_workers, store, run))
    if isinstance(outcome, str):
        raise TextsweepError(outcome.replace(str(a), a.name).replace(str(b), b.name))
    return outcome
