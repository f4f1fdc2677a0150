"""rediss://, against a real Redis with certificates made here."""

import subprocess

import httpx
import pytest

from storage.records import Queue
from tests.support.classes import make_class
from tests.support.servers import Redis, free_port, program, until
from textsweep.errors import TextsweepError
from workers.runners.celery.broker import Broker, BrokerError
from workers.settings import Settings


@pytest.fixture(scope="module")
def keys(tmp_path_factory):
    """A folder with NAME.pem and NAME.key, for two authorities and the certificates that they signed."""
    folder = tmp_path_factory.mktemp("keys")

    def make(name, *extensions, signer=None):
        command = f"req -x509 -config /dev/null -newkey rsa:2048 -nodes -subj /CN={name} -keyout {name}.key"
        command += f" -out {name}.pem" + (f" -CA {signer}.pem -CAkey {signer}.key" if signer else "")
        command += "".join(f" -addext {extension}" for extension in extensions)
        subprocess.run([program("openssl"), *command.split()], cwd=folder, check=True, capture_output=True)

    for authority in ("school", "stranger"):
        make(authority, "basicConstraints=critical,CA:TRUE", "keyUsage=keyCertSign", "subjectKeyIdentifier=hash")
    for name, host, signer in (("good", 1, "school"), ("misnamed", 2, "school"), ("forged", 1, "stranger")):
        make(name, f"subjectAltName=IP:127.0.0.{host}", "authorityKeyIdentifier=keyid", signer=signer)
    return folder


class TlsRedis(Redis):
    """`client` uses a plain port, and `url` the one with TLS."""

    def __init__(self, keys):
        port, self.keys = free_port(), keys
        options = f"--tls-port {port} --tls-auth-clients no --tls-ca-cert-file school.pem"
        super().__init__("--dir", keys, *options.split(), "--tls-cert-file", "good.pem", "--tls-key-file", "good.key")
        self.url = f"rediss://127.0.0.1:{port}/0"
        self.trusting_url = f"{self.url}?ssl_ca_certs={keys}/school.pem"

    def present(self, name):
        self.client.config_set("tls-cert-file", f"{name}.pem", "tls-key-file", f"{name}.key")


@pytest.fixture
def server(keys):
    running = TlsRedis(keys)
    yield running
    running.stop()


@pytest.mark.parametrize(
    ("certificate", "names_authority", "reason"),
    [("good", False, "certificate"), ("forged", True, "local issuer"), ("misnamed", True, "mismatch")],
)
def test_a_producer_refuses_a_certificate_that_it_cannot_trust(server, certificate, names_authority, reason):
    server.present(certificate)
    broker = Broker(Settings(broker_url=server.trusting_url if names_authority else server.url))
    for use in (broker.check, lambda: broker.publish(Queue.MATCH, [(1, "read")]), lambda: broker.workers("store")):
        with pytest.raises(BrokerError, match=rf"not trusted: .*{reason}.*\?ssl_ca_certs="):
            use()
    assert server.client.keys() == []


@pytest.mark.parametrize("command", ["worker", "scheduler", "flower", "up"])
def test_no_process_starts_on_an_unknown_certificate(product, server, command):
    product.set(broker_url=server.url.replace("//", "//:made-up-secret@"))
    message = product.run(command, status=1).stderr
    assert "is not trusted" in message
    assert "made-up-secret" not in message


def test_a_client_certificate_is_presented(server, keys):
    server.client.config_set("tls-auth-clients", "yes")
    url = f"{server.trusting_url}&ssl_cert_reqs=CERT_REQUIRED&ssl_certfile={keys}/good.pem&ssl_keyfile={keys}/good.key"
    Broker(Settings(broker_url=url)).publish(Queue.MATCH, [(1, "read")])
    assert server.client.llen(Queue.MATCH) == 1


@pytest.mark.parametrize(
    ("url", "message"),
    [
        ("{url}?ssl_cert_reqs=none", "always checked"),
        ("{url}?ssl_cert_reqs=CERT_OPTIONAL", "always checked"),
        ("{url}?ssl_ca_certs={keys}/school.pem&ssl_check_hostname=false", "Remove ssl_check_hostname"),
        ("{url}?ssl_ca_cert={keys}/school.pem", "Remove ssl_ca_cert "),
        ("{url}?ssl_ca_certs={keys}/missing.pem", "missing.pem: .*No such file"),
        ("{url}?ssl_ca_certs={keys}/school.key", "cannot load a PEM certificate from .*school.key"),
        ("{url}?ssl_certfile={keys}/good.pem&ssl_keyfile={keys}/forged.key", "good.pem and .*forged.key"),
        ("redis://127.0.0.1:{port}?ssl_ca_certs={keys}/school.pem", "must start with rediss://"),
    ],
)
def test_a_url_that_weakens_the_check_or_names_the_wrong_file_is_refused(server, keys, url, message):
    with pytest.raises(TextsweepError, match=message):
        Broker(Settings(broker_url=url.format(url=server.url, port=server.port, keys=keys)))


def test_the_service_works_with_the_schools_authority_and_checks_each_new_connection(product, server):
    product.set(broker_url=server.trusting_url, flower_login="ops:made-up").write(make_class(2))
    port = free_port()
    flower, worker = product.start("flower", f"--port={port}"), product.start("worker", "--concurrency=1")
    until(lambda: "ready" in worker.log.read_text())
    assert "1 passage" in product.run("compare", "class/s0000.txt", "class/s0001.txt", "--queue").stdout
    with httpx.Client(base_url=f"http://127.0.0.1:{port}", auth=("ops", "made-up"), trust_env=False) as browser:
        until(lambda: browser.get("/workers?json=1").json()["data"], ignoring=httpx.TransportError)
        assert browser.get("/api/queues/length").json()["active_queues"]

        server.present("misnamed")
        browser.get("/broker")  # this page has a Redis client of its own
        assert "mismatch" in flower.log.read_text()
    server.client.client_kill_filter(_type="normal")
    server.client.client_kill_filter(_type="pubsub")
    assert until(lambda: "mismatch" in worker.log.read_text())
