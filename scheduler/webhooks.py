"""Posting each finished sweep's figures, and each night's inbox trouble, to the webhook."""

import logging
import ssl
from collections import Counter

import httpx
import msgspec

from storage import courses, schedules, sweeps
from storage.store import Store

_TIMEOUT_SECONDS = 5
_RETRY_SECONDS = 300
_MOST_REDIRECTS = 5

log = logging.getLogger("textsweep.scheduler")


def announce(store: Store, url: str) -> None:
    """Post what is due. A post that fails is made again later, so a receiver may see one twice."""
    with store.writing() as db:
        troubled, inboxes = schedules.claim_announcements(db, _RETRY_SECONDS), schedules.troubled(db)
        finished = sweeps.claim_announcements(db, _RETRY_SECONDS)
        due = [(sweep, courses.assignment_by_id(db, sweep.assignment_id)) for sweep in reversed(finished)]
    for sweep, assignment in due:
        about = {"sweep": sweep.id, "course": assignment.course, "assignment": assignment.name}
        faults = Counter(each.fault for box in inboxes for each in box.concerning(assignment.course, assignment.name))
        if not _post(url, {**about, "state": sweep.phase, "summary": sweep.summary, "inbox_trouble": faults}):
            return
        with store.writing() as db:
            sweeps.mark_announced(db, sweep.id)
    for inbox in troubled:
        about = {"sweep": None, "course": inbox.course, "assignment": inbox.assignment}
        faults = Counter(each.fault for each in inbox.trouble)  # not their paths, which could name a student
        if not _post(url, {**about, "state": "failed", "summary": None, "inbox_trouble": faults}):
            return
        with store.writing() as db:
            schedules.mark_announced(db, inbox)


def _post(url: str, body: dict[str, object]) -> bool:
    """Post, and tell whether it arrived. An error's message is not logged, since it could hold the URL's secret."""
    try:
        response = _send(url, msgspec.json.encode(body))
    except (httpx.HTTPError, httpx.InvalidURL, OSError) as error:
        cause = type(error).__name__
    else:
        if response.is_success:
            return True
        cause = f"status {response.status_code}"
    log.error("the webhook failed", extra={"sweep": body["sweep"], "cause": cause})
    return False


def _send(url: str, content: bytes) -> httpx.Response:
    """Post, and follow the redirects that keep the body: 307 and 308. Any other would turn it into an empty GET."""
    # The system's certificates, so that a school's own authority is trusted.
    with httpx.Client(timeout=_TIMEOUT_SECONDS, verify=ssl.create_default_context()) as client:
        response = client.post(url, content=content, headers={"Content-Type": "application/json"})
        for _ in range(_MOST_REDIRECTS):
            if response.next_request is None or response.next_request.method != "POST":
                break
            response = client.send(response.next_request)
    return response
