"""The schema. Times are Unix time. Queries use the Core tables at the end, which insert ten times as fast as models."""

from typing import Any

from sqlalchemy import BigInteger, Double, Enum, Index, MetaData, String, Table, UniqueConstraint, text
from sqlmodel import Field, SQLModel

from storage.records import Impact, InboxTrouble, Item, JobState, Kind, Phase, Queue, Scope, Summary
from storage.sql import Json
from textsweep.findings.results import NotChecked, PlacedPassage, SubmissionResult
from textsweep.model.corpus import Corpus
from textsweep.model.document import Refusal
from textsweep.model.message import Message
from textsweep.model.method import Method
from textsweep.model.passage import Excluded, Passage
from textsweep.style.result import StyleSpan

# Ids travel in messages and scopes, so SQLite must never use one twice.
_UNIQUE_IDS = {"sqlite_autoincrement": True}
_WHOLE = text("assignment_id IS NULL")  # a schedule of a whole course


class Base(SQLModel):
    model_config = {"arbitrary_types_allowed": True}  # pydantic has no schema for a Message
    metadata = MetaData(
        naming_convention={
            "ix": "%(table_name)s_by_%(column_0_N_name)s",
            "uq": "%(table_name)s_unique_%(column_0_N_name)s",
            "fk": "%(table_name)s_%(column_0_name)s_fk",
            "pk": "%(table_name)s_pk",
        }
    )


def part_of(table: str, *, key: bool = False, index: bool = True) -> Any:
    """A reference to a row without which this one is deleted."""
    return Field(foreign_key=f"{table}.id", ondelete="CASCADE", primary_key=key, index=index)


def typed(column_type: Any, **options: Any) -> Any:
    return Field(sa_type=column_type, **options)


def _choice(values: type[Any]) -> Any:
    return typed(Enum(values, native_enum=False, length=24, values_callable=lambda members: list(map(str, members))))


class InstallationRow(Base, table=True):
    """One row, which tells this store from others."""

    __tablename__ = "installation"
    id: str = Field(primary_key=True)
    scheduler_seen: float | None = typed(Double)


class CourseRow(Base, table=True):
    __tablename__ = "course"
    __table_args__ = _UNIQUE_IDS
    id: int = Field(primary_key=True)
    name: str = Field(unique=True)


class SharingRow(Base, table=True):
    """The submissions of one course are sources for another."""

    __tablename__ = "sharing"
    reader_id: int = part_of("course", key=True, index=False)
    source_id: int = part_of("course", key=True)


class AssignmentRow(Base, table=True):
    __tablename__ = "assignment"
    __table_args__ = (UniqueConstraint("course_id", "name"), _UNIQUE_IDS)
    id: int = Field(primary_key=True)
    course_id: int = part_of("course", index=False)
    name: str
    grouped: Message = typed(Json(Message), sa_column_kwargs={"server_default": '""'})  # of the last files added


class DocumentRow(Base, table=True):
    """One file's content, however many submissions hold it."""

    __tablename__ = "document"
    __table_args__ = _UNIQUE_IDS
    id: int = Field(primary_key=True)
    digest: str = Field(unique=True)
    added: float = typed(Double)


class UploadRow(Base, table=True):
    """A document's bytes, kept while it waits to be read: for the first time, or again."""

    __tablename__ = "upload"
    document_id: int = part_of("document", key=True, index=False)
    suffix: str
    size: int = typed(BigInteger)
    content: bytes


class ReadingRow(Base, table=True):
    """A document's text, or why it has none."""

    __tablename__ = "reading"
    document_id: int = part_of("document", key=True, index=False)
    refusal: Refusal | None = typed(Json(Refusal))
    digest: str | None  # of the text
    length: int
    flags: tuple[str, ...] | None = typed(Json(tuple[str, ...]))
    notes: tuple[Message, ...] | None = typed(Json(tuple[Message, ...]))
    pages: tuple[int, ...] | None = typed(Json(tuple[int, ...]))
    body: bytes | None  # the Document, as MessagePack
    recipe: str | None  # of the reader


class FormerReadingRow(Base, table=True):
    """The text that a finished sweep's offsets refer to, where the document has since been read differently."""

    __tablename__ = "former_reading"
    sweep_id: int = part_of("sweep", key=True, index=False)
    document_id: int = part_of("document", key=True)
    body: bytes


class FingerprintRow(Base, table=True):
    __tablename__ = "fingerprint"
    document_id: int = part_of("document", key=True, index=False)
    recipe: str = Field(primary_key=True)  # the build and the method
    hashes: bytes  # little-endian uint32


class StyleRow(Base, table=True):
    __tablename__ = "style"
    document_id: int = part_of("document", key=True, index=False)
    recipe: str = Field(primary_key=True)  # the build, the method and the templates
    flagged: tuple[StyleSpan, ...] | None = typed(Json(tuple[StyleSpan, ...]))
    result: bytes  # the StyleResult, as MessagePack


class SubmissionRow(Base, table=True):
    """One version of a student's work. A resubmission is a new row, and marks this one as replaced."""

    __tablename__ = "submission"
    __table_args__ = (Index(None, "assignment_id", "replaced"), _UNIQUE_IDS)
    id: int = Field(primary_key=True)
    assignment_id: int = part_of("assignment", index=False)
    key: str
    author: str
    lms_user: str | None
    submitted: str | None
    replaced: bool
    full_name: str | None  # where `author` is only a login


class FileRow(Base, table=True):
    __tablename__ = "file"
    submission_id: int = part_of("submission", key=True, index=False)
    number: int = Field(primary_key=True)
    name: str
    document_id: int | None = Field(foreign_key="document.id", index=True)
    refusal: Refusal | None = typed(Json(Refusal))  # for a file whose bytes could not be had


class ErasedRow(Base, table=True):
    """The digest of something that was erased from a course, and that its inboxes must not bring back."""

    __tablename__ = "erased"
    course_id: int = part_of("course", key=True, index=False)
    digest: str = Field(primary_key=True)


class TemplateRow(Base, table=True):
    __tablename__ = "template"
    assignment_id: int = part_of("assignment", key=True, index=False)
    name: str = Field(primary_key=True)
    document_id: int = Field(foreign_key="document.id", index=True)


class ScheduleRow(Base, table=True):
    __tablename__ = "schedule"
    __table_args__ = (
        Index("schedule_unique_assignment", "assignment_id", unique=True),
        Index("schedule_unique_course", "course_id", unique=True, sqlite_where=_WHOLE, postgresql_where=_WHOLE),
        _UNIQUE_IDS,
    )
    id: int = Field(primary_key=True)
    course_id: int = part_of("course")
    assignment_id: int | None = part_of("assignment", index=False)  # None for the whole course
    cron: str
    zone: str
    inbox: str | None
    due: float = typed(Double)
    trouble: tuple[InboxTrouble, ...] | None = typed(Json(tuple[InboxTrouble, ...]))  # at the inbox's last collection
    announce_at: float | None = typed(Double)  # when the webhook is next due for that trouble


class SweepRow(Base, table=True):
    __tablename__ = "sweep"
    __table_args__ = (UniqueConstraint("assignment_id", "planned"), Index(None, "finished"), _UNIQUE_IDS)
    id: int = Field(primary_key=True)
    assignment_id: int | None = part_of("assignment", index=False)
    planned: float | None = typed(Double)  # by a schedule; unique, so that two schedulers start it once
    kind: Kind = _choice(Kind)
    method: Method = _choice(Method)
    style: bool
    phase: Phase = _choice(Phase)
    started: float = typed(Double)
    finished: float | None = typed(Double)
    announce_at: float | None = typed(Double, index=True)  # when the webhook is next due
    inputs: str  # a digest of the scope and the options
    matched: str | None  # a digest of all that its matches depend on, while it keeps them
    style_recipe: str | None
    summary: Summary | None = typed(Json(Summary))
    stages: tuple[str, ...] = typed(Json(tuple[str, ...]), sa_column_kwargs={"server_default": "[]"})  # planned so far
    build: str | None  # of the code that may plan it and run its jobs
    revision: int = Field(sa_column_kwargs={"server_default": "0"})  # rises when its inputs change under it
    weighed_revision: int = Field(sa_column_kwargs={"server_default": "0"})  # the revision that its findings are of


class ScopeRow(Base, table=True):
    __tablename__ = "scope"
    sweep_id: int = part_of("sweep", key=True, index=False)
    templates: dict[str, int] = typed(Json(dict[str, int]))  # the document of each file name
    scope: Scope = typed(Json(Scope))
    corpus: Corpus | None = typed(Json(Corpus))


class JobRow(Base, table=True):
    """The ledger."""

    __tablename__ = "job"
    __table_args__ = (Index(None, "state", "queue"), _UNIQUE_IDS)
    id: int = Field(primary_key=True)
    sweep_id: int = part_of("sweep")
    stage: str = typed(String(24))
    queue: Queue = _choice(Queue)
    state: JobState = _choice(JobState)
    turn: int  # its place among its sweep's jobs; serving low turns first keeps a small sweep ahead of a large one
    size: int
    tries: int
    owner: str | None
    leased_until: float | None = typed(Double)
    published: float | None = typed(Double)
    finished: float | None = typed(Double)
    error: str | None
    batch: tuple[Item, ...] = typed(Json(tuple[Item, ...]))
    output: bytes | None  # of its last stage, for the next in its chain or for later stages
    impact: Impact | None = _choice(Impact)  # once it has failed


class MatchRow(Base, table=True):
    """The passages of a pair of documents."""

    __tablename__ = "document_match"
    sweep_id: int = part_of("sweep", key=True, index=False)
    a_id: int = part_of("document", key=True)
    b_id: int = part_of("document", key=True)
    passages: tuple[Passage, ...] = typed(Json(tuple[Passage, ...]))


class ExclusionRow(Base, table=True):
    __tablename__ = "exclusion"
    sweep_id: int = part_of("sweep", key=True, index=False)
    document_id: int = part_of("document", key=True)
    excluded: tuple[Excluded, ...] = typed(Json(tuple[Excluded, ...]))


class StandingRow(Base, table=True):
    """What a sweep found about one submission."""

    __tablename__ = "standing"
    sweep_id: int = part_of("sweep", key=True, index=False)
    number: int = Field(primary_key=True)
    submission_id: int = part_of("submission")
    similarity: float | None = typed(Double)
    result: SubmissionResult = typed(Json(SubmissionResult))


class PairRow(Base, table=True):
    __tablename__ = "pair"
    sweep_id: int = part_of("sweep", key=True, index=False)
    number: int = Field(primary_key=True)
    a_id: int = part_of("submission")
    b_id: int = part_of("submission")
    a: str  # the ids of results.json, which outlast a resubmission
    b: str
    share_a: float = typed(Double)
    share_b: float = typed(Double)
    counts: bool
    is_new: bool  # it counts, and did not in the sweep before
    passages: tuple[PlacedPassage, ...] = typed(Json(tuple[PlacedPassage, ...]))


class GroupMemberRow(Base, table=True):
    __tablename__ = "group_member"
    sweep_id: int = part_of("sweep", key=True, index=False)
    number: int = Field(primary_key=True)
    group_number: int
    submission_id: int = part_of("submission")
    member: str


class NotCheckedRow(Base, table=True):
    __tablename__ = "not_checked"
    sweep_id: int = part_of("sweep", key=True, index=False)
    number: int = Field(primary_key=True)
    submission_id: int | None = part_of("submission")
    entry: NotChecked = typed(Json(NotChecked))


class ReviewRow(Base, table=True):
    __tablename__ = "review"
    assignment_id: int = part_of("assignment", key=True, index=False)
    a: str = Field(primary_key=True)
    b: str = Field(primary_key=True)
    a_id: int = part_of("submission")
    b_id: int = part_of("submission")
    verdict: str
    note: str
    seen: frozenset[int] = typed(Json(frozenset[int]))  # hashes of the wording that the reviewer saw


def table_of(model: type[Base]) -> Table:
    return Base.metadata.tables[str(model.__tablename__)]


installation = table_of(InstallationRow)
course = table_of(CourseRow)
sharing = table_of(SharingRow)
assignment = table_of(AssignmentRow)
document = table_of(DocumentRow)
upload = table_of(UploadRow)
reading = table_of(ReadingRow)
former_reading = table_of(FormerReadingRow)
fingerprint = table_of(FingerprintRow)
style = table_of(StyleRow)
submission = table_of(SubmissionRow)
file = table_of(FileRow)
erased = table_of(ErasedRow)
template = table_of(TemplateRow)
schedule = table_of(ScheduleRow)
sweep = table_of(SweepRow)
scope = table_of(ScopeRow)
job = table_of(JobRow)
match = table_of(MatchRow)
exclusion = table_of(ExclusionRow)
standing = table_of(StandingRow)
pair = table_of(PairRow)
group_member = table_of(GroupMemberRow)
not_checked = table_of(NotCheckedRow)
review = table_of(ReviewRow)
