from concurrent.futures import ThreadPoolExecutor

import pytest

from storage import ledger, outputs, sweeps
from storage.records import Batch, Impact, Kind, Queue, Scope
from textsweep.model.method import Method

EXPIRED = -1  # a lease that has run out as soon as it is given


def plan(db, *batches):
    sweep = sweeps.start(db, Kind.COMPARE, None, Scope(), Method.DEFAULT, style=False, build="a")
    ledger.add(db, sweep.id, batches)
    return sweep.id, [job_id for job_id, _ in ledger.waiting(db, sweep.id)]


def claim(db, *arguments):
    return ledger.claim(db, *arguments, first="features", impact=Impact.PART)


def batch(size=1, stage="read"):
    return Batch(stage, Queue.MATCH, tuple((n,) for n in range(size)))


@pytest.fixture
def db(store):
    with store.writing() as connection:
        yield connection


def test_of_many_claims_at_once_one_wins(store):
    with store.writing() as db:
        _, (job_id,) = plan(db, batch())

    def take(owner):
        with store.writing() as db:
            return claim(db, job_id, "read", owner, 60)

    with ThreadPoolExecutor(4) as pool:
        assert sum(job is not None for job in pool.map(take, "abcdefgh")) == 1


def test_a_message_for_another_stage_claims_nothing(db):
    _, (job_id,) = plan(db, batch())
    assert claim(db, job_id, "fingerprint", "a", 60) is None


def test_only_the_first_of_two_holders_may_write(db):
    sweep_id, (job_id,) = plan(db, batch())
    frozen = claim(db, job_id, "read", "a", EXPIRED)
    successor = claim(db, job_id, "read", "b", 60)
    assert ledger.complete(db, successor, "fingerprint", b"carried")
    assert not ledger.complete(db, frozen, "fingerprint", b"stale")
    last = claim(db, job_id, "fingerprint", "c", 60)
    assert outputs.decode(last.input, bytes) == b"carried"
    assert ledger.complete(db, last, None, None)
    assert not ledger.complete(db, last, None, None)
    assert ledger.progress(db, sweep_id) == (1, 1)


def test_a_batch_that_keeps_failing_is_split_without_loss(db):
    sweep_id, (job_id,) = plan(db, batch(100, "svm"))
    tries = [claim(db, job_id, "svm", owner, EXPIRED) for owner in "abc"]
    assert [job is not None for job in tries] == [True, True, False]
    assert not ledger.complete(db, tries[0], None, None)
    parts = [claim(db, *waiting, "d", 60) for waiting in ledger.waiting(db, sweep_id)]
    assert {part.stage for part in parts} == {"features"}
    assert sorted(item for part in parts for item in part.items) == list(batch(100).items)


@pytest.mark.parametrize(("timed_out", "expected"), [(False, ledger.ITEM_TRIES), (True, 2)])
def test_an_item_fails_after_its_tries(db, timed_out, expected):
    sweep_id, (job_id,) = plan(db, batch())
    tries = 0
    while claim(db, job_id, "read", "a", 60):
        ledger.release(db, job_id, "a", "it broke", timed_out=timed_out)
        tries += 1
    assert tries == expected
    assert ledger.failures(db, sweep_id) == [ledger.Failure("read", ((0,),), "it broke", Impact.PART)]
    assert not ledger.busy_stages(db, sweep_id)


def test_a_former_holder_cannot_release_the_job(db):
    sweep_id, (job_id,) = plan(db, batch())
    claim(db, job_id, "read", "a", EXPIRED)
    claim(db, job_id, "read", "b", 60)
    ledger.release(db, job_id, "a", "late")
    assert ledger.waiting(db, sweep_id) == []


def test_new_expired_and_lost_jobs_need_a_message(db):
    _, (new, sent, held, expired) = plan(db, *[batch()] * 4)
    ledger.mark_published(db, [sent, held, expired])
    claim(db, held, "read", "a", 60)
    claim(db, expired, "read", "b", EXPIRED)
    assert [job_id for job_id, _ in ledger.unpublished(db, Queue.MATCH, 60, 9)] == [new, expired]
    assert [job_id for job_id, _ in ledger.unpublished(db, Queue.MATCH, -1, 9)] == [new, sent, expired]


def test_a_small_sweep_does_not_wait_behind_a_large_one(db):
    plan(db, *[batch()] * 50)
    _, (small,) = plan(db, batch())
    assert small in [job_id for job_id, _ in ledger.unpublished(db, Queue.MATCH, 60, 2)]
