"""Posting each finished sweep's figures to the webhook."""

import logging
from http.client import HTTPException
from urllib.request import Request, urlopen

import msgspec

from storage import courses, sweeps
from storage.store import Store

_TIMEOUT_SECONDS = 5

log = logging.getLogger("textsweep.scheduler")


def announce(store: Store, url: str) -> None:
    """A post that fails is made again later, so a receiver may see a sweep twice."""
    with store.writing() as db:
        due = [(s, courses.assignment_by_id(db, s.assignment_id)) for s in sweeps.claim_announcements(db)]
    for sweep, assignment in reversed(due):
        body = {"sweep": sweep.id, "course": assignment.course, "assignment": assignment.name, "state": sweep.phase}
        data = msgspec.json.encode({**body, "summary": sweep.summary})
        try:
            urlopen(Request(url, data, {"Content-Type": "application/json"}), timeout=_TIMEOUT_SECONDS).close()
        except (OSError, HTTPException, ValueError) as error:  # its message could hold the URL's secret
            log.error("the webhook failed", extra={"sweep": sweep.id, "cause": type(error).__name__})
            return
        with store.writing() as db:
            sweeps.mark_announced(db, sweep.id)
