"""Real Redis and PostgreSQL servers on free loopback ports."""

import os
import pwd
import secrets
import shutil
import signal
import socket
import subprocess
import tempfile
import time
from pathlib import Path

import psycopg
import redis


def free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


def until(condition, seconds=90, ignoring=()):
    """The condition's first true value."""
    deadline = time.monotonic() + seconds
    while time.monotonic() < deadline:
        try:
            if value := condition():
                return value
        except ignoring:
            pass
        time.sleep(0.05)
    raise TimeoutError(f"gave up waiting for {condition}")


def program(name):
    debian = sorted(Path("/usr/lib/postgresql").glob("*/bin"), reverse=True)
    found = shutil.which(name, path=os.pathsep.join([os.environ["PATH"], *map(str, debian)]))
    assert found, f"{name} is not on the PATH: run scripts/test, which installs it"
    return found


class Redis:
    def __init__(self, *options):
        self.port, self.options = free_port(), options
        self.url = f"redis://127.0.0.1:{self.port}/0"
        self.client = redis.Redis("127.0.0.1", self.port, retry=None)
        self.start()

    def start(self):
        command = [program("redis-server"), "--bind", "127.0.0.1", "--port", str(self.port), "--save", ""]
        self.process = subprocess.Popen([*command, *self.options], stdout=subprocess.DEVNULL, cwd=tempfile.gettempdir())
        until(self.client.ping, ignoring=redis.ConnectionError)

    def stop(self):
        self.client.close()
        self.process.kill()
        self.process.wait()


class Postgres:
    def __init__(self):
        self.port = free_port()
        self.folder = Path(tempfile.mkdtemp(prefix="textsweep-postgres-"))
        self.options = {"cwd": self.folder, "stdout": subprocess.DEVNULL}
        if os.geteuid() == 0:  # PostgreSQL refuses to run as root
            nobody = pwd.getpwnam("nobody")
            os.chown(self.folder, nobody.pw_uid, nobody.pw_gid)
            self.options |= {"user": nobody.pw_uid, "group": nobody.pw_gid}
        initdb = [program("initdb"), "-D", "data", "-U", "textsweep", "-A", "trust", "-E", "UTF8", "--locale=C", "-N"]
        subprocess.run(initdb, check=True, **self.options)
        self.start()

    def url(self, database="postgres"):
        return f"postgresql://textsweep@127.0.0.1:{self.port}/{database}"

    def new_database(self):
        name = f"test_{secrets.token_hex(4)}"
        self._execute(f"CREATE DATABASE {name}")
        return self.url(name)

    def start(self):
        command = [program("postgres"), "-D", "data", "-h", "127.0.0.1", "-p", str(self.port), "-k", "", "-F"]
        self.process = subprocess.Popen(command, stderr=subprocess.DEVNULL, **self.options)
        until(lambda: self._execute("SELECT 1"), ignoring=psycopg.OperationalError)

    def stop(self):
        self.process.send_signal(signal.SIGINT)  # the fast shutdown, which cuts its clients off
        self.process.wait()

    def remove(self):
        self.stop()
        shutil.rmtree(self.folder)

    def _execute(self, statement):
        with psycopg.connect(self.url(), autocommit=True) as connection:
            return connection.execute(statement).statusmessage
