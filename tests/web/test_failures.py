"""Odd input and outages give a message, never a crash."""

import json
import logging
from urllib.parse import quote

import pytest

from storage import courses
from storage.store import Store
from tests.reading.makers import zipped
from tests.web.served import PASSWORD, Served, as_files
from workers.runners.celery.broker import Broker

ODD = ["", "a\0b", "\ud800", "\u202e😀\n²", "²", "9" * 5000, "-1", "../..", "' OR 1=1 --"]
TIMING = {"cron": "0 2 * * *", "zone": "UTC"}
REVIEW = {"a": "s0000", "b": "s0001", "verdict": "confirmed", "note": "", "sweep": "1"}
FORMS = {
    "/add-course": {"name": "x"},
    "/courses/1/add-assignment": {"name": "x"},
    "/courses/1/share": {"source": "physics"},
    "/assignments/1/schedule": TIMING,
    "/assignments/1/review": REVIEW,
    "/assignments/1/sweep": {"method": "default", "style": "false"},
    "/accounts/add": {"name": "x", "password": PASSWORD},
    "/accounts/2/rights": {"courses": "1", "is_admin": "false"},
    "/account/add-token": {"label": "x"},
    "/account/revoke-token": {"token": "99"},
    "/login": {"name": "root", "password": PASSWORD, "next": "/"},
}
CALLS = {
    ("POST", "/api/assignments"): {"course": "history", "name": "x"},
    ("PUT", "/api/assignments/1/schedule"): TIMING,
    ("PUT", "/api/assignments/1/reviews"): REVIEW,
}


def escaped(text):
    return quote(text, safe="", errors="surrogatepass")


def spoiled(fields):
    return ({**fields, field: odd} for field in fields for odd in ODD)


def test_odd_characters_in_any_field_or_address(any_app):
    any_app.assignment(swept=True)
    root, lms = any_app.person("root"), any_app.program("root")
    answers = [
        root.get(f"{path}{escaped(odd)}") for path in ("/", "/courses/", "/assignments/1/report/") for odd in ODD
    ]
    answers += [lms.get(f"/api/assignments/1/sweeps/{escaped(odd)}") for odd in ODD]
    for (method, path), fields in CALLS.items():
        for body in [*map(json.dumps, spoiled(fields)), "[]", "{", b"\xff"]:
            answers.append(lms.request(method, path, content=body, headers={"content-type": "application/json"}))
    for odd in ODD[:2] + ODD[3:]:
        answers.append(lms.post("/api/assignments/1/submissions", files=as_files({odd: "x"}), data={"student": odd}))
        answers.append(lms.post("/api/assignments/1/submissions", files=as_files({odd: "x"})))
    headers = {"content-type": "application/x-www-form-urlencoded"}
    csrf = root.csrf()
    for path, fields in FORMS.items():
        for form in spoiled(fields):
            body = "&".join(f"{name}={escaped(value)}" for name, value in {**form, "csrf": csrf}.items())
            answers.append(root.post(path, content=body, headers=headers))
            if path == "/login":
                csrf = root.csrf()
    assert [(answer.url.path, answer.request) for answer in answers if answer.is_server_error] == []


def test_a_form_that_is_refused_says_why_on_its_own_page_once(app):
    base, ines = app.assignment(), app.person("ines")
    assert "'99 * * * *' is not a usable cron" in ines.told(f"{base}/schedule", cron="99 * * * *", zone="UTC")
    assert "usable cron" not in ines.get(base).text
    answer = ines.told("/courses/1/add-assignment", name="a\0b")
    assert "The field name cannot be used: it holds a control character." in answer


def test_a_database_outage_is_a_503_that_passes(postgres, tmp_path):
    with Served(Store(postgres.new_database()), tmp_path) as app:
        ines, lms = app.person("ines"), app.program("ines")
        postgres.stop()
        try:
            answers = [ines.get("/"), ines.get("/login"), lms.get("/api/courses"), ines.get("/healthz")]
        finally:
            postgres.start()
        for answer in answers:
            assert (answer.status_code, "The database cannot be reached." in answer.text) == (503, True)
            assert str(postgres.port) not in answer.text
        assert ines.is_logged_in()


def test_without_redis_the_operations_page_says_so_and_compare_is_a_503(app):
    assert "Redis cannot be reached" in app.person("ines").get("/operations").text
    files = as_files({"a.txt": "text"}, "a") + as_files({"b.txt": "text"}, "b")
    assert app.program("ines").post("/api/compare", files=files).status_code == 503


@pytest.mark.parametrize("path", ["/courses/1", "/api/courses"])
def test_a_fault_in_the_app_shows_nothing_of_itself(app, monkeypatch, caplog, path):
    ines = app.person("ines")
    monkeypatch.setattr(courses, "all_courses", lambda _: {}["a student's words"])
    answer = ines.get(path)
    assert (answer.status_code, "student" in answer.text) == (500, False)
    assert "content-security-policy" in answer.headers
    assert ("textsweep.web", logging.ERROR, "a request failed") in caplog.record_tuples


def test_inbox_trouble_shows_to_its_own_course_only(app):
    base = app.assignment()
    app.school.schedule("history", app.school.folder / "gone")
    app.school.night()
    ines, otto = app.person("ines"), app.person("otto")
    for path in ("/", "/courses/1", base, "/operations"):
        assert "Not all of the inbox was added" in ines.get(path).text
        assert "Not all of the inbox" not in otto.get(path).text
    assert app.program("ines").get(f"/api{base}").json()["inbox_trouble"] == [{"fault": "unreadable", "path": ""}]


def test_the_operations_page_names_a_worker_of_another_build(app, monkeypatch):
    monkeypatch.setattr(Broker, "workers", lambda *_, **__: [f"textsweep-{app.store.id}-0123456789-7@elsewhere"])
    assert "run another build" in app.person("ines").get("/operations").text


def test_what_one_request_unpacks_is_limited_as_a_whole(app):
    base, lms = app.assignment(), app.program("ines")
    before = app.school.students()
    archives = {f"{n}.zip": zipped({"essay.txt": f"{n} " * 400_000}) for n in range(3)}
    answer = lms.post(f"/api{base}/submissions", files=as_files(archives))
    assert (answer.status_code, "limit of 2 MB" in answer.text, app.school.students()) == (413, True, before)
