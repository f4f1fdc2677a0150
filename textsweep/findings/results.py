"""The findings of a sweep. These types have the shape of results.json."""

from dataclasses import dataclass

from textsweep.model.document import Cause
from textsweep.model.message import Message
from textsweep.model.passage import Change, Exclusion


@dataclass(frozen=True, slots=True)
class Place:
    file: str
    start: int
    end: int
    page: int | None = None


@dataclass(frozen=True, slots=True)
class PlacedPassage:
    a: Place
    b: Place
    change: Change
    excluded: Exclusion | None


@dataclass(frozen=True, slots=True)
class Pair:
    a: str
    b: str
    share_a: float
    share_b: float
    passages: tuple[PlacedPassage, ...]

    @property
    def counts(self) -> bool:
        return any(passage.excluded is None for passage in self.passages)


@dataclass(frozen=True, slots=True)
class StyleFlag:
    file: str
    start: int
    end: int
    score: float
    reasons: tuple[Message, ...]
    agrees_with_copying: bool  # the span is also a counted passage


@dataclass(frozen=True, slots=True)
class SubmissionResult:
    id: str
    author: str
    files: tuple[str, ...]
    similarity: float | None  # None when none of the files could be read
    flags: tuple[str, ...] = ()
    style: tuple[StyleFlag, ...] = ()
    archive: str | None = None  # for a submission that is only a source, the name of its archive or assignment
    submitted: str | None = None  # ISO 8601, in the LMS's own time zone
    notes: tuple[Message, ...] = ()  # how far the result can be trusted, each after its file's name


@dataclass(frozen=True, slots=True)
class Group:
    members: tuple[str, ...]


@dataclass(frozen=True, slots=True)
class NotChecked:
    file: str
    cause: Cause
    reason: Message
    remedy: Message
    submission: str | None = None  # None for a source that no pair names
    archive: str | None = None


@dataclass(frozen=True, slots=True)
class Results:
    """A sweep's findings. Submissions are sorted by id, and pairs by their larger share, highest first."""

    submissions: tuple[SubmissionResult, ...]
    pairs: tuple[Pair, ...]
    groups: tuple[Group, ...]
    not_checked: tuple[NotChecked, ...]
