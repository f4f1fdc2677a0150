"""The catalogues, and the report in Chinese and Russian."""

import ast
import re
import shutil
import subprocess
import sys
from dataclasses import replace
from datetime import datetime
from zoneinfo import ZoneInfo

import pytest
from babel.messages.pofile import read_po

from scripts.update_catalogues import ROOT, extract, texts_in_python
from storage.records import InboxFault
from tests.report.classes import Shared, make_report, span_of
from tests.support.english import english_words
from textsweep.errors import TextsweepError
from textsweep.locale import CATALOGUES
from textsweep.locale.translator import translator_for
from textsweep.model.document import Document, Refusal
from textsweep.model.message import Message
from textsweep.model.passage import Exclusion
from textsweep.model.review import Review
from textsweep.reading import refusals
from textsweep.reading.formats.draft import HIDDEN_TEXT, PARTLY_READ
from textsweep.reading.readers import read_documents
from textsweep.report.report import DocumentView
from textsweep.report.site import Site
from textsweep.report.templating import environment, percent
from textsweep.students.layouts import group_files
from textsweep.style.result import StyleCurve, StyleResult, StyleSpan
from textsweep.style.verdict import OUTLIER

RIVER = "Река поднималась всю ночь, и к утру нижний луг стал озером, из которого торчали столбы."
MILL = "Мельничное колесо не смазывали с весны, и оно громко жаловалось при каждом повороте."


def catalogue(language):
    with (CATALOGUES / f"{language}.po").open("rb") as file:
        return read_po(file)


def fields(text):
    return sorted(re.findall(r"{[^}]*}", text))


def russian_class():
    """It has every section of every page, and no Latin letter of its own."""
    odd = span_of(RIVER + MILL, MILL)
    curve = StyleCurve((0, odd.start), (0.1, 0.9), (1.0, 0.0), (0.0, 0.0))
    style = StyleResult((StyleSpan(odd.start, odd.end, 0.93, True, (OUTLIER,)),), curve)
    files = {
        "Аня/1": DocumentView(
            Document(RIVER + MILL, pages=(0, 20), flags=(HIDDEN_TEXT,), notes=(PARTLY_READ,)), style=style
        ),
        "Аня/2": refusals.GARBLED,
        "Боря/3": f"Боря. {RIVER} {MILL}",
        "Вера/4": RIVER + " Так." * 50_000,
        "Гена/5": MILL,
        "Даша/6": refusals.ENCRYPTED,
        "Женя/7": "Своими словами.",
    }
    shared = [Shared(a, b, RIVER) for a, b in (("Аня/1", "Боря/3"), ("Аня/1", "Вера/4"), ("Боря/3", "Вера/4"))]
    shared += [Shared("Аня/1", "Гена/5", MILL), Shared("Аня/1", "Боря/3", MILL, excluded=Exclusion.QUOTATION)]
    report = make_report(files, shared, archive=["Гена"], submitted={"Аня": "2026-03-01T09:30:00"}, title="Эссе")
    reviews = {("Аня", "Боря"): Review("confirmed", ""), ("Аня", "Гена"): Review("dismissed", "")}
    new = frozenset({("Аня", "Вера")})
    return replace(report, reviews=reviews, new_pairs=new, finished="2026-03-02T14:05:00+03:00", templates=("а", "б"))


@pytest.mark.parametrize("language", ["zh", "ru"])
def test_the_catalogue_has_exactly_the_texts_in_use(language):
    used, listed = ({entry.id for entry in each if entry.id} for each in (extract(), catalogue(language)))
    assert listed == used, "run scripts/update_catalogues.py"


@pytest.mark.parametrize(("language", "script"), [("zh", "[一-鿿]"), ("ru", "(?i)[а-я№]")])
def test_each_text_is_translated_with_the_same_fields(language, script):
    entries = catalogue(language)
    assert not entries.fuzzy
    for entry in filter(lambda entry: entry.id, entries):
        english, forms = (entry.id[1], entry.string) if entry.pluralizable else (entry.id, [entry.string])
        assert not entry.fuzzy, english
        assert len(forms) == (entries.num_plurals if entry.pluralizable else 1), english
        has_words = re.search("[a-z]", re.sub("{[^}]*}", "", english))
        for form in forms:
            assert fields(form) == fields(english), english
            assert re.search(script, form) or not has_words, english


@pytest.mark.parametrize("anonymize", [False, True])
@pytest.mark.parametrize("language", ["zh", "ru"])
def test_no_page_of_the_report_shows_english(language, anonymize):
    site = Site(russian_class(), language=language, anonymize=anonymize)
    pages = "".join(site.render(path).decode() for path in site.paths() if path.endswith(".html"))
    assert english_words(pages) == ({"student", "file"} if anonymize else set())  # as in results.json: student-1/file-1


@pytest.mark.parametrize("language", ["zh", "ru"])
def test_refusals_groupings_and_advice_are_translated_whole(language):
    unreadable = [b"", b"12", b"\0\1\2" * 9, b"%PDF-1.4\n", b"PK\3\4", b"\x7fELF", b"AT&TFORM"]
    refused = [*read_documents((data, "essay.txt") for data in unreadable), refusals.stage_failed("read", "…")]
    refused += [each for each in vars(refusals).values() if isinstance(each, Refusal)]
    said = [
        *(text for refusal in refused for text in (refusal.reason, refusal.remedy)),
        *(fault.advice for fault in InboxFault),
        group_files(["ann.txt", "bo/1.txt", "Cy Diaz_103_assignsubmission_file_1.txt"]).how,
        group_files([f"класс {number}/{name}.txt" for number in range(9) for name in ("ann", "bo")]).how,
    ]
    assert english_words(" ".join(map(translator_for(language).message, said))) <= {"DjVu", "GB", "Moodle", "UTF"}


def test_the_web_app_gives_no_error_or_notice_as_a_plain_string():
    """Types rule that out for refusals, notes and reasons, but an exception takes any argument."""
    calls = {"TextsweepError", "NotFoundError", "HTTPException", "back", "redirect"}
    plain = [
        ast.unparse(argument)
        for path in (ROOT / "textsweep_app/web").rglob("*.py")
        if path.name not in ("app.py", "comparing.py")  # they speak to a terminal and to the API
        for call in ast.walk(ast.parse(path.read_text("utf-8")))
        if isinstance(call, ast.Call) and ast.unparse(call.func).rpartition(".")[2] in calls
        for argument in call.args
        if isinstance(argument, ast.Constant | ast.JoinedStr) and " " in ast.unparse(argument)
        if not ast.unparse(argument).startswith("f'/")
    ]
    assert plain == []


def test_english_is_found_in_text_and_in_attributes():
    assert english_words('<title>One</title><p class="no" data-label="two">три three</p>') == {"One", "two", "three"}


def test_texts_are_extracted_from_inside_other_messages():
    source = 'Message("a {x}", x=(Message("b"), f(Message("c", "cs", count=n["k"]))))'
    assert sorted(texts_in_python(source)) == [["a {x}"], ["b"], ["c", "cs"]]


def test_plurals_numbers_and_lists_follow_the_language():
    ru, zh = translator_for("ru"), translator_for("zh")
    pairs = [ru.message(Message("{count} pair", "{count} pairs", count=count)) for count in (0, 1, 3, 11, 21, 1002)]
    assert pairs == ["0 пар", "1 пара", "3 пары", "11 пар", "21 пара", "1\xa0002 пары"]
    listed = Message("archive: {name}", name=(Message("Overview"), "Overview", 0.5))
    assert (ru.message(listed), zh.message(listed)) == ("архив: Обзор, Overview и 0,5", "存档：总览、Overview和0.5")


@pytest.mark.parametrize(
    ("language", "moment", "shown"),
    [
        ("en", "2026-03-01T14:05:00-03:30", "2026-03-01 14:05 (UTC-03:30)"),
        ("ru", "2026-03-01T23:05:00+00:00", "1 мар. 2026 г., 23:05 (UTC)"),
        ("zh", "2026-03-01T00:05:00+08:00", "2026年3月1日 00:05 (UTC+08:00)"),
        ("ru", "2026-03-01T14:05:00", "1 мар. 2026 г., 14:05 (время LMS)"),
        (
            "en",
            datetime(2026, 7, 1, 2, tzinfo=ZoneInfo("Asia/Shanghai")),
            "2026-07-01 02:00 (Asia/Shanghai, UTC+08:00)",
        ),
        ("zh", datetime(2026, 7, 1, 2, tzinfo=ZoneInfo("Europe/Dublin")), "2026年7月1日 02:00 (都柏林, UTC+01:00)"),
        ("zh", datetime(2026, 7, 1, 2, tzinfo=ZoneInfo("Etc/GMT+3")), "2026年7月1日 02:00 (UTC-03:00)"),
    ],
)
def test_a_time_names_its_zone(language, moment, shown):
    assert translator_for(language).time(moment).split() == shown.split()


@pytest.mark.parametrize("language", ["en", "zh", "ru"])
def test_what_a_user_wrote_stays_text(language):
    template = '{{ "archive: {name}"|t(name=x) }} {{ m|message }} {{ [x, x]|listed }} {{ [x, x, x]|map("bdi")|listed }}'
    typed = "<b>{0}{name}%s"
    html = environment(language).from_string(template).render(x=typed, m=Message("{a}", a=(typed, typed)))
    assert (html.count("&lt;b&gt;{0}{name}%s"), html.count("<bdi>"), html.count("<b>")) == (8, 3, 0)


def render_in_new_process(folder, language):
    code = (
        f"import sys; from textsweep.report.site import environment; jinja = environment({language!r});"
        "print(jinja.get_template('parts.html').module.stepper(), jinja.filters['time']('2026-03-01T14:05Z'));"
        "print('babel' in sys.modules, end='')"
    )
    variables = {"PYTHONPATH": str(ROOT), "HOME": str(folder), "PYTHONUTF8": "1"}
    return subprocess.check_output([sys.executable, "-c", code], cwd=folder, env=variables, encoding="utf-8")


def test_an_english_report_does_not_import_babel(tmp_path):
    assert render_in_new_process(tmp_path, "en").endswith("False")


def test_a_changed_catalogue_shows_despite_the_template_cache(tmp_path):
    shutil.copytree(ROOT / "textsweep", tmp_path / "textsweep")
    assert "Далее" in render_in_new_process(tmp_path, "ru")
    assert list(tmp_path.rglob("ru-*.jinja"))
    russian = tmp_path / "textsweep/locale/ru.po"
    russian.write_text(russian.read_text("utf-8").replace("Далее", "Вперёд"), "utf-8")
    assert "Вперёд" in render_in_new_process(tmp_path, "ru")


def test_an_unknown_language_is_refused():
    with pytest.raises(TextsweepError, match="en, zh, ru"):
        translator_for("fr")


def test_a_small_share_is_not_shown_as_none():
    assert [percent(share) for share in (0, 0.001, 0.314, 1)] == ["0%", "<1%", "31%", "100%"]
