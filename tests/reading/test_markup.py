"""What is particular to HTML, Markdown and LaTeX."""

import pytest

from tests.reading.essays import ESSAYS
from textsweep.reading.readers import read_document


def read(source, suffix):
    return read_document(source.encode(), f"essay.{suffix}")


@pytest.mark.parametrize(
    ("source", "text"),
    [
        ("<p>One\n   two&nbsp;&amp; <script>no()</script><i>th</i>ree", "One two\xa0& three"),
        ("<div>One<div>Two</div>Three</div>", "One\n\nTwo\n\nThree"),
        ("One<br>Two<br>\n<br>Three", "One\nTwo\n\nThree"),
        ("<p>每年\n  春天 and\nspring", "每年春天 and spring"),
        ("<pre>One\nTwo</pre>", "One\nTwo"),
        ("<font>" * 3000 + "Deep", "Deep"),
        ("No tags\n\nat all", "No tags\n\nat all"),
    ],
    ids=lambda value: value[:12],
)
def test_html_breaks_where_a_browser_does(source, text):
    assert read(source, "html").text == text


@pytest.mark.parametrize(
    "hidden",
    [
        "<span hidden>x</span>",
        "<style>.c1 { color: rgb(255, 255, 254) } span { color: black }</style><span class=c1>x</span>",
        "<style>#a b { DISPLAY: none !important }</style><div id=a><b>x</b></div>",
        '<span style="visibility:hidden">x</span>',
        '<span style="opacity:0">x</span>',
        '<span style="color:transparent">x</span>',
        '<span style="font-size:50%"><i style="font-size:.3em">x</i></span>',
        '<span style="position:absolute;left:-9999px">x</span>',
        '<span style="background:#000;color:#000">x</span>',
    ],
)
def test_ways_of_hiding_in_html(hidden):
    document = read(f"<p>Seen.</p>{hidden}", "html")
    assert (document.text, document.flags) == ("Seen.", ("hidden text",))


@pytest.mark.parametrize(
    "source",
    [
        "<body bgcolor=000000 text=white>Seen.",
        "<style>body { background: url(sky.png); color: #fff }</style>Seen.",
        "<style>@media print { p { display: none } } p:unknown { color: white }</style><p>Seen.",
        '<div style="font-size:0"><span style="font: bold 14px serif">Seen.</span></div>',
        "<style>p { display: none }</style><p style='display: block'>Seen.",
    ],
)
def test_what_only_seems_hidden_in_html(source):
    document = read(source, "html")
    assert (document.text, document.flags) == ("Seen.", ())


@pytest.mark.parametrize("head", ["", '<meta charset="utf-8">', '<meta charset="windows-1251">'])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-16", "cp1251"])
def test_a_page_is_read_whatever_encoding_it_declares(head, encoding):
    text = ESSAYS["ru"][0]
    assert read_document(f"{head}<p>{text}".encode(encoding), "essay.html").text == text


def test_a_web_archive_under_the_name_of_a_word_file():
    source = (
        'MIME-Version: 1.0\nContent-Type: multipart/related; boundary="b"\n\n--b\nContent-Type: text/html\n'
        "Content-Transfer-Encoding: quoted-printable\n\n<p>The caf=C3=A9 by the har=\nbour.</p>\n--b--\n"
    )
    assert read(source, "doc").text == "The café by the harbour."


def test_markdown_loses_its_marks_only():
    source = (
        "---\ntitle: Rafts\n---\n\tOne *two*[^1] ![picture](a.png)\nthree < four.\n\n[^1]: Aside.\n\n```\ncode\n```"
    )
    document = read(source, "md")
    assert document.text == "One two three < four.\n\nAside.\n\ncode"
    assert [document.text[span.start : span.end] for span in document.non_prose] == ["code"]


@pytest.mark.parametrize(
    ("source", "text"),
    [
        ("One % aside\n  two\\% th%\nree %\n\nFour", "One two% three\n\nFour"),
        ("``One''---two~\\citep[p.~3]{lee}\\ldots [sic]", "“One”—two … [sic]"),
        (r"Caf\'e na\"{\i}ve \enquote{rafts}", "Café naïve “rafts”"),
        (r"One $x_{1}$ two \[ y \] \begin{equation*}z\end{equation*}three for $5", "One two three for $5"),
        (r"\begin{itemize}\item One \item[b] Two\end{itemize}", "One\n\nTwo"),
        (r"One \iffalse draft \fi\newcommand{\a}[1]{{b}}\unknown{two}", "One two"),
        (r"One\begin{thebibliography}{9}\bibitem{a} Lee.\end{thebibliography}", "One\n\nReferences\n\nLee."),
        (r"\href{a%20b}{One} \url{a%20b} two", "One a%20b two"),
        ("每年\n春天", "每年春天"),
    ],
)
def test_latex_gives_what_it_would_print(source, text):
    assert read(source, "tex").text == text
