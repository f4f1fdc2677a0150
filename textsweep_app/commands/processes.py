"""The service's long-running processes, and `migrate`."""

import signal
from threading import Event

import click

from storage.records import Queue
from textsweep_app import logs
from textsweep_app.console import tell

_QUEUES = {queue.name.lower(): queue for queue in Queue}


@click.command()
@click.option("--concurrency", type=click.IntRange(1), metavar="N", help="Processes.  [default: one for each core]")
@click.option(
    "--min-concurrency",
    type=click.IntRange(1),
    metavar="N",
    help="Shrink to this many processes when idle, and grow with the backlog.",
)
@click.option("--only", type=click.Choice(list(_QUEUES)), multiple=True, help="Serve only this queue.")
def worker(concurrency: int | None, min_concurrency: int | None, only: tuple[str, ...]) -> None:
    """Run a Celery worker. On SIGTERM it finishes the jobs in hand, and then ends."""
    from textsweep_app.service import connect
    from workers.pool import usable_cores
    from workers.worker import run_worker

    most = concurrency or usable_cores()
    if (min_concurrency or 0) > most:
        raise click.BadParameter(f"it is above the concurrency, which is {most}.", param_hint="--min-concurrency")
    logs.as_json_lines()
    raise SystemExit(run_worker(*connect(), [_QUEUES[name] for name in only or _QUEUES], most, min_concurrency or most))


@click.command()
def scheduler() -> None:
    """Run the scheduler: it starts scheduled sweeps, feeds the workers, and recovers lost jobs."""
    stop = Event()
    for number in (signal.SIGTERM, signal.SIGINT):
        signal.signal(number, lambda *_: stop.set())
    from scheduler.service import run_scheduler
    from textsweep_app.service import connect

    logs.as_json_lines()
    run_scheduler(*connect(), stop)


@click.command()
def migrate() -> None:
    """Create the store, or bring it up to date. Every command does this when it has to."""
    from storage.schema import REVISIONS
    from textsweep_app.service import connect

    connect()
    tell(f"The store is at schema {REVISIONS[-1]}.")


COMMANDS = [worker, scheduler, migrate]
