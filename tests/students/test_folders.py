"""Plain folders: who is a student, and what only holds students."""

import re

import pytest

from textsweep.students.layouts import group_files


def expand(layout):
    """ "ann/{a,b}.txt | bo.txt" is three files."""
    files = []
    for item in layout.split(" | "):
        if found := re.search(r"\{(.*?)\}", item):
            files += (f for option in found[1].split(",") for f in expand(item.replace(found[0], option, 1)))
        else:
            files.append(item)
    return files


def authors(layout, **options):
    return ", ".join(sorted(s.author for s in group_files(expand(layout), **options).submissions))


def keys(layout, **options):
    return {s.key for s in group_files(expand(layout), **options).submissions}


@pytest.mark.parametrize(
    ("layout", "expected"),
    [
        ("ann.txt | bo.docx", "ann, bo"),
        ("{draft,final}.txt", "draft, final"),
        ("ann.{docx,pdf,docx.pdf} | bo.txt", "ann, bo"),
        ("ann.txt | ann/notes.txt | ann.zip/essay.txt | bo.txt", "ann, bo"),
        ("ann.html | ann_files/logo.png | bo.txt", "ann, bo"),
        ("Ann B. Lee | Ann B. Wu | essay.1 | essay.2", "Ann B. Lee, Ann B. Wu, essay.1, essay.2"),
        ("ann.txt | ann (2).txt", "ann, ann (2)"),
    ],
)
def test_a_file_is_a_student(layout, expected):
    assert authors(layout) == expected


@pytest.mark.parametrize(
    "own",
    [
        "{draft,essay}.txt",
        "{essay,essay (1),essay - Copy,EssayFinal,essay_v2,essay FINAL final}.docx",
        "{essay1,essay2,essay3}.txt",
        "{1,2,3}.txt",
        "chapter{1,2,3,4,5,6,7,8,9,10,11,12}.tex",
        "{cover sheet,honor pledge,appendix A,appendix B,works cited,outline}.docx",
        "{ann_essay,ann draft 2026-03-02,Ann-final}.docx",
        "{hamlet,hamlet v2,hamlet ending,notes}.txt",
        "{essay,hamlet,ophelia,yorick}.txt",
        "{drafts/v1,drafts/v2,final/essay}.txt",
        "{essay.docx,sources/smith.pdf,sources/jones.pdf,sources/wu.pdf,sources/li.pdf,sources/a.pdf,sources/b.pdf}",
        "{essay.docx,tower.jpg,bridge.jpg,river.png,rain.xlsx,plot.py,map.gif,sky.jpg}",
        "IMG_{2001,2002,2003,2004,2005,2006,2007}.jpg",
        "hamlet.zip/hamlet/{draft,essay}.txt",
        "{论文初稿,论文终稿,附录,封面}.docx",
        "{Эссе,черновик эссе,титульный лист,список литературы}.docx",
    ],
)
@pytest.mark.parametrize("wrapper", ["", "download/", "jones/week 3.zip/"])
def test_a_students_folder_is_one_student(own, wrapper):
    assert authors(f"{wrapper}ann/{own} | {wrapper}bo/essay.txt") == "ann, bo"


@pytest.mark.parametrize(
    ("layout", "expected"),
    [
        ("ann/{draft,final}.txt | bo.txt | cy.txt", "ann, bo, cy"),
        ("ann/{essay1,essay2}.txt | bo.txt | cy.txt", "ann, bo, cy"),
        ("ann/{draft,final}.txt", "ann"),
        ("{ann,bo}/{hamlet,macbeth}.txt", "ann, bo"),
        ("ann/{hamlet,lear}.txt | bo/{macbeth,othello}.txt", "ann, bo"),
        ("kofi/{one,two}.txt | xiu/essay.txt", "kofi, xiu"),
        ("{ann,bo}/{q1,q2,q3,q4,q5,q6,q7}.txt", "ann, bo"),
        ("Ann Lee/{Mad Kings,Wise Fools}.txt | Bo Chan/essay.txt", "Ann Lee, Bo Chan"),
        ("Ann Lee/{hamlet,ophelia}.txt | Bo Chan/{lear,fool}.txt", "Ann Lee, Bo Chan"),
        ("Иванов Пётр/{Онегин,Татьяна}.txt | Смирнова Анна/{Обломов,Штольц}.txt", "Иванов Пётр, Смирнова Анна"),
        ("张三/{红楼梦,西游记}.txt | 李四/{水浒传,三国演义}.txt", "张三, 李四"),
        ("{001,002}/{draft,essay}.txt", "001, 002"),
        ("class/{001,002}/essay.txt", "001, 002"),
        ("class/submission{1,2}/essay.txt", "submission1, submission2"),
        ("class/{a,b}/essay.txt", "a, b"),
        ("class/student{1,2}/{draft,essay}.txt", "student1, student2"),
        ("{ann,bo}.tar.gz/{draft,essay}.txt", "ann, bo"),
        ("team {1,2}/{report,appendix}.docx", "team 1, team 2"),
        ("section-a/{ann,bo}/{draft,essay}.txt | section-b/cy/essay.txt", "ann, bo, cy"),
        ("{drafts,final}/{ann,bo}.txt", "ann, bo"),
        ("s{1,2}/hamlet.txt | s3/lear.txt", "s1, s2, s3"),
        ("Ann Winter/{hamlet,essay}.txt | Bo Day/lear.txt", "Ann Winter, Bo Day"),
        ("2026001-张三.zip/{李白,杜甫}.txt | 2026002-李四.zip/作业.txt", "张三, 李四"),
        ("Иванов/{ода,сонет,басня,поэма,элегия,баллада,драма}.txt | Ким/эссе.txt", "Иванов, Ким"),
        ("{ann,bo}.txt | resubmissions/ann.txt", "ann, bo"),
        ("ab123/{hamlet,notes}.txt | CD456/{lear,notes}.txt", "CD456, ab123"),
        ("ИВТ-21 Иванов/{Онегин,план}.txt | 1班张三/{红楼梦,附录}.txt", "1班张三, ИВТ-21 Иванов"),
    ],
)
def test_folders_that_are_students(layout, expected):
    assert authors(layout) == expected


@pytest.mark.parametrize(
    "section",
    ["section-a", "Period 3", "9B", "2025", "late", "Monday", "essays", "ENG 101", "group 2", "ИВТ-21", "高一2班"],
)
@pytest.mark.parametrize("beside", ["cy.txt", "cy/essay.txt", "other/cy.txt"])
@pytest.mark.parametrize("ann_and_bo", ["{ann,bo}.txt", "{ann,bo}/essay.txt", "{ann,bo}.zip/essay.txt"])
def test_even_a_section_of_two_is_not_a_student(section, beside, ann_and_bo):
    assert authors(f"{section}/{ann_and_bo} | {beside}") == "ann, bo, cy"


@pytest.mark.parametrize(
    ("layout", "expected"),
    [
        ("jones/{ann,bo}.txt", "ann, bo"),
        ("Hamlet Questions/{ann,bo}.txt | rubric.pdf", "ann, bo, rubric"),
        ("x/y/z.zip/{ann,bo}/essay.txt", "ann, bo"),
        ("jones/{ann,bo}.txt | smith/{cy,di}.txt", "ann, bo, cy, di"),
        ("Mr Jones/{ann,bo}.txt | Ms Smith/{cy,di}.txt", "ann, bo, cy, di"),
        ("Jane Smith/{ann,bo}.txt | Tom Brown/{cy,di}.txt", "ann, bo, cy, di"),
        ("a/{ann,bo}.txt | b/{ann,di}.txt", "ann, ann, bo, di"),
        ("jones/{ann,bo}.txt | cy.txt", "ann, bo, cy"),
        ("jones/{Ann Lee,Bo Chan}.txt | cy/essay.txt", "Ann Lee, Bo Chan, cy"),
        ("jones/{ann,bo}/essay.txt | cy/essay.txt", "ann, bo, cy"),
        ("jones/{ann,bo}_essay.txt | smith/{cy,di}_essay.txt", "ann_essay, bo_essay, cy_essay, di_essay"),
        ("jones/{a1,a2,a3,a4,a5,a6}.txt | cy/essay.txt", "a1, a2, a3, a4, a5, a6, cy"),
        ("{x,y}/student{1,2}.txt", "student1, student1, student2, student2"),
        ("jones/essay{1,2}.txt | smith/essay{3,4}.txt", "essay1, essay2, essay3, essay4"),
        ("honors/{ann,bo}_essay.txt | cy/essay.txt", "ann_essay, bo_essay, cy"),
        ("honors/{ann,bo}.txt | {cy,di}/essay.txt", "ann, bo, cy, di"),
        ("P{1,2}/{ann,bo}.txt", "ann, ann, bo, bo"),
        ("20260302/{ann,bo}.txt | 20260303/{cy,di}.txt", "ann, bo, cy, di"),
        ("40213/{ann,bo}.txt | section 402140/{cy,di}.txt", "ann, bo, cy, di"),
        ("Петрова/{Иванов,Сидоров,Ли}.txt | Ким/эссе.txt", "Иванов, Ким, Ли, Сидоров"),
        ("section-{a,b}/{1,2}.txt", "1, 1, 2, 2"),
        ("hamlet/essay{, (1), (2)}.docx", "essay, essay (1), essay (2)"),
        ("hamlet/essay{, (1)}.docx", "essay, essay (1)"),
        ("hamlet/essay_{a,b}.docx", "essay_a, essay_b"),
        ("class/{original,copy}.txt", "copy, original"),
        ("class/{essay,paper}.txt", "essay, paper"),
        ("hamlet/hamlet_{ann,bo}.txt", "hamlet_ann, hamlet_bo"),
        ("hamlet/{ann,ann lee}.txt", "ann, ann lee"),
        ("Петрова/{Иванов,Сидоров}.txt | Ким/эссе.txt", "Иванов, Ким, Сидоров"),
        ("王老师/{张三作业,李四作业}.txt | 赵六/作业.txt", "张三作业, 李四作业, 赵六"),
        ("section-a/{ann,bo}.txt | section-b/cy.txt", "ann, bo, cy"),
        ("jones/{ann,bo}.csv | jones/{cy,di}.text", "ann, bo, cy, di"),
        ("jones/{ann,bo}.jpg", "ann, bo"),
        ("jones/{ann,bo}.rst | smith/{cy,di}.rst", "ann, bo, cy, di"),
        ("research/{ann,bo}.txt | cy.txt", "ann, bo, cy"),
        ("jones/data/{ann,bo}.txt", "ann, bo"),
        ("2026/spring/{ann,bo}.txt | 2025/fall/{cy,di}.txt", "ann, bo, cy, di"),
    ],
)
def test_folders_that_hold_students(layout, expected):
    assert authors(layout) == expected


def test_namesakes_in_two_sections_stay_two():
    assert keys("monday/{ann,bo}.txt | friday/{ann,cy}.txt") == {"monday/ann", "friday/ann", "bo", "cy"}
    assert not keys("{ann,bo}.txt", root="section-a") & keys("{ann,cy}.txt", root="section-b")


@pytest.mark.parametrize(
    ("late", "root"),
    [
        ("ann.pdf", ""),
        ("ann.pdf", "late"),
        ("ann.pdf", "tmp0x_9"),
        ("ann.pdf", "Hamlet Questions"),
        ("ann/essay.txt", "day2"),
        ("{draft,essay}.txt", "ann"),
        ("essay.txt", "ann.zip"),
        ("{ann,bo}.txt", "download (1).zip"),
    ],
)
def test_late_work_has_the_key_that_it_has_in_the_whole_download(late, root):
    assert "ann" in keys("hamlet/{ann,bo,cy}.txt", root="download.zip") & keys(late, root=root)


@pytest.mark.parametrize("root", ["Иванов Пётр", "2026001-张三"])
def test_a_late_folder_with_a_persons_name_is_that_person(root):
    assert keys("{hamlet,hamlet v2}.txt", root=root) == {root}


def test_the_root_is_in_no_file_name():
    (ann,) = group_files(["essay.txt"], root="ann").submissions
    assert ann.files == ("essay.txt",)


def test_the_sentence_names_the_folders_that_were_split():
    how = group_files(expand("section-{a,b}/{ann,bo}.txt | cy/essay.txt")).how
    assert how == (
        "Files were grouped into students by file (4) and by folder (1); "
        "section-a and section-b were taken to hold a class, not one student."
    )
    assert "27 other folders" in group_files([f"section {n}/{x}.txt" for n in range(30) for x in ("ann", "bo")]).how
