"""The web app on a loopback port in this process, with an administrator and two instructors."""

import io
import re
import zipfile
from contextlib import ExitStack
from html import unescape
from threading import Thread

import httpx
import uvicorn

from storage import accounts, courses
from tests.support.classes import make_class
from tests.support.school import School, all_rows
from tests.support.servers import until
from textsweep_app.services.passwords import hash_password
from textsweep_app.web.app import create_app, listen
from textsweep_app.web.settings import WebSettings

PASSWORD = "made-up password"
ESSAY = "history/2026-fall/essay"
COURSES = {"root": None, "ines": "history", "otto": "physics"}


class Served(ExitStack):
    def __init__(self, store, folder):
        super().__init__()
        self.store, self.school = store, School(store, folder)
        self.settings = WebSettings(home=folder, broker_url=None, upload_mb=2)
        with store.writing() as db:
            for name, course in COURSES.items():
                account = accounts.add(db, name, hash_password(PASSWORD), is_admin=course is None)
                if course:
                    accounts.set_rights(db, account.id, [courses.ensure_course(db, course).id], is_admin=False)
        self.app = create_app(store, self.settings)
        listener = listen("127.0.0.1", 0)
        self.port = listener.getsockname()[1]
        self.url = f"http://127.0.0.1:{self.port}"
        server = uvicorn.Server(uvicorn.Config(self.app, log_config=None, access_log=False))
        thread = Thread(target=server.run, args=([listener],))
        thread.start()
        self.callback(store.close)
        self.callback(thread.join)
        self.callback(setattr, server, "should_exit", True)
        until(lambda: server.started)

    def stranger(self, **headers):
        return self.enter_context(Visitor(base_url=self.url, headers=headers, trust_env=False, verify=False))

    def person(self, name):
        visitor = self.stranger()
        assert visitor.log_in(name).status_code == 303
        return visitor

    def program(self, name):
        with self.store.writing() as db:
            token = accounts.add_token(db, accounts.get(db, name).id, f"LMS of {name}")
        return self.stranger(authorization=f"Bearer {token}")

    def assignment(self, path=ESSAY, files=None, *, swept=False):
        """Its address, below / and below /api."""
        self.school.add(path, files or make_class(3))
        if swept:
            self.school.sweep(path, style=False)
        return f"/assignments/{self.school.assignment(path).id}"

    def finish_sweeps(self):
        for sweep in self.school.running():
            self.school.finish(sweep)

    def rows(self):
        """All that the store holds, but for the count of guesses."""
        return {table: rows for table, rows in all_rows(self.store).items() if table != "guess"}


class Visitor(httpx.Client):
    def csrf(self):
        return re.search(r'name="csrf" value="(.+?)"', self.get("/login").text)[1]

    def submit(self, path, files=None, **fields):
        return self.post(path, data={"csrf": self.csrf(), **fields}, files=files)

    def log_in(self, name, password=PASSWORD, **fields):
        return self.submit("/login", name=name, password=password, **fields)

    def told(self, path, files=None, **fields):
        """The page that follows a form."""
        response = self.submit(path, files, **fields)
        assert response.status_code == 303, response.text
        return unescape(self.get(response.headers["location"]).text)

    def is_logged_in(self):
        return self.get("/").status_code == 200


def as_files(files, field="files"):
    return [(field, (name, text if isinstance(text, bytes) else text.encode())) for name, text in files.items()]


def zipped(files):
    archive = io.BytesIO()
    with zipfile.ZipFile(archive, "w") as packing:
        for name, text in files.items():
            packing.writestr(name, text)
    return archive.getvalue()
