"""Logging: plain messages for people at a command, JSON lines for the long-running processes."""

import json
import logging
import traceback
from datetime import UTC, datetime

from textsweep_app.cli.console import printable

_STANDARD = {*vars(logging.makeLogRecord({})), "message", "asctime", "data", "color_message"}


class _JsonLines(logging.Formatter):
    """Formats a record as JSON. An exception's message is left out, since it could hold a student's text."""

    def format(self, record: logging.LogRecord) -> str:
        moment = datetime.fromtimestamp(record.created, UTC).isoformat(timespec="milliseconds")
        line = {"time": moment, "level": record.levelname.lower(), "logger": record.name, "event": record.getMessage()}
        extra = {name: value for name, value in vars(record).items() if name not in _STANDARD}
        if record.exc_info and record.exc_info[0]:
            frames = traceback.extract_tb(record.exc_info[2])
            extra |= {"error": record.exc_info[0].__name__, "frames": [f"{f.filename}:{f.lineno}" for f in frames]}
        return json.dumps({**line, **extra}, default=str, ensure_ascii=False)


class _PlainMessages(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        return printable(record.getMessage())


def as_messages(formatter: type[logging.Formatter] = _PlainMessages) -> None:
    handler = logging.StreamHandler()
    handler.setFormatter(formatter())
    logging.basicConfig(handlers=[handler], level=logging.WARNING, force=True)


def as_json_lines() -> None:
    as_messages(_JsonLines)
    logging.captureWarnings(True)
    for name in ("textsweep", "celery.apps.worker"):
        logging.getLogger(name).setLevel(logging.INFO)
