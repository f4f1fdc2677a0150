"""The stage table. The planner, the ledger and the runners know the stages only from here.

files ─ read ─ fingerprint ─ corpus ─┬─ survey ─┬─ position ─┬─ findings
                                     ├─ select ─┘            │
                                     └─ features ─ svm ──────┘
"""

from collections.abc import Callable
from dataclasses import dataclass

from storage.records import Impact, Kind, Phase, Queue
from workers.batch_sizes import Batching, by_size, dealt
from workers.task import Items, StageResult, Task, once
from workers.tasks import documents, findings, matching, style


@dataclass(frozen=True, slots=True)
class Stage:
    name: str  # in the ledger, the metrics and Celery
    run: Callable[[Task], StageResult[object]]
    phase: Phase
    items: Callable[[Task], Items] = lambda _: ()  # what is left to do; results that are in the store are left out
    batching: Batching = by_size(1)  # noqa: RUF009
    after: tuple[str, ...] = ()  # the stages that must have finished all of their jobs
    follows: str | None = None  # each job of that stage goes on to this one, in a Celery chain
    queue: Queue | None = Queue.MATCH  # None for a quick step that the planner takes itself
    impact: Impact = Impact.PART
    kinds: tuple[Kind, ...] = (Kind.SERVICE, Kind.CHECK)


# A batch of these sizes is about a second of work, against some milliseconds of overhead.
# fmt: off
_TABLE = (
    Stage("read", documents.read, Phase.READING, documents.unread, by_size(6_000_000),
          impact=Impact.DOCUMENT, kinds=tuple(Kind)),
    Stage("fingerprint", documents.fingerprint, Phase.READING, documents.unfingerprinted, by_size(12_000_000),
          follows="read", impact=Impact.DOCUMENT, kinds=tuple(Kind)),
    Stage("corpus", documents.gather_corpus, Phase.SELECTING,
          after=("read", "fingerprint"), queue=None),
    Stage("survey", matching.survey, Phase.SELECTING, once,
          after=("corpus",), impact=Impact.SWEEP),
    Stage("select", matching.select, Phase.SELECTING, matching.queries, dealt,
          after=("corpus",), impact=Impact.DOCUMENT),
    Stage("position", matching.position, Phase.POSITIONING, matching.candidates, by_size(2_000_000),
          after=("survey", "select")),
    Stage("features", style.features, Phase.POSITIONING, style.unjudged, by_size(600_000),
          after=("corpus",), queue=Queue.STYLE),
    Stage("svm", style.svm, Phase.POSITIONING,
          follows="features", queue=Queue.STYLE),
    Stage("findings", findings.gather, Phase.WEIGHING, once,
          after=("position", "features", "svm"), impact=Impact.SWEEP),
    Stage("compare", matching.compare, Phase.POSITIONING, matching.listed_pairs, by_size(12_000_000),
          after=("read", "fingerprint"), kinds=(Kind.COMPARE,)),
)
# fmt: on
STAGES = {stage.name: stage for stage in _TABLE}
JOB_STAGES = [stage.name for stage in _TABLE if stage.queue]


def stages_of(kind: Kind) -> list[Stage]:
    return [stage for stage in STAGES.values() if kind in stage.kinds]


def following(name: str) -> str | None:
    return next((stage.name for stage in STAGES.values() if stage.follows == name), None)


def chain_from(name: str) -> list[str]:
    """The stages that a job at this one goes through."""
    return [name, *chain_from(later)] if (later := following(name)) else [name]


def chain_start(name: str) -> str:
    return chain_start(earlier) if (earlier := STAGES[name].follows) else name
