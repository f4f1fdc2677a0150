"""Other tools on the same class. Each is timed if it is installed, with the settings that suit prose."""

import importlib.util
import os
import shutil
import sys
from pathlib import Path

from benchmarks.timing import Bench

_MOST_FOR_ALL_PAIRS = 2000  # essays; beyond that Dolos and copydetect need many minutes and gigabytes

_DOLOS = """
import { readFileSync } from "node:fs";
const { Dolos } = await import(process.argv[1]);
const dolos = new Dolos({ language: "char", kgramLength: 23, kgramsInWindow: 17 });
const report = await dolos.analyzePaths(readFileSync("files", "utf8").trim().split("\\n"));
for (const pair of report.allPairs()) if (pair.overlap) pair.buildFragments();
"""

_COPYDETECT = """
import itertools, copydetect
prints = [copydetect.CodeFingerprint(path, 25, 1, filter=False) for path in open("files").read().splitlines()]
for a, b in itertools.combinations(prints, 2):
    copydetect.compare_files(a, b)
"""


def peers(bench: Bench) -> None:
    essays = bench.essays
    (bench.scratch / "files").write_text("".join(f"{path}\n" for path in essays))
    dolos = Path(os.environ.get("NODE_PATH", "node_modules"), "@dodona/dolos-lib/dist/index.js").resolve()
    small = len(essays) <= _MOST_FOR_ALL_PAIRS
    for name, can_run, command in (
        ("sim_text", shutil.which("sim_text"), ["sh", "-c", "sim_text -n -s -r 8 -i < files"]),
        ("Dolos", small and dolos.exists(), ["node", "--input-type=module", "--eval", _DOLOS, dolos]),
        ("copydetect", small and importlib.util.find_spec("copydetect"), [sys.executable, "-c", _COPYDETECT]),
    ):
        if can_run:
            bench.time(name, *command)
        else:
            print(f"{name}: not installed, or not run on a class of this size")
