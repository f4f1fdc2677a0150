"""The reports that are being read. Loading one takes time in step with its class, and a reader opens many pages."""

import time
from functools import lru_cache

from storage import reviews
from storage.courses import Assignment
from storage.records import Sweep
from storage.store import Store
from textsweep.report.report import Report
from textsweep_app.reports import last_sweep, load_report

_REPORTS = 4
_SECONDS = 30  # erasing a source can change a report and leave the sweep's summary as it was


class ReportCache:
    def __init__(self, store: Store) -> None:
        self._store = store
        self._load = lru_cache(_REPORTS)(lambda sweep, _marks, _period: load_report(store, sweep))

    def latest(self, assignment: Assignment) -> tuple[Sweep, Report]:
        """A new sweep, an erased student and a changed review show at once, whichever process made them."""
        sweep = last_sweep(self._store, assignment)
        with self._store.reading() as db:
            marks = frozenset(reviews.of_assignment(db, assignment.id).items())
        return sweep, self._load(sweep, marks, time.monotonic() // _SECONDS)
