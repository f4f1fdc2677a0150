"""Text at a parser's limit is read, refused or named in a note."""

import pytest

from tests.reading.makers import docx, make, word_run
from tests.reading.pdf_maker import pdf, show
from textsweep.model.document import UnreadableError
from textsweep.reading.formats.draft import PARTLY_READ
from textsweep.reading.readers import read_document

NESTED = {
    "list.md": lambda depth: "".join(f"{'  ' * level}- item\n" for level in range(depth)) + "  " * depth + "deepest",
    "numbered.md": lambda depth: "1. " * depth + "deepest",
    "quote.md": lambda depth: ">" * depth + " deepest",
    "link.md": lambda depth: "[" * depth + "deepest" + "](a)" * depth,
    "stress.md": lambda depth: "*a " * depth + "deepest" + " a*" * depth,
    "page.html": lambda depth: "<table><td>" * depth + "deepest" + "</table>" * depth,
    "paper.tex": lambda depth: "{" * depth + "deepest" + "}" * depth,
}


@pytest.mark.parametrize("depth", [10, 25, 99, 100, 101, 199, 200, 201, 600])
@pytest.mark.parametrize("name", NESTED)
def test_nested_text_is_read_whole_or_refused(name, depth):
    try:
        text = read_document(f"first\n\n{NESTED[name](depth)}\n\nlast".encode(), name).text
    except UnreadableError as error:
        text = str(error)
    assert all(word in text for word in ("first", "deepest", "last")) or (depth >= 100 and "nested too deep" in text)


@pytest.mark.parametrize("prefix", ["", "> "])
def test_a_markdown_row_that_is_longer_than_its_header_is_read(prefix):
    rows = ["| a | b |", "|---|---|", "| one | two | surplus |"]
    assert "surplus" in read_document("\n".join(prefix + row for row in rows).encode(), "essay.md").text


def test_every_rule_of_a_long_style_sheet_counts():
    rules = "p{color:white}" + "".join(f".c{n}{{color:red}}" for n in range(1500)) + "p{background:black}"
    assert read_document(f"<html><style>{rules}</style><p>Seen.".encode(), "essay.html").text == "Seen."


def test_latex_that_quotes_its_own_ending_is_read_on():
    source = r"\begin{document}One.\begin{verbatim}\end{document}\end{verbatim}Two.\end{document}Three."
    assert read_document(source.encode(), "essay.tex").text.endswith("Two.")


def nested_forms(depth):
    """A page whose text lies so many forms deep. It has no table of objects, so PDFium finds them itself."""
    data = pdf([show("Seen.") + "/Form Do"]).replace(b"/Form 6 0 R", b"/Form 100 0 R").partition(b"xref")[0]
    for level in range(depth):
        content = f"/Form Do %{level}" if level + 1 < depth else "BT /A 12 Tf 72 300 Td (Deepest.) Tj ET"
        resources = f"<</XObject<</Form {101 + level} 0 R>>/Font<</A 7 0 R>>>>"
        header = f"<</Subtype/Form/BBox[0 0 612 792]/Resources{resources}/Length {len(content)}>>"
        data += f"{100 + level} 0 obj\n{header}\nstream\n{content}\nendstream\nendobj\n".encode()
    return data + b"trailer\n<</Root 1 0 R>>\n%%EOF"


@pytest.mark.parametrize("depth", [5, 38, 39, 40, 41, 100])
def test_forms_nested_in_a_pdf_are_read_or_noted(depth):
    document = read_document(nested_forms(depth), "essay.pdf")
    assert document.notes == (() if "Deepest." in document.text else (PARTLY_READ,))
    assert "Deepest." in document.text or depth > 5


@pytest.mark.parametrize(
    "data",
    [make("rtf", ["Seen."]) + rb"\par Lost.}", docx(f"<w:p>{word_run('Seen.')}</w:p><w:altChunk/>")],
    ids=["RTF closed early", "DOCX with another file in it"],
)
def test_a_part_that_is_passed_over_is_noted(data):
    document = read_document(data, "essay")
    assert (document.text, document.notes) == ("Seen.", (PARTLY_READ,))
