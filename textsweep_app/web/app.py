"""The web app, put together and served."""

import logging
import socket
import time
from collections.abc import Awaitable, Callable
from importlib.metadata import version

import uvicorn
from fastapi import FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from starlette.exceptions import HTTPException

from storage import accounts
from storage.store import Store
from textsweep.errors import TextsweepError
from textsweep_app.web import api, failures
from textsweep_app.web.backend import Backend
from textsweep_app.web.cookies import is_https
from textsweep_app.web.pages import account, administration, assignments, courses, login, reference, report
from textsweep_app.web.settings import WebSettings
from workers.settings import from_environment

log = logging.getLogger("textsweep.web")

_HEADERS = {
    "Content-Security-Policy": (
        "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' data:; connect-src 'self'; "
        "form-action 'self'; base-uri 'none'; frame-ancestors 'none'"
    ),
    "Cache-Control": "no-store",
    "Cross-Origin-Opener-Policy": "same-origin",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "no-referrer",
    "X-Content-Type-Options": "nosniff",
    "X-Frame-Options": "DENY",
}
_SHUTDOWN_SECONDS = 8  # for requests in hand; Docker kills after 10


def create_app(store: Store, settings: WebSettings) -> FastAPI:
    app = FastAPI(
        title="textsweep",
        version=version("textsweep"),
        description=api.DESCRIPTION,
        openapi_url=None,  # it is served behind the login
        generate_unique_id_function=lambda route: route.name,
        redirect_slashes=False,  # such a redirect repeats the Host header
        telemetry={"logs": False},  # they would hold what users sent
    )
    app.state.backend = Backend(store, settings)
    app.include_router(api.router)
    for subject in (login, courses, assignments, report, account, administration, reference):
        app.include_router(subject.router, include_in_schema=False)
    for kind in (HTTPException, RequestValidationError):  # FastAPI answers these itself; the middleware, all others
        app.add_exception_handler(kind, failures.answer)
    app.middleware("http")(_secure_and_log)
    return app


def serve(host: str, port: int) -> None:
    settings = from_environment(WebSettings)
    store = Store(settings.service_database_url)
    app = create_app(store, settings)
    listener = listen(host, port)
    with store.reading() as db:
        if not accounts.all_accounts(db):
            log.warning("nobody can log in yet: make the first administrator with `textsweep user add NAME --admin`")
    log.info("web app started", extra={"url": f"http://{f'[{host}]' if ':' in host else host}:{port}/"})
    config = uvicorn.Config(
        app,
        log_config=None,
        access_log=False,
        server_header=False,
        forwarded_allow_ips=settings.trusted_proxies,
        timeout_graceful_shutdown=_SHUTDOWN_SECONDS,
    )
    uvicorn.Server(config).run([listener])


def listen(host: str, port: int) -> socket.socket:
    try:
        listener = socket.create_server((host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET)
    except OSError as error:
        raise TextsweepError(f"Cannot listen on {host}, port {port}: {error.strerror}.") from None
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)  # or each answer waits 40 ms after its headers
    return listener


async def _secure_and_log(request: Request, handle: Callable[[Request], Awaitable[Response]]) -> Response:
    """Add the security headers to a response, and log its route, but nothing that a user typed."""
    began = time.perf_counter()
    try:
        response = await handle(request)
    except Exception as error:
        response = failures.answer(request, error)
    response.headers.update(_HEADERS)
    if is_https(request):
        response.headers["Strict-Transport-Security"] = "max-age=31536000"
    route, user = getattr(request.state, "route", None), getattr(request.state, "account", None)
    if route != login.HEALTH:
        ids = getattr(request.state, "ids", {})
        facts = {"method": request.method, "route": route, "status": response.status_code, "ids": ids}
        milliseconds = round(1000 * (time.perf_counter() - began))
        who = {"account": user and user.name, "address": request.client and request.client.host}
        log.info("request", extra={**facts, **who, "ms": milliseconds})
    return response
