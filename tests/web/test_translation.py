"""The web app in Chinese and Russian."""

import re

import pytest

from scheduler.planner import advance
from scheduler.start import start_sweep
from tests.support.classes import make_class
from tests.support.english import english_words
from tests.web.served import ESSAY, PASSWORD, as_files
from textsweep.report.addresses import pair_path


@pytest.mark.parametrize("language", ["zh", "ru"])
def test_no_page_shows_english_of_our_own(app, language):
    files = make_class(3)
    base, root = app.assignment(files=files), app.person("root")
    pair = app.school.sweep(ESSAY, style=False).results.pairs[0]
    root.headers["accept-language"] = language
    pages = [
        root.told(f"{base}/upload", as_files({"0.txt": "Тема эссе."}, "templates")),
        root.told(f"{base}/upload"),
        root.told(f"{base}/schedule", cron="0 2 * * *", zone="Europe/Moscow"),
        root.told("/courses/1/schedule", cron="0 2 * * *", zone="UTC"),
        root.told("/courses/1/share", source="physics"),
        root.told("/accounts/add", name="Ника", password=PASSWORD),
        root.told(f"{base}/upload", as_files({"0.txt": "12"}, "templates")),
        root.told(f"{base}/upload", as_files({"Ника/1.txt": "Моё эссе."})),
        root.told(f"{base}/schedule", cron="0 2 *", zone="UTC"),
        root.told(f"{base}/schedule", cron="0 2 * * *", zone="Марс"),
        root.submit("/courses/1/share", source="химия").text,
        root.told("/accounts/add", name="Ника", password=PASSWORD),
        root.told("/accounts/add", name="Лев", password="мало"),
        root.submit("/account/add-token", label="Журнал").text,
        root.get(f"{base}/report/{pair_path(pair.a, pair.b)}").text.partition('<div class="pair">')[0],
        root.get(f"{base}/report/{pair_path(pair.a, pair.b)}").text.partition("review-form")[2][2:],
        app.stranger(**{"accept-language": language}).log_in("Ника", "не тот").text,
    ]
    app.assignment(files=make_class(5))
    advance(app.store, start_sweep(app.store, app.school.assignment(ESSAY)).id)
    paths = ["/", "/courses/2", base, f"{base}/submissions", "/operations", "/accounts", "/accounts/2", "/nowhere"]
    pages += [root.get(path).text for path in paths]
    typed = english_words(
        " ".join([ESSAY, "physics root ines otto delivery IANA Europe/Moscow Asia/Shanghai txt", *files])
    )
    assert set().union(*map(english_words, pages)) - typed == set()


def test_a_notice_keeps_its_sentence_around_a_long_name_with_braces(app):
    base, ines = app.assignment(), app.person("ines")
    ines.headers["accept-language"] = "ru"
    html = ines.told(f"{base}/schedule", cron="0 2 * * *", zone="{0}{zone}" + "".join(map(chr, range(20_000, 20_480))))
    assert "{0}{zone}" in html
    assert re.search("….*IANA", html)


def test_a_schedule_shows_in_its_own_zone(app):
    base, ines = app.assignment(), app.person("ines")
    ines.headers["accept-language"] = "ru"
    assert "02:00 (Москва, UTC+03:00)" in ines.told(f"{base}/schedule", cron="0 2 * * *", zone="Europe/Moscow")
