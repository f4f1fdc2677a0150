from hypothesis import given
from hypothesis import strategies as st
from selectolax.lexbor import LexborHTMLParser

from tests.report.classes import RIVER, filler, span_of
from textsweep.locale.translator import translator_for
from textsweep.model.document import Document
from textsweep.model.span import Span, merge
from textsweep.report.highlights import LONGEST_WHOLE_TEXT, Highlight, mark_up
from textsweep.report.report import DocumentView
from textsweep.report.sheets import Sheet


def parsed(document, spans, underlined=()):
    highlights = [Highlight(span, number, link="#") for number, span in enumerate(spans, start=1)]
    html = mark_up(Sheet("essay.txt", DocumentView(document), 0), highlights, underlined, translator_for("en"))
    return LexborHTMLParser(f"<div>{html}</div>").css_first("div")


@given(st.data(), st.text("a <>&\"'\n😀字я", min_size=1, max_size=40))
def test_any_overlap_leaves_the_text_whole_and_marks_exactly_what_is_covered(data, text):
    ends = st.lists(st.integers(0, len(text)), min_size=2, max_size=2, unique=True)
    spans, underlined = (data.draw(st.lists(ends.map(lambda e: Span(*sorted(e))), max_size=5)) for _ in range(2))
    prose = parsed(Document(text, pages=(0, len(text) // 2)), spans, underlined)
    assert prose.text() == text
    assert len(prose.css(".tag")) == len(spans)
    for tag, covered in (("mark", spans), ("u", underlined)):
        assert "".join(node.text() for node in prose.css(tag)) == "".join(text[s.start : s.end] for s in merge(covered))
    assert all(text.startswith(mark.text(), int(mark.attributes["data-at"])) for mark in prose.css("mark"))


def test_of_a_book_only_the_passages_and_their_context_are_shown():
    text = filler(4000) + RIVER + filler(4000)
    assert len(text) > LONGEST_WHOLE_TEXT
    prose = parsed(Document(text, pages=tuple(range(0, len(text), 3000))), [span_of(text, RIVER)])
    left_out = [int(gap.attributes["data-label"].split()[0].replace(",", "")) for gap in prose.css(".gap")]
    assert prose.css_first("mark").text() == RIVER
    assert len(prose.text()) == len(text) - sum(left_out) < 3000
    assert len(prose.css(".page")) <= 1
