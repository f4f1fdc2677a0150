import json

import pytest

from tests.reading.essays import ESSAYS
from tests.reading.makers import make
from tests.support.classes import essay, paragraph

COPIED = paragraph("copied")
FILES = {"ann.txt": "😀 " + essay("ann", COPIED), "Борис.txt": essay("bo", COPIED), "empty.txt": ""}


def lines(done):
    return [json.loads(line) for line in done.stdout.splitlines()]


def test_compare_gives_offsets_into_the_text_and_a_page(product):
    product.write(FILES, under=".")
    (found,) = lines(product.run("compare", "./ann.txt", "Борис.txt", "--json", "--html", "pair.html"))
    assert (found["a"], found["b"]) == ("./ann.txt", "Борис.txt")
    (passage,) = found["passages"]
    assert product.run("text", "ann.txt").stdout[passage["a"]["start"] : passage["a"]["end"]] == COPIED
    assert COPIED[:40] in (product.folder / "pair.html").read_text()


@pytest.mark.parametrize(("encoding", "end"), [("utf-8", "\n"), ("utf-8-sig", "\r\n\r\n"), ("utf-16", "\t\r\n")])
def test_each_listed_pair_gets_its_line_in_order(product, encoding, end):
    pairs = [("Борис.txt", "ann.txt"), ("ann.txt", "empty.txt"), ("gone.txt", "ann.txt"), ("Борис.txt", "ann.txt")]
    product.write({**FILES, "list.tsv": "".join(f"{a}\t{b}{end}" for a, b in pairs).encode(encoding)}, under=".")
    found = lines(product.run("compare", "--pairs", "list.tsv", "--json"))
    assert [(line["a"], line["b"]) for line in found] == pairs
    assert [len(line["passages"]) for line in found] == [1, 0, 0, 1]
    assert (found[1]["share_a"], "empty" in found[1]["error"], "gone.txt" in found[2]["error"]) == (None, True, True)


@pytest.mark.parametrize("language", ESSAYS)
def test_an_essay_matches_itself_in_every_format(product, language):
    formats = ["txt", "docx", "odt", "html", "pdf"]
    product.write({f"essay.{each}": make(each, ESSAYS[language]) for each in formats}, under=".")
    product.write({"list": "".join(f"essay.{a}\tessay.{b}\n" for a in formats for b in formats)}, under=".")
    found = lines(product.run("compare", "--pairs", "list", "--json"))
    assert [len(line["passages"]) for line in found] == [1] * 25
    assert min(line[share] for line in found for share in ("share_a", "share_b")) >= 0.98


def test_style_gives_a_line_for_each_file(product):
    product.write({"long.txt": paragraph("long", 40), "short.txt": "Too short.", "empty.txt": ""}, under=".")
    long, short, empty = lines(product.run("style", "long.txt", "short.txt", "empty.txt", "--json"))
    assert set(long["spans"][0]) == {"start", "end", "score", "flagged", "reasons"}
    assert (short["file"], short["spans"], "short" in short["note"]) == ("short.txt", [], True)
    assert "empty" in empty["error"]


def test_text_prints_a_plain_file_as_it_is(product):
    product.write(FILES, under=".")
    assert product.run("text", "ann.txt").stdout == FILES["ann.txt"]


@pytest.mark.parametrize(
    ("arguments", "status", "message"),
    [
        (["compare", "ann.txt"], 2, "two files"),
        (["compare", "ann.txt", "Борис.txt", "--html", "ann.txt"], 2, "one of the files"),
        (["compare", "ann.txt", "empty.txt"], 1, "empty.txt"),
        (["compare", "--pairs", "ann.txt"], 1, "line 1"),
        (["style", "empty.txt"], 1, "empty"),
        (["text", "empty.txt"], 1, "empty"),
    ],
)
def test_work_that_cannot_be_done_gets_a_message(product, arguments, status, message):
    product.write(FILES, under=".")
    assert message in product.run(*arguments, status=status).stderr


@pytest.mark.parametrize("line", ["--help", "compare ann.txt Борис.txt", "style ann.txt", "text ann.txt"])
def test_commands_that_need_no_store_load_no_sql(product, line):
    product.write(FILES, under=".")
    product.environment["PYTHONPROFILEIMPORTTIME"] = "1"
    imported = product.run(*line.split()).stderr
    assert ("click" in imported, "sqlalchemy" in imported) == (True, False)
