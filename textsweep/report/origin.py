"""A report's record of which class it covers, as digests that name nobody."""

from collections.abc import Collection
from dataclasses import dataclass

import msgspec

ORIGIN_FILE = "assets/origin.json"

_MOST_SHRINKING = 5  # less than a fifth of a class is a spot check, whose report must not replace the class's


@dataclass(frozen=True, slots=True)
class Origin:
    """Digests of the readable files and of their texts. A new export changes the first, and a new reader the second."""

    files: tuple[str, ...]
    texts: tuple[str, ...]
    assignment: str | None = None  # the ids of the store and the assignment; None for a `check`

    def continues(self, earlier: "Origin") -> bool:
        """Whether a report of this origin brings the earlier one up to date."""
        if self.assignment and earlier.assignment:
            return self.assignment == earlier.assignment
        return is_same_class(earlier.files, self.files) or is_same_class(earlier.texts, self.texts)

    def encode(self) -> bytes:
        return msgspec.json.encode({"textsweep_origin": self})

    @staticmethod
    def decode(content: bytes) -> "Origin | None":
        try:
            return msgspec.json.decode(content, type=dict[str, Origin]).get("textsweep_origin")
        except msgspec.DecodeError:
            return None


def is_same_class(earlier: Collection[object], later: Collection[object]) -> bool:
    """Whether two sets of documents differ only by late, removed and replaced work: half of the smaller is in both."""
    before, after = set(earlier), set(later)
    shared = len(before & after)
    return 2 * shared >= min(len(before), len(after)) and _MOST_SHRINKING * shared >= len(before)
