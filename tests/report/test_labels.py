import re
import tomllib

import pytest

from textsweep.errors import TextsweepError
from textsweep.model.document import Cause
from textsweep.model.method import Method
from textsweep.model.passage import Change, Exclusion
from textsweep.reading import refusals
from textsweep.report.templating import TEMPLATES, environment, labels, percent
from textsweep.students.layouts import group_files
from textsweep.style.phrases import PHRASES


def catalogue(name):
    return tomllib.loads((TEMPLATES / name).read_text("utf-8"))


def test_the_catalogue_has_exactly_the_labels_in_use():
    sources = [*TEMPLATES.glob("*.html"), *TEMPLATES.parent.rglob("*.py")]
    uses = re.findall(r'"([^"\n]+)"\|t\b|\.label\(\s*"([^"]+)"', "".join(file.read_text("utf-8") for file in sources))
    assert {in_template or in_code for in_template, in_code in uses} == set(catalogue("labels.toml"))


@pytest.mark.parametrize("name", ["labels.toml", "messages.toml"])
def test_each_translation_keeps_its_fields(name):
    for english, translations in catalogue(name).items():
        for language in ("zh", "ru"):
            assert sorted(re.findall(r"{\w+}", translations[language])) == sorted(re.findall(r"{\w+}", english))


def test_the_vocabulary_of_the_results_is_translated():
    assert {*Change, *Exclusion, *Cause, *Method} <= set(catalogue("messages.toml"))


@pytest.mark.parametrize("language", ["zh", "ru"])
def test_what_other_packages_say_is_translated_whole(language):
    refused = [refusals.ENCRYPTED, refusals.GARBLED, refusals.damaged("a PDF"), refusals.empty("it has no words")]
    refused.append(refusals.UNDECODABLE)
    said = [
        *(phrase.format(12, 3.5) for phrase in PHRASES),
        *(text for refusal in refused for text in (refusal.reason, refusal.remedy)),
        group_files(["ann.txt", "bo/1.txt", "Cy Diaz_103_assignsubmission_file_1.txt"]).how,
        group_files([f"{section}/s{section}{n}.txt" for section in ("9A", "9B") for n in range(20)]).how,
        "1.PDF: the scanned image on pages 2, 4 was not read: OCR found no legible print",
    ]
    left = {text: re.findall(r"\b[a-z]{2,}", labels(language).message(text), re.ASCII) for text in said}
    assert {text: words for text, words in left.items() if words} == {}


def test_another_folder_adds_pages_labels_and_messages(tmp_path):
    (tmp_path / "own.html").write_text(
        '{% extends "page.html" %}{% block content %}{{ "Hello, {who}"|t(who=who) }} {{ error|message }}{% endblock %}'
    )
    (tmp_path / "labels.toml").write_text('["Hello, {who}"]\nru = "Привет, {who}"', "utf-8")
    (tmp_path / "messages.toml").write_text('["{file} (a copy) is {message}."]\nru = "{file}: {message}"', "utf-8")
    html = environment("ru", tmp_path).get_template("own.html").render(who="<b>", error="{0}.pdf (a copy) is empty.")
    assert "Привет, &lt;b&gt; {0}.pdf: пуст" in html
    assert labels("ru", tmp_path).message("Something {else}") == "Something {else}"


def test_an_unknown_language_is_refused():
    with pytest.raises(TextsweepError, match="en, zh, ru"):
        labels("fr")


def test_a_small_share_is_not_shown_as_none():
    assert [percent(share) for share in (0, 0.001, 0.314, 1)] == ["0%", "<1%", "31%", "100%"]
