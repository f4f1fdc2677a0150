import base64
import json
from http.server import BaseHTTPRequestHandler, HTTPServer
from threading import Thread

import pytest
from sqlalchemy import update

from scheduler.webhooks import announce
from storage import tables
from tests.support.classes import make_class


class Receiver(BaseHTTPRequestHandler):
    def do_POST(self):
        body = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        self.server.received.append((self.path, self.headers["Authorization"], body))
        self.send_response(self.server.statuses.pop(0) if self.server.statuses else 204)
        self.send_header("Location", "/moved")
        self.end_headers()

    def do_GET(self):
        self.send_response(200)
        self.end_headers()


@pytest.fixture
def posts(school):
    """Gives the function that announces three times, an hour apart, to a server with these first answers."""
    with HTTPServer(("127.0.0.1", 0), Receiver) as server:
        Thread(target=server.serve_forever, args=(0.01,)).start()

        def run(*statuses, login=""):
            server.statuses, server.received = list(statuses), []
            for _ in range(3):
                announce(school.store, f"http://{login}127.0.0.1:{server.server_port}/hook")
                with school.store.writing() as db:
                    for table in (tables.sweep, tables.schedule):
                        db.execute(update(table).values(announce_at=table.c.announce_at - 3600))
            return server.received

        yield run
        server.shutdown()


@pytest.fixture
def figures(school):
    school.add("eng/one", make_class(2))
    school.sweep("eng/one", style=False)
    summary = {"submissions": 2, "pairs": 1, "new_pairs": 1, "groups": 0, "style_flags": 0, "not_checked": 0}
    return {"sweep": 1, "course": "eng", "assignment": "one", "state": "done", "summary": summary, "inbox_trouble": {}}


@pytest.mark.parametrize("status", [500, 301, 302])
def test_the_webhook_gets_figures_only_and_is_tried_again(posts, figures, status):
    assert posts(status) == 2 * [("/hook", None, figures)]


def test_a_password_in_the_url_logs_in_and_a_redirect_keeps_the_body(posts, figures):
    login = "Basic " + base64.b64encode(b"ops:p@ss").decode()
    assert posts(308, login="ops:p%40ss@") == [("/hook", login, figures), ("/moved", login, figures)]


def test_inbox_trouble_is_posted_without_its_paths(school, posts):
    school.add("eng/one", make_class(2))
    school.schedule("eng", school.write({"Ann Lee.txt": "An essay in the wrong place."}))
    school.schedule("eng/one", school.folder / "gone")
    school.night()
    told = [(body["assignment"], body["state"], body["inbox_trouble"]) for _, _, body in posts()]
    assert sorted(told, key=str) == [
        ("one", "done", {"unreadable": 1}),
        ("one", "failed", {"unreadable": 1}),
        (None, "failed", {"loose file": 1}),
    ]
