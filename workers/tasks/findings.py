"""The stage findings."""

from storage import findings
from storage.assembly import assemble_findings
from workers.task import StageResult, Task


def gather(task: Task) -> StageResult[None]:
    with task.store.reading() as db:
        results, ids = assemble_findings(db, task.sweep)
    return StageResult(None, lambda db: findings.save(db, task.sweep, results, ids))
