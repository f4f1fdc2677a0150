"""A long text is described part by part."""

import tracemalloc

import pytest

from storage import outputs
from textsweep.model.document import Document
from textsweep.model.method import Method
from textsweep.style import features


def describe(text):
    return features.describe(Document(text), [], Method.DEFAULT)


@pytest.mark.parametrize("letters", [1, 70, 900])
def test_the_size_of_the_parts_changes_nothing(sample, letters, monkeypatch):
    whole = outputs.encode(describe(sample.mixed))
    monkeypatch.setattr(features, "_PART_LETTERS", letters)
    assert outputs.encode(describe(sample.mixed)) == whole


def test_memory_stays_under_a_hundred_bytes_a_character(monkeypatch):
    monkeypatch.setattr(features, "_PART_LETTERS", 10_000, raising=False)
    text = " ".join(f"The keeper{n % 97} of the light{n % 89} wrote in a log{n % 83} at dawn." for n in range(8000))
    describe(text[:1000])  # loads the tables and kernels
    tracemalloc.start()
    describe(text)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 100 * len(text)
