"""The student, pair and comparison pages, in Chromium."""

import mimetypes
from urllib.parse import urlsplit

import pypdfium2
import pytest
from markupsafe import Markup

from tests.report.browsing import follow
from tests.report.classes import ASTRAL, BRIDGE, MILL, RIVER, Shared, filler, make_report, small_class, span_of
from textsweep.model.document import Document
from textsweep.model.method import Method
from textsweep.model.passage import Change, Excluded, Exclusion, Passage
from textsweep.model.review import Review
from textsweep.report.addresses import pair_path, student_path
from textsweep.report.comparison import comparison_page
from textsweep.report.report import DocumentView
from textsweep.report.site import Site
from textsweep.style.result import StyleCurve, StyleResult, StyleSpan

PAIR = pair_path("Ann", "Bo")
STRICT = "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' data:; form-action 'self'"


def current(page, side):
    return "".join(page.locator(f"#pane-{side} .current").all_text_contents())


def in_view(page, side):
    piece, pane = (
        page.locator(f"#pane-{side} .current").first.bounding_box(),
        page.locator(f"#pane-{side}").bounding_box(),
    )
    return pane["y"] <= piece["y"] < pane["y"] + pane["height"]


def far_apart():
    files = {
        "Ann": f"{ASTRAL}{RIVER}\n{filler(90)}{MILL}\nAnn ends.",
        "Bo": f"{MILL}\n{filler(90, 'oak')}{ASTRAL}{RIVER}",
    }
    shared = [Shared("Ann", "Bo", RIVER), Shared("Ann", "Bo", MILL), Shared("Ann", "Cy", MILL)]
    return make_report({**files, "Cy": MILL}, shared)


def test_keys_and_clicks_bring_each_passage_into_view_on_both_sides(visit):
    page = visit(far_apart(), PAIR)
    steps = [
        (lambda: None, RIVER),
        (lambda: page.keyboard.press("j"), MILL),
        (lambda: page.keyboard.press("ArrowRight"), RIVER),
        (lambda: page.keyboard.press("k"), MILL),
        (lambda: page.click("#pane-b mark >> nth=1"), RIVER),
        (lambda: page.press("tr .tag >> nth=1", "Enter"), MILL),
    ]
    for act, passage in steps:
        act()
        assert current(page, "a") == current(page, "b") == passage
        assert in_view(page, "a")
        assert in_view(page, "b")


def test_overlapping_passages_keep_their_own_numbers_and_extents(visit):
    first, second = f"{RIVER} {MILL}", f"{MILL} {BRIDGE}"
    text = f"{ASTRAL}{RIVER} {MILL} {BRIDGE}"
    files = {"Ann": text, "Bo": f"{first}\n{filler(2)}{second}"}
    page = visit(make_report(files, [Shared("Ann", "Bo", first), Shared("Ann", "Bo", second)]), PAIR)
    assert page.text_content("#pane-a .prose") == text
    assert page.locator("#pane-a .overlap").all_text_contents() == [MILL]
    assert current(page, "a") == first
    page.click("#a2")
    assert current(page, "a") == second


def test_changed_words_exclusions_and_pages_are_marked(visit):
    edited, text = RIVER.replace("meadow", "pasture"), f"{RIVER}\n“{MILL}”\n{BRIDGE}"
    document = Document(text, pages=(0, text.index("“")))
    ann = DocumentView(document, (Excluded(span_of(text, f"“{MILL}”"), Exclusion.QUOTATION),))
    shared = [
        Shared("Ann", "Bo", RIVER, edited),
        Shared("Ann", "Bo", MILL, excluded=Exclusion.QUOTATION),
        Shared("Ann", "Bo", BRIDGE, excluded=Exclusion.COMMON),
    ]
    page = visit(make_report({"Ann": ann, "Bo": f"{BRIDGE} {MILL} {edited}"}, shared), PAIR)
    assert page.locator("mark u").all_text_contents() == ["meadow", "pasture"]
    assert "".join(page.locator("#pane-a .excluded").all_text_contents()) == f"“{MILL}”{BRIDGE}"
    labels = [label.get_attribute("data-label") for label in page.locator("#pane-a [data-label]").all()]
    assert labels == ["page 2", "quotation", "common"]
    assert "page 2" in page.locator("tr", has_text="quotation").inner_text()
    assert page.locator(".plot rect").count() == 3
    assert "h0" in page.get_attribute(".plot path", "d")


def test_a_student_is_shown_against_all_sources_across_files(visit):
    files = {
        "Ann/one.txt": ASTRAL + RIVER,
        "Ann/two.txt": f"{ASTRAL}{MILL} {BRIDGE}",
        "Bo": RIVER,
        "Cy": f"{MILL} {BRIDGE}",
    }
    shared = [Shared("Ann/one.txt", "Bo", RIVER), Shared("Ann/two.txt", "Cy", f"{MILL} {BRIDGE}")]
    page = visit(make_report(files, shared), student_path("Ann"))
    assert page.locator(".sources a").all_inner_texts() == ["Cy", "Bo"]
    colours = page.locator("mark").evaluate_all("marks => marks.map(mark => getComputedStyle(mark).backgroundColor)")
    assert len(set(colours)) == 2
    for passage in (f"{MILL} {BRIDGE}", RIVER):
        page.keyboard.press("j")
        assert current(page, "a") == passage


def test_a_change_of_style_is_shown_apart_from_the_share(visit):
    text = f"{ASTRAL}{RIVER} {MILL}"
    odd = span_of(text, RIVER)
    curve = StyleCurve((0, odd.start, odd.end), (0.1, 0.9, 0.2), (1.0, -2.0, 0.0), (0.0, 0.0, 0.0))
    style = StyleResult((StyleSpan(odd.start, odd.end, 0.93, True, ("wetter words",)),), curve)
    page = visit(make_report({"Ann": DocumentView(Document(text), style=style)}), student_path("Ann"))
    assert page.inner_text(".share b") == "0%"
    assert page.text_content("#style blockquote") == page.text_content(".pane u") == RIVER
    assert page.inner_text("#style li") == "wetter words"
    assert page.locator("#style polyline").count() == 3


def test_the_printed_pair_is_whole_and_has_no_third_student(visit):
    with pypdfium2.PdfDocument(visit(far_apart(), PAIR).pdf()) as printed:
        text = "".join("".join(sheet.get_textpage().get_text_range() for sheet in printed).split())
    assert all(f"{word}number{n}stood" in text for word in ("reed", "oak") for n in range(90))
    assert "Annends." in text
    assert "Matchingpoints" in text
    assert "Cy" not in text


@pytest.mark.parametrize("language", ["en", "ru"])
def test_no_page_is_wider_than_a_phone(visit, language):
    name = "Wolfeschlegelsteinhausenbergerdorff" * 2
    files = {name: "x" * 300 + RIVER, "Bo": RIVER, "Cy": RIVER}
    page = visit(make_report(files, [Shared(name, "Bo", RIVER), Shared(name, "Cy", RIVER)]), language=language)
    page.set_viewport_size({"width": 340, "height": 700})
    for link in ("#ranking th a", ".sources a", ".eyebrow a"):
        assert page.evaluate("document.documentElement.scrollWidth") <= 340
        follow(page.locator(link).first)


def test_markup_in_names_text_and_notes_stays_text(visit):
    name, markup = "<img src=x onerror=mark()>\"'&amp;{0}", "</script></div><img src=x onerror=mark()>{{ 7 }} &lt;"
    files = {name: DocumentView(Document(markup + RIVER, notes=(markup,))), "Bo": markup + RIVER}
    reviews = {(name, "Bo"): Review("confirmed", markup)}
    settings = {"title": markup, "templates": (markup,), "grouping": markup, "reviews": reviews}
    page = visit(make_report(files, [Shared(name, "Bo", markup + RIVER)], **settings), language="ru")
    for link in ("#ranking th a", ".sources a", ".eyebrow a"):
        assert page.locator("img").count() == 0
        assert name in page.text_content("main")
        assert markup in page.text_content("main")
        follow(page.locator(link).first)


def test_the_pages_work_under_a_strict_content_security_policy(page):
    form = Markup('<form method="post"><textarea name="note"></textarea></form>')
    site = Site(small_class(), header=Markup("<b>Signed in</b>"), review_form=lambda pair: form)
    complaints = []
    page.on("console", lambda message: complaints.append(message.text))

    def answer(route):
        path = urlsplit(route.request.url).path.removeprefix("/report/")
        headers = {"Content-Security-Policy": STRICT, "Content-Type": mimetypes.guess_type(path)[0]}
        route.fulfill(body=site.render(path), headers=headers)

    page.route("**/*", answer)  # every request is answered here, so none leaves the browser
    page.goto("http://textsweep.test/report/index.html")
    page.fill("#search", "bo")
    follow(page.locator("#ranking th a").first)
    follow(page.locator(".sources a").first)
    page.locator("textarea").press_sequentially("jk")
    assert (page.input_value("textarea"), page.inner_text(".masthead")) == ("jk", "Signed in")
    assert current(page, "b") == RIVER
    assert not complaints


def test_a_comparison_is_one_file(page):
    a, b = Document(ASTRAL + RIVER), Document(RIVER + MILL)
    passages = [Passage(span_of(a.text, RIVER), span_of(b.text, RIVER), Change.VERBATIM)]
    requests = []
    page.on("request", requests.append)
    page.set_content(comparison_page("essay.txt", a, "essay.txt", b, passages, Method.DEFAULT))
    assert current(page, "a") == current(page, "b") == RIVER
    assert page.locator(".share b").all_inner_texts() == [f"{len(RIVER) / len(d.text):.0%}" for d in (a, b)]
    assert page.locator("a:not([href^='#'])").count() == 0
    assert not requests


@pytest.mark.parametrize("method", Method)
def test_a_comparison_with_nothing_shared_shows_both_texts(page, method):
    page.set_content(comparison_page("a.txt", Document(RIVER), "b.txt", Document(""), [], method, "zh"))
    assert page.locator(".prose").all_text_contents() == [RIVER, ""]
    assert "未发现重合文本" in page.inner_text(".toolbar")
