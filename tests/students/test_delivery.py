import pytest

from storage.store import Store
from tests.reading.makers import zipped
from tests.support.school import School
from textsweep.students.delivery import as_one_student, receive
from textsweep_app.services import intake


@pytest.fixture
def school(tmp_path):
    store = Store.in_file(tmp_path / "store.db")
    yield School(store, tmp_path)
    store.close()


def students(school, files, *paths, **options):
    root = school.write({name: name for name in files})
    delivery = receive(intake.into(school.store), [root / path for path in paths], **options)
    return sorted((each.author, [name for name, _ in each.files]) for each in delivery.submissions)


def test_files_are_named_relative_to_their_path(school):
    files = ["a/ann.txt", "a/bo.txt", "b/cy.txt"]
    found = students(school, files, "a/ann.txt", "a/bo.txt", "b/cy.txt", "a/ann.txt")
    assert found == [("ann", ["ann.txt"]), ("bo", ["bo.txt"]), ("cy", ["cy.txt"])]


@pytest.mark.parametrize("paths", [("ann", "bo"), ("ann/essay.txt", "bo/essay.txt")])
def test_files_of_one_name_under_two_paths_stay_apart(school, paths):
    found = students(school, ["ann/essay.txt", "bo/essay.txt"], *paths, whole_class=True)
    assert found == [("ann", ["ann/essay.txt"]), ("bo", ["bo/essay.txt"])]


def test_a_late_students_folder_is_that_student(school):
    assert students(school, ["ann/essay.txt"], "ann") == [("ann", ["essay.txt"])]


def test_a_folder_with_one_late_file_is_not_a_student(school):
    assert students(school, ["late/Ann Lee.txt"], "late") == [("Ann Lee", ["Ann Lee.txt"])]


def test_a_named_student_gets_all_the_files(school):
    delivery = receive(intake.into(school.store), [school.write({"x.txt": "one", "y.txt": "two"})])
    (only,) = as_one_student(delivery, "Ann Lee").submissions
    assert (only.key, len(only.files)) == ("Ann Lee", 2)


def test_a_path_inside_another_is_read_once(school):
    found = students(school, ["a/ann.txt", "a/bo.txt"], "a", "a/ann.txt", whole_class=True)
    assert found == [("ann", ["ann.txt"]), ("bo", ["bo.txt"])]


def test_a_template_or_an_archive_inside_the_class_is_no_student(school):
    root = school.write({name: name for name in ["ann.txt", "prompt.txt", "old/eve.txt", "bo/prompt.txt"]})
    delivery = receive(
        intake.into(school.store), [root], others=[root, root / "prompt.txt", root / "old"], whole_class=True
    )
    assert [each.author for each in delivery.submissions] == ["ann", "bo"]


@pytest.mark.parametrize(
    ("file", "author"),
    [
        ("Kofi Boateng/essay.txt", "Kofi Boateng"),
        ("Ann Lee_1_assignsubmission_file/hamlet.txt", "Ann Lee"),
        ("Jane Smith/kofi.txt", "kofi"),
        ("tmpab_cd/essay.txt", "essay"),
    ],
)
def test_a_late_file_that_names_nobody_takes_its_folders_student(school, file, author):
    assert students(school, [file], file) == [(author, [file.partition("/")[2]])]


@pytest.mark.parametrize(("packed", "authors"), [(["ann.txt", "bo.txt"], []), (["ann.txt"], ["cy"])])
def test_a_download_beside_its_unpacked_files_is_read_once(school, packed, authors):
    root = school.write({"ann.txt": "ann.txt", "bo.txt": "bo.txt"})
    (root / "cy.zip").write_bytes(zipped({name: (root / name).read_text() for name in packed}))
    delivery = receive(intake.into(school.store), [root], whole_class=True)
    assert [each.author for each in delivery.submissions] == ["ann", "bo", *authors]
