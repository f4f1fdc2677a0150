"""LMS downloads and name patterns."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from textsweep.errors import TextsweepError
from textsweep.students.layouts import group_files

# For each LMS, each student's author, user and files.
DOWNLOADS = {
    "Moodle": [
        (
            "Ann Lee",
            None,
            ["Ann Lee_101_assignsubmission_file/a.txt", "Ann Lee_101_assignsubmission_onlinetext_/o.html"],
        ),
        ("Ann Lee", None, ["Ann Lee_102_assignsubmission_file_essay.txt"]),
        ("Иванов Пётр", None, ["Иванов Пётр_103_assignsubmission_file_/all.zip/bo_4022_998877_essay.txt"]),
        ("Default group", None, ["Default group_assignsubmission_file/essay.txt"]),
    ],
    "Canvas": [
        ("leeann", "4021", ["leeann_4021_998877_essay.txt", "leeann_LATE_4021_998878_essay_1_2_final.txt"]),
        ("wuli", "4099", ["wuli_4099_998811_essay.txt", "wuli_late_4099_998812_essay.txt"]),
        ("leeann", "4022", ["leeann_4022_text.html"]),
        ("张三", "4023", ["张三_4023_998801_all.zip/draft.txt", "张三_4023_998801_all.zip/essay.txt"]),
        ("daybo", "4024", ["daybo_4024_998802_hamlet.txt", "daybo_4024_998803_ophelia.txt"]),
        ("anon_x7Gq2", None, ["LATE_anon_x7Gq2_998804_essay.txt", "anon_x7Gq2_998805_notes.txt"]),
    ],
    "Blackboard": [
        (
            "alee",
            "alee",
            ["Essay_1_alee_attempt_2026-03-02-09-15-00.txt", "Essay_1_alee_attempt_2026-03-03-10-00-00_a.txt"],
        ),
        ("ann_wu", "ann_wu", ["Essay_1_ann_wu_attempt_2026-03-02-09-15-00_essay.txt"]),
        ("bo_wu", "bo_wu", ["Essay_1_bo_wu_attempt_2026-03-02-09-15-00_essay.zip/essay.txt"]),
    ],
    "Brightspace": [
        ("Ann Lee-Ray", "11", ["11-900 - Ann Lee-Ray - Dec 5, 2026 1149 AM - essay - final.txt"]),
        (
            "Bo Chan",
            "12",
            ["12-900 - Bo Chan - Dec 4, 2026 926 PM/a.txt", "12-900 - Bo Chan - Dec 5, 2026 926 PM/a.txt"],
        ),
        ("Bo Chan", "13", ["13-900 - Bo Chan- 5 décembre 2026 21_26 - essay.txt"]),
    ],
    "Chaoxing": [
        (
            "张三",
            "2026001-张三",
            ["2026001-张三.zip/红楼梦.txt", "2026001-张三.zip/西游记.txt", "2026001_张三_附录.docx"],
        ),
        ("张三", "2026002-张三", ["2026002-张三.zip/张三.rar/作业.txt"]),
        ("Ann Lee", "2026003-Ann Lee", ["2026003-Ann Lee.zip/essay.txt"]),
    ],
}


def students(files, **options):
    return {(s.author, s.user, s.files) for s in group_files(files, **options).submissions}


def all_files(lms, wrapper=""):
    return [wrapper + file for _, _, files in DOWNLOADS[lms] for file in files]


@pytest.mark.parametrize("wrapper", ["", "jones/", "all.zip/20260302-作业.zip/"])
@pytest.mark.parametrize("lms", DOWNLOADS)
def test_a_download_is_grouped_by_student(lms, wrapper):
    expected = {(author, user, tuple(sorted(wrapper + f for f in files))) for author, user, files in DOWNLOADS[lms]}
    assert students(all_files(lms, wrapper)) == expected
    assert lms in group_files(all_files(lms, wrapper)).how


def test_downloads_and_stray_files_may_be_mixed():
    files = [file for lms in DOWNLOADS for file in all_files(lms, f"{lms}.zip/")]
    found = students([*files, "Moodle.zip/by mail.docx", "di/draft.txt", "di/essay.txt"])
    assert len(found) == sum(map(len, DOWNLOADS.values())) + 2
    assert {"by mail", "di"} < {author for author, _, _ in found}


@pytest.mark.parametrize("lms", DOWNLOADS)
def test_a_single_late_file_has_the_key_that_it_has_in_the_download(lms):
    for whole in group_files(all_files(lms, "download/")).submissions:
        for file in (file.removeprefix("download/") for file in whole.files):
            root, _, rest = file.partition("/")
            (late,) = (group_files([rest], root=root) if rest else group_files([file])).submissions
            assert late.key == whole.key


def test_a_blackboard_user_is_one_student_under_two_titles():
    files = [f"{title}_{user}_attempt_2026-03-02-09-15-00_a.txt" for title in ("Draft", "Essay_1") for user in "xyz"]
    assert [(s.author, len(s.files)) for s in group_files(files).submissions] == [("x", 2), ("y", 2), ("z", 2)]


@pytest.mark.parametrize(
    ("files", "submitted"),
    [
        (all_files("Blackboard")[:2], "2026-03-03T10:00:00"),
        (["1-9 - Bo - Dec 5, 2026 1149 AM - a.txt", "1-9 - Bo - Dec 10, 2026 926 PM - a.txt"], "2026-12-10T21:26:00"),
        (["1-9 - Bo - March 5, 2026 1205 AM/a.txt"], "2026-03-05T00:05:00"),
        (["1-9 - Bo - 5 December 2026 21_26 - a.txt"], "2026-12-05T21:26:00"),
        (["1-9 - Bo - Feb 31, 2026 926 PM - a.txt"], None),
    ],
)
def test_the_time_is_that_of_the_last_attempt(files, submitted):
    (submission,) = group_files(files).submissions
    assert submission.submitted == submitted
    assert len(submission.files) == len(files)


@pytest.mark.parametrize(
    "files",
    [
        ["essay_2026_1001_ann.txt", "essay_2026_1002_bo.txt"],
        ["hist_101_1_ann.txt", "hist_101_2_bo.txt"],
        ["hist_101_2026_ann.txt", "hist_101_2026_bo.txt"],
        ["hist_101_7001_ann.txt", "hist_101_7002_bo.txt", "hist_101_7003_cy.txt", "hist_101_7004_di.txt"],
        ["hist_101_7001_ann.txt", "hist_101_7002_bo.txt", "hist_102_7003_cy.txt", "hist_102_7004_di.txt"],
        ["hamlet_2026_11_ann.txt", "hamlet_2026_12_bo.txt", "lear_2026_10_cy.txt"],
        ["20260302-张三.txt", "20260302-李四.txt"],
        ["202601-高数-张三.txt", "202601-高数-李四.txt"],
        ["2026001-软件工程.zip/张三.txt", "2026001-软件工程.zip/李四.txt"],
    ],
)
def test_names_that_only_resemble_an_lms_hide_nobody(files):
    assert len(students(files)) == len(files)


def test_a_pattern_groups_what_it_matches():
    files = ["week - 3/Ann Lee - a.txt", "week - 3/Ann Lee - b.txt", "Bo Chan - all.zip/essay.txt", "cy.txt"]
    assert {(author, len(own)) for author, _, own in students(files, pattern="(?P<author>.+?) - ")} == {
        ("Ann Lee", 2),
        ("Bo Chan", 1),
        ("cy", 1),
    }


def test_a_patterns_id_tells_namesakes_apart():
    found = students(["1/ann/a.txt", "2/ann/a.txt"], pattern=r"(?P<id>\d+)/(?P<author>\w+)")
    assert {(author, user) for author, user, _ in found} == {("ann", "1"), ("ann", "2")}


def test_an_anchored_pattern_does_not_see_the_root():
    found = students(["ann/a.txt", "bo/a.txt"], pattern="^(?P<author>[^/]+)/", root="download")
    assert {author for author, _, _ in found} == {"ann", "bo"}


@pytest.mark.parametrize(
    ("pattern", "message"),
    [("(?P<author>", "not a valid regular"), ("(.*)", "needs a group named"), (r"(?P<id>\d+)", "none of.*ann.txt")],
)
def test_a_wrong_pattern_is_explained(pattern, message):
    with pytest.raises(TextsweepError, match=message):
        group_files(["ann.txt"], pattern)


NAMES = [
    "ann",
    "bo",
    "ann.txt",
    "ann.zip",
    "essay.txt",
    "essay1",
    "drafts",
    "section-a",
    "2026001-张三",
    "Ann_1",
    "张三",
]
NAMES += ["Ann_1_assignsubmission_file", "ann_files", "leeann_4021_998877_a.txt", "leeann_4021"]


@given(st.lists(st.lists(st.sampled_from(NAMES), min_size=1, max_size=4).map("/".join), unique=True), st.randoms())
def test_every_file_has_one_submission_in_any_order(files, random):
    grouping = group_files(files)
    assert sorted(file for s in grouping.submissions for file in s.files) == sorted(files)
    assert len({s.key for s in grouping.submissions}) == len(grouping.submissions)
    random.shuffle(files)
    assert group_files(files) == grouping


def test_a_very_deep_path_is_grouped():
    assert len(students(["x/" * 5000 + "ann.txt", "bo.txt"])) == 2
