"""Ways to cut a stage's items into the batches of its jobs."""

from collections.abc import Callable, Iterable, Sequence

from storage.records import Item
from textsweep.batching import cut
from textsweep.sweep import selection_jobs
from workers.task import Items, Task

Batching = Callable[[Task, Items], Iterable[Sequence[Item]]]

_ITEM_COST = 1000  # of even the smallest item, in bytes or characters
_SPREAD = 6  # a small stage is still cut into about this many batches, so that all processes share it
_SMALLEST_BATCH = 6  # but a batch is not made smaller than about this part of the most


def by_size(most: int) -> Batching:
    """Even batches of neighbouring items, of up to `most` bytes or characters."""

    def batches(_task: Task, items: Items) -> Iterable[Sequence[Item]]:
        costs = [(item, size + _ITEM_COST) for item, size in items]
        total, largest = sum(cost for _, cost in costs), max(cost for _, cost in costs)
        parts = max(-(-total // most), min(_SPREAD, 1 + total * _SMALLEST_BATCH // most))
        return cut(costs, min(most, total / parts + largest))  # with room for one item more, so no sliver is left over

    return batches


def dealt(task: Task, items: Items) -> Iterable[Sequence[Item]]:
    """The few batches of candidate selection."""
    return selection_jobs(items, task.corpus())
