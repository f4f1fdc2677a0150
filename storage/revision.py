"""Weighing finished sweeps again, after a student was erased or a course's sharing changed."""

from contextlib import suppress

from storage import findings, sweeps
from storage.assembly import assemble_findings
from storage.courses import NotFoundError
from storage.errors import ErasedError
from storage.store import Store


def revise_findings(store: Store, sweep_id: int | None = None) -> None:
    """Bring the findings of one sweep, or of all, up to date. No write transaction is open while they are computed.

    The change that outdates findings marks them in its own transaction, so a kill in between loses nothing: the
    scheduler, or whoever next opens the report, gets here.
    """
    while True:
        with store.reading() as db:
            outdated = sweeps.with_outdated_findings(db, sweep_id)
        if not outdated:
            return
        for sweep in outdated:
            with suppress(ErasedError, NotFoundError):  # more was erased meanwhile
                with store.reading() as db:
                    results, ids = assemble_findings(db, sweep)
                with store.writing() as db:
                    findings.save(db, sweep, results, ids)
