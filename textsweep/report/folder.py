"""The report as a folder that opens offline. If a write is killed, either the old or the new report is complete."""

import ctypes
import os
import shutil
import sys
from contextlib import suppress
from pathlib import Path

from textsweep.errors import TextsweepError
from textsweep.reading.own_files import head_of, is_report_file
from textsweep.report.addresses import PAGE_NAME, PAGES
from textsweep.report.origin import ORIGIN_FILE, Origin
from textsweep.report.report import Report
from textsweep.report.site import Site
from textsweep.report.templating import ASSETS

INDEX = "index.html"
RESULTS = "results.json"

_DRAFT = ".textsweep-draft"  # a report that is being written or deleted
_READY = ".textsweep-ready"  # a whole report, whose files are being put in place
_AT_FDCWD, _RENAME_EXCHANGE = -100, 2  # from Linux's fcntl.h and fs.h


def write_report(
    report: Report, out: Path, *, anonymize: bool = False, language: str = "en", origin: Origin | None = None
) -> Report:
    """Replace the report in `out`, and return it as written. Whatever else the folder holds is left alone."""
    site = Site(report, anonymize=anonymize, language=language)
    prepare(out)
    folder = out.resolve()
    try:
        draft = _start_draft(folder)
        for path in site.paths():
            (draft / path).write_bytes(site.render(path) or b"")
        if origin:
            (draft / ORIGIN_FILE).write_bytes(origin.encode())
        if not _swap_in(draft, folder):
            draft.rename(folder / _READY)
            _copy_in(folder)
    except OSError as error:
        raise _unwritable(out, error) from error
    finally:
        _remove_drafts(folder)
    return site.report


def prepare(out: Path) -> None:
    """Make the folder, clear up after a killed run, and refuse if a report would overwrite someone else's file."""
    try:
        folder = Path(os.path.realpath(out))
        folder.mkdir(parents=True, exist_ok=True)
        _remove_drafts(folder)
        if (folder / _READY).exists():
            _copy_in(folder)
        files = [] if _is_from_a_report(folder / INDEX) else report_files(folder)
        taken = [file for file in files if (folder / file).stat().st_size and not _is_from_a_report(folder / file)]
    except OSError as error:
        raise _unwritable(out, error) from error
    if taken:
        raise TextsweepError(f"A report would overwrite {out / taken[0]}. Move that file, or choose another folder.")


def report_files(folder: Path) -> list[str]:
    """The files in the folder that have the names of a report's. The index comes last."""
    pages = sorted(f"{PAGES}/{page.name}" for page in (folder / PAGES).glob("*.html") if PAGE_NAME.fullmatch(page.name))
    assets = [f"{ASSETS.name}/{file.name}" for file in ASSETS.iterdir()]
    fixed = [*assets, "pairs.csv", "students.csv", RESULTS, ORIGIN_FILE, INDEX]
    return pages + [file for file in fixed if (folder / file).exists()]


def copy_report(folder: Path, copy: Path) -> None:
    """Copy the report's own files to a new folder, which appears only once it is whole."""
    draft = copy.with_name(f".{folder.name}{_DRAFT}")
    shutil.rmtree(draft, ignore_errors=True)
    try:
        draft.mkdir(folder.stat().st_mode, parents=True)
        _make_subfolders(draft)
        for file in report_files(folder):
            shutil.copy2(folder / file, draft / file)
        draft.rename(copy)
    finally:
        shutil.rmtree(draft, ignore_errors=True)


def _start_draft(folder: Path) -> Path:
    """Make an empty draft, beside the folder if possible: it may hold names that the folder must not."""
    draft, beside = _drafts(folder)
    draft.mkdir()
    with suppress(OSError):
        shutil.copystat(folder, draft)
        draft = draft.rename(beside)
    _make_subfolders(draft)
    return draft


def _swap_in(draft: Path, folder: Path) -> bool:
    """Swap the folder for the draft in one step, with hard links to the user's files. Return whether that was done.

    It takes Linux's renameat2, and must change neither the folder's owner nor the working directory.
    """
    rename = getattr(ctypes.CDLL(None), "renameat2", None) if sys.platform == "linux" else None
    owners = {(status.st_uid, status.st_gid) for status in (draft.stat(), folder.stat())}
    if rename is None or draft.parent == folder or len(owners) > 1 or folder.samefile(os.curdir):
        return False
    own = {PAGES, ASSETS.name, *report_files(folder)}
    try:
        for path in (*folder.iterdir(), *folder.glob(f"{PAGES}/*"), *folder.glob(f"{ASSETS.name}/*")):
            if (file := path.relative_to(folder).as_posix()) not in own:
                os.link(path, draft / file, follow_symlinks=False)  # fails for a folder, which must stay where it is
    except OSError:
        return False
    return not rename(_AT_FDCWD, bytes(draft), _AT_FDCWD, bytes(folder), _RENAME_EXCHANGE)


def _copy_in(folder: Path) -> None:
    """Put the ready report's files in place one by one. Meanwhile the index leads to those in the ready report."""
    ready = folder / _READY

    def put(file: str, content: bytes | None = None) -> None:
        (ready / "next").write_bytes(content or (ready / file).read_bytes())
        (ready / "next").replace(folder / file)

    old, new = set(report_files(folder)), report_files(ready)
    _make_subfolders(folder)
    for file in new:
        if file not in old:
            put(file)
    put(INDEX, (ready / INDEX).read_bytes().replace(b"</title>", f'</title><base href="{_READY}/">'.encode(), 1))
    for file in new:
        if file in old and file != INDEX:
            put(file)
    for file in old.difference(new):
        (folder / file).unlink()
    put(INDEX)
    shutil.rmtree(ready.rename(folder / _DRAFT))


def _make_subfolders(folder: Path) -> None:
    for name in (PAGES, ASSETS.name):
        (folder / name).mkdir(exist_ok=True)


def _drafts(folder: Path) -> tuple[Path, Path]:
    return folder / _DRAFT, folder.parent / f".{folder.name}{_DRAFT}"


def _remove_drafts(folder: Path) -> None:
    for draft in _drafts(folder):
        shutil.rmtree(draft, ignore_errors=True)


def _is_from_a_report(path: Path) -> bool:
    return path.is_file() and is_report_file(head_of(path))


def _unwritable(out: Path, error: OSError) -> TextsweepError:
    return TextsweepError(f"The report cannot be written to {out}: {error.strerror}.")
