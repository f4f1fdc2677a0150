import shutil

import pytest
from hypothesis import settings

from tests.support.product import Product
from tests.support.servers import Postgres, Redis

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=60, database=None)
settings.load_profile("seeded")


def pytest_addoption(parser):
    parser.addoption("--faults", type=int, default=0, help="random faults to add to the fault test")


@pytest.fixture(scope="module")
def browser():
    from playwright.sync_api import sync_playwright

    program = next(filter(None, map(shutil.which, ["chromium", "chromium-browser", "google-chrome"])), None)
    assert program, "Chromium is not on the PATH: run scripts/test, which installs it"
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program, args=["--disable-gpu", "--disable-quic"])


@pytest.fixture
def page(browser):
    with browser.new_context() as context:
        yield context.new_page()


@pytest.fixture(scope="session")
def postgres():
    server = Postgres()
    yield server
    server.remove()


@pytest.fixture
def redis_server():
    server = Redis()
    yield server
    server.stop()


@pytest.fixture(params=["sqlite", "postgresql"])
def database_url(request, tmp_path):
    if request.param == "sqlite":
        return f"sqlite:///{tmp_path / 'store.db'}"
    return request.getfixturevalue("postgres").new_database()


@pytest.fixture
def store(database_url):
    from storage.store import Store

    opened = Store(database_url)
    yield opened
    opened.close()


@pytest.fixture
def product(tmp_path):
    running = Product(tmp_path)
    yield running
    running.stop_all()


@pytest.fixture
def school(store, tmp_path):
    from tests.support.school import School

    return School(store, tmp_path)
