import json
import signal
import sqlite3
from contextlib import closing

import httpx

from storage.records import Kind, Queue
from tests.support.classes import make_class, planted_pairs
from tests.support.product import counted_pairs
from tests.support.servers import free_port, until
from workers.stages import stages_of


def start_worker(product, *options):
    worker = product.start("worker", *options)
    until(lambda: "ready" in worker.log.read_text())
    return worker


def test_workers_give_the_results_of_the_local_pool(product, redis_server, database_url):
    product.write({**make_class(120), "empty.txt": ""})
    product.write({"list": "class/s0000.txt\tclass/s0001.txt\nclass/s0000.txt\tclass/empty.txt\n"}, under=".")
    product.run("check", "class", "--out", "local")
    compared = product.run("compare", "--pairs", "list", "--json").stdout

    product.set(broker_url=redis_server.url, database_url=database_url)
    workers = [
        start_worker(product, "--concurrency=1"),
        start_worker(product, "--concurrency=2", "--min-concurrency=1"),
    ]
    product.run("check", "class", "--out", "queued", "--queue")
    assert product.results("queued") == product.results("local")
    assert counted_pairs(product.results("queued")) == planted_pairs(120)
    assert product.run("compare", "--pairs", "list", "--json", "--queue").stdout == compared

    for worker in workers:
        worker.terminate()
        assert worker.wait(60) == 0
        log = worker.log.read_text()
        assert any(json.loads(line)["event"] == "job done" for line in log.splitlines() if line.startswith("{"))
        assert "s0000" not in log


def test_a_worker_of_another_store_is_no_worker(service, tmp_path):
    service.write(make_class(2))
    start_worker(service, "--concurrency=1")
    service.set(database_url=f"sqlite:///{tmp_path}/other.db")
    assert "No worker is alive" in service.run("check", "class", "--queue", status=1).stderr


def test_a_producer_waits_for_a_worker_that_is_still_compiling(service, tmp_path):
    service.write(make_class(2))
    service.environment["NUMBA_CACHE_DIR"] = str(tmp_path / "no kernels yet")
    service.start("worker", "--concurrency=1")
    assert "1 passage" in service.run("compare", "class/s0000.txt", "class/s0001.txt", "--queue").stdout


def test_a_comparison_does_not_wait_for_a_sweep(service, redis_server):
    service.write(make_class(40))
    service.run("add", "eng/one", "class")
    service.run("sweep", "eng/one")
    start_worker(service, "--concurrency=1", "--only=urgent")
    assert "1 passage" in service.run("compare", "class/s0000.txt", "class/s0001.txt", "--queue").stdout
    scheduler = service.start("scheduler")
    until(lambda: redis_server.client.llen(Queue.MATCH))
    assert "1 passage" in service.run("compare", "class/s0010.txt", "class/s0011.txt", "--queue").stdout
    assert b"s00" not in b"".join(redis_server.client.lrange(Queue.MATCH, 0, -1))
    scheduler.terminate()
    assert scheduler.wait(60) == 0


def test_flower_sees_both_chains_succeed_and_asks_for_its_login(service):
    assert "needs a login" in service.run("flower", "--host=0.0.0.0", status=1).stderr
    service.set(flower_login="ops:made,up").write(make_class(10))
    port = free_port()
    service.start("flower", f"--port={port}")
    start_worker(service, "--concurrency=2")
    with httpx.Client(base_url=f"http://127.0.0.1:{port}", auth=("ops", "made,up"), trust_env=False) as flower:
        until(lambda: flower.get("/workers?json=1").json()["data"], ignoring=httpx.TransportError)
        service.run("check", "class", "--queue")

        def succeeded():
            return {task["name"] for task in flower.get("/api/tasks?state=SUCCESS").json().values()}

        assert until(
            lambda: succeeded() == {f"textsweep.{stage.name}" for stage in stages_of(Kind.CHECK) if stage.queue}
        )
        for path in ("/", "/tasks", "/api/tasks", "/metrics"):
            assert (flower.get(path).status_code, flower.get(path, auth=None).status_code) == (200, 401)
            assert flower.get(path, auth=("ops", "made")).status_code == 401
        assert "flower_events_total" in flower.get("/metrics").text
        assert flower.post("/api/worker/pool/grow/any").status_code == 403
    assert "cannot listen" in service.run("flower", f"--port={port}", status=1).stderr


def test_up_runs_a_scheduled_sweep_on_a_private_redis_and_stops_cleanly(product):
    product.write(make_class(12), under="inbox")
    ports = {name: free_port() for name in ("port", "flower-port", "metrics-port")}
    up = product.start("up", "--concurrency=1", *(f"--{name}={port}" for name, port in ports.items()))

    def get(name, path):
        return httpx.get(f"http://127.0.0.1:{ports[name]}{path}", trust_env=False)

    try:
        product.run("schedule", "set", "eng/one", "0 2 * * *", "--inbox", "inbox")
        with closing(sqlite3.connect(product.folder / "home/textsweep.db", timeout=60)) as db, db:
            db.execute("UPDATE schedule SET due = 0")  # night falls
        age = 'textsweep_last_good_sweep_age_seconds{assignment="one",course="eng"}'
        until(lambda: age in get("metrics-port", "/metrics").text, ignoring=httpx.TransportError)
        assert until(lambda: get("port", "/healthz").is_success, ignoring=httpx.TransportError)
        assert until(lambda: get("flower-port", "/").is_success, ignoring=httpx.TransportError)
        assert "already running" in product.run("up", status=1).stderr
        assert "2 pairs" in product.run("sweep", "eng/one", "--wait").stdout
    finally:
        up.send_signal(signal.SIGINT)
        assert up.wait(90) == 0
    assert "Traceback" not in up.log.read_text()
    state = product.run("status")
    assert "There is no Redis" in state.stderr
    assert "Scheduler: not running" in state.stdout
    assert not (product.folder / "home/redis.sock").exists()
