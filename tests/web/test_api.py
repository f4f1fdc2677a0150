"""The API, as an LMS uses it."""

import json
import tempfile

import pytest

from scheduler import cron
from storage import schedules
from tests.support.classes import essay, make_class
from tests.support.product import counted_pairs
from tests.web.served import ESSAY, as_files, zipped
from textsweep.report.exports import results_json


def students(program, base):
    return {each["author"]: each["files"] for each in program.get(f"/api{base}/submissions").json()}


def test_an_lms_submits_sweeps_and_fetches(any_app):
    lms, name = any_app.program("ines"), {"course": "history", "name": "2026-fall/essay"}
    created = lms.post("/api/assignments", json=name).json()
    assert lms.post("/api/assignments", json=name).json() == created
    base = f"/api/assignments/{created['id']}"
    assert lms.post(f"{base}/sweeps").json() == {"detail": f"{ESSAY} has no submissions to sweep."}

    files = as_files({"class.zip": zipped(make_class(3))}) + as_files({"task.txt": essay("task")}, "templates")
    receipt = lms.post(f"{base}/submissions", files=files).json()
    assert (receipt["new"], receipt["templates"]) == (["s0000", "s0001", "s0002"], ["task.txt"])
    late = as_files({"one.txt": essay("late"), "two.txt": essay("later")})
    assert lms.post(f"{base}/submissions", files=late, data={"student": "李 Late"}).json()["new"] == ["李 Late"]

    sweep = lms.post(f"{base}/sweeps", json={"style": False}).json()
    assert (sweep["phase"], sweep["progress"]) == ("new", {"finished": 0, "planned": 0})
    assert lms.post(f"{base}/sweeps", json={"style": False}).json() == sweep
    assert lms.get(f"{base}/report/results.json").status_code == 404
    any_app.finish_sweeps()
    sweep = lms.get(f"{base}/sweeps/{sweep['id']}").json()
    assert (sweep["phase"], sweep["summary"]["submissions"], sweep["summary"]["pairs"]) == ("done", 4, 1)
    results = lms.get(f"{base}/report/results.json").json()
    assert counted_pairs(results) == [("s0000", "s0001")]
    assert results == json.loads(results_json(any_app.school.report(ESSAY)))
    assert lms.get(f"{base}/report/pairs.csv").headers["content-disposition"] == 'attachment; filename="pairs.csv"'

    assert not lms.get(base).json()["unswept"]
    assert lms.delete(f"{base}/templates").status_code == 204
    after = lms.get(base).json()
    assert (after["templates"], after["unswept"]) == ([], True)


def test_an_lms_id_tells_namesakes_apart_and_follows_a_student_who_is_renamed(app):
    path, lms = f"/api/assignments/{app.school.assignment(ESSAY).id}/submissions", app.program("ines")
    for name, number in (("Ann Sample", "11"), ("Ann Sample", "12"), ("Ann Mock", "11")):
        lms.post(path, files=as_files({"a.txt": essay(name + number)}), data={"student": name, "student_id": number})
    assert [(each["id"], each["author"]) for each in lms.get(path).json()] == [("11", "Ann Mock"), ("12", "Ann Sample")]


def test_only_an_administrator_creates_a_course(app):
    name = {"course": "poetry", "name": "sonnet"}
    assert app.program("ines").post("/api/assignments", json=name).status_code == 404
    assert app.program("root").post("/api/assignments", json=name).json()["course"] == "poetry"


def test_the_report_shows_a_review_and_an_erasure_at_once(app):
    base, lms = f"/api{app.assignment(swept=True)}", app.program("ines")
    pair = {"a": "s0000", "b": "s0001"}
    for verdict in ("confirmed", "dismissed", None):
        assert lms.put(f"{base}/reviews", json={**pair, "verdict": verdict, "note": "=1+1\r\nx"}).status_code == 204
        expected = [{**pair, "verdict": verdict, "note": "=1+1\nx"}] if verdict else []
        assert lms.get(f"{base}/report/results.json").json()["reviews"] == expected
    assert lms.put(f"{base}/reviews", json={"a": "s0000", "b": "s0002", "verdict": None}).status_code == 404
    app.school.forget("s0001")
    assert "s0001" not in lms.get(f"{base}/report/results.json").text


def test_a_dismissal_covers_only_the_evidence_of_the_sweep_that_was_read(app):
    base, lms = f"/api{app.assignment(swept=True)}", app.program("ines")
    app.assignment(files={name: text + essay("more") for name, text in make_class(2).items()}, swept=True)
    for sweep, marks in ((1, 0), (2, 1)):
        lms.put(f"{base}/reviews", json={"a": "s0000", "b": "s0001", "verdict": "dismissed", "sweep": sweep})
        assert len(lms.get(f"{base}/report/results.json").json()["reviews"]) == marks


@pytest.mark.parametrize("of_course", [False, True])
def test_a_schedules_inbox_survives_an_edit_and_is_neither_shown_nor_set(app, of_course):
    target, lms = app.school.assignment(ESSAY), app.program("ines")
    ids = target.course_id, None if of_course else target.id
    path = f"/api/courses/{target.course_id}/schedule" if of_course else f"/api/assignments/{target.id}/schedule"
    with app.store.writing() as db:
        cron.set_schedule(db, *ids, "0 2 * * *", "UTC", "/srv/inbox")
    answer = lms.put(path, json={"cron": "30 4 * * mon", "zone": "Asia/Shanghai", "inbox": "/elsewhere"})
    assert answer.json()["due"].endswith("T04:30:00+08:00")
    assert "/srv" not in answer.text
    with app.store.reading() as db:
        assert schedules.get(db, *ids).inbox == "/srv/inbox"
    assert "not a time zone" in lms.put(path, json={"cron": "0 2 * * *", "zone": "Moon"}).json()["detail"]
    assert lms.delete(path).status_code == 204
    assert app.rows()["schedule"] == []


def test_file_names_stay_names_and_nothing_is_left_on_disk(app, tmp_path, monkeypatch):
    scratch = tmp_path / "deep" / "scratch"
    scratch.mkdir(parents=True)
    monkeypatch.setattr(tempfile, "tempdir", str(scratch))
    base, lms = f"/assignments/{app.school.assignment(ESSAY).id}", app.program("ines")
    names = ["../../../Up.txt", "/Top.txt", "..\\..\\Back.txt", "Ж" * 250 + ".txt", "<b>.txt", "Bo/a.txt", "Bo/b.txt"]
    assert lms.post(f"/api{base}/submissions", files=as_files({name: essay(name) for name in names})).is_success
    found = students(lms, base)
    assert [found.pop(author) for author in ("Up", "Top", "Back", "<b>")] == [
        [f"{a}.txt"] for a in ("Up", "Top", "Back", "<b>")
    ]
    assert found.pop("Bo") == ["Bo/a.txt", "Bo/b.txt"]
    assert list(found.values()) == [[f"{'Ж' * 60}…{'Ж' * 58}.txt"]]

    twins = [*as_files({"x.txt": essay(1)}), *as_files({"x.txt": essay(2)})]
    lms.post(f"/api{base}/submissions", files=twins, data={"student": "Twin"})
    assert sorted(students(lms, base)["Twin"]) == ["x (2).txt", "x.txt"]
    clash = lms.post(f"/api{base}/submissions", files=as_files({"a": "text", "a/b.txt": "text"}))
    assert (clash.status_code, "Rename it" in clash.text) == (400, True)
    assert list((tmp_path / "deep").rglob("*")) == [scratch]


def test_an_upload_with_nothing_in_it_says_so(app):
    path, lms = f"/api{app.assignment()}/submissions", app.program("ines")
    assert lms.post(path, data={"student": "Ann"}).json() == {"detail": "Choose at least one file."}
    for field in ("files", "templates"):
        answer = lms.post(path, files=as_files({".DS_Store": "x", "Thumbs.db": "x"}, field))
        assert answer.json() == {"detail": "There are no documents in this upload."}


def test_a_body_that_does_not_state_its_length_is_cut_off_at_the_limit(app):
    head = b'--x\r\nContent-Disposition: form-data; name="files"; filename="a.txt"\r\n\r\n'
    lms, headers = app.program("ines"), {"content-type": "multipart/form-data; boundary=x"}
    path = f"/api{app.assignment()}/submissions"
    for megabytes, status in ((1.5, 200), (2.5, 413)):
        body = iter([head, b"a" * int(megabytes * 2**20), b"\r\n--x--\r\n"])
        assert lms.post(path, content=body, headers=headers).status_code == status
    answer = lms.post("/api/assignments", content=iter([b" " * 1_500_000]))
    assert answer.json() == {"detail": "The request is larger than the limit of 1 MB."}


def test_the_description_is_of_the_api_alone_and_explains_each_call(app):
    description = app.program("ines").get("/api/openapi.json").json()
    calls = [call for methods in description["paths"].values() for call in methods.values()]
    assert all(path.startswith("/api/") for path in description["paths"])
    assert all(call["description"] and call["security"] for call in calls)
    assert "multipart/form-data" in str(description["paths"]["/api/assignments/{assignment_id}/submissions"])
