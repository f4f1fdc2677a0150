"""The report as a folder that opens offline."""

from pathlib import Path

from textsweep.errors import TextsweepError
from textsweep.report.addresses import PAGE_NAME, PAGES
from textsweep.report.report import Report
from textsweep.report.site import Site


def write_report(report: Report, out: Path, *, anonymize: bool = False, language: str = "en") -> Report:
    """Replace the report in `out`, and return it as written. Whatever else the folder holds is left alone."""
    site = Site(report, anonymize=anonymize, language=language)
    paths = site.paths()
    try:
        _remove_pages(out / PAGES)
        for folder in {path.rpartition("/")[0] for path in paths}:
            (out / folder).mkdir(parents=True, exist_ok=True)
        for path in paths:
            (out / path).write_bytes(site.render(path) or b"")
    except OSError as error:
        raise TextsweepError(f"The report cannot be written to {error.filename or out}: {error.strerror}.") from error
    return site.report


def _remove_pages(folder: Path) -> None:
    """A page of an earlier run may name a student whom this run anonymizes, or no longer involves."""
    for page in folder.glob("*.html"):
        if PAGE_NAME.fullmatch(page.name):
            page.unlink()
