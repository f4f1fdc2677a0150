"""The pair page of two files, as one file that needs no other."""

from collections.abc import Sequence

from textsweep.findings.results import Pair, Place, PlacedPassage, Results, SubmissionResult
from textsweep.findings.shares import share
from textsweep.locale.translator import translator_for
from textsweep.model.document import Document
from textsweep.model.method import Method
from textsweep.model.passage import Passage
from textsweep.model.span import Span
from textsweep.report.pair import pair_page
from textsweep.report.ranking import Case, Ranking
from textsweep.report.report import DocumentView, Report
from textsweep.report.templating import environment
from textsweep.text.tokenized import TokenizedText


def comparison_page(
    name_a: str,
    a: Document,
    name_b: str,
    b: Document,
    passages: Sequence[Passage],
    method: Method,
    language: str = "en",
) -> str:
    placed = tuple(
        PlacedPassage(_place(name_a, a, passage.a), _place(name_b, b, passage.b), passage.change, passage.excluded)
        for passage in passages
    )
    shares = share([p.a for p in passages], len(a.text)), share([p.b for p in passages], len(b.text))
    pair = Pair("a", "b", *shares, placed)
    left = SubmissionResult("a", name_a, (name_a,), pair.share_a, a.flags, notes=a.notes)
    right = SubmissionResult("b", name_b, (name_b,), pair.share_b, b.flags, notes=b.notes)
    views = {"a": DocumentView(a), "b": DocumentView(b)}
    report = Report("", Results((left, right), (pair,), (), ()), lambda side, _: views[side], method)
    case = Case(pair, left, right, path="", new=False, review=None)
    content = pair_page(report, case, translator_for(language), TokenizedText)
    template = environment(language).get_template("pair.html")
    return template.render(content, report=report, ranking=Ranking(report), form="", standalone=True)


def _place(name: str, document: Document, span: Span) -> Place:
    return Place(name, span.start, span.end, document.page_at(span.start))
