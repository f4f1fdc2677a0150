"""Running the whole service on one host."""

import logging
import os
import shutil
import subprocess
import sys
from collections.abc import Sequence
from contextlib import ExitStack, suppress
from threading import Event

from textsweep.errors import TextsweepError
from workers.broker import Broker, BrokerError
from workers.settings import Settings

_LONGEST_SOCKET_PATH = 100  # bytes that every system allows
_REDIS_START_TRIES = 100
_POLL_SECONDS = 0.1

log = logging.getLogger("textsweep")


def supervise(settings: Settings, commands: Sequence[Sequence[str]], stop: Event) -> None:
    """Run textsweep's commands until told to stop, or until one ends. The last to start is the first to be stopped."""
    with ExitStack() as stack:
        children: dict[str, subprocess.Popen[bytes]] = {}

        def start(name: str, *arguments: str) -> None:
            # In a session of its own, so that Ctrl-C reaches only this process, which stops them in order.
            children[name] = subprocess.Popen(arguments, stdin=subprocess.DEVNULL, start_new_session=True)
            stack.callback(_end, children[name], settings.lease_seconds)

        if not settings.broker_url:
            start("redis-server", *_private_redis(settings))
            any(_answers(settings) or stop.wait(_POLL_SECONDS) for _ in range(_REDIS_START_TRIES))
        Broker(settings).check()
        for command in commands:
            # -P keeps a `storage.py` or `workers/` in the current folder from standing in for ours.
            start(command[0], sys.executable, "-P", "-m", "textsweep_app", *command)
        while not stop.wait(_POLL_SECONDS):
            for name, child in children.items():
                if child.poll() is not None:
                    raise TextsweepError(f"{name} ended with status {child.returncode}, so the rest was stopped too.")
        log.warning("Stopping. The worker first finishes the jobs in hand.")


def _private_redis(settings: Settings) -> list[str]:
    """A server with no network port and no files, which only this user can reach."""
    program, socket = shutil.which("redis-server") or shutil.which("valkey-server"), settings.private_broker_socket
    if program is None:
        raise TextsweepError(
            "redis-server is not installed. Install it (`sudo apt-get install redis-server`, or `brew install redis`), "
            "or set TEXTSWEEP_BROKER_URL to a Redis that is running."
        )
    if len(os.fsencode(socket)) > _LONGEST_SOCKET_PATH:
        raise TextsweepError(f"The path {socket} is too long for a socket. Set TEXTSWEEP_HOME to a shorter one.")
    if _answers(settings):
        raise TextsweepError(f"`textsweep up` is already running for {settings.home}.")
    socket.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
    options = {
        "port": "0",
        "unixsocket": socket,
        "unixsocketperm": "700",
        "dir": socket.parent,
        "save": "",
        "logfile": os.devnull,
    }
    return [program, *(part for name, value in options.items() for part in (f"--{name}", str(value)))]


def _answers(settings: Settings) -> bool:
    with suppress(BrokerError):
        Broker(settings).check()
        return True
    return False


def _end(child: subprocess.Popen[bytes], patience: float) -> None:
    child.terminate()
    try:
        child.wait(patience)
    except subprocess.TimeoutExpired:
        child.kill()
        child.wait()
