"""Flower, which shows the workers and their tasks."""

import logging
from ipaddress import ip_address

from flower.app import Flower
from flower.options import default_options
from flower.urls import settings as flower_settings
from flower.views.monitor import Metrics
from tornado.web import authenticated

from textsweep.errors import TextsweepError
from workers.runners.celery.broker import Broker, celery_app
from workers.settings import Settings

log = logging.getLogger("textsweep.flower")


class _GuardedMetrics(Metrics):  # type: ignore[misc]
    """Flower's own page of metrics asks for no login."""

    get = authenticated(Metrics.get)


def run_flower(settings: Settings, host: str, port: int) -> None:
    login = settings.flower_login.get_secret_value() if settings.flower_login else None
    if not login and not _is_loopback(host):
        raise TextsweepError(
            f"Flower needs a login on {host or 'every address'}: set TEXTSWEEP_FLOWER_LOGIN to user:password."
        )
    if login and not all(login.partition(":")):
        raise TextsweepError("TEXTSWEEP_FLOWER_LOGIN must look like user:password.")
    Broker(settings).check()
    options = default_options
    options.address, options.port, options.basic_auth = host, port, [login] if login else []
    options.read_only = True  # without a login, any web page could otherwise post to it and shut the workers down
    flower = Flower(capp=celery_app(settings), options=options, **flower_settings)
    flower.add_handlers(".*", [("/metrics", _GuardedMetrics)])
    try:
        flower.start_http_server()
    except OSError as error:
        raise TextsweepError(f"Flower cannot listen on {host}, port {port}: {error.strerror}.") from None
    log.info("flower started", extra={"host": host, "port": port})
    try:
        flower.start()
    finally:
        flower.stop()


def _is_loopback(host: str) -> bool:
    try:
        return ip_address(host).is_loopback
    except ValueError:
        return host == "localhost"
