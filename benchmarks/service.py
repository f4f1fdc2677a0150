"""The queue, the service's commands and the HTTP API, on a Redis and a PostgreSQL that are started for the purpose."""

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import replace

from benchmarks.timing import TEXTSWEEP, Bench
from tests.support.servers import Postgres, Redis, until

_LATE_ESSAYS = 500


@contextmanager
def running(bench: Bench, workers: int, *others: list[str]) -> Iterator[Bench]:
    """An empty service whose workers have one process each."""
    with ExitStack() as stack:
        redis, postgres = Redis(), Postgres()
        stack.callback(redis.stop)
        stack.callback(postgres.remove)
        bench = replace(
            bench, environment={"TEXTSWEEP_BROKER_URL": redis.url, "TEXTSWEEP_DATABASE_URL": postgres.url()}
        )
        log = bench.scratch / "errors"
        log.write_text("")
        for command in [["worker", "--concurrency=1"]] * workers + list(others):
            stack.callback(stack.enter_context(bench.start(*TEXTSWEEP, *command)).terminate)
        until(lambda: log.read_text().count(" ready.") == workers)
        yield bench


def queue(bench: Bench) -> None:
    for options in (["--no-style"], []):
        label, check = " ".join(["check", *options]), (*TEXTSWEEP, "check", bench.folder, *options)
        bench.once(f"{label} --jobs 2", *check, "--jobs=2", f"--out=local{len(options)}")
        for workers in (2, 1):
            with running(bench, workers) as service:
                service.once(f"{label} --queue, workers: {workers}", *check, "--queue")
    with running(bench, 1) as service:
        service.once("compare --queue, two essays", *TEXTSWEEP, "compare", *bench.essays[:2], "--queue")


def nightly(bench: Bench) -> None:
    """All but the last essays are the archive. Those then come as a new assignment, and as late work."""
    essays = bench.essays
    cut = len(essays) - min(_LATE_ESSAYS, len(essays) // 2)
    for name, part in (("archive", essays[:cut]), ("late", essays[cut:])):
        (bench.scratch / name).mkdir()
        for path in part:
            (bench.scratch / name / path.name).symlink_to(path)
    for options in (["--no-style"], []):
        with running(bench, 2) as service:
            for label, target, folder in (
                (f"{cut:,} essays", "course/first", "archive"),
                (f"{len(essays) - cut:,} essays against those", "course/second", "late"),
                ("the same into the first assignment", "course/first", "late"),
            ):
                service.once(f"add {label}", *TEXTSWEEP, "add", target, folder)
                service.once(" ".join(["  sweep --wait", *options]), *TEXTSWEEP, "sweep", target, "--wait", *options)
                if target == "course/second":
                    service.once("  forget", *TEXTSWEEP, "forget", target, "--yes")
            service.once("  report", *TEXTSWEEP, "report", "course/first")
