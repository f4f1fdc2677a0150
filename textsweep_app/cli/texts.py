"""`textsweep style` and `textsweep text`: the commands that look at each file alone."""

from pathlib import Path

import click

from textsweep.model.method import Method
from textsweep.style.result import StyleResult
from textsweep_app import services
from textsweep_app.cli import options
from textsweep_app.cli.console import echo, echo_json, warn
from textsweep_app.cli.root import textsweep


@textsweep.command()
@click.argument("files", nargs=-1, required=True, type=click.Path(exists=True, readable=False), metavar="FILE...")
@options.as_json
@options.jobs
@options.method
def style(files: tuple[str, ...], as_json: bool, jobs: int | None, method: Method) -> None:
    """Look for stretches that read unlike the rest of their text. A flag is a lead, not evidence of copying."""
    outcomes = services.files.check_styles([Path(file) for file in files], method, jobs)
    for file, outcome in zip(files, outcomes, strict=True):
        if isinstance(outcome, str):
            warn(outcome)
            if as_json:
                echo_json({"file": file, "spans": [], "error": outcome})
        elif as_json:
            echo_json({"file": file, "spans": outcome.spans, "note": outcome.note, "curve": outcome.curve})
        else:
            _print_flags(file, outcome)
    if all(isinstance(outcome, str) for outcome in outcomes):
        raise SystemExit(1)


def _print_flags(file: str, result: StyleResult) -> None:
    flagged = [span for span in result.spans if span.flagged]
    echo(f"{file}: {result.note or ('a change of style' if flagged else 'no change of style')}")
    for span in flagged:
        echo(f"  {span.start}-{span.end}  score {span.score:.2f}: {' '.join(span.reasons)}")


@textsweep.command()
@click.argument("file", type=options.EXISTING)
def text(file: Path) -> None:
    """Print the text that offsets refer to. Of an archive or a folder: each member in turn."""
    printed = False
    for name, outcome in services.files.read_all(file):
        if isinstance(outcome, str):
            warn(outcome)
            continue
        if printed:
            print("\n")
        if file.is_dir() or Path(name).suffix != file.suffix:
            warn(f"==> {name} <==")
        for remark in (*outcome.notes, *(f"left out: {flag}" for flag in outcome.flags)):
            warn(f"{name}: {remark}")
        print(outcome.text, end="", flush=True)
        printed = True
    if not printed:
        warn(f"textsweep: There is no text to print in {file}.")
        raise SystemExit(1)
