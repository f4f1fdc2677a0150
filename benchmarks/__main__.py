"""Time textsweep and its peers on a class."""

import tempfile
from pathlib import Path

import click

from benchmarks import api, commands, peers, service
from benchmarks.timing import Bench

PARTS = {
    "check": commands.check,
    "style": commands.check_with_style,
    "peers": peers.peers,
    "commands": commands.small_commands,
    "books": commands.books,
    "formats": commands.formats,
    "functions": commands.functions,
    "first-run": commands.first_run,
    "queue": service.queue,
    "nightly": service.nightly,
    "api": api.api,
}


@click.command()
@click.argument("folder", type=click.Path(exists=True, file_okay=False, resolve_path=True, path_type=Path))
@click.argument("parts", nargs=-1, type=click.Choice(list(PARTS)))
@click.option("--repeats", type=click.IntRange(1), default=3, show_default=True, help="Runs, of which the best counts.")
def main(folder: Path, parts: tuple[str, ...], repeats: int) -> None:
    """Time whole commands on FOLDER, a class of UTF-8 .txt essays: the given parts, or all of them."""
    for part in parts or PARTS:
        with tempfile.TemporaryDirectory() as scratch:
            PARTS[part](Bench(folder, Path(scratch), repeats, {}))


main()
