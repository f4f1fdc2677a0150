"""A ring is shown as one passage with all of its holders."""

import csv
import io
import json

from tests.report.browsing import follow
from tests.report.classes import MILL, Shared, filler, make_report
from textsweep.model.review import Review
from textsweep.report.site import Site

NAMES = ["Ann Lee", "Bo Chan", "Cy Diaz", "Di Egan"]
PASSAGE = f"<b>Ann Lee</b> said so. {MILL}"


def chain(**settings):
    """Each of the four is paired with the next only."""
    files = {name: f"{filler(n)}{PASSAGE}" for n, name in enumerate(NAMES)}
    return make_report(files, [Shared(*NAMES[n : n + 2], PASSAGE) for n in range(3)], **settings)


def holders(report, **options):
    (group,) = json.loads(Site(report, **options).render("results.json"))["groups"]
    return [[held["submission"] for held in passage["holders"]] for passage in group["passages"]]


def test_the_overview_has_the_passage_once_and_each_page_says_how_many_have_it(visit):
    page = visit(chain())
    assert page.locator(".ring blockquote").all_inner_texts() == [PASSAGE]
    assert page.locator(".holders a").all_inner_texts() == NAMES
    follow(page.locator(".holders").get_by_text("Di Egan"))
    assert page.inner_text(".ring a") == "4 submissions have this passage"
    follow(page.locator(".sources").get_by_text("Cy Diaz"))
    assert "Bo Chan" not in page.content()


def test_a_dismissed_pair_makes_no_holder():
    assert holders(chain()) == [NAMES]
    assert holders(chain(reviews={("Cy Diaz", "Di Egan"): Review("dismissed", "")})) == [NAMES[:3]]


def test_an_anonymous_ring_names_nobody():
    assert holders(chain(), anonymize=True) == [[f"student-{n}" for n in range(1, 5)]]
    overview = Site(chain(), anonymize=True).render("index.html").decode()
    assert "[name]" in overview
    assert MILL in overview
    assert "Lee" not in overview


def test_the_wording_is_a_students_and_not_an_archives():
    old = MILL.replace("loudly", "bitterly")
    files = {"Ann": MILL, "Old 1": old, "Old 2": old}
    report = make_report(files, [Shared("Ann", name, MILL, old) for name in ("Old 1", "Old 2")], archive=[*files][1:])
    overview = Site(report).render("index.html").decode()
    assert MILL in overview
    assert old not in overview


def test_no_one_of_equal_copies_is_everyones_best_match():
    shared = [Shared(a, b, MILL) for a in NAMES for b in NAMES if a < b]
    table = Site(make_report(dict.fromkeys(NAMES, MILL), shared)).render("students.csv").decode("utf-8-sig")
    assert sorted(row["best_match"] for row in csv.DictReader(io.StringIO(table))) == NAMES
