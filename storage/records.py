"""The values that the store keeps about sweeps and jobs."""

from dataclasses import dataclass
from enum import StrEnum

from textsweep.model.message import Message
from textsweep.model.method import Method

Item = tuple[int, ...]  # the id of a document, or the ids of a pair of documents


class Queue(StrEnum):
    """The Redis queues, in the order in which a local run serves their jobs."""

    URGENT = "textsweep.urgent"
    MATCH = "textsweep.match"
    STYLE = "textsweep.style"


class JobState(StrEnum):
    PENDING = "pending"
    DONE = "done"
    FAILED = "failed"


class Impact(StrEnum):
    """What is lost when a job fails for good."""

    SWEEP = "sweep"
    DOCUMENT = "document"  # it has no similarity, rather than one of 0
    PART = "part"  # its documents are named as not fully checked


class Phase(StrEnum):
    """How far a sweep is, as users are told."""

    NEW = "new"
    READING = "reading"
    SELECTING = "selecting"
    POSITIONING = "positioning"
    WEIGHING = "weighing"
    DONE = "done"
    FAILED = "failed"

    @property
    def is_over(self) -> bool:
        return self in (Phase.DONE, Phase.FAILED)


class Kind(StrEnum):
    SERVICE = "service"  # a sweep of an assignment that the service keeps
    CHECK = "check"
    COMPARE = "compare"  # listed pairs of documents, with no assignment


class InboxFault(StrEnum):
    UNREADABLE = "unreadable"
    BAD_NAME = "bad name"
    LOOSE_FILE = "loose file"
    LINK = "link"
    DUPLICATE = "duplicate"
    ERASED = "erased"
    STRAY = "stray assignment"

    @property
    def advice(self) -> Message:
        return _ADVICE[self]


_ADVICE = {
    InboxFault.UNREADABLE: Message("It is missing, or some of it cannot be read. Check its path and its permissions."),
    InboxFault.BAD_NAME: Message("Its name cannot be an assignment's. Rename it."),
    InboxFault.LOOSE_FILE: Message("It is in no assignment's folder. Move it into one."),
    InboxFault.LINK: Message("It is or holds a link, and links are not followed. Put the files themselves there."),
    InboxFault.DUPLICATE: Message("An assignment of another term has the same files. Move or remove the folder."),
    InboxFault.ERASED: Message("Its assignment was erased. Remove the folder, or create the assignment again."),
    InboxFault.STRAY: Message("It is a term's folder, but an assignment has that name too. Erase that assignment."),
}


@dataclass(frozen=True, slots=True)
class InboxTrouble:
    """Something in an inbox that was not added."""

    fault: InboxFault
    path: str  # within the inbox; empty for the inbox itself


@dataclass(frozen=True, slots=True)
class Scope:
    """What a sweep looks at. It is fixed when the sweep starts, so later additions wait for the next one."""

    current: tuple[int, ...] = ()  # submissions
    sources: tuple[int, ...] = ()
    pairs: tuple[Item, ...] = ()  # of a `compare`


@dataclass(frozen=True, slots=True)
class Summary:
    """A finished sweep in figures. It holds no name and no text."""

    submissions: int
    pairs: int
    new_pairs: int
    groups: int
    style_flags: int
    not_checked: int


@dataclass(frozen=True, slots=True)
class Sweep:
    id: int
    assignment_id: int | None
    kind: Kind
    method: Method
    style: bool
    phase: Phase
    started: float
    finished: float | None
    summary: Summary | None
    build: str | None
    revision: int
    stages: tuple[str, ...]  # those whose jobs are planned


@dataclass(frozen=True, slots=True)
class Job:
    id: int
    sweep_id: int
    stage: str
    items: tuple[Item, ...]
    input: bytes | None  # the output of the stage before it in its chain


@dataclass(frozen=True, slots=True)
class Batch:
    """A job that is yet to be written to the ledger."""

    stage: str
    queue: Queue
    items: tuple[Item, ...]
