"""Names that the class list spells differently, or lacks."""

import re

import pytest

from textsweep.report.anonymize.names import MASK, Names

PROSE = "The climate of the valley will change, and the people who farm there know it better than anybody else does."


def starred(text):
    return re.sub(f"{MASK}+", "*", text)


@pytest.mark.parametrize(
    ("author", "name"),
    [
        ("obrienpat", "Pat O'Brien"),
        ("Pat Obrien", "O’Brien"),
        ("Pat O'Brien", "OBrien"),
        ("garcialopezjose", "José García-López"),
        ("garca-lpezjos", "José García-López"),
        ("garcíalópezjosé", "Jose Garcia Lopez"),
        ("garcialopezjose", "José García"),
        ("vanderbergjan", "Jan van der Berg"),
        ("bergjanvander", "Jan van der Berg"),
        ("Jan van der Berg", "van der Berg"),
        ("nguyenthianh", "Nguyễn Thị Ánh"),
        ("nguynthnh", "Nguyễn Thị Ánh"),
        ("nguynnh", "Nguye\u0302\u0303n Thi\u0323 A\u0301nh"),
        ("dangduc", "Đặng Đức"),
        ("wojciklukasz", "Łukasz Wójcik"),
        ("wjcikukasz", "Łukasz Wójcik"),
        ("Lukasz Wojcik", "Łukasz"),
        ("aabysoeren", "Søren Åby"),
        ("Søren Aaby", "Soren"),
        ("weijrg", "Jörg Weiß"),
        ("Jörg Weiß", "Weiss"),
        *((f"Hans {a}", b) for a in ("Müller", "Mueller", "Muller") for b in ("Müller", "Mueller", "MULLER")),
        ("muellerhans", "Hans Muller"),
        ("mullerhans", "Hans Mueller"),
        ("leeannmarie", "Ann Lee"),
        ("leeann", "Ann Marie Lee"),
        ("amlee7", "Ann Marie Lee"),
        ("clarkhenry", "Henry Clark"),
        ("delacruzsantosmariadelcarmen", "María del Carmen de la Cruz Santos"),
        ("Ana Maria de la Cruz Santos", "delacruzsantosanamaria"),
        ("ivanovpetr", "Пётр Иванов"),
        ("王小明", "Wang Xiaoming"),
        ("王小明", "Xiao-Ming Wang"),
    ],
)
def test_a_name_is_found_however_the_class_list_spells_it(author, name):
    text = f"{PROSE} So says {name}, at least. {PROSE}"
    assert starred(Names([author]).mask(text)) == text.replace(name, "*")


@pytest.mark.parametrize(
    ("heading", "masked"),
    [
        ("Name: zed quill", "Name: *"),
        ("NAME:____Zed Quill____ Date: 2 March", "NAME:____*____ Date: 2 March"),
        ("Date: 2 March Student name: Zed Quill Period 3", "Date: 2 March Student name: * Period 3"),
        ("Name: María del Carmen de la Cruz Santos y Ortega Gasset", "Name: *"),
        ("Student: zed quill", "Student: *"),
        ("Name:\nzed quill", "Name:\n*"),
        ("Student:\nZed Quill (9A)", "Student:\n* (9A)"),
        ("Тверской Государственный Университет\nМороз Яна, 9А", "Тверской Государственный Университет\n*, 9А"),
        ("Name - Summer Page", "Name - *"),
        ("Name:\n\nZed Quill\n\nClass:\n\n9A", "Name:\n\n*\n\nClass:\n\n9A"),
        ("Name\nStudent ID\nClass\nZed\nB2026001\n9A", "Name\nStudent ID\nClass\n*\n9A"),
        ("| Name | Zed Quill |", "| Name | * |"),
        ("Student: Zed Quill\nStudent ID: 26-0417", "Student: *\nStudent ID: *"),
        ("Author: Zed van Quill", "Author: *"),
        ("The Valley\nBy Zed Quill", "The Valley\nBy *"),
        ("The Valley, by Zed Quill and Yan Orr", "The Valley, by * and *"),
        ("Zed Quill\nProfessor Oak\nEnglish 101\nClimate Change", "*\nProfessor Oak\nEnglish 101\nClimate Change"),
        ("Summer Hill\nMs. Oak\n2 March 2026", "*\nMs. Oak\n2 March 2026"),
        ("Zed Quill, English 101, 2 March", "*, English 101, 2 March"),
        ("姓名：张三 学号：2026001 班级：三班", "姓名：* 学号：* 班级：三班"),
        ("姓名：欧阳修文学号：2026001", "姓名：*学号：*"),
        ("姓 名\n学 号\n张 三\n2026001", "姓 名\n学 号\n*"),
        ("秋天的河\n高一3班 张三", "秋天的河\n高一3班 *"),
        ("ФИО: Образцов Пётр Ильич", "ФИО: *"),
        ("Выполнил(а): Образцова А. И.\nПроверил: Дубов", "Выполнил(а): *.\nПроверил: Дубов"),
        ("Выполнила:\nстудентка 2 курса\nгруппы ИВТ-21\nЯна Мороз", "Выполнила:\nстудентка 2 курса\nгруппы ИВТ-21\n*"),
        ("Студент(ка) группы ИВТ-21 Мороз Я.И.", "Студент(ка) группы ИВТ-21 *."),
        ("Работу выполнил ученик 9 «А» класса Ким Олег", "Работу выполнил ученик 9 «А» класса *"),
    ],
)
def test_a_heading_needs_no_class_list(heading, masked):
    assert starred(Names([]).mask(f"{heading}\n{PROSE}")) == f"{masked}\n{PROSE}"


@pytest.mark.parametrize(
    "text",
    [
        f"Climate Change\n{PROSE}",
        f"Name: ________\nDate: ________\n{PROSE}",
        f"By Monday the river had risen.\n{PROSE}",
        f"Student: Why does it rain?\nTeacher: Nobody knows.\n{PROSE}",
        f"{PROSE} The valley has a name: the Cold Bowl.",
        f"Abraham Lincoln\n{PROSE} Lincoln knew it. Lincoln's farm was there, and Lincoln left it.",
        "Студент Раскольников живёт в Петербурге, и автор ему сочувствует.",
        "作者认为学生应该多读书。",
    ],
)
def test_titles_and_prose_stay(text):
    assert Names([]).mask(text) == text


def test_a_note_has_no_heading():
    assert Names(["Ann Lee"]).mask("Looks Fine\nBy Friday", any_case=True) == "Looks Fine\nBy Friday"


@pytest.mark.parametrize(
    ("author", "file", "heading", "mention"),
    [
        ("quillzed", "quillzed_1_200_essay.docx", "Zed Quill", "Zed"),
        ("s17", "s17.docx", "Name: Zed Quill", "Quill"),
        ("s17", "s17.docx", "Student ID: 2026001", "2026001"),
        ("s17", "s17.docx", "Выполнил: Образцов Пётр", "Петру Образцову"),
        ("s17", "Essay_s17_attempt_2026-03-02-09-15-00_Zed Quill essay.docx", "", "Zed"),
        ("s17", "Participant_12_assignsubmission_file/zed_quill_climate.docx", "", "Quill"),
        ("s17", "Participant_12_assignsubmission_file/张三的作业.docx", "张三", "张三"),
        ("s17", "Participant_12_assignsubmission_file/张三 作业.docx", "", "张三"),
        ("shangguanyun", "shangguanyun_1_200_essay.docx", "上官云", "上官云"),
    ],
)
def test_a_name_from_one_essay_is_masked_in_another(author, file, heading, mention):
    names = Names([author])
    names.learn([(file, f"{heading}\n{PROSE}")])
    assert (
        starred(names.mask(f"Climate aside, I owe {mention} this. {PROSE}")) == f"Climate aside, I owe * this. {PROSE}"
    )


@pytest.mark.parametrize(
    "heading", ["Harper Lee", "Author: Harper Lee", "A Novel by Harper Lee", "Name:\nClimate Change"]
)
def test_a_topic_is_not_masked_throughout(heading):
    prose = f"Harper Lee wrote it. Lee knew the town, and Lee's father did too. Climate matters. {PROSE}"
    names = Names(["s17"])
    names.learn([("s17/Harper Lee Climate Change.docx", f"{heading}\n{prose}")])
    assert names.mask(f"{heading}\n{prose}", file="s17/Harper Lee Climate Change.docx").endswith(prose)
