"""Cutting work into batches."""

from collections.abc import Iterable, Iterator
from typing import TypeVar

T = TypeVar("T")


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
