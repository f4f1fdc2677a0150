import json
import re

import pytest

from tests.report.browsing import follow
from tests.report.classes import ASTRAL, LOCKED, RIVER, Shared, make_report
from textsweep.model.document import Cause, Document, Refusal
from textsweep.model.message import Message
from textsweep.model.review import Review
from textsweep.report.anonymize.names import MASK, Names
from textsweep.report.report import DocumentView
from textsweep.report.site import Site
from textsweep.students.layouts import group_files


@pytest.mark.parametrize(
    ("author", "text", "masked"),
    [
        ("Ann Lee", "By ANN LEE. Lee, Ann wrote Ann's part; annual sleep.", "By *. * wrote *'s part; annual sleep."),
        ("Ann Lee", "ann lee, leeann2 or x.y@school.example", "*2 or *"),
        (
            "Will Brown",
            "Will it rain? I asked Will about the brown cow.",
            "Will it rain? I asked * about the brown cow.",
        ),
        ("Will Brown", "Will Brown\nEssay by wbrown.\nWill", "*\nEssay by *.\n*"),
        ("José O'Neil-Ray", "Jose O’Neil-Ray and O'Neil", "* and *"),
        ("Ann Lee", "by \u0410n\u200bn L\u0435e", "by *"),
        ("leeann", "Essay 1: Ann Lee. Then Ann left.", "Essay 1: *. Then * left."),
        ("alee", "by Ann M. Lee (alee)", "by * (*)"),
        ("ann", "by Ann Quist, and by ann", "by *, and by *"),
        ("Иванов Пётр", "Работа, сданная Петром Ивановым, и ответ Иванову.", "Работа, сданная *, и ответ *."),
        ("Иванов Пётр", "автор Иванов Петр Сергеевич", "автор *"),
        ("Вера Белая", "для Веры, о Белой; вера белая зима", "для *, о *; * зима"),
        ("Вера Белая", "их вера крепка, а зима белая", "их вера крепка, а зима белая"),
        ("Павел Толстой", "у Павла и у Толстого", "у * и у *"),
        ("kuznetsov_yuriy", "от Юрия, сына Кузнецовых", "от *, сына *"),
        ("Юрий Кузнецов", "by Yuriy and Kuznetsov", "by * and *"),
        ("2026001-张三", "姓名：张 三，学号2026001，2026年有三张纸。", "姓名：*，学号*，2026年有三张纸。"),
        ("王小明", "我叫王小明，大家叫我小明。", "我叫*，大家叫我*。"),
        ("欧阳修文的作业", "作者欧阳修文。", "作者*。"),
    ],
)
def test_names_are_masked_in_place(author, text, masked):
    result = Names([author]).mask(text)
    assert len(result) == len(text)
    assert re.sub(f"{MASK}+", "*", result) == masked


def test_a_word_that_numbers_the_whole_class_is_no_name():
    names = Names(["student1", "student2", "student3"])
    assert names.mask("Ask the student, student2.", any_case=True) == f"Ask the student, {MASK * 8}."


def named_class():
    shared = f"Thanks to Annika Quist, Петру Иванову and 张三. {RIVER}"
    files = {
        "Annika Quist/quist_final.docx": DocumentView(
            Document(f"Annika\n{ASTRAL}{shared}", notes=("Quist's page is faint",))
        ),
        "Annika Quist/annika.quist": Refusal(Cause.UNSUPPORTED, "It is a .quist file.", "Ask Annika."),
        "Иванов Пётр": f"{shared}\nП. Иванов",
        "张三": shared,
        "Zebedee Oakes": LOCKED,
    }
    annika = "Annika Quist/quist_final.docx"
    reviews = {("Annika Quist", "Иванов Пётр"): Review("confirmed", "talked to quist and zebedee")}
    return make_report(
        files,
        [Shared(annika, "Иванов Пётр", shared), Shared(annika, "张三", shared)],
        archive=["张三"],
        title="Oakes and others",
        templates=("from_quist.txt",),
        reviews=reviews | {("Left Early", "Annika Quist"): Review("dismissed", "")},
        new_pairs=frozenset(reviews),
    )


def test_no_file_of_the_report_holds_a_name():
    names = re.compile("annika|quist|zebedee|oakes|иванов|п[её]тр|张三|left early|\0", re.IGNORECASE)
    site, named = Site(named_class(), anonymize=True), Site(named_class())
    assert len(site.paths()) == len(named.paths())
    assert not [path for path in site.paths() if path.startswith("pages/") and path in named.paths()]
    assert {path: found for path in site.paths() if (found := names.findall(site.render(path).decode()))} == {}


@pytest.mark.parametrize("language", ["en", "ru"])
def test_names_are_masked_in_a_messages_arguments_and_not_in_its_own_words(language):
    why = Message("The file is empty: {detail}.", detail=(Message("{sentence}", sentence="by Annika Quist"), "Oakes"))
    files = {"Annika Quist": Refusal(Cause.EMPTY, why, LOCKED.remedy), "Empty Oakes": RIVER}
    grouping = group_files([f"{folder}/{n}.txt" for folder in ("class 9A Quist", "class 9B") for n in range(20)]).how
    assert "Quist" in grouping
    site = Site(make_report(files, [], grouping=grouping), anonymize=True, language=language)
    assert not re.findall("annika|quist|oakes", "".join(site.render(path).decode() for path in site.paths()), re.I)
    assert json.loads(site.render("results.json"))["not_checked"][0]["reason"].startswith("The file is empty: by [")


def test_highlights_and_reviews_survive(visit):
    page = visit(named_class(), anonymize=True)
    follow(page.locator("#new a").first)
    assert page.locator("mark").all_text_contents() == [f"Thanks to [name] and [name]. {RIVER}"] * 2
    assert page.inner_text(".review") == "confirmed talked to [name] and [name]"


def test_neither_numbers_nor_sides_follow_the_alphabet():
    # Each student can be told by the length of the text, which grows along the alphabet.
    files = {f"Student {letter}": RIVER + "." * n for n, letter in enumerate("ABCDEFGHIJKLMNOPQRST")}
    names = list(files)
    report = make_report(files, [Shared(a, b, RIVER) for a, b in zip(names[::2], names[1::2], strict=True)])
    results = json.loads(Site(report, anonymize=True).render("results.json"))
    similarity = {submission["id"]: submission["similarity"] for submission in results["submissions"]}
    assert list(similarity) == sorted(similarity)
    assert list(similarity.values()) not in (sorted(similarity.values()), sorted(similarity.values(), reverse=True))
    assert {pair["share_a"] > pair["share_b"] for pair in results["pairs"]} == {True, False}
    assert all(pair["share_a"] == similarity[pair["a"]] for pair in results["pairs"])


def test_no_file_holds_a_name_that_only_a_receipt_a_heading_or_a_files_name_gives():
    shared = f"I thank Siobhán, Quist, Oakes and Müller, and each participant. {RIVER}"
    files = {
        "obriensiobhn/obriensiobhn_1_200_essay.docx": f"Siobhán O'Brien\n{shared}",
        "s17/E_s17_attempt_2026-03-02-09-15-00_essay.docx": shared,
        "s18/E_s18_attempt_2026-03-02-09-15-00_Zebedee Oakes.docx": shared,
        "s19/essay.docx": "Name: Jörg Mueller\nThis essay shares nothing, so it has no page.",
    }
    first, *others, _ = files
    report = make_report(
        files,
        [Shared(first, other, shared) for other in others],
        full_names={"s17": "Annika Quist"},
        reviews={("obriensiobhn", "s17"): Review("confirmed", "talked to annika, zebedee and joerg")},
    )
    site = Site(report, anonymize=True)
    written = "".join(site.render(path).decode() for path in site.paths())
    assert not re.findall("siobh|brien|annika|quist|zebedee|oakes|j(?:ö|oe)rg|m(?:ü|ue)ller", written, re.IGNORECASE)
    assert f"and each participant. {RIVER}" in written
