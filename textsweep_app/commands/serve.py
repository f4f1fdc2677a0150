"""`textsweep serve`."""

import click

from textsweep_app import logs


@click.command()
@click.option("--port", type=click.IntRange(1, 65535), default=8000, show_default=True, metavar="N")
@click.option("--host", default="127.0.0.1", show_default=True, help="Beyond loopback, put an HTTPS proxy in front.")
def serve(port: int, host: str) -> None:
    """Run the web app and its API. Sweeps need a scheduler and a worker too.

    There is no default login: make the first with `textsweep user add NAME --admin`.
    """
    from storage.store import Store
    from textsweep_app.web import app
    from textsweep_app.web.settings import WebSettings
    from workers.settings import load_settings

    load_settings()
    settings = WebSettings()
    logs.as_json_lines()
    app.serve(Store(settings.service_database_url), settings, host, port)


COMMANDS = [serve]
