import pytest

from scheduler.planner import advance
from scheduler.start import retry, start_sweep
from storage import activity, courses
from storage.records import Phase
from tests.support.classes import essay, make_class, paragraph, planted_pairs
from tests.support.school import pairs
from textsweep import sweep as steps
from textsweep.detectors.words import detector
from textsweep.model.document import Cause
from textsweep.model.method import Method
from textsweep.model.review import Review
from textsweep_app.services.reports import last_sweep, review_pair
from workers.stages import STAGES, Stage
from workers.task import StageResult, once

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
    assert [school.work[stage] for stage in ("read", "fingerprint", "features", "svm")] == [2] * 4
    assert second.new_pairs == {("late", "s0005")}

    school.add("other/one", {**early, **late})
    assert school.sweep("other/one").results == second.results

    third = school.sweep("eng/one")
    assert set(school.work) == {"findings"}
    assert (third.results, third.new_pairs) == (second.results, frozenset())


def test_the_way_selection_is_cut_changes_nothing(school, monkeypatch):
    school.add("eng/one", make_class(30))
    school.add("other/one", make_class(30))
    whole = school.sweep("eng/one", style=False)
    monkeypatch.setattr(steps, "QUERY_LIMIT", 400)
    monkeypatch.setattr(steps, "_SPLIT_SELECTION", 400)
    monkeypatch.setattr(steps, "_BLOCK_CHARACTERS", 3000)
    monkeypatch.setattr(steps, "_KEPT_BLOCKS", 2)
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
    working = detector.sketch

    def cursed(text):
        if "curse" in text:
            raise MemoryError(text)
        return working(text)

    with monkeypatch.context() as patch:
        patch.setattr(detector, "sketch", cursed)
        report = school.sweep("eng/one")
    assert pairs(report) == planted_pairs(12)
    (entry,) = report.results.not_checked
    assert (entry.file, entry.cause) == ("cursed.txt", Cause.FAILED)
    assert "MemoryError" in entry.reason
    assert "curse" not in entry.reason
    assert report.results.submissions[0].similarity is None

    (again,) = retry(school.store)
    school.finish(again)
    assert school.work["fingerprint"] == 1
    assert school.report("eng/one").results.not_checked == ()
    assert retry(school.store) == []


def test_a_sweep_that_fails_as_a_whole_leaves_the_last_good_report(school, monkeypatch):
    school.add("eng/one", ANN_AND_BO)
    good = school.sweep("eng/one")
    school.add("eng/one", {"cy.txt": essay("cy")})
    monkeypatch.setattr(steps, "survey", None)
    assert school.sweep("eng/one").results == good.results
    with school.store.reading() as db:
        state = activity.survey(db, STAGES)
    assert state.assignments[0].sweep.phase is Phase.FAILED
    assert [job.stage for job in state.failed_jobs] == ["survey"]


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


def test_a_new_stage_takes_one_function_and_one_row(school, monkeypatch):
    def count_words(task):
        words = sum(len(text.text.split()) for text in task.load(task.corpus().own).values())
        return StageResult(None, lambda db: counted.append(words))

    counted = []
    monkeypatch.setitem(STAGES, "count", Stage("count", count_words, Phase.POSITIONING, once, after=("corpus",)))
    school.add("eng/one", {"ann.txt": "One two three.", "bo.txt": "Four five."})
    school.sweep("eng/one")
    assert counted == [5]
