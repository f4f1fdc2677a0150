"""Flower, which shows the workers and their tasks."""

import logging
import os
from base64 import b64encode
from ipaddress import ip_address
from pathlib import Path
from secrets import compare_digest
from typing import Any

from prometheus_client import generate_latest
from tornado.httpserver import HTTPServer
from tornado.web import RequestHandler

from textsweep.errors import TextsweepError
from workers.runners.celery.broker import Broker, celery_app
from workers.settings import Settings

_CONFIG = Path(__file__).with_name("flower_config.py")
_COMMAND_VARIABLES = ("APP", "BROKER_URL", "CONFIG_MODULE", "LOADER", "RESULT_BACKEND")  # the celery command obeys them

log = logging.getLogger("textsweep.flower")


class _Metrics(RequestHandler):
    """Serves Flower's metrics behind its login. Flower's own page asks for none, and has no option for it."""

    def initialize(self, login: str) -> None:
        self._expected = b"Basic " + b64encode(login.encode())

    def get(self) -> None:
        self.set_header("Content-Type", "text/plain")
        if compare_digest(self.request.headers.get("Authorization", "").encode(), self._expected):
            self.write(generate_latest())
        else:
            self.set_status(401)
            self.set_header("WWW-Authenticate", 'Basic realm="flower"')


def run_flower(settings: Settings, host: str, port: int) -> None:
    login = settings.flower_login.get_secret_value() if settings.flower_login else None
    if not login and not _is_loopback(host):
        raise TextsweepError(
            f"Flower needs a login on {host or 'every address'}: set TEXTSWEEP_FLOWER_LOGIN to user:password."
        )
    if login and not all(login.partition(":")):
        raise TextsweepError("TEXTSWEEP_FLOWER_LOGIN must look like user:password.")
    Broker(settings).check()

    class Server(HTTPServer):
        def initialize(self, application: Any, *args: Any, **kwargs: Any) -> None:  # type: ignore[override]
            if login:
                application.add_handlers(".*", [("/metrics", _Metrics, {"login": login})])
            super().initialize(application, *args, **kwargs)
            log.info("flower started", extra={"host": host, "port": port})

    HTTPServer.configure(Server)  # Tornado then makes Flower's server from this class
    for name in _COMMAND_VARIABLES:
        os.environ.pop(name, None)
    options = [f"--conf={_CONFIG}", f"--address={host}", f"--port={port}", "--logging=none"]  # it keeps our logging
    try:
        celery_app(settings).start(["--quiet", "flower", *options])
    except OSError as error:
        raise TextsweepError(f"Flower cannot listen on {host}, port {port}: {error.strerror}.") from None


def _is_loopback(host: str) -> bool:
    try:
        return ip_address(host).is_loopback
    except ValueError:
        return host == "localhost"
