"""What each kind of failure tells a person or a program."""

import errno
import logging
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
from textsweep.reading.archives.opener import UnpackLimitError
from textsweep_app.services.passwords import PAUSE_SECONDS, TooManyGuessesError
from textsweep_app.web.guard import LoginNeededError
from textsweep_app.web.rendering import back, page, redirect
from workers.runners.celery.broker import BrokerError

log = logging.getLogger("textsweep.web")

DOCS = "/api/docs"  # a page, among the API's paths
_HEADERS = {401: {"WWW-Authenticate": "Bearer"}, 429: {"Retry-After": str(PAUSE_SECONDS)}, 503: {"Retry-After": "10"}}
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
        case LoginNeededError():
            return 401, str(error)
        case NotFoundError():
            return 404, str(error)
        case TooManyGuessesError():
            return 429, str(error)
        case UnpackLimitError():
            return 413, str(error)
        case StoreError():  # its message names the database's host
            log.error("the database cannot be used", extra={"cause": str(error)})
            if isinstance(error, OutageError):
                return 503, "The database cannot be reached. Try again in a moment."
            return 500, "The database cannot be used, perhaps because its disk is full. Tell an administrator."
        case BrokerError() | NoWorkerError():
            return 503, "No worker is alive. Try again in a moment."
        case TextsweepError():
            return 400, str(error)
        case HTTPException():
            return error.status_code, "There is nothing at this address." if error.status_code == 404 else error.detail
        case RequestValidationError():
            return 422, " ".join(map(_fault, error.errors()[:_MOST_FAULTS]))
        case ClientDisconnect():
            return 400, "The upload was cut off."
        case OSError(errno=errno.ENOSPC):
            log.error("the temporary folder is full")
            return 507, "The server has no room for this upload."
    log.error("a request failed", exc_info=error)
    return 500, "Something went wrong on the server. Its log says where."


def _fault(fault: dict[str, object]) -> str:
    """Describe a validation error without repeating the input, which may be a password."""
    place = fault["loc"] if isinstance(fault["loc"], tuple) else ()
    field = [part for part in place if isinstance(part, str)][-1]
    return f"The field {field} cannot be used: {str(fault['msg']).removeprefix('Value error, ')}."
