"""The Redis that `textsweep up` runs for itself."""

import fcntl
import os
import shutil
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress

from textsweep.errors import TextsweepError
from workers.runners.celery.broker import Broker, BrokerError
from workers.settings import Settings

_LONGEST_SOCKET_PATH = 100  # bytes that every system allows
_LOCK_TRIES, _LOCK_PAUSE_SECONDS = 30, 0.1  # for the processes of an `up` that was killed a moment ago to end


def command(settings: Settings) -> list[str]:
    """The command for a server with no network port and no files, which only this user can reach."""
    program, socket = shutil.which("redis-server") or shutil.which("valkey-server"), settings.private_broker_socket
    if program is None:
        raise TextsweepError(
            "redis-server is not installed. Install it (`sudo apt-get install redis-server`, or `brew install redis`), "
            "or set TEXTSWEEP_BROKER_URL to a Redis that is running."
        )
    if len(os.fsencode(socket)) > _LONGEST_SOCKET_PATH:
        raise TextsweepError(f"The path {socket} is too long for a socket. Set TEXTSWEEP_HOME to a shorter one.")
    options = {
        "port": "0",
        "unixsocket": socket,
        "unixsocketperm": "700",
        "dir": socket.parent,
        "save": "",
        "logfile": os.devnull,
    }
    return [program, *(part for name, value in options.items() for part in (f"--{name}", str(value)))]


def answers(settings: Settings) -> bool:
    with suppress(BrokerError):
        Broker(settings).check()
        return True
    return False


@contextmanager
def lock(settings: Settings) -> Iterator[int]:
    """Keep a second `up` off the socket, also while Redis restarts. Gives the lock's file descriptor.

    The lock lasts until every process that inherits the descriptor has ended.
    """
    settings.home.mkdir(mode=0o700, parents=True, exist_ok=True)
    with (settings.home / "up.lock").open("a") as file:
        for _ in range(_LOCK_TRIES):
            with suppress(BlockingIOError):
                fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
                break
            time.sleep(_LOCK_PAUSE_SECONDS)
        else:
            raise TextsweepError(f"`textsweep up` is already running for {settings.home}.")
        if answers(settings):
            raise TextsweepError(f"A Redis is already running at {settings.private_broker_socket}. Stop it first.")
        yield file.fileno()
