"""A sweep's way from files to findings.

files ─ read ─┬─ fingerprint ─ select candidates ─ position pairs ─┬─ weigh ─ report
              └─ style features ─ one-class SVM ───────────────────┘
"""

from scheduler import plans
from scheduler.plans import Plan
from storage import ledger, sweeps
from storage.records import Kind, Phase, Stage, Sweep
from storage.store import Db, Store
from workers.recipes import build

_ABANDONED_SECONDS = 60

# The jobs that each phase waits for. The style chain runs beside selection and positioning, and joins them after.
_JOINS = {
    Phase.NEW: (),
    Phase.READING: (Stage.READ, Stage.FINGERPRINT),
    Phase.SELECTING: (Stage.SURVEY, Stage.SELECT),
    Phase.POSITIONING: tuple(Stage),
    Phase.WEIGHING: (Stage.WEIGH,),
}


def next_step(db: Db, sweep: Sweep) -> Plan:
    """What follows the sweep's present phase."""
    match sweep.phase:
        case Phase.NEW:
            return plans.read_and_fingerprint(db, sweep)
        case Phase.READING if sweep.kind is Kind.COMPARE:
            return plans.compare_listed_pairs(db, sweep)
        case Phase.READING:
            return plans.select_candidates_and_check_style(db, sweep)
        case Phase.SELECTING:
            return plans.position_pairs(db, sweep)
        case Phase.POSITIONING if sweep.kind is not Kind.COMPARE:
            return plans.weigh()
        case _:
            return plans.end(db, sweep)


def is_waiting(db: Db, sweep: Sweep) -> bool:
    """Whether this producer must wait: for the jobs of the sweep's phase, or while another build is at work on it."""
    if sweep.build != build():
        return not sweeps.is_idle(db, sweep.id, _ABANDONED_SECONDS)
    return ledger.is_busy(db, sweep.id, _JOINS[sweep.phase])


def advance(store: Store, sweep_id: int) -> Sweep:
    """Take a sweep as far as it can go now. Any number of producers may do so at once.

    A sweep is planned and run by one build. If that one has stopped, as in an upgrade, this one starts it again.
    """
    while True:
        with store.reading() as db:
            sweep = sweeps.get(db, sweep_id)
            if sweep.phase.is_over or is_waiting(db, sweep):
                return sweep
            plan = next_step(db, sweep) if sweep.build == build() else None
        with store.writing() as db:
            if plan is None:
                sweeps.restart(db, sweep, build())
            elif sweeps.move(db, sweep, plan.phase):
                ledger.add(db, sweep.id, plan.batches)
                if plan.save:
                    plan.save(db)
