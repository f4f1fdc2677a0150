import pytest


@pytest.fixture
def service(product, redis_server, postgres):
    """The product, set up for a Redis and a PostgreSQL database of its own."""
    return product.set(broker_url=redis_server.url, database_url=postgres.new_database())
