"""What a stage's function is given, and what it gives back."""

from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass
from typing import Generic, TypeVar

from storage import documents, ledger, outputs, sweeps
from storage.records import Item, Sweep
from storage.store import Db, Store
from textsweep.model.corpus import Corpus
from textsweep.model.document import Document

T = TypeVar("T")
Output = TypeVar("Output", covariant=True)

Items = Sequence[tuple[Item, int]]  # each with its size, in bytes or characters


@dataclass(frozen=True, slots=True)
class StageResult(Generic[Output]):
    output: Output  # is kept in the ledger, for later stages
    save: Callable[[Db], None] = lambda _: None  # runs in the transaction that moves the job on
    makes_needless: tuple[str, ...] = ()  # later stages; only for a step that the planner takes itself


@dataclass(frozen=True, slots=True)
class Task:
    store: Store
    sweep: Sweep
    items: Sequence[Item] = ()
    encoded_input: bytes | None = None

    @property
    def document_ids(self) -> set[int]:
        return {number for item in self.items for number in item}

    def input(self, shape: type[T]) -> T:
        """What the stage before this one in its chain gave for the same items."""
        return outputs.decode(self.encoded_input or b"", shape)

    def outputs_of(self, stage: str, shape: type[T]) -> list[T]:
        """What each job of an earlier stage gave."""
        with self.store.reading() as db:
            return ledger.outputs_of(db, self.sweep.id, stage, shape)

    def corpus(self) -> Corpus:
        with self.store.reading() as db:
            return sweeps.corpus_of(db, self.sweep.id)

    def load(self, ids: Collection[int] | None = None) -> dict[int, Document]:
        """These documents, or the task's own, without those that have no text or were erased meanwhile."""
        with self.store.reading() as db:
            return documents.load(db, self.document_ids if ids is None else ids)

    def templates(self) -> list[str]:
        with self.store.reading() as db:
            ids = sweeps.templates_of(db, self.sweep.id).values()
        return sorted(template.text for template in self.load(ids).values())


def each_document(sizes: Sequence[tuple[int, int]]) -> Items:
    return [((number,), size) for number, size in sizes]


def once(_task: Task) -> Items:
    """The items of a stage that is one job."""
    return [((), 0)]
