"""Talking to a terminal. Results go to standard output; progress and messages go to standard error."""

import json
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any


def echo(line: str = "") -> None:
    print(printable(line))


def warn(line: str) -> None:
    print(printable(line), file=sys.stderr)


def echo_json(value: object) -> None:
    """Print JSON with the standard library, which lets through a path whose bytes are not UTF-8."""
    print(json.dumps(value, ensure_ascii=False, default=fields_of))


def fields_of(value: Any) -> dict[str, object]:
    """Turn a dataclass into a dict of its fields."""
    return {name: getattr(value, name) for name in value.__dataclass_fields__}


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


@contextmanager
def progress_bar() -> Iterator[Callable[[str, int, int], None]]:
    """Give a function that shows the phase, and the items done and planned. It draws only on a terminal."""
    if not sys.stderr.isatty():
        yield lambda _doing, _done, _total: None
        return
    from tqdm import tqdm

    tqdm.monitor_interval = 0  # no thread, since the process forks
    with tqdm(desc="starting", leave=False, bar_format="{desc:<12} {bar} {n}/{total_fmt} [{elapsed}]") as bar:

        def show(doing: str, done: int, total: int) -> None:
            bar.total, bar.n = total, done
            bar.set_description_str(doing)

        yield show


def printable(line: str) -> str:
    """Replace control characters, so that a student's name or text cannot drive the terminal."""
    return "".join(
        character if character.isprintable() else " " if character.isspace() else "\ufffd" for character in line
    )
