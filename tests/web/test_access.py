"""Every route of the app, tried by those who have no right to it. A new route is walked without being listed here."""

import re
import socket

import pytest
from fastapi.routing import iter_route_contexts

from storage import accounts
from tests.support.classes import make_class, paragraph
from tests.web.served import ESSAY, PASSWORD, as_files
from textsweep.report.addresses import pair_path, student_path
from textsweep_app.web.guard import AdminRoute, PageRoute

PUBLIC = {("GET", "/healthz"), ("GET", "/assets/{name}"), ("GET", "/login"), ("POST", "/login")}
PAIR = {"a": "s0000", "b": "s0001", "verdict": "dismissed"}
FIELDS = {
    **PAIR,
    "course": "history",
    "source": "history",
    "name": "taken",
    "label": "taken",
    "token": "1",
    "cron": "0 3 * * *",
    "zone": "UTC",
    "is_admin": "true",
    **dict.fromkeys(("current", "password", "again"), PASSWORD),
}
SECRETS = ("history", "2026-fall", "s0000", "ines", paragraph("class shared 0")[:30])
VALUES = {
    "name": ["base.css"],
    "file": ["results.json", "pairs.csv", "students.csv"],
    "path": ["", "index.html", "results.json", "pairs.csv", pair_path("s0000", "s0001"), student_path("s0000")],
}


@pytest.fixture
def history(app):
    """The ids of what ines has, and otto has not."""
    app.assignment(swept=True)
    app.program("ines")
    assignment = app.school.assignment(ESSAY)
    with app.store.reading() as db:
        owner = accounts.get(db, "ines")
    return {"course_id": assignment.course_id, "assignment_id": assignment.id, "sweep_id": 1, "account_id": owner.id}


def calls(app, ids):
    for route in iter_route_contexts(app.app.routes):
        free = next((name for name in VALUES if f"{{{name}}}" in route.path_format), "name")
        for method in route.methods:
            for value in VALUES[free] if (method, route.path) not in PUBLIC else ():
                yield route.original_route, method, route.path_format.format(**ids, **{free: value})


def send(visitor, method, path):
    """With input that every route would accept."""
    files = as_files(make_class(2, "other")) if path.endswith(("/upload", "/submissions")) else None
    if method == "GET":
        return visitor.get(path)
    if not path.startswith("/api/"):
        return visitor.submit(path, files, **FIELDS)
    return visitor.request(method, path, files=files, json=None if files else FIELDS)


def test_only_the_login_the_styles_and_the_health_check_are_public(app):
    routes = list(iter_route_contexts(app.app.routes))
    assert {(m, r.path) for r in routes for m in r.methods if not isinstance(r.original_route, PageRoute)} == PUBLIC
    assert app.stranger().get("/healthz").text == "ok\n"


@pytest.mark.parametrize("headers", [{}, {"authorization": "Bearer textsweep_made-up"}])
def test_no_route_gives_anything_without_a_login(app, history, headers):
    stranger, before, walked = app.stranger(**headers), app.rows(), list(calls(app, history))
    assert len(walked) > 50
    for _, method, path in walked:
        response = send(stranger, method, path)
        if response.status_code == 303:
            assert (response.headers["location"].partition("?")[0], response.text) == ("/login", ""), path
        else:
            assert (response.status_code, list(response.json())) == (401, ["detail"]), path
    assert app.rows() == before


def test_no_route_gives_another_courses_instructor_anything(app, history):
    missing = dict.fromkeys(history, 999)
    person, program = app.person("otto"), app.program("otto")
    before, own = app.rows(), []
    for (route, method, path), (*_, nowhere) in zip(calls(app, history), calls(app, missing), strict=True):
        visitor = program if path.startswith("/api/") and path != "/api/docs" else person
        if path == nowhere and not isinstance(route, AdminRoute):
            own.append((visitor, method, path))
            continue
        response = send(visitor, method, path)
        assert (response.status_code, response.text) == (404, send(visitor, method, nowhere).text), path
    assert app.rows() == before

    for visitor, method, path in sorted(own, key=lambda call: call[2].endswith("/logout")):
        response = send(visitor, method, path)
        assert response.status_code in ((200,) if method == "GET" else (200, 303, 404, 422)), path
        if path not in ("/api/docs", "/api/openapi.json"):  # which have examples, the same for everyone
            assert not [secret for secret in SECRETS if re.search(rf"\b{secret}\b", response.text)], path
    after = app.rows()
    assert before["token"][0] in after["token"]
    assert {name for name in before if before[name] != after[name]} == {"account", "login", "token"}


def test_the_walk_does_reach_things_for_those_who_may_see_them(app, history):
    person, program = app.person("root"), app.program("root")
    for _, method, path in calls(app, history):
        if method == "GET" or (path.startswith("/api/") and path != "/api/compare"):
            assert send(person if method == "GET" else program, method, path).is_success, path


def test_a_sweep_is_not_reached_through_ones_own_assignment(app, history):
    own, otto = app.assignment("physics/lab", swept=True), app.program("otto")
    assert otto.get(f"/api{own}/sweeps/1").json() == otto.get(f"/api{own}/sweeps/99").json()
    assert otto.put(f"/api{own}/reviews", json={**PAIR, "sweep": 1}).status_code == 404
    assert otto.put(f"/api{own}/reviews", json={**PAIR, "sweep": 2}).status_code == 204


def test_every_form_needs_its_own_logins_csrf_token(app, history):
    root, other_token = app.person("root"), app.person("root").csrf()
    before = app.rows()
    for _, method, path in [*calls(app, history), (None, "POST", "/login")]:
        for token in ({}, {"csrf": other_token}, {"csrf": "я"}) if method != "GET" else ():
            response = root.request(method, path, data={**FIELDS, **token})
            assert response.status_code == (401 if path.startswith("/api/") else 403), path
    assert app.rows() == before


@pytest.mark.parametrize(("name", "status"), [(None, 401), ("otto", 404), ("ines", 413)])
def test_an_upload_is_refused_before_its_body_is_sent(app, name, status):
    token = app.program(name).headers["authorization"] if name else ""
    with socket.create_connection(("127.0.0.1", app.port), timeout=20) as connection:
        connection.sendall(
            f"POST /api{app.assignment()}/submissions HTTP/1.1\r\nHost: here\r\nAuthorization: {token}\r\n"
            "Content-Type: multipart/form-data; boundary=x\r\nContent-Length: 9000000000\r\n\r\n".encode()
        )
        assert connection.recv(12) == f"HTTP/1.1 {status}".encode()


def test_every_answer_has_the_security_headers(app, history):
    ines = app.person("ines")
    paths = ["/", "/login", "/nowhere", "/api/courses", "/api/nowhere", "/assignments/1/report/index.html"]
    for response in [*map(ines.get, paths), app.stranger().get("/"), ines.delete("/")]:
        policy = response.headers["content-security-policy"]
        assert policy.startswith("default-src 'none'")
        assert "unsafe" not in policy
        assert (response.headers["cache-control"], response.headers["x-content-type-options"]) == (
            "no-store",
            "nosniff",
        )
