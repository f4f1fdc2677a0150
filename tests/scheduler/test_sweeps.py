import pytest

from scheduler import plans
from scheduler.pipeline import advance
from scheduler.starting import retry, start_sweep
from storage import activity, courses
from storage.records import Phase, Stage
from tests.support.classes import essay, make_class, paragraph, planted_pairs
from tests.support.school import pairs
from textsweep.matching import background, fingerprints
from textsweep.method import Method
from textsweep.reading.document import Cause
from textsweep.report.report import Review
from textsweep_app.reports import last_sweep, review_pair
from workers.stages import matching

COPIED = paragraph("copied")
ANN_AND_BO = {"ann.txt": essay("ann", COPIED), "bo.txt": essay("bo", COPIED)}


@pytest.mark.parametrize("method", Method)
def test_a_sweep_finds_the_planted_pairs(school, method):
    school.add("eng/one", make_class(30))
    report = school.sweep("eng/one", method=method)
    assert pairs(report) == planted_pairs(30)
    assert report.new_pairs is None


def test_a_later_sweep_does_only_the_new_work_and_equals_a_fresh_one(school):
    early, late = make_class(20), {"s0005.txt": essay("again", COPIED), "late.txt": essay("late", COPIED)}
    school.add("eng/one", early)
    school.sweep("eng/one")
    added = school.add("eng/one", {**early, **late})
    assert (added.new, added.replaced, added.unchanged) == (("late",), ("s0005",), 19)
    second = school.sweep("eng/one")
    assert [school.work[stage] for stage in (Stage.READ, Stage.FINGERPRINT, Stage.FEATURES, Stage.SVM)] == [2] * 4
    assert second.new_pairs == {("late", "s0005")}

    school.add("other/one", {**early, **late})
    assert school.sweep("other/one").results == second.results

    third = school.sweep("eng/one")
    assert set(school.work) == {Stage.WEIGH}
    assert (third.results, third.new_pairs) == (second.results, frozenset())


def test_the_way_selection_is_cut_changes_nothing(school, monkeypatch):
    school.add("eng/one", make_class(30))
    school.add("other/one", make_class(30))
    whole = school.sweep("eng/one", style=False)
    monkeypatch.setattr(plans, "QUERY_LIMIT", 400)
    monkeypatch.setattr(plans, "_SPLIT_SELECTION", 400)
    monkeypatch.setattr(matching, "_BLOCK_CHARACTERS", 3000)
    monkeypatch.setattr(matching, "_KEPT_BLOCKS", 2)
    assert school.sweep("other/one", style=False).results == whole.results


def test_work_that_is_added_during_a_sweep_waits_for_the_next(school):
    school.add("eng/one", ANN_AND_BO)
    sweep = start_sweep(school.store, school.assignment("eng/one"))
    assert start_sweep(school.store, school.assignment("eng/one")) == sweep
    advance(school.store, sweep.id)
    school.add("eng/one", {"bo.txt": essay("bo")})
    school.finish(sweep)
    assert pairs(school.report("eng/one")) == [("ann", "bo")]
    assert pairs(school.sweep("eng/one")) == []


def test_the_course_is_a_source_and_another_only_when_shared(school):
    other = paragraph("from biology")
    school.add("eng/2025/one", {"eve.txt": essay("eve", COPIED), "fay.txt": essay("fay")})
    school.add("bio/one", {"gus.txt": essay("gus", other), "hal.txt": essay("hal")})
    school.add("eng/2026/one", {"ann.txt": essay("ann", COPIED), "bo.txt": essay("bo", other)})
    report = school.sweep("eng/2026/one")
    assert pairs(report) == [("ann", "eve")]
    assert {s.author: s.archive for s in report.results.submissions} == {"ann": None, "bo": None, "eve": "eng/2025/one"}
    with school.store.writing() as db:
        courses.share(db, courses.get_course(db, "bio"), courses.get_course(db, "eng"))
    assert pairs(school.sweep("eng/2026/one")) == [("ann", "eve"), ("bo", "gus")]
    assert pairs(school.sweep("bio/one")) == []


def test_a_name_is_one_student_within_a_term_only(school):
    for path in ("eng/2025/final", "eng/2026/draft", "eng/2026/final"):
        school.add(path, {"ann.txt": essay("ann"), "bo.txt": essay(path)})
    report = school.sweep("eng/2026/final")
    assert [(pair.a, pair.b) for pair in report.results.pairs] == [("ann", "archive:eng/2025/final:ann")]


def test_a_template_counts_nowhere_and_an_unreadable_one_is_named(school):
    school.add("eng/one", ANN_AND_BO, templates={"prompt.txt": COPIED, "blank.txt": ""})
    report = school.sweep("eng/one")
    assert pairs(report) == []
    assert [entry.file for entry in report.results.not_checked] == ["template: blank.txt"]


def test_a_failing_document_fails_alone_and_is_retried(school, monkeypatch):
    school.add("eng/one", {**make_class(12), "cursed.txt": essay("cursed", "Beware of the curse.")})
    working = fingerprints.fingerprint

    def cursed(text, method):
        if "curse" in text:
            raise MemoryError(text)
        return working(text, method)

    with monkeypatch.context() as patch:
        patch.setattr(fingerprints, "fingerprint", cursed)
        report = school.sweep("eng/one")
    assert pairs(report) == planted_pairs(12)
    (entry,) = report.results.not_checked
    assert (entry.file, entry.cause) == ("cursed.txt", Cause.FAILED)
    assert "MemoryError" in entry.reason
    assert "curse" not in entry.reason
    assert report.results.submissions[0].similarity is None

    (again,) = retry(school.store)
    school.finish(again)
    assert school.work[Stage.FINGERPRINT] == 1
    assert school.report("eng/one").results.not_checked == ()
    assert retry(school.store) == []


def test_a_sweep_that_fails_as_a_whole_leaves_the_last_good_report(school, monkeypatch):
    school.add("eng/one", ANN_AND_BO)
    good = school.sweep("eng/one")
    school.add("eng/one", {"cy.txt": essay("cy")})
    monkeypatch.setattr(background, "survey", None)
    assert school.sweep("eng/one").results == good.results
    with school.store.reading() as db:
        state = activity.survey(db)
    assert state.assignments[0].sweep.phase is Phase.FAILED
    assert [job.stage for job in state.failed_jobs] == [Stage.SURVEY]


def test_a_dismissed_pair_comes_back_only_with_new_evidence(school):
    school.add("eng/one", ANN_AND_BO)
    school.sweep("eng/one")
    dismissal = Review("dismissed", "They worked together, as allowed.")
    review_pair(school.store, last_sweep(school.store, school.assignment("eng/one")), ("bo", "ann"), dismissal)
    school.add("eng/one", {"bo.txt": "A new title\n\n" + ANN_AND_BO["bo.txt"]})
    assert school.sweep("eng/one").reviews == {("ann", "bo"): dismissal}
    school.add("eng/one", {"bo.txt": ANN_AND_BO["bo.txt"] + paragraph("ann opening")})
    report = school.sweep("eng/one")
    assert (report.reviews, report.new_pairs) == ({}, {("ann", "bo")})
