import pytest

from textsweep.report.origin import Origin, is_same_class


@pytest.mark.parametrize(
    ("earlier", "later", "is_same"),
    [
        (range(2), range(30), True),  # late work
        (range(30), range(10), True),  # removed files
        (range(2), range(1, 3), True),  # one of two is replaced
        ((), range(30), True),
        (range(30), range(30, 60), False),
        (range(30), range(28, 58), False),  # the prompt, and an essay that is handed in again
        (range(30), range(2), False),  # a spot check
        (range(30), (), False),
    ],
)
def test_a_class_is_known_by_its_documents(earlier, later, is_same):
    assert is_same_class(earlier, later) == is_same


def test_an_assignment_is_known_by_its_id_whatever_it_holds():
    earlier = Origin(("a",), ("b",), "1")
    assert Origin(("c",), ("d",), "1").continues(earlier)
    assert not Origin(("a",), ("b",), "2").continues(earlier)
    assert Origin(("c",), ("b",)).continues(earlier)
