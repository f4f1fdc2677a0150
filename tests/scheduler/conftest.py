import pytest

from tests.support.school import School


@pytest.fixture
def school(store, tmp_path):
    return School(store, tmp_path)
