"""The commands and the Python functions, with no services."""

import itertools
import time
from collections.abc import Callable
from functools import partial

import textsweep
from benchmarks.timing import TEXTSWEEP, Bench, show
from tests.reading.makers import make

_BOOK_CHARACTERS = 1_000_000
_FILES = 1000  # for the commands that take their files one by one
_TWO_PAGES = 5000  # characters


def check(bench: Bench) -> None:
    bench.time("check --no-style", *TEXTSWEEP, "check", bench.folder, "--no-style")
    bench.once("check --no-style, again", *TEXTSWEEP, "check", bench.folder, "--no-style")


def check_with_style(bench: Bench) -> None:
    bench.time("check", *TEXTSWEEP, "check", bench.folder)


def small_commands(bench: Bench) -> None:
    essays = bench.essays[:_FILES]
    listing = bench.scratch / "pairs.tsv"
    listing.write_text("".join(f"{a}\t{b}\n" for a, b in itertools.pairwise(essays)))
    bench.time("--help", *TEXTSWEEP, "--help")
    bench.time("text, one essay", *TEXTSWEEP, "text", essays[0])
    bench.time("compare, two essays", *TEXTSWEEP, "compare", *essays[:2])
    bench.time("compare --html, two essays", *TEXTSWEEP, "compare", *essays[:2], "--html", "pair.html")
    bench.time(f"compare --pairs, {len(essays) - 1:,} pairs", *TEXTSWEEP, "compare", "--pairs", listing, "--json")
    bench.time("style, one essay", *TEXTSWEEP, "style", essays[0])
    bench.time(f"style, {len(essays):,} essays", *TEXTSWEEP, "style", *essays, "--json")


def books(bench: Bench) -> None:
    """Two books made of the class's essays. Every other chapter of the second is from the first, out of order."""
    texts = [path.read_text() for path in bench.essays[:4000]]
    first = texts[: len(texts) // 2]
    second = [first[-n] if n % 2 else text for n, text in enumerate(texts[len(first) :])]
    for name, chapters in (("a.txt", first), ("b.txt", second)):
        (bench.scratch / name).write_text("\n\n".join(chapters)[:_BOOK_CHARACTERS])
    size = len((bench.scratch / "a.txt").read_text())
    bench.time(f"compare, two books of {size:,} characters", *TEXTSWEEP, "compare", "a.txt", "b.txt")
    bench.time(f"style, a book of {size:,} characters", *TEXTSWEEP, "style", "a.txt")


def formats(bench: Bench) -> None:
    essays = [path.read_text() for path in bench.essays[:_FILES]]
    for suffix in ("txt", "docx", "pdf"):
        folder = bench.scratch / suffix
        folder.mkdir()
        for number, essay in enumerate(essays):
            words = essay.split(" ")  # filled up with its own words, in an order that matches nobody
            padding = (" ".join(words[step::-step] + words[::-step]) + "." for step in itertools.count(2))
            paragraphs = [essay]
            while sum(map(len, paragraphs)) < _TWO_PAGES:
                paragraphs.append(next(padding)[:600])
            (folder / f"s{number}.{suffix}").write_bytes(make(suffix, [" ".join(each.split()) for each in paragraphs]))
        bench.time(f"check --no-style, {len(essays):,} two-page {suffix}", *TEXTSWEEP, "check", folder, "--no-style")


def functions(bench: Bench) -> None:
    paths = bench.essays[:_FILES]
    texts = [path.read_text() for path in paths]
    calls: dict[str, list[Callable[[], object]]] = {
        "textsweep.read": [partial(textsweep.read, path) for path in paths],
        "textsweep.compare": [partial(textsweep.compare, a, b) for a, b in itertools.pairwise(texts)],
        "textsweep.check_style": [partial(textsweep.check_style, text) for text in texts],
    }
    for name, listed in calls.items():
        for _ in range(2):  # the first round loads what the function needs
            began = time.perf_counter()
            for call in listed:
                call()
        show(f"{name}, {len(listed):,} calls", time.perf_counter() - began)


def first_run(bench: Bench) -> None:
    cold = Bench(bench.folder, bench.scratch, 1, {"NUMBA_CACHE_DIR": str(bench.scratch / "kernels")})
    cold.time("check, with no compiled kernels", *TEXTSWEEP, "check", bench.folder)
