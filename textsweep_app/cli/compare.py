"""`textsweep compare`."""

import csv
from functools import partial
from pathlib import Path

import click

from textsweep.comparison import Comparison
from textsweep.errors import TextsweepError
from textsweep.model.method import Method
from textsweep_app import services
from textsweep_app.cli import options
from textsweep_app.cli.console import counted, echo, echo_json, progress_bar, warn
from textsweep_app.cli.root import textsweep

_FILE = click.Path(exists=True, dir_okay=False, readable=False)


@textsweep.command()
@click.argument("files", nargs=-1, type=_FILE, metavar="[A B]")
@click.option("--pairs", "listing", type=_FILE, metavar="LIST", help="A file with two tab-separated paths a line.")
@options.as_json
@click.option(
    "--html", type=click.Path(dir_okay=False, path_type=Path), help="Write A and B side by side to this file."
)
@options.queue
@options.jobs
@options.method
@options.language
def compare(
    files: tuple[str, ...],
    listing: str | None,
    as_json: bool,
    html: Path | None,
    queue: bool,
    jobs: int | None,
    method: Method,
    language: str,
) -> None:
    """Find all the text that two files share. Nothing is excluded."""
    if len(files) != (0 if listing else 2) or (listing and html):
        raise click.UsageError("Give two files, or --pairs LIST. --html goes with two files.")
    if html and html.exists() and any(map(html.samefile, files)):
        raise click.BadParameter("that is one of the files to compare.", param_hint="--html")
    names = _listed_pairs(Path(listing)) if listing else [(files[0], files[1])]
    outcomes = _compare([(Path(a), Path(b)) for a, b in names], method, queue, jobs)
    if not listing and isinstance(outcomes[0], str):
        raise TextsweepError(outcomes[0])
    for (a, b), outcome in zip(names, outcomes, strict=True):
        (_print_json if as_json else _print_lines)(a, b, outcome)
        if isinstance(outcome, str):
            warn(outcome)
        elif html:
            _write_page(html, a, b, outcome, method, language)
    if all(isinstance(outcome, str) for outcome in outcomes):
        raise TextsweepError("None of the pairs could be compared.")


def _listed_pairs(listing: Path) -> list[tuple[str, str]]:
    from textsweep.reading.formats.plain import decode

    pairs = []
    for number, line in enumerate(decode(listing.read_bytes()).split("\n"), 1):
        try:
            cells = [cell.strip() for cell in next(csv.reader([line], delimiter="\t"), []) if cell.strip()]
        except csv.Error:
            cells = [line]
        if len(cells) == 2:
            pairs.append((cells[0], cells[1]))
        elif cells:
            raise TextsweepError(f"{listing}, line {number}: a line must be two paths with a tab between them.")
    if not pairs:
        raise TextsweepError(f"{listing} lists no pairs.")
    return pairs


def _compare(pairs: list[tuple[Path, Path]], method: Method, queue: bool, jobs: int | None) -> list[Comparison | str]:
    if not queue:
        return services.files.compare_files(pairs, method, partial(services.files.compare_locally, jobs))
    store, settings = services.connection.connect()
    with services.connection.runner(store, settings, progress_bar, queue=True) as run:
        return services.files.compare_files(pairs, method, partial(services.sweeps.compare_on_workers, store, run))


def _print_json(a: str, b: str, outcome: Comparison | str) -> None:
    if isinstance(outcome, str):
        echo_json({"a": a, "b": b, "share_a": None, "share_b": None, "passages": [], "error": outcome})
    else:
        passages = [{"a": p.a, "b": p.b, "change": p.change} for p in outcome.passages]
        echo_json({"a": a, "b": b, "share_a": outcome.share_a, "share_b": outcome.share_b, "passages": passages})


def _print_lines(a: str, b: str, outcome: Comparison | str) -> None:
    if isinstance(outcome, Comparison):
        echo(f"{a} {outcome.share_a:.0%}  ~  {b} {outcome.share_b:.0%}: {counted(len(outcome.passages), 'passage')}")
        for passage in outcome.passages:
            echo(f"  {passage.a.start}-{passage.a.end}  ~  {passage.b.start}-{passage.b.end}  {passage.change}")


def _write_page(html: Path, a: str, b: str, comparison: Comparison, method: Method, language: str) -> None:
    from textsweep.api import read
    from textsweep.report.comparison import comparison_page

    name_a, name_b = map(click.format_filename, (a, b))
    page = comparison_page(name_a, read(a), name_b, read(b), comparison.passages, method, language)
    html.parent.mkdir(parents=True, exist_ok=True)
    html.write_text(page, encoding="utf-8")
