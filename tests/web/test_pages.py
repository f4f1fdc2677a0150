from scheduler.planner import advance
from scheduler.start import start_sweep
from storage import ledger
from tests.support.classes import make_class
from tests.web.served import ESSAY, PASSWORD, as_files
from textsweep.report.addresses import pair_path

MARKUP = "<img src=x onerror='go()'>"


def test_an_administrator_makes_a_course_and_an_account_and_gives_and_takes_access(any_app):
    root = any_app.person("root")
    assert root.submit("/add-course", name="Поэзия").headers["location"] == "/courses/3"
    assert "Choose its courses" in root.told("/accounts/add", name="Nia", password=PASSWORD)
    assert "already an account named 'nia'" in root.told("/accounts/add", name="NIA", password=PASSWORD)
    nia = any_app.person("nia")
    assert "You have no courses yet" in nia.get("/").text
    for rights, visible in [({"courses": [1, 3]}, [1, 3]), ({"is_admin": "true"}, [1, 2, 3]), ({}, [])]:
        root.submit("/accounts/4/rights", **rights)
        assert [number for number in (1, 2, 3) if nia.get(f"/courses/{number}").is_success] == visible


def test_an_administrator_cannot_lock_themselves_out(app):
    root = app.person("root")
    for action in ("rights", "remove", "password"):
        assert "Another administrator" in root.told(f"/accounts/1/{action}", password=PASSWORD)
    assert root.get("/accounts").is_success


def test_a_shared_course_is_a_source_until_the_sharing_stops(app):
    app.assignment("physics/lab", {"Otto's student.txt": make_class(3)["s0002.txt"]})
    base, root, ines = app.assignment(), app.person("root"), app.person("ines")
    for action, is_source in (("share", True), ("unshare", False)):
        root.submit(f"/courses/1/{action}", source="physics")
        app.school.sweep(ESSAY, style=False)
        assert ("Otto's student" in ines.get(f"{base}/report/results.json").text) == is_source
        assert ("physics" in ines.get("/courses/1").text) == is_source


def test_operations_shows_each_instructor_their_own_backlog_and_failures_and_retries_them(app, monkeypatch):
    base, ines, otto = app.assignment(), app.person("ines"), app.person("otto")
    with monkeypatch.context() as broken:
        broken.setattr("textsweep.sweep.position", lambda *_: 1 / 0)
        app.school.sweep(ESSAY, style=False)
    assert "ZeroDivisionError" in ines.get("/operations").text
    assert "ZeroDivisionError" in ines.get(base).text
    assert "ZeroDivisionError" not in otto.get("/operations").text
    assert "is under way" in ines.told(f"{base}/retry")
    app.finish_sweeps()
    assert ines.get("/api/operations").json()["failed_jobs"] == []
    assert "No finished sweep has failed jobs." in ines.told(f"{base}/retry")

    app.assignment(files=make_class(5))
    sweep = advance(app.store, start_sweep(app.store, app.school.assignment(ESSAY)).id)
    with app.store.reading() as db:
        waiting = len(ledger.waiting(db, sweep.id))
    backlogs = [each.get("/api/operations").json()["backlog"] for each in (ines, app.person("root"), otto)]
    assert [sum(load["jobs"] for load in backlog) for backlog in backlogs] == [waiting, waiting, 0]
    assert waiting
    assert "No scheduler is running" in ines.get(base).text


def test_what_users_typed_stays_text_on_every_page(app):
    root = app.person("root")
    root.submit("/add-course", name=MARKUP)
    root.submit("/courses/3/add-assignment", name=MARKUP)
    root.submit("/courses/1/share", source=MARKUP)
    root.submit("/accounts/add", name=MARKUP, password=PASSWORD)
    root.submit("/account/add-token", label=MARKUP)
    texts = make_class(2).values()
    files = as_files({f"{MARKUP}{n}.txt": MARKUP + text for n, text in enumerate(texts)})
    root.submit("/assignments/1/upload", files + as_files({f"{MARKUP}.txt": "Discuss the topic."}, "templates"))
    (pair,) = app.school.sweep(f"{MARKUP}/{MARKUP}", style=False).results.pairs
    pages = [
        root.submit("/assignments/1/review", a=pair.a, b=pair.b, verdict="confirmed", note=f"</textarea>{MARKUP}"),
        root.submit("/assignments/1/schedule", cron=MARKUP, zone="UTC"),
    ]
    assert pages[0].headers["location"] == f"/assignments/1/report/{pair_path(pair.a, pair.b)}"
    paths = ["/", "/courses/1", "/courses/3", "/assignments/1/submissions", "/operations", "/account", "/accounts/4"]
    shown = [root.get(path) for path in (*(page.headers["location"] for page in pages), *paths, "/accounts")]
    for page in [*shown, app.stranger().log_in(MARKUP, "a wrong one", next=MARKUP)]:
        assert ("&lt;img" in page.text, "<img" in page.text) == (True, False), page.url


def test_the_language_follows_the_browser_until_one_is_chosen(app):
    base, ines = app.assignment(swept=True), app.person("ines")
    ines.headers["accept-language"] = "de, zh-CN;q=0.9, en;q=0.8"
    assert "课程" in ines.get("/").text
    assert "Отчёт о совпадениях" in ines.get(f"{base}/report/index.html?language=ru").text
    assert "Выберите хотя бы один файл." in ines.told(f"{base}/upload")
