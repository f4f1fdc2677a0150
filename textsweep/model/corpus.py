"""The texts that one sweep compares."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Self


@dataclass(frozen=True, slots=True)
class Corpus:
    """Readable documents in the order of their texts' digests, so that no result depends on an id.

    A document's place in that order is its rank.
    """

    documents: tuple[int, ...]
    lengths: tuple[int, ...]
    current: tuple[bool, ...]  # whether it is the class's own, and not only a source
    repeated: tuple[int, ...]  # the current documents that several submissions hold

    @classmethod
    def of(cls, texts: Iterable[tuple[str, int, int]], current: Iterable[int], sources: Iterable[int]) -> Self:
        """Build it from each text's digest, document and length, and the document of every file that is compared."""
        ranked, uses, in_sources = sorted(texts), Counter(current), set(sources)
        return cls(
            documents=tuple(number for _, number, _ in ranked),
            lengths=tuple(length for _, _, length in ranked),
            current=tuple(number in uses for _, number, _ in ranked),
            repeated=tuple(n for _, n, _ in ranked if n in uses and (uses[n] > 1 or n in in_sources)),
        )

    @property
    def own(self) -> list[int]:
        return [number for number, is_current in zip(self.documents, self.current, strict=True) if is_current]
