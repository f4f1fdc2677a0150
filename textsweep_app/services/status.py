"""The state of the service: its scheduler, its workers and their work."""

from collections.abc import Collection
from typing import NamedTuple

from scheduler import fleet
from storage import activity
from storage.activity import Activity
from storage.store import Store
from workers.runners.celery.broker import Broker, BrokerError
from workers.stages import JOB_STAGES


class Status(NamedTuple):
    activity: Activity
    workers: list[str]
    mismatched: list[str]  # the workers that run another build
    broker_error: str | None  # why the workers could not be asked


def status_of(store: Store, broker: Broker, course_ids: Collection[int] | None = None) -> Status:
    """Describe all the work, or only that of these courses."""
    try:
        workers, broker_error = broker.workers(store.id), None
    except BrokerError as error:
        workers, broker_error = [], str(error)
    with store.reading() as db:
        state = activity.survey(db, JOB_STAGES, course_ids)
    return Status(state, workers, fleet.mismatched(store, workers), broker_error)
