"""A file is read again when this machine, or this release, may do better."""

import pytest

from scheduler.planner import advance
from scheduler.start import start_sweep
from tests.support.classes import essay, paragraph
from tests.support.school import all_rows, pairs
from textsweep.model.document import Cause, Document, Refusal
from textsweep.reading import readers
from textsweep_app.services import intake
from workers.tasks import documents as stage

COPIED = paragraph("copied")
SCAN = essay("ann", COPIED)
NO_MEMORY = Refusal(Cause.TOO_LARGE, "Too little memory.", "Add some.", provisional=True)
COVER_ONLY = Document(paragraph("cover"), notes=("page 2 was not read",), provisional=True)


@pytest.fixture
def reading_as(monkeypatch):
    """Gives the function that sets what the scan is read as."""
    working = readers.read_documents

    def read_as(outcome):
        def read(files):
            return [outcome if file[0] == SCAN.encode() else next(iter(working([file]))) for file in files]

        monkeypatch.setattr(readers, "read_documents", read)

    return read_as


@pytest.mark.parametrize("first", [NO_MEMORY, COVER_ONLY])
def test_what_the_machine_could_not_read_is_read_by_the_next_sweep(school, reading_as, first):
    school.add("eng/one", {"ann.txt": SCAN, "bo.txt": essay("bo", COPIED)})
    reading_as(first)
    assert pairs(school.sweep("eng/one")) == pairs(school.sweep("eng/one")) == []
    reading_as(Document(SCAN))
    assert pairs(school.sweep("eng/one")) == [("ann", "bo")]
    assert all_rows(school.store)["upload"] == []
    school.sweep("eng/one")
    assert "read" not in school.work


def test_a_poorer_machine_does_not_undo_what_another_read(school, reading_as):
    school.add("eng/one", {"ann.txt": SCAN, "bo.txt": essay("bo", COPIED)})
    for outcome in (Document(SCAN, provisional=True), COVER_ONLY, NO_MEMORY):
        reading_as(outcome)
        assert pairs(school.sweep("eng/one")) == [("ann", "bo")]


def shared_text(report):
    ((pair,),) = [report.results.pairs]
    place = pair.passages[0].b
    return report.exhibit(pair.b, place.file).document.text[place.start : place.end]


def test_a_new_reader_reads_a_file_again_and_other_sweeps_keep_their_offsets(school, reading_as, monkeypatch):
    school.add("eng/2025/one", {"ann.txt": SCAN})
    school.add("eng/2026/one", {"bo.txt": essay("bo", COPIED)})
    school.sweep("eng/2026/one")
    school.add("eng/2026/one", {"cy.txt": essay("cy")})
    under_way = advance(school.store, start_sweep(school.store, school.assignment("eng/2026/one")).id)

    for module in (intake, stage):
        monkeypatch.setattr(module, "reader_key", lambda: "the next release's")
    reading_as(Document(f"{paragraph('a text box')}\n\n{SCAN}"))
    assert school.add("eng/2025/one", {"ann.txt": SCAN}).unchanged == 1
    assert len(school.sweep("eng/2025/one").exhibit("ann", "ann.txt").document.text) > len(SCAN)

    assert shared_text(school.report("eng/2026/one")) == COPIED
    school.finish(under_way)
    assert shared_text(school.report("eng/2026/one")) == COPIED
