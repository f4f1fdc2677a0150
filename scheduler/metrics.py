"""Prometheus metrics. They come from SQL, so every scheduler gives the same figures, whatever Redis holds."""

from collections.abc import Iterable, Iterator, Sequence

from prometheus_client import CollectorRegistry, Metric
from prometheus_client.core import GaugeMetricFamily
from prometheus_client.registry import Collector

from storage import activity
from storage.activity import Activity, AssignmentState
from storage.records import Phase
from storage.store import Store
from workers.stages import JOB_STAGES

Samples = Iterable[tuple[Sequence[str], float]]


class _LedgerCollector(Collector):
    def __init__(self, store: Store) -> None:
        self._store = store

    def collect(self) -> Iterator[Metric]:
        with self._store.reading() as db:
            state = activity.survey(db, JOB_STAGES)
        for name, meaning, values in (
            ("backlog_jobs", "Unfinished jobs.", [load.jobs for load in state.backlog]),
            ("backlog_items", "Documents or pairs in unfinished jobs.", [load.items for load in state.backlog]),
            ("running_jobs", "Jobs that a worker holds.", [load.running for load in state.backlog]),
            (
                "items_per_second",
                f"Throughput over the last {activity.THROUGHPUT_SECONDS} seconds.",
                [load.items_per_second for load in state.backlog],
            ),
            (
                "failed_jobs",
                "Jobs that failed for good in each assignment's newest sweep.",
                [sum(job.stage == stage for job in state.failed_jobs) for stage in JOB_STAGES],
            ),
        ):
            yield _gauge(
                name, meaning, ["stage"], (([stage], value) for stage, value in zip(JOB_STAGES, values, strict=True))
            )
        swept = [([each.course, each.name], each) for each in state.assignments if each.sweep]
        labels = ["course", "assignment"]
        ages = ((names, age) for names, each in swept if (age := each.seconds_since_good_sweep) is not None)
        yield _gauge("last_good_sweep_age_seconds", "Time since a sweep last finished.", labels, ages)
        failed = ((names, _had_a_bad_night(each, state)) for names, each in swept)
        yield _gauge("last_sweep_failed", "Whether the newest sweep, or its inbox, failed.", labels, failed)
        inboxes = (([each.course, each.assignment or ""], len(each.trouble)) for each in state.troubled_inboxes)
        yield _gauge("inbox_trouble", "Files and folders that an inbox's last collection left out.", labels, inboxes)
        yield _gauge("scheduler_alive", "Whether a scheduler is running.", [], [([], state.scheduler_alive)])


def _had_a_bad_night(each: AssignmentState, state: Activity) -> bool:
    has_failed = each.sweep is not None and each.sweep.phase is Phase.FAILED
    return has_failed or any(inbox.concerning(each.course, each.name) for inbox in state.troubled_inboxes)


def registry_for(store: Store) -> CollectorRegistry:
    registry = CollectorRegistry()
    registry.register(_LedgerCollector(store))
    return registry


def _gauge(name: str, meaning: str, labels: Sequence[str], samples: Samples) -> Metric:
    gauge = GaugeMetricFamily(f"textsweep_{name}", meaning, labels=labels)
    for values, value in samples:
        gauge.add_metric(values, value)
    return gauge
