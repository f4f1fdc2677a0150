"""Which quoted text is a quotation. Marks alone prove little, since anyone can put them around copied pages."""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise

from textsweep.model.span import Span
from textsweep.text.characters import english_length
from textsweep.text.languages import in_any_language
from textsweep.text.quoted import find_quoted

# Lengths are in English characters. Students often quote the set reading without naming it.
LONGEST_UNATTRIBUTED = 600  # about a paragraph
LONGEST_ATTRIBUTED = 2000  # about a page
# With more of it in marks than this, a text is not quoting: first the unattributed stretches count, then all.
LARGEST_SHARE = 0.4
LARGEST_ATTRIBUTED_SHARE = 0.6
# Stretches with no more between them than ", he said, " are judged as one.
_WIDEST_GAP = 16
# A writer interrupts a quotation once or twice. More pieces are marks around each sentence or paragraph in turn.
_MOST_PIECES = 3
_LONGEST_LIST = 300  # unless they are as short as quoted terms or titles in a row
# How far from the marks an attribution is looked for.
_REACH = 120

_ATTRIBUTION = re.compile(in_any_language(lambda language: language.attribution))
_SENTENCE_END = re.compile(r"(?<!\b[^\WI])(?<!\b(?:al|pp|Dr|Mr|Ms))[.!?…][\"'”’»)]*\s|[。！？]")
# "(Lee, 1990, p. 4)", "[12]" or a footnote's mark.
_NOTE = r"[(（][^()（）]{0,100}\d[^()（）]{0,20}[)）]|[\[［【]\^?\d|[¹²³⁴-⁹①-⑳]"
_NOTE_BEFORE = re.compile(_NOTE)
_NOTE_AT_END = re.compile(rf"(?:{_NOTE})[\]\d.。\s]*$")
_NAME_AND_YEAR = re.compile(r"\w ?[(（](?:1[5-9]|20)\d\d")
# A note, a name in brackets, a name on the rest of the line after a dash, or a footnote's number as plain text.
_SOURCE_AFTER = re.compile(
    rf"[\s.,。，]{{0,4}}(?:{_NOTE}|[(（][^()（）!?]{{2,40}}[)）]|(?:—|--)[^\n!?。]{{1,60}}[^\s.!?。…:](?:\n|$))|\.?\d"
)
# The sentence goes on after the closing mark: “…,” she wrote.
_TAG = re.compile(r"[\s,，—–-]{0,4}([a-zа-яё].{0,40}|[A-Z]\w+(?: \w+){1,2}[.,]|\w{2,8}[。，])", re.DOTALL)


def find_quotations(text: str, block_quotes: Sequence[Span] = ()) -> list[Span]:
    """Quotations as sorted, disjoint spans with their marks. `block_quotes` are set off by the file's format."""
    longest = min(LONGEST_ATTRIBUTED, LARGEST_ATTRIBUTED_SHARE * len(text))
    # Marks around too much are dropped first, which leaves the true quotations inside them.
    quoted = [span for span in (*find_quoted(text), *block_quotes) if len('""') < span.length <= longest]
    runs = [run for run in _runs(quoted) if _may_be_quotation(text, run)]
    if _length(runs) > LARGEST_SHARE * len(text):
        runs = [run for run in runs if _is_attributed(text, run)]
    if _length(runs) > LARGEST_ATTRIBUTED_SHARE * len(text):
        return []
    return [span for run in runs for span in run]


def _length(runs: list[list[Span]]) -> int:
    return sum(span.length for run in runs for span in run)


def _runs(quoted: list[Span]) -> Iterator[list[Span]]:
    """The outermost spans, grouped where they follow closely on each other."""
    run: list[Span] = []
    for span in sorted(quoted, key=lambda span: (span.start, -span.end)):
        if run and span.start < run[-1].end:
            run[-1] = Span(run[-1].start, max(run[-1].end, span.end))
        elif run and span.start - run[-1].end > _WIDEST_GAP:
            yield run
            run = [span]
        else:
            run.append(span)
    if run:
        yield run


def _may_be_quotation(text: str, run: list[Span]) -> bool:
    length = english_length(text[run[0].start : run[-1].end])
    if len(run) > _MOST_PIECES:
        return length <= _LONGEST_LIST
    return length <= LONGEST_UNATTRIBUTED or (length <= LONGEST_ATTRIBUTED and _is_attributed(text, run))


def _is_attributed(text: str, run: list[Span]) -> bool:
    """Whether a citation stands beside the run, or the sentence around it says that these are someone's words."""
    if len(run) > _MOST_PIECES:
        return False
    start, end = run[0].start, run[-1].end
    before, after = text[max(0, start - _REACH) : start], text[end : end + _REACH]
    lead_in = _SENTENCE_END.split(before)[-1]
    if lead_in.rstrip().endswith((":", "：")) or _NOTE_BEFORE.search(lead_in) or _NAME_AND_YEAR.search(before):
        return True
    if _SOURCE_AFTER.match(after) or _NOTE_AT_END.search(text, max(start, end - _REACH), end):
        return True
    tag = _TAG.match(after.partition("\n\n")[0])
    between = [text[first.end : second.start] for first, second in pairwise(run)]
    return any(_ATTRIBUTION.search(words.lower()) for words in [lead_in, *between, tag[1] if tag else ""])
