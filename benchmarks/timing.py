"""The wall time and the memory of whole commands."""

import os
import shutil
import subprocess
import sys
import time
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

import psutil

TEXTSWEEP = (sys.executable, "-P", "-m", "textsweep_app")

_SAMPLE_SECONDS = 0.1


@dataclass(frozen=True, slots=True)
class Bench:
    folder: Path  # a class of plain-text essays
    scratch: Path
    repeats: int
    environment: Mapping[str, str]

    @property
    def essays(self) -> list[Path]:
        return sorted(self.folder.glob("*.txt"))

    @property
    def variables(self) -> dict[str, str]:
        inherited = {name: value for name, value in os.environ.items() if not name.startswith("TEXTSWEEP_")}
        return {**inherited, **self.environment}

    def time(self, label: str, *command: object) -> None:
        """Print the best time of a command, and the memory of its first run, which is slowed by being watched."""
        runs = []
        for repeat in range(self.repeats):
            shutil.rmtree(self.scratch / "textsweep-report", ignore_errors=True)
            for file in self.scratch.glob("textsweep-report.textsweep.db*"):
                file.unlink()
            runs.append(self.run(*command, watch=repeat == 0))
        show(label, min(seconds for seconds, _ in runs), runs[0][1])

    def once(self, label: str, *command: object) -> None:
        """For a command that changes the store, and so cannot be repeated."""
        show(label, self.run(*command)[0])

    def run(self, *command: object, watch: bool = False) -> tuple[float, int]:
        began, peak = time.perf_counter(), 0
        with self.start(*command) as process:
            while watch and process.poll() is None:
                peak = max(peak, _memory(process.pid))
                with suppress(subprocess.TimeoutExpired):
                    process.wait(_SAMPLE_SECONDS)
        if process.returncode:
            sys.exit(f"{command} failed:\n{(self.scratch / 'errors').read_text()[-2000:]}")
        return time.perf_counter() - began, peak

    def start(self, *command: object) -> subprocess.Popen[bytes]:
        with (self.scratch / "errors").open("ab") as errors:
            return subprocess.Popen(
                list(map(str, command)),
                cwd=self.scratch,
                env=self.variables,
                stdout=subprocess.DEVNULL,
                stderr=errors,
            )


def show(label: str, seconds: float, memory: int = 0) -> None:
    print(f"{label:<52} {seconds:8.3f} s" + (f" {memory / 1e6:7.0f} MB" if memory else ""), flush=True)


def _memory(pid: int) -> int:
    """Of a process and its descendants, with each shared page counted once where the system can tell."""
    total = 0
    with suppress(psutil.Error):
        root = psutil.Process(pid)
        for process in (root, *root.children(recursive=True)):
            memory = process.memory_full_info()
            total += getattr(memory, "pss", memory.rss)
    return total
