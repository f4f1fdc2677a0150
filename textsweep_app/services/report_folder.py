"""The folder that `check` and `report` write to. A report of another class in it is kept, never overwritten."""

import filecmp
import json
import logging
import os
import sys
from contextlib import ExitStack, suppress
from datetime import UTC, datetime
from itertools import count
from pathlib import Path
from typing import Self

from platformdirs import user_cache_path

from storage import checks, courses, sweeps
from storage.courses import Assignment
from storage.records import Kind, Sweep
from storage.store import Store
from textsweep.digests import digest_of
from textsweep.report.folder import INDEX, RESULTS, copy_report, prepare, report_files, write_report
from textsweep.report.origin import ORIGIN_FILE, Origin
from textsweep.report.report import Report
from textsweep_app.services.check_stores import CLASS, CheckStores, FileStores, beside
from textsweep_app.services.reports import last_sweep, load_report
from workers.settings import Settings

_DIGITS = 12  # of each digest: enough to tell the documents of two classes apart

log = logging.getLogger("textsweep")


def origin_of(store: Store, sweep: Sweep) -> Origin:
    with store.reading() as db:
        digests = checks.digests(db, sweeps.scope_of(db, sweep.id).current)
    files, texts = (tuple(sorted({pair[side][:_DIGITS] for pair in digests})) for side in (0, 1))
    return Origin(files, texts, None if sweep.kind is Kind.CHECK else f"{store.id}/{sweep.assignment_id}")


def write_last_report(
    store: Store, settings: Settings, assignment: Assignment, out: Path, *, anonymize: bool, language: str
) -> Report:
    """Write the report of an assignment's last finished sweep to a folder, and return it as it is shown."""
    sweep = last_sweep(store, assignment)
    report, origin = load_report(store, sweep), origin_of(store, sweep)
    with ReportFolder(out, settings, FileStores(settings.home)) as folder:
        folder.prepare_for(origin, report.title)
        return write_report(report, out, anonymize=anonymize, language=language, origin=origin)


class ReportFolder:
    """A locked folder. Entering waits for other runs into it, and clears up after killed and older ones."""

    def __init__(self, out: Path, settings: Settings, stores: CheckStores) -> None:
        self.path = Path(os.path.realpath(out))
        # No such folder is made. It names the store in which another class is checked before it takes over.
        self.staging = self.path.parent / f".{self.path.name}.next"
        self._out = out
        self._settings = settings
        self._stores = stores
        self._lock = ExitStack()
        self._earlier: Origin | None = None

    def __enter__(self) -> Self:
        with ExitStack() as lock:
            _lock_folder(self.path, lock)
            prepare(self._out)
            service_file = checks.file_at(self._settings.service_database_url)
            FileStores(self._settings.home).move_out_of(self.path, service_file)
            self._earlier = self._recorded_origin() or self._stored_origin()
            self._lock = lock.pop_all()
        return self

    def __exit__(self, *_error: object) -> None:
        self._lock.close()

    @property
    def has_report(self) -> bool:
        return any((self.path / file).exists() for file in (INDEX, RESULTS))

    def prepare_for(self, origin: Origin, title: str, *, is_staged: bool = False) -> None:
        """Keep the earlier report if the next is of another class. A staged store becomes the folder's."""
        stores, earlier = self._stores, self._earlier
        is_update = origin.continues(earlier) if earlier else origin.assignment and self._run().get("title") == title
        if self.has_report and not is_update:
            # Otherwise the folder's store already holds the new class, or the report did not come from it.
            is_its_store = (is_staged or origin.assignment) and not (earlier and earlier.assignment)
            self._keep(with_store=bool(is_its_store) and stores.exists(self.path))
        if is_staged:
            stores.discard(self.path)
            stores.move(self.staging, self.path)
        else:
            stores.discard(self.staging)

    def _keep(self, *, with_store: bool) -> None:
        """Copy the report to a folder named after its date, unless a killed run has done so."""
        files = report_files(self.path)
        day = datetime.fromtimestamp((self.path / files[-1]).stat().st_mtime, UTC).astimezone().date()
        place = beside(self.path, self._settings.home)
        for number in count(1):
            kept = place / f"{self.path.name}-{day}{f'-{number}' * (number > 1)}"
            if with_store and self._stores.exists(kept):
                continue
            if not os.path.lexists(kept):
                copy_report(self.path, kept)
                break
            if filecmp.cmpfiles(self.path, kept, files, shallow=False)[0] == files:
                break
        if with_store:
            self._stores.move(self.path, kept)
        where = f" {self._stores.describe(kept)}" if with_store else ""
        what = "the report of another class" if self._earlier else "a report that may be of another class"
        log.warning(f"{self._out} held {what}, which is kept in {kept}.{where}")

    def _recorded_origin(self) -> Origin | None:
        path = self.path / ORIGIN_FILE
        return Origin.decode(path.read_bytes()) if path.is_file() else None

    def _stored_origin(self) -> Origin | None:
        """Find the origin of an older release's report, which records none, from the stored sweep that made it."""
        if not (self.has_report and self._stores.exists(self.path)):
            return None
        store, course = self._stores.open(self.path)
        sweep = None
        with store.reading() as db, suppress(courses.NotFoundError):
            sweep = sweeps.last_done(db, courses.get_assignment(db, course, CLASS).id)
        with suppress(ValueError):
            if (
                sweep
                and int(sweep.finished or 0) == datetime.fromisoformat(str(self._run().get("finished"))).timestamp()
            ):
                return origin_of(store, sweep)
        return None

    def _run(self) -> dict[str, object]:
        """What the earlier report's results.json says of its run."""
        try:
            return dict(json.loads((self.path / RESULTS).read_bytes())["run"])
        except (OSError, ValueError, LookupError, TypeError):
            return {}


def _lock_folder(folder: Path, lock: ExitStack) -> None:
    """Lock a file in the user's cache, where that can be written. A POSIX lock is not passed on to worker processes."""
    if sys.platform == "win32":
        return
    import fcntl

    with suppress(OSError):
        locks = user_cache_path("textsweep", appauthor=False, ensure_exists=True) / "folders.lock"
        file = lock.enter_context(locks.open("ab"))
        place = int(digest_of(bytes(folder))[:7], 16)  # each folder has a byte of its own in the file
        try:
            fcntl.lockf(file, fcntl.LOCK_EX | fcntl.LOCK_NB, 1, place)
        except (BlockingIOError, PermissionError):
            log.warning(f"Waiting for another run that writes to {folder}.")
            fcntl.lockf(file, fcntl.LOCK_EX, 1, place)
