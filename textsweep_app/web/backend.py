"""What all requests share."""

from fastapi import Request

from storage import accounts
from storage.store import Store
from textsweep_app.web.cookies import Cookies
from textsweep_app.web.report_cache import ReportCache
from textsweep_app.web.settings import WebSettings
from workers.runners.celery.broker import Broker


class Backend:
    def __init__(self, store: Store, settings: WebSettings) -> None:
        self.store = store
        self.settings = settings
        self.broker = Broker(settings)
        self.reports = ReportCache(store)
        with store.writing() as db:
            secret = accounts.cookie_secret(db)
        self.cookies = Cookies(secret, store.id)


def backend_of(request: Request) -> Backend:
    found: Backend = request.app.state.backend
    return found
