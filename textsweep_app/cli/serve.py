"""`textsweep serve`."""

import signal
import sys

import click

from textsweep_app.cli import logs


@click.command()
@click.option("--port", type=click.IntRange(1, 65535), default=8000, show_default=True, metavar="N")
@click.option("--host", default="127.0.0.1", show_default=True, help="Beyond loopback, put an HTTPS proxy in front.")
def serve(port: int, host: str) -> None:
    """Run the web app and its API. Sweeps need a scheduler and a worker too.

    There is no default login: make the first with `textsweep user add NAME --admin`.
    """
    for number in (signal.SIGTERM, signal.SIGINT):  # uvicorn finishes its requests, and then raises the signal again
        signal.signal(number, lambda *_: sys.exit(0))
    from storage.store import Store
    from textsweep_app.web import app
    from textsweep_app.web.settings import WebSettings
    from workers.settings import from_environment

    settings = from_environment(WebSettings)
    logs.as_json_lines()
    app.serve(Store(settings.service_database_url), settings, host, port)


COMMANDS = [serve]
