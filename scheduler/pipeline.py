"""A sweep's way from files to findings.

files ─ read ─┬─ fingerprint ─ select candidates ─ position pairs ─┬─ weigh ─ report
              └─ style features ─ one-class SVM ───────────────────┘
"""

from scheduler import plans
from scheduler.plans import Plan
from storage import ledger, sweeps
from storage.records import Kind, Phase, Stage, Sweep
from storage.store import Db, Store


def next_step(db: Db, sweep: Sweep) -> Plan | None:
    """What follows the sweep's present phase, or None while that phase has jobs to wait for."""

    def finished(*stages: Stage) -> bool:
        return not ledger.is_busy(db, sweep.id, stages)

    match sweep.phase:
        case Phase.NEW:
            return plans.read_and_fingerprint(db, sweep)
        case Phase.READING if finished(Stage.READ, Stage.FINGERPRINT):
            if sweep.kind is Kind.COMPARE:
                return plans.compare_listed_pairs(db, sweep)
            return plans.select_candidates_and_check_style(db, sweep)
        case Phase.SELECTING if finished(Stage.SURVEY, Stage.SELECT):
            return plans.position_pairs(db, sweep)
        case Phase.POSITIONING if finished(*Stage):
            return Plan(Phase.DONE) if sweep.kind is Kind.COMPARE else plans.weigh()
        case Phase.WEIGHING if finished(Stage.WEIGH):
            return plans.end(db, sweep)
    return None


def advance(store: Store, sweep_id: int) -> Sweep:
    """Take a sweep as far as it can go now. Any number of producers may do so at once."""
    while True:
        with store.reading() as db:
            sweep = sweeps.get(db, sweep_id)
            plan = next_step(db, sweep)
        if plan is None:
            return sweep
        with store.writing() as db:
            if sweeps.move(db, sweep, plan.phase):
                ledger.add(db, sweep.id, plan.batches)
                if plan.save:
                    plan.save(db)
