import os
import signal
import time

from hypothesis import given
from hypothesis import strategies as st

from textsweep.batching import cut
from workers.runners.pool import Lost, map_batches


def double(numbers):
    if 3 in numbers:
        os.kill(os.getpid(), signal.SIGKILL)
    if -1 in numbers:
        time.sleep(600)
    return [2 * number for number in numbers]


def test_a_crash_costs_only_its_item():
    found = dict(map_batches(double, iter([[1, 2], [3, 4, 5], [6]]), 2, 60))
    assert found == {1: 2, 2: 4, 3: Lost(timed_out=False), 4: 8, 5: 10, 6: 12}


def batch_sizes(numbers):
    double(numbers)
    return [len(numbers)] * len(numbers)


def test_a_large_batch_is_split_as_the_ledger_splits_it():
    found = dict(map_batches(batch_sizes, iter([range(128)]), 1, 60))
    assert found == {0: 1, 1: 1, 2: 1, 3: Lost(timed_out=False)} | dict.fromkeys(range(4, 128), 4)


def test_a_hang_costs_only_its_item():
    assert dict(map_batches(double, iter([[-1], [2]]), 1, 2)) == {-1: Lost(timed_out=True), 2: 4}


@given(st.lists(st.integers(0, 20)), st.integers(1, 15))
def test_batches_keep_every_item_in_order_and_within_the_weight(weights, most):
    batches = list(cut(enumerate(weights), most))
    assert [item for batch in batches for item in batch] == list(range(len(weights)))
    assert all(len(batch) == 1 or 0 <= sum(weights[item] for item in batch) <= most for batch in batches)
    assert all(batches)
