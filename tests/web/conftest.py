import pytest
from argon2 import PasswordHasher, profiles

from storage.store import Store
from tests.web.served import Served
from textsweep_app.services import passwords


@pytest.fixture(autouse=True)
def cheap_hashing(monkeypatch):
    """In this process only: the tests that run the command use the real parameters."""
    monkeypatch.setattr(passwords, "_hasher", PasswordHasher.from_parameters(profiles.CHEAPEST))


@pytest.fixture
def app(tmp_path):
    """On SQLite."""
    with Served(Store.in_file(tmp_path / "store.db"), tmp_path) as served:
        yield served


@pytest.fixture
def any_app(store, tmp_path):
    """On each kind of database."""
    with Served(store, tmp_path) as served:
        yield served
