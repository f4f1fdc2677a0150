"""A file that crashes, hangs or exhausts its parser is refused, and costs no other file."""

import multiprocessing
from concurrent.futures import ThreadPoolExecutor

import psutil
import pytest

from tests.reading.makers import make
from tests.reading.pdf_maker import pdf, show
from tests.support.troubled import PARSER
from textsweep.locale.translator import translator_for
from textsweep.model.document import UnreadableError
from textsweep.reading import limits, readers
from textsweep.reading.isolation import process
from textsweep.reading.readers import read_document, read_documents


@pytest.fixture(autouse=True)
def troubled_parser(monkeypatch):
    monkeypatch.setattr(process, "_COMMAND", PARSER)
    process.close_idle()
    yield
    process.close_idle()


def refusal_of(data, name):
    with pytest.raises(UnreadableError) as raised:
        read_document(data, name)
    assert read_document(b"Still *working*.", "next.md").text == "Still working."
    refusal = raised.value.refusal
    assert refusal.provisional
    assert all(translator_for("ru").message(text) != text for text in (refusal.reason, refusal.remedy))
    return refusal


def parsers():
    return [child for child in psutil.Process().children() if tuple(child.cmdline()) == PARSER]


@pytest.mark.parametrize(
    ("fault", "words"),
    [
        ("SEGFAULT", "crashed"),
        ("KILLED", "killed"),
        ("MEMORY", "memory"),
        ("HANG", "time limit"),
        ("SPIN", "time limit"),
    ],
)
def test_a_fault_is_blamed_on_its_file(fault, words, monkeypatch):
    monkeypatch.setattr(limits, "PARSER_IDLE_SECONDS", 1)
    monkeypatch.setattr(readers, "PARSER_SECONDS", 0.3)
    assert words in refusal_of(fault.encode(), "essay.md").reason
    assert len(parsers()) == 1


def test_faults_among_files_that_are_read_together_cost_no_other(monkeypatch):
    monkeypatch.setattr(readers, "PARSER_SECONDS", 0.3)
    texts = ["One.", "SEGFAULT", "KILLED", "Two.", "SPIN", "Three."]
    outcomes = read_documents((text.encode(), "essay.md") for text in texts)
    assert [getattr(outcome, "text", None) for outcome in outcomes] == ["One.", None, None, "Two.", None, "Three."]


def test_a_process_that_has_grown_is_replaced_between_files(monkeypatch):
    monkeypatch.setattr(process, "_BLOATED_BYTES", 0)
    texts = ["One.", "Two.", "Three."]
    assert [document.text for document in read_documents((text.encode(), "a.md") for text in texts)] == texts
    assert parsers() == []


def test_a_pdf_that_unpacks_to_too_much_is_refused(monkeypatch):
    monkeypatch.setattr(limits, "PARSER_BYTES", 100 * limits.MB)
    assert "memory" in refusal_of(pdf([show("Seen.") + "0 0 m 1 1 l S\n" * 1_000_000]), "essay.pdf").reason


def test_absurd_nesting_is_refused(monkeypatch):
    monkeypatch.setattr(readers, "PARSER_SECONDS", 0.1)
    assert "time limit" in refusal_of(b"<html>" + b"<div>" * 200_000 + b"Deep.", "essay.html").reason


def test_the_budget_grows_with_what_a_file_holds(monkeypatch):
    monkeypatch.setattr(readers, "PARSER_SECONDS", 0.2)
    assert len(read_document(pdf([show("One.") + show("Two.", y=400) * 40] * 500), "thesis.pdf").pages) == 500
    assert len(read_document(make("docx", ["One."] * 50_000), "thesis.docx").text) > 200_000


def test_a_process_is_kept_and_its_death_is_not_blamed_on_the_next_file():
    for _ in range(3):
        read_document(b"One.", "essay.md")
    (parser,) = parsers()
    parser.kill()
    assert read_document(b"Two.", "essay.md").text == "Two."


def test_plain_text_needs_no_process():
    read_document(b"One.", "essay.txt")
    assert parsers() == []


def text_of(words):
    return read_document(words.encode(), "essay.md").text


def test_threads_and_daemonic_forks_each_get_their_own_answers():
    texts = [f"Essay {number}." for number in range(40)]
    with ThreadPoolExecutor(3) as threads:
        assert list(threads.map(text_of, texts)) == texts
    before = parsers()
    fork = multiprocessing.get_context("fork").Process(target=text_of, args=("Forked.",), daemon=True)
    fork.start()
    fork.join()
    assert (fork.exitcode, parsers()) == (0, before)
