from pathlib import Path

import pytest
from sqlalchemy import func, select

from scheduler.planner import advance
from scheduler.start import start_sweep
from storage import courses, revision, tables
from tests.support.classes import essay, paragraph
from tests.support.school import pairs
from textsweep.errors import TextsweepError
from textsweep.model.review import Review
from textsweep_app.services import erasure
from textsweep_app.services.erasure import forget_assignments
from textsweep_app.services.reports import last_sweep, review_pair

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

    assert school.forget("Zyx", "eng/one") == 2

    assert SECRET not in everything(school.store)
    assert "Zyx" not in everything(school.store)
    report = school.report("eng/one")
    assert (pairs(report), report.results.groups, report.results.not_checked) == ([("ann", "bo")], (), ())
    assert [each.similarity for each in school.report("eng/two").results.submissions] == [0, 0]


def test_a_file_that_another_student_handed_in_too_stays_theirs(school):
    school.add("eng/one", {"ann.txt": essay("same"), "bo.txt": essay("same"), "cy.txt": essay("same")})
    school.forget("ann")
    assert pairs(school.sweep("eng/one")) == [("bo", "cy")]


def test_namesakes_are_not_erased_together(school):
    school.add("eng/one", {f"Cy Diaz_{n}_assignsubmission_file_essay.txt": essay(n) for n in (103, 104)})
    with pytest.raises(TextsweepError, match="several students"):
        school.forget("Cy Diaz")
    with pytest.raises(TextsweepError, match="No submission"):
        school.forget("Nobody")
    first, second = (each.id for each in school.sweep("eng/one").results.submissions)
    school.forget(first)
    assert [each.id for each in school.report("eng/one").results.submissions] == [second]


def test_a_running_sweep_finishes_without_a_forgotten_student(school):
    school.add("eng/one", {f"{name}.txt": essay(name, COPIED) for name in ("ann", "bo", "cy")})
    sweep = advance(school.store, start_sweep(school.store, school.assignment("eng/one")).id)
    school.forget("cy")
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


def moodle(name, number):
    return {f"{name}_{number}_assignsubmission_file_essay.txt": essay(number)}


def canvas(name, user):
    return {f"{name}_{user}_900{user}_essay.txt": essay(f"{name} {user}")}


@pytest.mark.parametrize(("lms", "name"), [(moodle, "Cy Diaz"), (canvas, "diazcy")])
def test_a_namesake_with_another_id_in_another_course_is_not_erased(school, lms, name):
    school.add("eng/one", lms(name, 103))
    school.add("bio/one", lms(name, 777))
    with pytest.raises(TextsweepError, match=rf"several students.*bio/one.*{name}_777.*eng/one.*{name}_103"):
        school.forget(name)
    school.forget(None, ids=[f"{name}_103"])
    assert school.students() == {"bio/one": [f"{name}_777"], "eng/one": []}


@pytest.mark.parametrize("given", ["diazcy", "DiazCy", "103", "diazcy_103"])
def test_an_id_is_followed_under_another_spelling(school, given):
    school.add("eng/one", canvas("diazcy", 103) | canvas("leeann", 104))
    school.add("bio/one", canvas("diazrossicy", 103))
    assert school.forget(given) == 2
    assert school.students() == {"bio/one": [], "eng/one": ["leeann_104"]}


def test_a_name_is_followed_through_a_term_unless_two_there_have_it(school):
    school.add("eng/one", moodle("Cy Diaz", 1) | moodle("Ann Lee", 2) | moodle("Ann Lee", 3))
    school.add("eng/two", moodle("Cy Diaz", 4) | moodle("Ann Lee", 5))
    assert (school.forget("Cy Diaz"), school.forget("Ann Lee_2")) == (2, 1)
    assert school.students() == {"eng/one": ["Ann Lee_3"], "eng/two": ["Ann Lee_5"]}


def test_an_erased_students_files_in_an_inbox_stay_out(school):
    own = essay("Zyx", SECRET)
    inbox = school.write({"Zyx/essay.txt": own, "ann/essay.txt": essay("ann"), "bo/essay.txt": essay("bo")})
    school.schedule("eng/one", inbox)
    school.night()
    (inbox / "Zyx/not collected yet.txt").write_text(essay("more", SECRET))
    school.forget("Zyx")
    school.night()
    assert school.students() == {"eng/one": ["ann", "bo"]}
    assert SECRET not in everything(school.store)

    (inbox / "cy").mkdir()
    (inbox / "cy/essay.txt").write_text(own)
    (inbox / "Zyx/new work.txt").write_text(essay("new"))
    school.night()
    report = school.report("eng/one")
    files = {each.id: each.files for each in report.results.submissions}
    assert (files["Zyx"], files["cy"], report.results.not_checked) == (("Zyx/new work.txt",), ("cy/essay.txt",), ())


def test_findings_are_weighed_again_while_others_may_write(school, monkeypatch):
    school.add("eng/one", {f"{name}.txt": essay(name, COPIED) for name in ("ann", "bo", "cy")})
    school.sweep("eng/one")
    working = revision.assemble_findings

    def assemble_findings(db, sweep):
        monkeypatch.setattr(revision, "assemble_findings", working)
        stale = working(db, sweep)
        school.forget("bo")
        return stale

    monkeypatch.setattr(revision, "assemble_findings", assemble_findings)
    school.forget("cy")
    assert [(each.id, each.similarity) for each in school.report("eng/one").results.submissions] == [("ann", 0)]


def test_an_erasure_that_was_killed_halfway_is_finished_by_the_next_reader(school, monkeypatch):
    school.add("eng/one", {f"{name}.txt": essay(name, COPIED) for name in ("ann", "bo")})
    school.sweep("eng/one")
    monkeypatch.setattr(erasure, "revise_findings", lambda store: None)
    school.forget("bo")
    assert [each.similarity for each in school.report("eng/one").results.submissions] == [0]
