"""What an LMS writes around a student's text."""

import pytest

from textsweep.model.document import Cause
from textsweep.reading.lms_boilerplate import name_in_receipt
from textsweep.reading.members import walk
from textsweep.reading.readers import read_document

ESSAY = (
    "The ferry left before dawn, and nobody on the pier could say when the next one was due, or whether it would stop."
)


@pytest.fixture
def walked(tmp_path):
    def walked(files):
        for name, content in files.items():
            (tmp_path / name).write_bytes(content)
        return list(walk(tmp_path))

    return walked


def receipt(typed, labels=("Submission Field:", "Comments:", "Files:")):
    field, comments, files = labels
    head = "Name: Ann Lee (alee)\nAssignment: Essay 1\nCurrent Grade:\n"
    return f"{head}\n{field}\n{typed}\n\n{comments}\nSorry it is late.\n\n{files}\n\tOriginal filename: a.txt\n"


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (receipt("There is no student submission text data for this assignment."), None),
        (receipt("此作业没有学生提交的文本数据。", ("提交字段:", "注释:", "文件:")), None),
        (receipt(ESSAY, ("Поле отправки:", "Комментарии:", "Файлы:")), ESSAY),
        (receipt(ESSAY).replace("\n", "\r\n"), ESSAY),
        (receipt("Two lines\nof verse"), "Two lines\nof verse"),
        (receipt(ESSAY[:80]), ESSAY[:80]),
        (receipt(f"{ESSAY}\n\nComments:\n{ESSAY}"), f"{ESSAY}\n\nComments:\n{ESSAY}"),
        (receipt(f"<p>{ESSAY}</p><p>Salt &amp; smoke</p>"), f"{ESSAY}\n\nSalt & smoke"),
    ],
)
def test_a_blackboard_receipt_gives_only_what_the_student_typed(text, expected, walked):
    members = walked({"Essay 1_alee_attempt_2026-03-02-09-15-00.txt": text.encode()})
    assert [read_document(m.content, m.file).text.strip() for m in members] == ([expected] if expected else [])


def test_a_canvas_page_loses_its_title_but_not_the_students_heading(walked):
    page = f"<html><head><title>Essay: Ann</title></head><body>\n<h1>Essay: Ann</h1><h1>Mine</h1><p>{ESSAY}</p></body>"
    own, typed = walked({"leeann_4021_text.html": page.encode(), "ann_full_text.html": page.encode()})
    assert read_document(typed.content, typed.file).text.split() == ["Mine", *ESSAY.split()]
    assert own.content == page.encode()


def test_a_link_handed_in_for_a_document_is_refused(walked):
    files = dict.fromkeys(["leeann_4021_link.html", "bo.gdoc"], b"Follow this link")
    assert [member.content.cause for member in walked(files)] == [Cause.UNSUPPORTED] * 2


def test_a_receipt_with_a_bad_byte_costs_only_itself(walked):
    data = "Паром ушёл до рассвета, и никто не знал, когда будет следующий. ".encode() * 3 + b"\xff."
    bad, good = walked({"E_ann_attempt_2026-03-02-09-15-00.txt": data, "bo.txt": b"Words."})
    assert (bad.content.cause, good.content) == (Cause.JUNK, b"Words.")


@pytest.mark.parametrize(
    ("file", "data", "name"),
    [
        ("E_alee_attempt", receipt(ESSAY).encode(), "Ann Lee"),
        ("E_alee_attempt", receipt(ESSAY).replace("\n", "\r\n").encode("utf-8-sig"), "Ann Lee"),
        ("E_alee_attempt", receipt(ESSAY).encode("utf-16"), "Ann Lee"),
        ("E_alee_attempt", b"Name: Ann (Annie) Lee (alee)\n", "Ann (Annie) Lee"),
        (
            "E_s1_attempt",
            f"Имя: Пётр Образцов (s1)\n{'Паром ушёл до рассвета. ' * 9}".encode() + b"\xff.",
            "Пётр Образцов",
        ),
        ("作业_s1_尝试", "名称：张三（s1）\n作业：第一次作业\n此作业没有学生提交的文本数据。".encode("gbk"), "张三"),
        ("E_alee_attempt", ESSAY.encode(), None),
        ("E_alee_attempt", b"", None),
        ("my_notes", b"Topic: Rivers (draft)\n", None),
    ],
)
def test_a_receipt_gives_the_students_name(file, data, name):
    assert name_in_receipt(f"{file}_2026-03-02-09-15-00.txt", data) == name
    assert name_in_receipt(f"{file}_2026-03-02-09-15-00_essay.txt", data) is None
