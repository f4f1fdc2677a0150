"""A small service to break: two workers and a scheduler, on real Redis and PostgreSQL."""

import json
import os
import signal
import time
from contextlib import suppress

from sqlalchemy import select

from storage import sweeps, tables
from storage.errors import StoreError
from storage.records import JobState, Queue
from storage.sql import Now
from tests.support.servers import until

LEASE_SECONDS = 5


class Cluster:
    def __init__(self, product, store, redis_server, postgres):
        self.product, self.store, self.redis, self.postgres = product, store, redis_server, postgres
        self.workers = []
        self.add_worker()
        self.add_worker()
        self.scheduler = product.start("scheduler")

    def is_sweeping(self):
        def answer():
            with self.store.reading() as db:
                return [sweeps.running(db)]

        return bool(until(answer, ignoring=StoreError)[0])

    def busy_child(self):
        """A process that holds a job now, and its worker. None once the sweep is over."""
        job = tables.job.c
        held = select(job.owner).where(job.state == JobState.PENDING, job.leased_until > Now())
        while self.is_sweeping():
            with self.store.reading() as db:
                owners = db.scalars(held).all()
            for child in (int(owner.partition("/")[2].partition("@")[0]) for owner in owners):
                with suppress(ProcessLookupError):
                    for worker in self.workers:
                        if worker.pid == os.getpgid(child):
                            return child, worker
            time.sleep(0.02)
        return None

    def add_worker(self):
        worker = self.product.start("worker", "--concurrency=1")
        until(lambda: "ready" in worker.log.read_text())
        self.workers.append(worker)

    # The faults. Each is given a busy process and its worker.

    def kill_child(self, child, worker):
        os.kill(child, signal.SIGKILL)

    def kill_worker(self, child, worker):
        os.killpg(worker.pid, signal.SIGKILL)
        self.workers.remove(worker)
        self.add_worker()

    def replace_worker(self, child, worker):
        worker.terminate()
        self.workers.remove(worker)
        self.add_worker()
        assert worker.wait(60) == 0

    def freeze_worker(self, child, worker):
        os.killpg(worker.pid, signal.SIGSTOP)
        time.sleep(LEASE_SECONDS + 1)
        os.killpg(worker.pid, signal.SIGCONT)

    def kill_scheduler(self, child, worker):
        self.scheduler.kill()
        self.scheduler = self.product.start("scheduler")
        until(lambda: "started" in self.scheduler.log.read_text())

    def flush_redis(self, child, worker):
        self.redis.client.flushall()

    def restart_redis(self, child, worker):
        self.redis.stop()
        self.redis.start()

    def restart_postgres(self, child, worker):
        self.postgres.stop()
        self.postgres.start()

    def duplicate_messages(self, child, worker):
        for queue in Queue:
            for message in self.redis.client.lrange(queue, 0, -1):
                self.redis.client.rpush(queue, *[message] * 3)
        for raw in self.redis.client.hvals("unacked"):  # and those that are being worked on
            message, _, queue = json.loads(raw)
            self.redis.client.rpush(queue, *[json.dumps(message)] * 6)


FAULTS = [
    Cluster.kill_child,
    Cluster.duplicate_messages,
    Cluster.flush_redis,
    Cluster.kill_worker,
    Cluster.restart_redis,
    Cluster.freeze_worker,
    Cluster.kill_scheduler,
    Cluster.restart_postgres,
    Cluster.replace_worker,
]
