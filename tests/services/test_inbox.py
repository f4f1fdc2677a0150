import pytest
from prometheus_client import generate_latest

from scheduler.metrics import registry_for
from storage import schedules
from tests.reading.makers import zipped
from tests.support.classes import essay, paragraph
from tests.support.school import pairs
from textsweep_app.services import intake
from textsweep_app.services.erasure import forget_assignments
from textsweep_app.services.inbox_layout import assignment_folders

COPIERS = {f"{name}.txt": essay(name, paragraph("copied")) for name in ("ann", "bo")}


def under(folder, files=COPIERS):
    return {f"{folder}/{name}": text for name, text in files.items()}


def trouble(school):
    with school.store.reading() as db:
        return {each.path: each.fault for inbox in schedules.troubled(db) for each in inbox.trouble}


def test_an_inbox_brings_new_files_and_undoes_no_resubmission(school):
    inbox = school.write(under("one"))
    school.schedule("eng", inbox)
    school.night()
    assert (pairs(school.report("eng/one")), trouble(school)) == ([("ann", "bo")], {})
    school.add("eng/one", {"bo.txt": essay("bo")})
    (inbox / "one/cy.txt").write_text(essay("cy", paragraph("copied")))
    (inbox / "one/link.txt").symlink_to(school.write({"secret.txt": COPIERS["ann.txt"]}) / "secret.txt")
    school.night()
    assert (pairs(school.report("eng/one")), trouble(school)) == ([("ann", "cy")], {"one": "link"})


def test_neither_a_new_reader_nor_a_new_download_brings_an_old_file_back(school, monkeypatch):
    inbox = school.write({"monday.zip": zipped(COPIERS)})
    school.schedule("eng/one", inbox)
    school.night()
    school.add("eng/one", {"bo.txt": essay("bo")})
    monkeypatch.setattr(intake, "reader_key", lambda: "the next release's")
    (inbox / "monday.zip").rename(inbox / "tuesday.zip")
    school.night()
    assert (school.students(), pairs(school.report("eng/one"))) == ({"eng/one": ["ann", "bo"]}, [])


def test_a_file_that_cannot_be_opened_for_a_night_replaces_nothing(school, monkeypatch):
    def locked(*_):
        raise PermissionError(13, "Permission denied")

    school.schedule("eng/one", school.write(COPIERS))
    school.night()
    with monkeypatch.context() as patch:
        patch.setattr("textsweep.reading.archives.opener.Opener.open", locked)
        school.night()
    assert (pairs(school.report("eng/one")), trouble(school)) == ([("ann", "bo")], {"": "unreadable"})


def test_one_bad_folder_stops_no_other_and_is_reported_until_it_is_mended(school):
    inbox = school.write({**under("a draft "), **under("one"), "late.txt": "Text.", ".DS_Store": ""})
    school.schedule("eng", inbox)
    school.night()
    assert school.students() == {"eng/one": ["ann", "bo"]}
    assert trouble(school) == {"a draft ": "bad name", "late.txt": "loose file"}
    school.schedule("eng", inbox)
    assert len(trouble(school)) == 2
    (inbox / "a draft ").rename(inbox / "draft")
    (inbox / "late.txt").unlink()
    school.night()
    assert (list(school.students()), trouble(school)) == (["eng/draft", "eng/one"], {})


@pytest.mark.parametrize("target", ["eng", "eng/one"])
def test_a_missing_inbox_does_not_stop_the_sweep_or_pass_for_a_good_night(school, target):
    school.add("eng/one", COPIERS)
    school.schedule(target, school.folder / "gone")
    school.night()
    assert (pairs(school.report("eng/one")), trouble(school)) == ([("ann", "bo")], {"": "unreadable"})
    gauges = generate_latest(registry_for(school.store)).decode()
    assert 'textsweep_last_sweep_failed{assignment="one",course="eng"} 1' in gauges
    assert f'textsweep_inbox_trouble{{assignment="{target[4:]}",course="eng"}} 1' in gauges


def test_a_terms_folder_holds_assignments(school):
    school.add("eng/hilary/one", COPIERS)
    school.schedule("eng", school.write(under("hilary/one", {**COPIERS, "cy.txt": essay("cy")})))
    school.night()
    assert (school.students(), trouble(school)) == ({"eng/hilary/one": ["ann", "bo", "cy"]}, {})
    school.add("eng/hilary", COPIERS)
    school.night()
    assert trouble(school) == {"hilary": "stray assignment"}


@pytest.mark.parametrize(
    ("folder", "assignment"),
    [
        *(
            (f"{term}/hamlet",) * 2
            for term in ("2027-spring", "Fall 2026", "2026-27", "2027春季学期", "осень 2026", "S2")
        ),
        ("michaelmas/essay-1", "michaelmas/essay-1"),
        ("2027", "2027"),
        ("2027/Ann Sample_12_assignsubmission_file", "2027"),
        ("spring poems/section-a", "spring poems"),
        ("hamlet/jones", "hamlet"),
        ("essay-1/late essays", "essay-1"),
        ("term paper/drafts", "term paper"),
    ],
)
def test_a_new_folder_is_told_to_be_a_term_or_an_assignment(tmp_path, folder, assignment):
    (tmp_path / folder).mkdir(parents=True)
    (tmp_path / folder / "work.txt").touch()
    assert list(assignment_folders(tmp_path, [])) == [(assignment, tmp_path / assignment)]


def test_a_class_that_another_term_holds_makes_no_new_assignment(school):
    school.add("eng/2027/one", COPIERS)
    school.schedule("eng", school.write(under("one")))
    school.night()
    assert (list(school.students()), trouble(school)) == (["eng/2027/one"], {"one": "duplicate"})


def test_an_erased_assignment_stays_out_until_it_is_created_again(school):
    school.schedule("eng", school.write(under("one")))
    school.night()
    forget_assignments(school.store, [school.assignment("eng/one")])
    school.night()
    assert (school.students(), trouble(school)) == ({}, {"one": "erased"})
    school.assignment("eng/one")
    school.night()
    assert (school.students(), trouble(school)) == ({"eng/one": ["ann", "bo"]}, {})
