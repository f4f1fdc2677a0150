"""The reports that are being read. Loading one takes time in step with its class, and a reader opens many pages."""

from functools import lru_cache

from storage import reviews
from storage.courses import Assignment
from storage.records import Sweep
from storage.store import Store
from textsweep.report.report import Report
from textsweep_app.services.reports import last_sweep, load_report

_REPORTS = 4


class ReportCache:
    def __init__(self, store: Store) -> None:
        self._store = store
        self._load = lru_cache(_REPORTS)(lambda sweep, _marks: load_report(store, sweep))

    def latest(self, assignment: Assignment) -> tuple[Sweep, Report]:
        """Give the last sweep and its report. Erasure, sharing and reviews by any process show at once."""
        sweep = last_sweep(self._store, assignment)
        with self._store.reading() as db:
            marks = frozenset(reviews.of_assignment(db, assignment.id).items())
        return sweep, self._load(sweep, marks)
