from pathlib import Path

import pytest
from sqlalchemy import func, select

from scheduler.forgetting import forget_assignments, forget_student
from scheduler.pipeline import advance
from scheduler.starting import start_sweep
from storage import courses, tables
from tests.support.classes import essay, paragraph
from tests.support.school import pairs
from textsweep.errors import TextsweepError
from textsweep.report.report import Review
from textsweep_app.reports import last_sweep, review_pair

COPIED = paragraph("copied")
SECRET = "Quetzalcoatl"


def everything(store):
    with store.reading() as db:
        rows = repr([tuple(row) for table in tables.Base.metadata.sorted_tables for row in db.execute(select(table))])
    path = Path(store.url.removeprefix("sqlite:///"))
    return rows + (repr(path.read_bytes()) if store.url.startswith("sqlite") else "")


def test_nothing_of_a_forgotten_student_stays(school):
    others = {f"{name}.txt": essay(name, COPIED) for name in ("ann", "bo")}
    school.add("eng/one", {**others, "Zyx.txt": essay("first", SECRET)})
    school.add("eng/one", {"Zyx/essay.txt": essay("second", f"{COPIED} {SECRET}"), "Zyx/empty.txt": "", **others})
    school.add("eng/two", {"cy.txt": essay("second"), "di.txt": essay("di")})
    assert len(school.sweep("eng/one").results.groups) == 1
    assert pairs(school.sweep("eng/two")) == [("Zyx", "cy")]
    one = school.assignment("eng/one")
    review_pair(school.store, last_sweep(school.store, one), ("Zyx", "ann"), Review("confirmed", "Zyx admitted it."))
    assert SECRET in everything(school.store)

    assert forget_student(school.store, [one], "Zyx") == 2

    assert SECRET not in everything(school.store)
    assert "Zyx" not in everything(school.store)
    report = school.report("eng/one")
    assert (pairs(report), report.results.groups, report.results.not_checked) == ([("ann", "bo")], (), ())
    assert [each.similarity for each in school.report("eng/two").results.submissions] == [0, 0]


def test_a_file_that_another_student_handed_in_too_stays_theirs(school):
    school.add("eng/one", {"ann.txt": essay("same"), "bo.txt": essay("same"), "cy.txt": essay("same")})
    forget_student(school.store, [school.assignment("eng/one")], "ann")
    assert pairs(school.sweep("eng/one")) == [("bo", "cy")]


def test_namesakes_are_not_erased_together(school):
    school.add("eng/one", {f"Cy Diaz_{n}_assignsubmission_file_essay.txt": essay(n) for n in (103, 104)})
    assignments = [school.assignment("eng/one")]
    with pytest.raises(TextsweepError, match="several students"):
        forget_student(school.store, assignments, "Cy Diaz")
    with pytest.raises(TextsweepError, match="No submission"):
        forget_student(school.store, assignments, "Nobody")
    first, second = (each.id for each in school.sweep("eng/one").results.submissions)
    forget_student(school.store, assignments, first)
    assert [each.id for each in school.report("eng/one").results.submissions] == [second]


def test_a_running_sweep_finishes_without_a_forgotten_student(school):
    school.add("eng/one", {f"{name}.txt": essay(name, COPIED) for name in ("ann", "bo", "cy")})
    sweep = advance(school.store, start_sweep(school.store, school.assignment("eng/one")).id)
    forget_student(school.store, [school.assignment("eng/one")], "cy")
    school.finish(sweep)
    assert pairs(school.report("eng/one")) == [("ann", "bo")]


def test_a_forgotten_course_leaves_no_row(school):
    school.add("eng/one", {"ann.txt": essay("ann", COPIED), "bo.txt": essay("bo", COPIED)}, {"prompt.txt": "Write."})
    school.sweep("eng/one")
    with school.store.reading() as db:
        course = courses.get_course(db, "eng")
    forget_assignments(school.store, [school.assignment("eng/one")], course)
    with school.store.reading() as db:
        kept = [t.name for t in tables.Base.metadata.sorted_tables if db.scalar(select(func.count()).select_from(t))]
    assert kept == ["installation"]
