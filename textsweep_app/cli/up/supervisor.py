"""Running the whole service on one host, and restarting any part of it that ends."""

import logging
import signal
import sys
import time
from collections.abc import Sequence
from contextlib import ExitStack
from threading import Event

from textsweep.errors import TextsweepError
from textsweep_app.cli.up import private_redis
from textsweep_app.cli.up.process_group import ProcessGroup
from workers.runners.celery.broker import Broker
from workers.settings import Settings

_REDIS_START_TRIES = 100
_POLL_SECONDS = 0.1
_START_SECONDS = 60  # a part that runs for this long has started well
_SHORTEST_PAUSE, _LONGEST_PAUSE = 1, 30  # seconds before a restart

log = logging.getLogger("textsweep")


class Part:
    """One of the service's processes, through all of its restarts. `now` is a monotonic time in seconds."""

    def __init__(self, name: str, command: Sequence[str], inherited_files: Sequence[int], now: float) -> None:
        self.name, self._command, self._inherited_files = name, command, inherited_files
        self._group: ProcessGroup | None = ProcessGroup(command, inherited_files)
        self._start_time = now  # of this run or, during a pause, of the next
        self._pause = 0

    @property
    def has_died(self) -> bool:
        """Whether it has ever ended without being told to."""
        return self._pause > 0 or (self._group is not None and self._group.has_ended())

    def keep_running(self, now: float, *, must_start: bool) -> None:
        """Restart the part if it has ended, after a pause that doubles with each short run.

        With `must_start`, raise if its first run ends early with an error status, as it does on a taken port.
        """
        if self._group is None:
            if now >= self._start_time:
                self._restart(now)
        elif self._group.has_ended():
            status, self._group = self._group.stop(0), None
            if must_start and status > 0 and not self._pause and now < self._start_time + _START_SECONDS:
                raise TextsweepError(f"{self.name} could not start (status {status}), so the rest was stopped too.")
            self._plan_restart(now, f"was killed by signal {-status}" if status < 0 else f"ended with status {status}")

    def stop(self, patience: float) -> None:
        if self._group:
            self._group.stop(patience)

    def _restart(self, now: float) -> None:
        self._start_time = now
        try:
            self._group = ProcessGroup(self._command, self._inherited_files)
        except OSError as error:  # out of memory, say, or the program is being upgraded
            self._plan_restart(now, f"could not be run ({error})")

    def _plan_restart(self, now: float, what_happened: str) -> None:
        was_short = now < self._start_time + _START_SECONDS
        self._pause = min(2 * self._pause, _LONGEST_PAUSE) if was_short and self._pause else _SHORTEST_PAUSE
        self._start_time = now + self._pause
        log.warning("%s %s. Restarting it in %d s.", self.name, what_happened, self._pause)


def supervise(settings: Settings, commands: Sequence[Sequence[str]], stop: Event) -> None:
    """Keep textsweep's commands running until told to stop. The last to start is the first to be stopped."""
    signal.signal(signal.SIGTTOU, signal.SIG_IGN)  # the parts inherit this, and so can always log to the terminal
    with ExitStack() as stack:
        parts: list[Part] = []
        locks = [] if settings.broker_url else [stack.enter_context(private_redis.lock(settings))]

        def start(name: str, *command: str) -> Part:
            parts.append(Part(name, command, locks, time.monotonic()))
            stack.callback(parts[-1].stop, settings.lease_seconds)
            return parts[-1]

        redis = None if settings.broker_url else start("redis-server", *private_redis.command(settings))
        if redis:
            _await_redis(redis, settings)
        Broker(settings).check()
        for command in commands:
            # -P keeps a `storage.py` or `workers/` in the current folder from standing in for ours.
            start(f"`textsweep {command[0]}`", sys.executable, "-P", "-m", "textsweep_app", *command)
        while not stop.wait(_POLL_SECONDS):
            for part in parts:
                # A part that starts while Redis is restarting fails through no fault of its own.
                part.keep_running(time.monotonic(), must_start=not (redis and redis.has_died))
        log.warning("Stopping. The worker first finishes the jobs in hand.")


def _await_redis(redis: Part, settings: Settings) -> None:
    for _ in range(_REDIS_START_TRIES):
        if private_redis.answers(settings):
            return
        if redis.has_died:
            break
        time.sleep(_POLL_SECONDS)
    raise TextsweepError(f"redis-server could not start on the socket {settings.private_broker_socket}.")
