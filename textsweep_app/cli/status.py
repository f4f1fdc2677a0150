"""`textsweep status`."""

from typing import TYPE_CHECKING

import click

from textsweep_app import services
from textsweep_app.cli import options
from textsweep_app.cli.console import counted, echo, echo_json, fields_of, warn
from textsweep_app.cli.root import textsweep

if TYPE_CHECKING:
    from storage.activity import AssignmentState


@textsweep.command()
@options.as_json
@click.option("--prometheus", is_flag=True, help="Print the metrics that the scheduler serves.")
def status(as_json: bool, prometheus: bool) -> None:
    """Show the workers, the backlog, failed jobs, inbox trouble, and each assignment's last sweep."""
    from scheduler.fleet import OTHER_BUILD
    from workers.runners.celery.broker import Broker

    store, settings = services.connection.connect()
    if prometheus:
        from prometheus_client import generate_latest

        from scheduler.metrics import registry_for

        print(generate_latest(registry_for(store)).decode(), end="")
        return
    state, workers, mismatched, broker_error = services.status.status_of(store, Broker(settings))
    if broker_error:
        warn(broker_error)
    if as_json:
        echo_json({"workers": workers, "mismatched_workers": mismatched, **fields_of(state)})
        return
    echo(f"Scheduler: {'running' if state.scheduler_alive else 'not running'}")
    echo(f"Workers: {', '.join(workers) or 'none'}")
    if mismatched:
        echo(f"  {OTHER_BUILD} {', '.join(mismatched)}")
    loads = [
        f"{load.stage} {counted(load.jobs, 'job')} ({load.running} running)" for load in state.backlog if load.jobs
    ]
    echo(f"Backlog: {', '.join(loads) or 'none'}")
    for each in state.assignments:
        echo(f"{each.course}/{each.name}: {counted(each.submissions, 'submission')}; {_last_sweep(each)}")
        for job in state.failed_jobs:
            if job.assignment_id == each.id:
                echo(f"  job {job.id} failed in {job.stage}: {job.error}")
    for inbox in state.troubled_inboxes:
        echo(f"Inbox trouble in {'/'.join(filter(None, (inbox.course, inbox.assignment)))}:")
        for trouble in inbox.trouble:
            echo(f"  {trouble.path or 'The inbox'}: {trouble.fault.advice}")


def _last_sweep(state: "AssignmentState") -> str:
    sweep = state.sweep
    if sweep is None:
        return "never swept"
    if state.progress:
        return f"sweep {sweep.id} is {sweep.phase} ({state.progress[0]:,} of {state.progress[1]:,} items)"
    if sweep.summary is None:
        return f"sweep {sweep.id} failed"
    found = sweep.summary
    return (
        f"sweep {sweep.id}, {(state.seconds_since_good_sweep or 0) / 3600:.1f} hours ago: "
        f"{counted(found.pairs, 'pair')} ({found.new_pairs:,} new), {counted(found.not_checked, 'file')} not checked"
    )
