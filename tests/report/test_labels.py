"""The translation of finished English sentences, by messages.toml."""

import re
import tomllib

import pytest

from scheduler.fleet import OTHER_BUILD
from storage.records import InboxFault, Phase
from textsweep.model.document import Cause
from textsweep.model.method import Method
from textsweep.model.passage import Change, Exclusion
from textsweep.reading import refusals
from textsweep.report.templating import TEMPLATES, labels
from textsweep.students.layouts import group_files
from textsweep.style.phrases import PHRASES
from textsweep_app.web import rendering
from workers.stages import JOB_STAGES


def catalogue(folder):
    return tomllib.loads((folder / "messages.toml").read_text("utf-8"))


@pytest.mark.parametrize("folder", [TEMPLATES, rendering.TEMPLATES], ids=["report", "web"])
def test_each_translation_keeps_its_fields(folder):
    for english, translations in catalogue(folder).items():
        for language in ("zh", "ru"):
            assert sorted(re.findall(r"{\w+}", translations[language])) == sorted(re.findall(r"{\w+}", english))


def test_the_vocabulary_of_the_results_and_the_service_is_translated():
    assert {*Change, *Exclusion, *Cause, *Method} <= set(catalogue(TEMPLATES))
    advice = [fault.advice for fault in InboxFault]
    assert {*Phase, *JOB_STAGES, *advice, OTHER_BUILD} <= set(catalogue(rendering.TEMPLATES))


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


def test_another_folder_adds_sentences(tmp_path):
    (tmp_path / "messages.toml").write_text('["{file} (a copy) is {message}."]\nru = "{file}: {message}"', "utf-8")
    assert labels("ru", tmp_path).message("{0}.pdf (a copy) is empty.") == "{0}.pdf: пуст"
    assert labels("ru", tmp_path).message("Something {else}") == "Something {else}"
