"""Print the accuracy tables of docs/benchmarks.md. All samples are seeded, so every run prints the same figures."""

import argparse
import time
from collections.abc import Sequence
from importlib import import_module
from pathlib import Path

from threadpoolctl import threadpool_limits

from evaluation.data import data_folder

# Each part is a module with a function `tables`.
PARTS = ("positioning", "classes", "strength_ablation", "style", "style_ablation")


def main(arguments: Sequence[str] | None = None) -> None:
    parser = argparse.ArgumentParser(prog="python -m evaluation", description=__doc__)
    parser.add_argument("data", metavar="DATA", type=data_folder, help="the folder that docs/methods.md describes")
    parser.add_argument("parts", metavar="PART", nargs="*", help=f"any of {', '.join(PARTS)}; by default all")
    options = parser.parse_args(arguments)
    if unknown := [part for part in options.parts if part not in PARTS]:
        parser.error(f"there is no part {unknown[0]!r}: choose from {', '.join(PARTS)}")
    for part in dict.fromkeys(options.parts or PARTS):
        _print_part(part, options.data)


def _print_part(part: str, folder: Path) -> None:
    module, began = import_module(f"evaluation.{part}"), time.process_time()
    print(f"## {part}\n", flush=True)
    with threadpool_limits(1):  # the matrices are so small that more threads only spin
        for table in module.tables(folder):
            print(f"{table}\n", flush=True)
    print(f"CPU time: {time.process_time() - began:.0f} s\n", flush=True)


if __name__ == "__main__":
    main()
