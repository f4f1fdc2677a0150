import httpx
import pytest

from storage.records import Queue
from tests.support.classes import make_class
from tests.support.servers import free_port, until
from workers.runners.celery.broker import Broker, celery_app
from workers.settings import Settings


def test_answers_stay_right_after_a_ping_that_nobody_answers(redis_server):
    broker = Broker(Settings(broker_url=redis_server.url))
    broker.publish(Queue.MATCH, [(1, "read"), (2, "select")])
    broker.expect_worker("store", 60)
    assert broker.workers("store", patience=0.1) == []
    assert [broker.length(queue) for queue in Queue] == [0, 2, 0]
    assert (broker.expects_worker("store"), broker.expects_worker("other")) == (True, False)


def test_queues_are_measured_in_the_urls_database(redis_server):
    broker = Broker(Settings(broker_url=redis_server.url.replace("/0", "/2")))
    broker.publish(Queue.MATCH, [(1, "read")])
    assert (broker.length(Queue.MATCH), list(redis_server.client.info("keyspace"))) == (1, ["db2"])


@pytest.mark.parametrize("name", ["CELERY_BROKER_URL", "CELERY_BROKER_READ_URL", "CELERY_BROKER_WRITE_URL"])
def test_celerys_own_variables_do_not_choose_the_broker(redis_server, monkeypatch, name):
    monkeypatch.setenv(name, redis_server.url.replace("/0", "/1"))
    settings = Settings(broker_url=redis_server.url)
    Broker(settings).publish(Queue.MATCH, [(1, "read")])
    assert redis_server.client.llen(Queue.MATCH) == 1
    assert celery_app(settings).conf.broker_read_url == redis_server.url


def test_another_celery_applications_settings_do_not_count(product, redis_server):
    module = "open('foreign-config-ran', 'w').close()"
    product.write(dict.fromkeys(["celeryconfig.py", "flowerconfig.py", "foreign.py"], module), under=".")
    product.set(broker_url=redis_server.url).write(make_class(3))
    product.environment |= {
        "CELERY_BROKER_URL": redis_server.url.replace("/0", "/1"),
        "CELERY_RESULT_BACKEND": redis_server.url.replace("/0", "/2"),
        "CELERY_CONFIG_MODULE": "foreign",
        "CELERY_LOADER": "foreign:Loader",
        "CELERY_WORKER_REVOKES_MAX": "read on import",
        "APP": "foreign",
        "CONFIG_MODULE": "foreign",
        "BROKER_URL": redis_server.url.replace("/0", "/3"),
        "C_STRICT_APP": "1",
        "FORKED_BY_MULTIPROCESSING": "1",
        "REMAP_SIGTERM": "SIGQUIT",
        "FLOWER_UNAUTHENTICATED_API": "true",
    }
    port = free_port()
    product.start("flower", f"--port={port}")
    product.start("scheduler")
    worker = product.start("worker", "--concurrency=1")
    product.run("add", "eng/one", "class")
    product.run("sweep", "eng/one", "--no-style")
    until(lambda: "hours ago" in product.run("status").stdout)
    answer = until(lambda: httpx.get(f"http://127.0.0.1:{port}/api/tasks", trust_env=False), ignoring=httpx.HTTPError)
    assert answer.status_code == 401
    assert list(redis_server.client.info("keyspace")) == ["db0"]
    assert not (product.folder / "foreign-config-ran").exists()
    worker.terminate()
    assert worker.wait(60) == 0
