"""The Celery app, and what a producer asks of Redis. Messages hold a job's id and nothing else."""

import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from urllib.parse import parse_qs

import kombu
from celery import Celery, chain
from kombu.exceptions import KombuError
from redis import Redis, RedisError

from storage.records import Queue
from textsweep.errors import TextsweepError
from workers.runners.celery.environment import drop_celery_variables
from workers.runners.celery.tls import CA_ADVICE, split_tls_options
from workers.settings import Settings
from workers.stages import chain_from

_SOCKET_SECONDS = 3


class BrokerError(TextsweepError):
    """Redis cannot be used, perhaps only for the moment."""


def task_name(stage: str) -> str:
    return f"textsweep.{stage}"


def worker_prefix(store_id: str, build: str | None = None) -> str:
    """The start of a worker's name, which tells the store that it serves and the build that it runs."""
    return f"textsweep-{store_id}-{f'{build}-' if build else ''}"


def celery_app(settings: Settings) -> Celery:
    drop_celery_variables()
    url, tls_options = split_tls_options(settings.service_broker_url)
    app = Celery("textsweep", broker=url, fixups=[])
    app.set_default()  # or other threads fall back on an app that runs any celeryconfig.py in the current folder
    app.conf.update(
        broker_use_ssl=tls_options,
        task_queues=[kombu.Queue(queue.value, routing_key=queue.value) for queue in Queue],  # type: ignore[attr-defined, no-untyped-call]
        task_default_queue=Queue.MATCH.value,
        task_ignore_result=True,
        # Together these make a worker take only what it can start, so that a new worker finds work at once.
        task_acks_late=True,
        worker_prefetch_multiplier=1,
        task_time_limit=settings.time_limit,
        task_publish_retry=False,  # the ledger knows what was not sent
        worker_send_task_events=True,
        worker_cancel_long_running_tasks_on_connection_loss=False,  # their results go to SQL, not to Redis
        worker_proc_alive_timeout=30,
        broker_connection_max_retries=None,
        broker_transport_options={
            "visibility_timeout": 2 * settings.lease_seconds,
            "socket_connect_timeout": _SOCKET_SECONDS,
            "socket_timeout": 10 * _SOCKET_SECONDS,
        },
    )
    return app


def _redis_client(settings: Settings) -> Redis:
    """Make a client for the broker's database. kombu and redis-py spell the URL of a Unix socket differently."""
    url, tls_options = split_tls_options(settings.service_broker_url)
    address, _, query = url.replace("redis+socket://", "unix://", 1).partition("?")
    database = parse_qs(query).get("virtual_host", ["0"])[0].strip("/") or 0
    return Redis.from_url(address, db=int(database), socket_timeout=_SOCKET_SECONDS, **tls_options or {})


class Broker:
    def __init__(self, settings: Settings) -> None:
        self._settings = settings
        self._app = celery_app(settings)
        self._app.conf.broker_transport_options.update(max_retries=0, socket_timeout=_SOCKET_SECONDS)
        self._redis = _redis_client(settings)

    def check(self) -> None:
        self.length(Queue.URGENT)

    def length(self, queue: Queue) -> int:
        with self._explaining_errors():
            return int(self._redis.llen(queue.value))

    def expect_worker(self, store_id: str, seconds: int) -> None:
        """Tell producers that a worker is on its way: compiling its kernels takes longer than they would wait."""
        with self._explaining_errors():
            self._redis.set(f"{worker_prefix(store_id)}starting", 1, ex=seconds)

    def expects_worker(self, store_id: str) -> bool:
        with self._explaining_errors():
            return bool(self._redis.exists(f"{worker_prefix(store_id)}starting"))

    def publish(self, queue: Queue, jobs: Sequence[tuple[int, str]]) -> None:
        with self._explaining_errors():
            for job_id, first in jobs:
                names = map(task_name, chain_from(first))
                chain(self._app.signature(name, (job_id,), immutable=True, queue=queue.value) for name in names).delay()

    def workers(
        self, store_id: str, build: str | None = None, *, most: int | None = None, patience: float = 1.0
    ) -> list[str]:
        """The names of this store's live workers, or of those with one build. It returns once `most` have answered."""
        with self._explaining_errors():
            pattern = f"{worker_prefix(store_id, build)}*"
            inspect = self._app.control.inspect(timeout=patience, limit=most, pattern=pattern)
            return sorted(inspect.ping() or ())

    @contextmanager
    def _explaining_errors(self) -> Iterator[None]:
        try:
            yield
        except (KombuError, RedisError, OSError) as error:
            if not self._settings.broker_url:
                raise BrokerError(
                    "There is no Redis to use. Set TEXTSWEEP_BROKER_URL, or run `textsweep up`."
                ) from error
            where = self._app.connection().as_uri()  # without the password and the options
            if refusal := re.search(r"certificate verify failed: (.+?)\.? \(_ssl", str(error)):
                raise BrokerError(
                    f"The certificate of Redis at {where} is not trusted: {refusal[1]}. It must be in date, "
                    f"name that host, and come from a trusted authority. {CA_ADVICE}"
                ) from error
            raise BrokerError(f"Cannot reach Redis at {where}: {error}") from error
