"""The product's command, run as users run it."""

import json
import os
import signal
import subprocess
import sys
from contextlib import suppress


class Product:
    def __init__(self, folder):
        self.folder = folder
        self.environment = {name: value for name, value in os.environ.items() if not name.startswith("TEXTSWEEP_")}
        self.environment["TEXTSWEEP_HOME"] = str(folder / "home")
        self.command = [sys.executable, "-P", "-m", "textsweep_app"]
        self.started = []

    def set(self, **settings):
        self.environment |= {f"TEXTSWEEP_{name.upper()}": str(value) for name, value in settings.items()}
        return self

    def run(self, *arguments, status=0, typed=""):
        done = subprocess.run(
            [*self.command, *map(str, arguments)],
            cwd=self.folder,
            env=self.environment,
            input=typed,
            capture_output=True,
            encoding="utf-8",
            timeout=240,
        )
        assert done.returncode == status, done.stderr
        assert "Traceback" not in done.stderr
        return done

    def start(self, *arguments):
        """A process in a group of its own. Its output goes to the file at its `log`."""
        log = self.folder / f"{arguments[0]}-{len(self.started)}.log"
        with log.open("wb") as output:
            process = subprocess.Popen(
                [*self.command, *map(str, arguments)],
                cwd=self.folder,
                env=self.environment,
                stdin=subprocess.DEVNULL,
                stdout=output,
                stderr=output,
                start_new_session=True,
            )
        process.log = log
        self.started.append(process)
        return process

    def stop_all(self):
        for process in self.started:
            with suppress(ProcessLookupError):
                os.killpg(process.pid, signal.SIGKILL)
            process.wait()

    def write(self, files, under="class"):
        for name, content in files.items():
            path = self.folder / under / name
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(content.encode() if isinstance(content, str) else content)
        return self.folder / under

    def results(self, out="textsweep-report"):
        """results.json without `run`."""
        found = json.loads((self.folder / out / "results.json").read_bytes())
        del found["run"]
        return found


def counted_pairs(results):
    """The two authors of each pair that counts."""
    authors = {each["id"]: each["author"] for each in results["submissions"]}
    counted = (pair for pair in results["pairs"] if any(not passage["excluded"] for passage in pair["passages"]))
    return sorted(tuple(sorted((authors[pair["a"]], authors[pair["b"]]))) for pair in counted)
