"""Planning a sweep: writing the jobs of each stage to the ledger, once the stages before it have finished."""

from storage import ledger, sweeps
from storage.records import Batch, Impact, Kind, Phase, Queue, Sweep
from storage.store import Db, Store
from workers.cache_keys import build
from workers.stages import Stage, stages_of
from workers.task import Task

_ABANDONED_SECONDS = 60


def advance(store: Store, sweep_id: int) -> Sweep:
    """Take a sweep as far as it can go now. Any number of producers may do so at once.

    A sweep is planned and run by one build. If that one has stopped, as in an upgrade, this one starts it again.
    """
    while True:
        with store.reading() as db:
            sweep = sweeps.get(db, sweep_id)
            ready = None if sweep.phase.is_over else ready_stages(db, sweep)
            if ready is None:
                return sweep
            has_failed = any(failure.impact is Impact.SWEEP for failure in ledger.failures(db, sweep.id))
        if sweep.build != build():
            with store.writing() as db:
                sweeps.restart(db, sweep, build())
        elif has_failed or not ready:
            with store.writing() as db:
                sweeps.move(db, sweep, Phase.FAILED if has_failed else Phase.DONE)
        else:
            _plan(Task(store, sweep), ready)


def ready_stages(db: Db, sweep: Sweep) -> list[Stage] | None:
    """The stages that can be planned now, which are none when all have finished. None while the sweep must wait."""
    if sweep.build != build():
        return [] if sweeps.is_idle(db, sweep.id, _ABANDONED_SECONDS) else None
    busy = ledger.busy_stages(db, sweep.id)
    finished = set(sweep.stages) - busy
    unplanned = (stage for stage in stages_of(sweep.kind) if stage.name not in sweep.stages)
    ready = [stage for stage in unplanned if finished.issuperset(stage.after)]
    return None if busy and not ready else ready


def _plan(task: Task, stages: list[Stage]) -> None:
    results = [stage.run(task) for stage in stages if stage.queue is None]
    batches = [
        Batch(stage.name, Queue.URGENT if task.sweep.kind is Kind.COMPARE else stage.queue, tuple(batch))
        for stage in stages
        if stage.queue and (items := stage.items(task))
        for batch in stage.batching(task, items)
    ]
    planned = [*(stage.name for stage in stages), *(name for result in results for name in result.makes_needless)]
    with task.store.writing() as db:
        if sweeps.move(db, task.sweep, stages[0].phase, planned):
            ledger.add(db, task.sweep.id, batches)
            for result in results:
                result.save(db)
