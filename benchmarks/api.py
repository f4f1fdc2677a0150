"""The HTTP API, as an LMS uses it."""

import secrets
import shutil
import subprocess
import time
from pathlib import Path
from typing import Any

import httpx

from benchmarks.service import running
from benchmarks.timing import TEXTSWEEP, Bench, show
from tests.support.servers import free_port, until


def api(bench: Bench) -> None:
    port = free_port()
    download = Path(shutil.make_archive(str(bench.scratch / "download"), "zip", bench.folder))
    with running(bench, 2, ["scheduler"], ["serve", f"--port={port}"]) as service:
        _output(service, "user", "add", "admin", "--admin", typed=secrets.token_hex())
        headers = {"Authorization": f"Bearer {_output(service, 'token', 'add', 'admin')}"}
        with httpx.Client(
            base_url=f"http://127.0.0.1:{port}/api", headers=headers, timeout=600, trust_env=False
        ) as client:
            until(lambda: client.get("/courses"), ignoring=httpx.TransportError)
            _time_calls(client, download, bench.essays[:2])


def _time_calls(client: httpx.Client, download: Path, two: list[Path]) -> None:
    def timed(label: str, method: str, path: str, **options: Any) -> Any:
        response = client.request(method, path, **options).raise_for_status()
        show(f"API: {label}", response.elapsed.total_seconds())
        return response.json()

    created = timed("create an assignment", "POST", "/assignments", json={"course": "course", "name": "first"})
    here = f"/assignments/{created['id']}"
    timed(
        "upload the class as a zip",
        "POST",
        f"{here}/submissions",
        files={"files": (download.name, download.read_bytes())},
    )
    began = time.perf_counter()
    sweep = timed("start a sweep", "POST", f"{here}/sweeps")
    until(lambda: client.get(f"{here}/sweeps/{sweep['id']}").json()["finished"], 3600)
    show("API: the sweep, with style, until it is done", time.perf_counter() - began)
    timed("results.json", "GET", f"{here}/report/results.json")
    timed(
        "compare two essays",
        "POST",
        "/compare",
        files={n: (p.name, p.read_bytes()) for n, p in zip("ab", two, strict=True)},
    )


def _output(service: Bench, *arguments: str, typed: str = "") -> str:
    done = subprocess.run(
        [*TEXTSWEEP, *arguments], env=service.variables, input=typed, text=True, capture_output=True, check=True
    )
    return done.stdout.strip()
