"""The service's long-running processes, and `migrate`."""

import os
import signal
import sys
from functools import partial
from threading import Event

import click

from storage.records import Queue
from textsweep.errors import TextsweepError
from textsweep_app import services
from textsweep_app.cli import logs, options
from textsweep_app.cli.console import echo, warn
from textsweep_app.cli.root import textsweep

_QUEUES = {queue.name.lower(): queue for queue in Queue}
_STOP_SIGNALS = (signal.SIGTERM, signal.SIGINT)

_host = partial(click.option, "--host", default=options.LOOPBACK, show_default=True)
_concurrency = click.option(
    "--concurrency", type=click.IntRange(1), metavar="N", help="The worker's processes.  [default: one for each core]"
)


@textsweep.command()
@_concurrency
@click.option(
    "--min-concurrency",
    type=click.IntRange(1),
    metavar="N",
    help="Shrink to this many processes when idle, and grow with the backlog.",
)
@click.option("--only", type=click.Choice(list(_QUEUES)), multiple=True, help="Serve only this queue.")
def worker(concurrency: int | None, min_concurrency: int | None, only: tuple[str, ...]) -> None:
    """Run a Celery worker. On SIGTERM it finishes the jobs in hand, and then ends."""
    from workers.runners.celery.worker import run_worker
    from workers.runners.pool import usable_cores

    most = concurrency or usable_cores()
    if (min_concurrency or 0) > most:
        raise click.BadParameter(f"it is above the concurrency, which is {most}.", param_hint="--min-concurrency")
    logs.as_json_lines()
    queues = [_QUEUES[name] for name in only or _QUEUES]
    raise SystemExit(run_worker(*services.connection.connect(), queues, most, min_concurrency or most))


@textsweep.command()
@click.option("--metrics-port", type=options.PORT, metavar="N", help="Serve Prometheus metrics on this port.")
@click.option("--metrics-host", default=options.LOOPBACK, show_default=True, help="They need no login.")
def scheduler(metrics_port: int | None, metrics_host: str) -> None:
    """Run the scheduler: it starts scheduled sweeps, feeds the workers, and recovers lost jobs."""
    stop = _stop_signal()
    from prometheus_client import start_http_server

    from scheduler.metrics import registry_for
    from scheduler.process import run_scheduler

    logs.as_json_lines()
    store, settings = services.connection.connect()
    if metrics_port:
        try:
            start_http_server(metrics_port, metrics_host, registry_for(store))
        except OSError as error:
            raise TextsweepError(
                f"Cannot serve metrics on {metrics_host}, port {metrics_port}: {error.strerror}."
            ) from None
    run_scheduler(store, settings, services.inbox.collect, stop)


@textsweep.command()
@_host(help="Any other needs TEXTSWEEP_FLOWER_LOGIN.")
@click.option("--port", type=options.PORT, default=5555, show_default=True, metavar="N")
def flower(host: str, port: int) -> None:
    """Run Flower, which shows the workers and each stage's tasks."""
    from workers.runners.celery.monitor import run_flower
    from workers.settings import load_settings

    logs.as_json_lines()
    _exit_on_signals()
    run_flower(load_settings(), host, port)


@textsweep.command()
@click.option("--port", type=options.PORT, default=8000, show_default=True, metavar="N")
@_host(help="Beyond loopback, put an HTTPS proxy in front.")
def serve(port: int, host: str) -> None:
    """Run the web app and its API. Sweeps need a scheduler and a worker too.

    There is no default login: make the first with `textsweep user add NAME --admin`.
    """
    _exit_on_signals()  # uvicorn finishes its requests, and then raises the signal again
    from textsweep_app.web import app

    logs.as_json_lines()
    app.serve(host, port)


@textsweep.command()
@click.option("--port", type=options.PORT, default=8000, show_default=True, metavar="N", help="Of the web app.")
@click.option("--flower-port", type=options.PORT, default=5555, show_default=True, metavar="N")
@click.option("--metrics-port", type=options.PORT, metavar="N", help="Serve Prometheus metrics on this port.")
@_concurrency
def up(port: int, flower_port: int, metrics_port: int | None, concurrency: int | None) -> None:
    """Run the scheduler, a worker, Flower and the web app on this host, until Ctrl-C.

    With no TEXTSWEEP_BROKER_URL it starts a private redis-server, which the other commands then find by themselves.
    A part that ends is restarted.
    """
    stop = _stop_signal(signal.SIGHUP)
    from textsweep_app.cli.up.supervisor import supervise

    _, settings = services.connection.connect()
    flower_url = os.environ.setdefault("TEXTSWEEP_FLOWER_URL", f"http://{options.LOOPBACK}:{flower_port}")
    warn(f"Starting the web app at http://{options.LOOPBACK}:{port} and Flower at {flower_url}.")
    commands = [
        ["worker", *([f"--concurrency={concurrency}"] if concurrency else [])],
        ["scheduler", *([f"--metrics-port={metrics_port}"] if metrics_port else [])],
        ["flower", f"--port={flower_port}"],
        ["serve", f"--port={port}"],
    ]
    supervise(settings, commands, stop)


@textsweep.command()
def migrate() -> None:
    """Create the store, or bring it up to date. Every command does this when it has to."""
    from storage.schema import REVISIONS

    services.connection.connect()
    echo(f"The store is at schema {REVISIONS[-1]}.")


def _exit_on_signals() -> None:
    for number in _STOP_SIGNALS:
        signal.signal(number, lambda *_: sys.exit(0))


def _stop_signal(*also: signal.Signals) -> Event:
    stop = Event()
    for number in (*_STOP_SIGNALS, *also):
        signal.signal(number, lambda *_: stop.set())
    return stop
