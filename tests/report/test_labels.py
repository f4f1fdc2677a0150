import re
import tomllib

import pytest

from textsweep.errors import TextsweepError
from textsweep.matching.passage import Change, Exclusion
from textsweep.method import Method
from textsweep.reading.document import Cause
from textsweep.report.templating import TEMPLATES, environment, labels, percent


def catalogue(name):
    return tomllib.loads((TEMPLATES / name).read_text("utf-8"))


def test_the_catalogue_has_exactly_the_labels_in_use():
    sources = [*TEMPLATES.glob("*.html"), *TEMPLATES.parent.glob("*.py")]
    uses = re.findall(r'"([^"\n]+)"\|t\b|\.label\(\s*"([^"]+)"', "".join(file.read_text("utf-8") for file in sources))
    assert {in_template or in_code for in_template, in_code in uses} == set(catalogue("labels.toml"))


@pytest.mark.parametrize("name", ["labels.toml", "messages.toml"])
def test_each_translation_is_in_its_script_and_keeps_its_fields(name):
    for english, translations in catalogue(name).items():
        for language, script in (("zh", "[一-鿿]"), ("ru", "(?i)[а-я№]")):
            assert re.search(script, translations[language]), english
            assert sorted(re.findall(r"{\w+}", translations[language])) == sorted(re.findall(r"{\w+}", english))


def test_the_vocabulary_of_the_results_is_translated():
    assert {*Change, *Exclusion, *Cause, *Method} <= set(catalogue("messages.toml"))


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
