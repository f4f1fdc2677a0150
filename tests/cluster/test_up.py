"""`textsweep up` when its parts, or it itself, are killed."""

import logging
import socket
import sys
from contextlib import suppress

import httpx
import psutil
import pytest

from tests.support.classes import make_class
from tests.support.servers import free_port, until
from textsweep_app.cli.up.supervisor import Part

PARTS = ("redis-server", "worker", "scheduler", "flower", "serve")


def is_alive(process):
    with suppress(psutil.NoSuchProcess):
        return process.is_running() and process.status() != psutil.STATUS_ZOMBIE
    return False


class Up:
    def __init__(self, product):
        self.product = product
        self.ports = {name: free_port() for name in ("port", "flower-port", "metrics-port")}
        self.command = ["up", "--concurrency=1", *(f"--{name}={port}" for name, port in self.ports.items())]

    def start(self):
        self.process = self.product.start(*self.command)
        self.await_answers()

    def await_answers(self):
        for port in self.ports.values():
            until(lambda: httpx.get(f"http://127.0.0.1:{port}/", trust_env=False), ignoring=httpx.HTTPError)  # noqa: B023
        until(lambda: "Workers: textsweep-" in self.product.run("status").stdout)

    def part(self, name):
        def find():
            children = psutil.Process(self.process.pid).children()
            return next((child for child in children if name in (child.name(), *child.cmdline())), None)

        return until(find, ignoring=psutil.Error)

    def check_sweeps(self):
        self.product.write(make_class(12))
        self.product.run("add", "eng/one", "class")
        assert "2 pairs" in self.product.run("sweep", "eng/one", "--wait", "--no-style").stdout


@pytest.fixture
def up(product):
    return Up(product)


def test_only_the_part_that_died_is_restarted(up):
    up.start()
    for name in PARTS:
        others = [up.part(other) for other in PARTS if other != name]
        victim = up.part(name)
        children = victim.children(recursive=True)
        victim.kill()
        until(lambda: not any(map(is_alive, [victim, *children])))  # noqa: B023
        up.await_answers()
        assert up.part(name) != victim
        assert all(map(is_alive, others))
    up.check_sweeps()
    family = psutil.Process(up.process.pid).children(recursive=True)
    up.process.terminate()
    assert up.process.wait(90) == 0
    assert not any(map(is_alive, family))
    assert "`textsweep worker` was killed by signal 9. Restarting it in 1 s." in up.process.log.read_text()


def test_nothing_outlives_a_killed_up_and_a_new_one_starts_at_once(up):
    up.start()
    family = psutil.Process(up.process.pid).children(recursive=True)
    assert up.part("worker").children()
    up.part("serve").suspend()  # a part that cannot answer a signal must end too
    up.process.kill()
    up.start()
    assert not any(map(is_alive, family))
    up.check_sweeps()
    assert "already running" in up.product.run(*up.command, status=1).stderr


@pytest.mark.parametrize(
    ("option", "part"), [("port", "serve"), ("flower-port", "flower"), ("metrics-port", "scheduler")]
)
def test_a_taken_port_ends_up_with_a_clear_message(up, option, part):
    with socket.create_server(("127.0.0.1", up.ports[option])):
        message = up.product.run(*up.command, status=1).stderr
    assert f"port {up.ports[option]}: Address already in use" in message
    assert f"`textsweep {part}` could not start" in message
    assert not (up.product.folder / "home/redis.sock").exists()


def test_a_redis_that_cannot_start_ends_up(up):
    (up.product.folder / "home/redis.sock").mkdir(parents=True)
    assert "redis-server could not start" in up.product.run(*up.command, status=1).stderr


def test_the_pause_grows_to_a_limit_and_is_short_again_after_a_long_run(caplog):
    caplog.set_level(logging.WARNING)
    now = 0
    part = Part("part", ["false"], (), now)

    def pause_after_running(seconds):
        nonlocal now
        caplog.clear()
        now += seconds
        until(lambda: part.keep_running(now, must_start=False) or caplog.records)
        pause = caplog.records[0].args[-1]
        now += pause
        part.keep_running(now, must_start=False)
        return pause

    assert [pause_after_running(seconds) for seconds in (0, 0, 0, 0, 0, 0, 0, 600)] == [1, 2, 4, 8, 16, 30, 30, 1]
    part.stop(0)


def test_the_children_of_a_dead_part_are_killed(tmp_path):
    script = f"import subprocess; print(subprocess.Popen(['sleep', '600']).pid, file=open(r'{tmp_path}/pid', 'w'))"
    part = Part("part", [sys.executable, "-c", script], (), 0)
    until(lambda: part.has_died)
    orphan = psutil.Process(int((tmp_path / "pid").read_text()))
    part.keep_running(0, must_start=True)
    assert until(lambda: not is_alive(orphan))
