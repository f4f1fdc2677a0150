from tests.report.browsing import follow
from tests.report.classes import MILL, RIVER, Shared, filler, make_report, small_class
from textsweep.model.document import Document
from textsweep.model.review import Review
from textsweep.report.report import DocumentView


def listed(page):
    return page.locator("#ranking th").all_inner_texts()


def test_links_lead_from_the_overview_to_a_pair_and_back(visit):
    page = visit(small_class())
    follow(page.locator("#ranking th").get_by_text("Ann Lee"))
    follow(page.locator(".sources").get_by_text("Bo Chan"))
    assert page.locator("mark").all_text_contents() == [RIVER, RIVER]
    follow(page.get_by_role("link", name="Essay 1"))
    assert listed(page) == ["Cy Diaz", "Ann Lee", "Bo Chan", "Ed Fox"]


def test_an_unreadable_submission_is_not_checked_rather_than_clean(visit):
    page = visit(small_class())
    row = page.locator("#ranking tr", has_text="Ed Fox").inner_text()
    assert "not checked" in row
    assert "%" not in row
    assert "It needs a password." in page.inner_text("#not-checked")
    assert page.text_content(".names") == "Di Egan"


def test_search_sorting_and_the_slider_work_by_keyboard(visit):
    page = visit(small_class())
    page.get_by_role("button", name="Student").press("Enter")
    assert listed(page) == ["Ann Lee", "Bo Chan", "Cy Diaz", "Ed Fox"]
    page.keyboard.press("Enter")
    assert listed(page) == ["Ed Fox", "Cy Diaz", "Bo Chan", "Ann Lee"]

    page.keyboard.press("/")
    page.keyboard.type("LÉE ann")
    assert listed(page) == ["Ann Lee"]
    page.fill("#search", "egan")
    assert listed(page) == []
    assert page.get_by_text("Di Egan").is_visible()

    page.fill("#search", "")
    for _ in range(10):
        page.press("#threshold", "ArrowRight")
    assert page.inner_text("#threshold-value") == "50%"
    assert listed(page) == ["Cy Diaz"]
    assert page.locator(".histogram g:not(.below) text").all_text_contents() == ["1"]

    follow(page.locator("#ranking th a"))
    page.go_back()
    assert listed(page) == ["Cy Diaz"]
    assert page.inner_text("[aria-sort=descending]") == "Student"


def test_a_dismissed_pair_leaves_the_ranking_and_is_listed_apart(visit):
    reviews = {("Ann Lee", "Cy Diaz"): Review("dismissed", "Teamwork"), ("Ann Lee", "Bo Chan"): Review("confirmed", "")}
    report = small_class(reviews=reviews, new_pairs=frozenset(reviews))
    page = visit(report)
    assert listed(page) == ["Ann Lee", "Bo Chan", "Ed Fox"]
    share = len(RIVER) / len(report.exhibit("Ann Lee", "Ann Lee.txt").document.text)
    assert page.locator("#ranking td").first.inner_text().strip() == f"{share:.0%}"
    assert "confirmed" in page.locator("#ranking tr").first.inner_text()
    assert page.locator("#new a").all_inner_texts() == ["Ann Lee · Bo Chan"]
    assert page.locator("#groups").count() == 0
    follow(page.locator("#dismissed li", has_text="Teamwork").get_by_role("link"))
    assert page.inner_text(".review").split() == ["dismissed", "Teamwork"]


def test_an_archive_submission_is_labelled_and_not_ranked(visit):
    page = visit(small_class(archive=["Cy Diaz"]))
    assert listed(page) == ["Ann Lee", "Bo Chan", "Ed Fox"]
    assert "archive: 2025" in page.locator(".group li", has_text="Cy Diaz").inner_text()


def test_a_group_is_drawn_in_order_of_submission(visit):
    page = visit(small_class(submitted={"Cy Diaz": "2026-03-01T09:15:00", "Ann Lee": "2026-03-02T08:00:00"}))
    members = page.locator(".group li").all_inner_texts()
    assert members == ["Cy Diaz 2026-03-01 09:15 (LMS time)", "Ann Lee 2026-03-02 08:00 (LMS time)", "Bo Chan"]
    assert (page.locator(".group circle").count(), page.locator(".group path").count()) == (3, 2)


def test_a_ring_comes_a_page_at_a_time_and_its_hub_stays_legible(visit):
    names = [f"copier{n:03}" for n in range(120)]
    files = {name: f"{name}\n{MILL}" for name in ["hub", *names]}
    page = visit(make_report(files, [Shared("hub", name, MILL) for name in names]))
    assert len(listed(page)) == 25
    for count in (100, 121):
        page.get_by_role("button", name="Show more").click()
        assert len(listed(page)) == count
    follow(page.locator("#ranking th").get_by_text("hub"))
    assert page.locator("mark").all_text_contents() == [MILL]
    assert page.locator(".prose .tag").count() == 5
    page.locator(".sources button").last.click()
    assert page.locator("mark.current").all_text_contents() == [MILL]


def test_flags_and_notes_show_without_any_pair(visit):
    scan = Document(filler(3), notes=("page 2 is blurred",))
    page = visit(make_report({"Ann": DocumentView(Document(RIVER, flags=("hidden text",))), "Bo": DocumentView(scan)}))
    assert "hidden text" in page.inner_text("#ranking")
    assert "page 2 is blurred" in page.inner_text("#notes")


def test_a_class_with_no_findings_says_so(visit):
    page = visit(make_report({"Ann": RIVER, "Bo": MILL}))
    assert "No shared text" in page.inner_text("#students")
    page.fill("#search", "bo")
    assert page.inner_text(".names") == "Bo"
