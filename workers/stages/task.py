"""What a stage is given, and what it gives back."""

from collections.abc import Callable, Collection
from dataclasses import dataclass

from storage import documents, sweeps
from storage.records import Job, Sweep
from storage.store import Db, Store
from textsweep.reading.document import Document


@dataclass(frozen=True, slots=True)
class Task:
    store: Store
    sweep: Sweep
    job: Job

    @property
    def document_ids(self) -> set[int]:
        return {number for item in self.job.items for number in item}

    def load(self, ids: Collection[int]) -> dict[int, Document]:
        """Without those that have no text, or were erased since the job was planned."""
        with self.store.reading() as db:
            return documents.load(db, ids)

    def templates(self) -> list[str]:
        with self.store.reading() as db:
            ids = sweeps.templates_of(db, self.sweep.id).values()
        return sorted(template.text for template in self.load(ids).values())


@dataclass(frozen=True, slots=True)
class Product:
    save: Callable[[Db], None] | None = None  # runs in the transaction that moves the job on
    carry: bytes | None = None  # stays in the ledger, for the next stage or for the planner
