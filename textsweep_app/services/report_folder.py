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
from storage.records import Kind, Sweep
from storage.store import Store
from textsweep.digests import digest_of
from textsweep.report.folder import INDEX, RESULTS, copy_report, prepare, report_files
from textsweep.report.origin import ORIGIN_FILE, Origin
from textsweep_app.services.check import CLASS
from textsweep_app.services.check_stores import CheckStores, FileStores, beside
from workers.settings import Settings

_DIGITS = 12  # of each digest: enough to tell the documents of two classes apart

log = logging.getLogger("textsweep")


def origin_of(store: Store, sweep: Sweep) -> Origin:
    with store.reading() as db:
        digests = checks.digests(db, sweeps.scope_of(db, sweep.id).current)
    files, texts = (tuple(sorted({pair[side][:_DIGITS] for pair in digests})) for side in (0, 1))
    return Origin(files, texts, None if sweep.kind is Kind.CHECK else f"{store.id}/{sweep.assignment_id}")


class Output:
    """Entering it waits for other runs into the same folder, and clears up after killed and older ones."""

    def __init__(self, out: Path, settings: Settings, stores: CheckStores) -> None:
        self.folder = Path(os.path.realpath(out))
        # No such folder is made. It names the store in which another class is checked before it takes over.
        self.successor = self.folder.parent / f".{self.folder.name}.next"
        self._out = out
        self._settings = settings
        self._stores = stores
        self._lock = ExitStack()
        self._earlier: Origin | None = None

    def __enter__(self) -> Self:
        with ExitStack() as lock:
            _wait_for_turn(self.folder, lock)
            prepare(self._out)
            service_file = checks.file_at(self._settings.service_database_url)
            FileStores(self._settings.home).move_out_of(self.folder, service_file)
            self._earlier = self._recorded_origin() or self._stored_origin()
            self._lock = lock.pop_all()
        return self

    def __exit__(self, *_error: object) -> None:
        self._lock.close()

    @property
    def has_report(self) -> bool:
        return any((self.folder / file).exists() for file in (INDEX, RESULTS))

    def make_way(self, origin: Origin, title: str, *, has_successor: bool = False) -> None:
        """Keep the earlier report if the next is of another class. The successor's store becomes the folder's."""
        stores, earlier = self._stores, self._earlier
        is_update = origin.continues(earlier) if earlier else origin.assignment and self._run().get("title") == title
        if self.has_report and not is_update:
            # Otherwise the folder's store already holds the new class, or the report did not come from it.
            is_its_store = (has_successor or origin.assignment) and not (earlier and earlier.assignment)
            self._keep(with_store=bool(is_its_store) and stores.exists(self.folder))
        if has_successor:
            stores.discard(self.folder)
            stores.move(self.successor, self.folder)
        else:
            stores.discard(self.successor)

    def _keep(self, *, with_store: bool) -> None:
        """Copy the report to a folder named after its date, unless a killed run has done so."""
        files = report_files(self.folder)
        day = datetime.fromtimestamp((self.folder / files[-1]).stat().st_mtime, UTC).astimezone().date()
        place = beside(self.folder, self._settings.home)
        for number in count(1):
            kept = place / f"{self.folder.name}-{day}{f'-{number}' * (number > 1)}"
            if with_store and self._stores.exists(kept):
                continue
            if not os.path.lexists(kept):
                copy_report(self.folder, kept)
                break
            if filecmp.cmpfiles(self.folder, kept, files, shallow=False)[0] == files:
                break
        if with_store:
            self._stores.move(self.folder, kept)
        where = f" {self._stores.describe(kept)}" if with_store else ""
        what = "the report of another class" if self._earlier else "a report that may be of another class"
        log.warning(f"{self._out} held {what}, which is kept in {kept}.{where}")

    def _recorded_origin(self) -> Origin | None:
        path = self.folder / ORIGIN_FILE
        return Origin.decode(path.read_bytes()) if path.is_file() else None

    def _stored_origin(self) -> Origin | None:
        """For an older release's report, which records no origin: that of the stored sweep, if it is the report's."""
        if not (self.has_report and self._stores.exists(self.folder)):
            return None
        store, course = self._stores.open(self.folder)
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
            return dict(json.loads((self.folder / RESULTS).read_bytes())["run"])
        except (OSError, ValueError, LookupError, TypeError):
            return {}


def _wait_for_turn(folder: Path, lock: ExitStack) -> None:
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
