"""What one course may learn of another's students: the passages that count, with a little context, and no more."""

import re
from collections.abc import Collection, Iterable
from dataclasses import replace

from textsweep.findings.results import Pair, Results
from textsweep.model.document import Document
from textsweep.model.span import Span, subtract

CONTEXT = 80  # characters on each side of a passage
_CUT_WORD = re.compile(r"[^\W\u2e80-\U0003ffff]*")  # Chinese may be cut anywhere


def only_evidence(results: Results, outsiders: Collection[str]) -> Results:
    """The results with nothing of these sources but their counted pairs, and the files that those lie in."""
    if not outsiders:
        return results
    pairs = [_counted_files(pair) if pair.b in outsiders else pair for pair in results.pairs]
    pairs = [pair for pair in pairs if pair.passages]
    files: dict[str, set[str]] = {}
    for pair in pairs:
        files.setdefault(pair.b, set()).update(passage.b.file for passage in pair.passages)
    submissions = (
        replace(each, files=tuple(sorted(files[each.id])), flags=(), style=(), notes=())
        if each.id in outsiders
        else each
        for each in results.submissions
        if each.id in files or each.id not in outsiders
    )
    return replace(results, submissions=tuple(submissions), pairs=tuple(pairs))


def _counted_files(pair: Pair) -> Pair:
    """The pair without its passages in those files of the source, which is `b`, where none counts."""
    counted = {passage.b.file for passage in pair.passages if passage.excluded is None}
    return replace(pair, passages=tuple(passage for passage in pair.passages if passage.b.file in counted))


def excerpt(document: Document, passages: Iterable[Span]) -> tuple[Document, tuple[Span, ...]]:
    """The document with blanks for all but these passages and their context, and where the blanks are. Offsets hold."""
    text = document.text
    withheld = subtract([Span(0, len(text))], (_with_context(text, passage) for passage in passages))
    pieces, shown_from = [], 0
    for gap in withheld:
        pieces += [text[shown_from : gap.start], " " * gap.length]
        shown_from = gap.end
    return Document("".join([*pieces, text[shown_from:]]), document.pages), tuple(withheld)


def _with_context(text: str, passage: Span) -> Span:
    before, after = text[max(passage.start - CONTEXT, 0) : passage.start], text[passage.end : passage.end + CONTEXT]
    return Span(passage.start - _whole_words(before), passage.end + _whole_words(after[::-1]))


def _whole_words(context: str) -> int:
    """The length of some context, given from its far end, without the word that may be cut there."""
    return len(_CUT_WORD.sub("", context, count=1)) if len(context) == CONTEXT else len(context)
