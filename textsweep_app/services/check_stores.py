"""Where `check` keeps the class behind each report's folder: in a file beside it, or in the service's store.

Both kinds have the same methods. Each takes the resolved path of a report's folder, which need not exist.
"""

import logging
import os
import socket
from collections.abc import Iterator
from contextlib import suppress
from itertools import count
from pathlib import Path

from storage import checks, courses
from storage.store import Store
from textsweep.digests import digest_of
from textsweep.reading.own_files import JOURNAL_SUFFIXES, head_of, is_store
from textsweep_app.services.erasure import forget_assignments

log = logging.getLogger("textsweep")

CLASS = "class"  # the assignment that holds a check's own students
_INNER_STORE = "textsweep.db"  # as older releases kept it, in the report's folder


def beside(folder: Path, home: Path) -> Path:
    """Where to keep what belongs to a folder but must not lie in it: its parent or, failing that, under `home`."""
    if folder.name and os.access(folder.parent, os.W_OK | os.X_OK):
        return folder.parent
    return home / "checks" / digest_of(bytes(folder.parent))[:12]


class FileStores:
    def __init__(self, home: Path) -> None:
        self._home = home
        self._open: dict[Path, Store] = {}

    def open(self, folder: Path) -> tuple[Store, str]:
        """Return the store, and the name of the course in it."""
        path = self._path(folder)
        if path not in self._open:
            self._open[path] = Store.in_file(path)
            for backup in self._open[path].backups():  # it would keep the files that later leave the class
                backup.unlink()
        return self._open[path], checks.PRIVATE_COURSE

    def exists(self, folder: Path) -> bool:
        return self._path(folder).exists()

    def move(self, folder: Path, target: Path) -> None:
        checks.move(self._closed(folder), self._path(target))

    def discard(self, folder: Path) -> None:
        for file in checks.files_of(self._closed(folder)):
            file.unlink()

    def describe(self, folder: Path) -> str:
        return f"The class, with every name and text, is stored in {self._path(folder)}. Do not pass that file on."

    def is_open_store(self, entry: os.DirEntry[str]) -> bool:
        """Tell whether a walk must skip this file: closing it again would drop SQLite's locks on it."""
        return any(_is_part_of(entry, path) for path in self._open)

    def move_out_of(self, folder: Path, service_file: Path | None) -> None:
        """Move the store that an older release kept in the folder. A service's store that lies there stays."""
        inner = folder / _INNER_STORE
        if inner == service_file or inner.is_symlink() or not (_holds_store(inner) and checks.is_private(inner)):
            return
        target = self._path(folder)
        if checks.files_of(target):
            target = next(path for path in self._names(folder) if not checks.files_of(path))
        checks.move(inner, target, has_remains=True)
        log.warning(f"Moved {inner} to {target}, so that the report's folder can be passed on.")

    def _path(self, folder: Path) -> Path:
        """Choose the store's path: the first candidate that is free or already holds a check's store."""
        return next(path for path in self._names(folder) if path in self._open or _is_usable(path))

    def _names(self, folder: Path) -> Iterator[Path]:
        place = beside(folder, self._home)
        return (place / f"{folder.name}.textsweep{f'-{number}' * (number > 1)}.db" for number in count(1))

    def _closed(self, folder: Path) -> Path:
        path = self._path(folder)
        if store := self._open.pop(path, None):
            store.close()
        return path


class ServiceCourses:
    def __init__(self, store: Store) -> None:
        self._store = store
        self._file = checks.file_at(store.url)

    def open(self, folder: Path) -> tuple[Store, str]:
        return self._store, _course(folder)

    def exists(self, folder: Path) -> bool:
        with self._store.reading() as db:
            return any(course.name == _course(folder) for course in courses.all_courses(db))

    def move(self, folder: Path, target: Path) -> None:
        with self._store.writing() as db:
            checks.rename_course(db, _course(folder), _course(target))

    def discard(self, folder: Path) -> None:
        with suppress(courses.NotFoundError):
            with self._store.reading() as db:
                course = courses.get_course(db, _course(folder))
                assignments = courses.assignments_of(db, course.id)
            forget_assignments(self._store, assignments, course)

    def describe(self, folder: Path) -> str:
        return f"The class stays in the database for the next run. `textsweep forget {_course(folder)}` erases it."

    def is_open_store(self, entry: os.DirEntry[str]) -> bool:
        return self._file is not None and _is_part_of(entry, self._file)


CheckStores = FileStores | ServiceCourses


def _course(folder: Path) -> str:
    return f"check-{digest_of(socket.gethostname(), bytes(folder))[:12]}"


def _is_usable(path: Path) -> bool:
    return not os.path.lexists(path) or (_holds_store(path) and checks.is_private(path))


def _holds_store(path: Path) -> bool:
    return path.is_file() and is_store(path.name, head_of(path))


def _is_part_of(entry: os.DirEntry[str], store: Path) -> bool:
    is_named = entry.name.startswith(store.name) and entry.name.removeprefix(store.name) in ("", *JOURNAL_SUFFIXES)
    return is_named and Path(entry).parent.samefile(store.parent)
