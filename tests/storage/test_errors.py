import resource
import subprocess

import pytest
from sqlalchemy import insert, text

from storage import courses, tables
from storage.errors import ErasedError, OutageError, RejectedError, StoreError
from tests.support.classes import make_class, planted_pairs
from tests.support.product import counted_pairs


def test_only_a_missing_parent_is_called_erased(store):
    with pytest.raises(ErasedError), store.writing() as db:
        db.execute(insert(tables.assignment).values(course_id=7, name="one", grouped=""))
    with pytest.raises(RejectedError) as caught, store.writing() as db:
        db.execute(insert(tables.course), [{"name": "Ann's words"}] * 2)
    assert "erased" not in str(caught.value)
    assert "Ann" not in str(caught.value)


def test_a_database_that_takes_no_writes_is_no_outage(store):
    def write():
        with store.writing() as db:
            db.execute(text("PRAGMA query_only=ON" if db.dialect.name == "sqlite" else "SET TRANSACTION READ ONLY"))
            courses.ensure_course(db, "eng")

    with pytest.raises(StoreError, match=r"read-?only") as caught:
        write()
    assert not isinstance(caught.value, OutageError)


def test_a_disk_that_fills_up_ends_a_sweep_with_a_message_and_loses_nothing(product):
    product.write(make_class(300))
    product.run("add", "eng/one", "class")
    room = (product.folder / "home/textsweep.db").stat().st_size + 50_000
    full = subprocess.run(
        [*product.command, "sweep", "eng/one", "--local", "--no-style"],
        env=product.environment,
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (room, room)),
        capture_output=True,
        encoding="utf-8",
        timeout=120,
    )
    assert (full.returncode, "full" in full.stderr, "Traceback" in full.stderr) == (1, True, False), full.stderr
    product.run("sweep", "eng/one", "--local", "--no-style")
    product.run("report", "eng/one")
    assert counted_pairs(product.results()) == planted_pairs(300)


def test_an_erasure_is_explained_wherever_it_is_raised():
    assert "was erased while this work went on" in str(ErasedError())
