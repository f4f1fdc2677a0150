"""What each kind of failure tells a person or a program."""

import errno
import logging
from functools import reduce
from urllib.parse import quote, urlencode

from fastapi import Request, Response
from fastapi.exceptions import RequestValidationError
from fastapi.responses import JSONResponse
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect

from scheduler.fleet import NoWorkerError
from storage.courses import NotFoundError
from storage.errors import OutageError, StoreError
from textsweep.errors import TextsweepError
from textsweep.model.message import Message
from textsweep.reading.archives.opener import UnpackLimitError
from textsweep_app.services.passwords import PAUSE_SECONDS, TooManyGuessesError
from textsweep_app.web.guard import LoginNeededError
from textsweep_app.web.rendering import back, page, redirect
from workers.runners.celery.broker import BrokerError

log = logging.getLogger("textsweep.web")

DOCS = "/api/docs"  # a page, among the API's paths
_HEADERS = {401: {"WWW-Authenticate": "Bearer"}, 429: {"Retry-After": str(PAUSE_SECONDS)}, 503: {"Retry-After": "10"}}
_STATUSES = {LoginNeededError: 401, NotFoundError: 404, UnpackLimitError: 413, TooManyGuessesError: 429}
_MOST_FAULTS = 3


def answer(request: Request, error: Exception) -> Response:
    status, message = _explain(error)
    path = request.scope["path"]
    if path.startswith("/api/") and path != DOCS:
        response: Response = JSONResponse({"detail": message}, status)
    elif status == 401:
        query = f"?{urlencode({'next': quote(path)})}" if request.method == "GET" and path != "/" else ""
        return redirect(request, f"/login{query}")
    elif status in (400, 422) and request.method == "POST" and hasattr(request.state, "account"):
        return back(request, message, refused=True)
    else:
        response = page(request, "failure.html", status, explanation=message)
    response.headers.update({**_HEADERS.get(status, {}), **(getattr(error, "headers", None) or {})})
    return response


def _explain(error: Exception) -> tuple[int, str]:
    match error:
        case StoreError():  # its message names the database's host
            log.error("the database cannot be used", extra={"cause": str(error)})
            if isinstance(error, OutageError):
                return 503, Message("The database cannot be reached. Try again in a moment.")
            return 500, Message("The database cannot be used, perhaps because its disk is full. Tell an administrator.")
        case BrokerError() | NoWorkerError():
            return 503, Message("No worker is alive. Try again in a moment.")
        case TextsweepError():
            return _STATUSES.get(type(error), 400), error.message
        case HTTPException(status_code=404):
            return 404, Message("There is nothing at this address.")
        case HTTPException():
            return error.status_code, error.detail
        case RequestValidationError():
            faults = map(_fault, error.errors()[:_MOST_FAULTS])
            return 422, reduce(lambda first, second: Message("{first} {second}", first=first, second=second), faults)
        case ClientDisconnect():
            return 400, Message("The upload was cut off.")
        case OSError(errno=errno.ENOSPC):
            log.error("the temporary folder is full")
            return 507, Message("The server has no room for this upload.")
    log.error("a request failed", exc_info=error)
    return 500, Message("Something went wrong on the server. Its log says where.")


def _fault(fault: dict[str, object]) -> Message:
    """Describe a validation error without repeating the input, which may be a password."""
    place = fault["loc"] if isinstance(fault["loc"], tuple) else ()
    field = [part for part in place if isinstance(part, str)][-1]
    cause = str(fault["msg"]).removeprefix("Value error, ")
    return Message("The field {name} cannot be used: {cause}.", name=field, cause=cause)
