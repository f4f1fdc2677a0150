"""Cutting work into batches."""

from collections.abc import Iterable, Iterator, Sequence
from typing import TypeVar

T = TypeVar("T")

_SPLIT_PARTS = 32


def cut(weighed: Iterable[tuple[T, int]], most: float) -> Iterator[list[T]]:
    """Runs of items whose weights add up to `most` or less. An item that is heavier than that stands alone."""
    batch: list[T] = []
    total = 0
    for item, weight in weighed:
        if batch and total + weight > most:
            yield batch
            batch, total = [], 0
        batch.append(item)
        total += weight
    if batch:
        yield batch


def split(batch: Sequence[T]) -> list[Sequence[T]]:
    """The parts of a batch that crashed or hung, to be tried again until the item at fault stands alone."""
    step = -(-len(batch) // _SPLIT_PARTS)
    return [batch[at : at + step] for at in range(0, len(batch), step)]
