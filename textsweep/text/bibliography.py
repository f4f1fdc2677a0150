"""Lists of works cited. A heading alone hides nothing: each entry under it must look like a reference."""

import re
from collections.abc import Iterator

from textsweep.model.span import Span, merge
from textsweep.text.characters import english_length
from textsweep.text.languages import in_any_language
from textsweep.text.wrapping import FULL_LINE, WIDEST_WRAP

# Lengths are in English characters. Each sign of a reference accounts for about a title's worth of text.
LENGTH_PER_SIGN = 110
LONGEST_ENTRY = 700
FEWEST_SIGNS = 2  # an author's name or a web address is enough alone
FEWEST_SIGNS_UNLISTED = 3  # with no heading above it, as in a footnote, a reference must also start with its author
# The list is over after more than this many entries in a row that are no references.
_MOST_MISSES = 3
# Subheadings and informal entries ("Class notes") up to this long belong to the list if references follow them.
_LONGEST_ASIDE = 80
_LONGEST_HEADING = 80

_HEADING = re.compile(in_any_language(lambda language: language.bibliography_heading))
_NOT_LETTERS = re.compile(r"[\W\d_]+")
_BEFORE_COLON = re.compile(r"[^:：】]+[:：】]?")

_CAPITAL = "[A-ZÀ-ÞА-ЯЁ]"
_SURNAME = rf"(?:(?:van|von|de|der|la) ){{0,2}}{_CAPITAL}[\w'’-]{{1,30}}(?: {_CAPITAL}[\w'’-]{{1,30}})?"
_LABEL = re.compile(r"\s*(?:[\[［【(（]\d{1,4}[\]］】)）]|\d{1,3}(?:[.)．、](?!\d)|\t)|[-*•·–—①-⑳])\s*")
_AUTHOR = re.compile(
    rf"{_SURNAME},? {_CAPITAL}(?:\.|{_CAPITAL}?[,.])"  # Lee, A.; Иванов И. И.; Lee AB,
    rf"|{_SURNAME}, {_CAPITAL}\w+(?: {_CAPITAL}\w*)?(?:\.|, (?:and|et al|ed)| and | \()"  # Lee, Ann.
    rf"|(?:{_CAPITAL}\. ?){{1,3}}{_SURNAME}[,. ]"  # A. Lee,
    r"|[\u4e00-\u9fff·]{2,8}(?:[,，、] ?[\u4e00-\u9fff]{1,4}){0,4}(?:[.．]|[:：，]? ?《| ?[(（]\d{4})"
    r"|[-—_]{3}"  # the same author again
)
_YEAR = r"(?:1[5-9]|20)\d\d[a-z]?"
_SIGN = re.compile(
    rf"[(（](?:{_YEAR}|n\.d\.)[)）,]|[,，.:]\s{{0,2}}{_YEAR}(?:[.,;:，。．：(（年]|\s*$)"
    r"|\d\s?[(（]\d{1,4}[)）]|[,:：，]\s?\d{1,5}\s?[-–]\s?\d{1,5}"  # volume(issue), pages
    r"|№\s?\d|\d\s[сp]\.|\[[A-Z]{1,2}(?:/OL)?\]|［[A-Z]］|\s//\s|\s/\s|\.\s[–—-]\s(?=\d|URL|ISBN|\w{1,3}\.)"
    r"|(?<=[.．])\s?\w{2,15}(?: \w{2,15})?\s?[:：]\s?[\w &.-]{2,40}[,，.]"  # place: publisher
    r"|[.?][”\"]\s(?=[A-Z][\w ]{2,40},)|" + in_any_language(lambda language: language.reference_sign)
)
_ADDRESS = re.compile(r"(?:https?://|www\.|\bdoi:|\bDOI:?\s?10)\S+")
_CITATION_IN_PROSE = re.compile(rf"[(（][^\W\d][^()（）]{{0,80}}{_YEAR}[^()（）]{{0,20}}[)）]")
# Where one entry ends and the next starts, in a list that has lost its line ends.
_ENTRY_BOUNDARY = re.compile(
    rf"(?<=[.．。\d/])(?<!\b{_CAPITAL}\.)(?:\s*(?=[\[［]\d)|\s+(?=\d{{1,3}}\. \D|{_AUTHOR.pattern}))"
)
_ENTRY_END = re.compile(r"(?:\d|\d [сp]|Print|Web)[.．。]$")


def find_bibliography(text: str) -> list[Span]:
    """Sorted, disjoint spans of references, each list with its heading."""
    found = list(_unlisted_references(text))
    headings = list(_headings(text))
    for number, heading in enumerate(headings, 1):
        end = headings[number].start if number < len(headings) else len(text)
        found += _references(text, heading, end)
    return merge(found)


def _lines(text: str, start: int, end: int) -> Iterator[tuple[int, str]]:
    for line in text[start:end].split("\n"):
        yield start, line
        start += len(line) + 1


def _headings(text: str) -> Iterator[Span]:
    """The bibliography headings. Each has its line to itself, or a colon before the first entry."""
    for start, line in _lines(text, 0, len(text)):
        head = _BEFORE_COLON.match(line, 0, _LONGEST_HEADING)
        if head and head.end() < _LONGEST_HEADING and _HEADING.fullmatch(_NOT_LETTERS.sub("", head[0]).lower()):
            yield Span(start, start + head.end())


def _unlisted_references(text: str) -> Iterator[Span]:
    for start, line in _lines(text, 0, len(text)):
        if _AUTHOR.match(line, _after_label(line)) and _is_reference(line, FEWEST_SIGNS_UNLISTED):
            yield Span(start, start + len(line.rstrip()))


def _after_label(entry: str) -> int:
    label = _LABEL.match(entry)
    return label.end() if label else 0


def _references(text: str, heading: Span, end: int) -> list[Span]:
    spans: list[Span] = []
    missed: list[Span] = []
    paragraphs = _paragraphs(text, heading.end, end)
    for entry in (entry for paragraph in paragraphs for entry in _entries(text, paragraph)):
        if not _is_reference(text[entry.start : entry.end]):
            missed.append(entry)
            if len(missed) > _MOST_MISSES:
                break
            continue
        if missed and english_length(text[missed[0].start : missed[-1].end]) > _LONGEST_ASIDE:
            spans.append(entry)
        else:
            spans.append(Span(spans.pop().start if spans else heading.start, entry.end))
        missed = []
    return spans


def _entries(text: str, paragraph: Span) -> Iterator[Span]:
    start = paragraph.start
    if not _is_reference(text[start : paragraph.end]):
        for boundary in _ENTRY_BOUNDARY.finditer(text, start, paragraph.end):
            yield Span(start, boundary.start())
            start = boundary.end()
    yield Span(start, paragraph.end)


def _paragraphs(text: str, start: int, end: int) -> Iterator[Span]:
    """The paragraphs of a list, put together again where their lines are wrapped."""
    entry: Span | None = None
    above, widest = "", 0
    for at, whole_line in _lines(text, start, end):
        line = whole_line.strip()
        if len(line) <= WIDEST_WRAP:
            widest = max(widest, len(line))
        if entry and not _continues(above, line, widest):
            yield entry
            entry = None
        if line:
            at += whole_line.index(line[0])
            entry = Span(entry.start if entry else at, at + len(line))
        above = line
    if entry:
        yield entry


def _continues(above: str, line: str, widest: int) -> bool:
    if not line or max(len(above), len(line)) > WIDEST_WRAP:
        return False
    if above.endswith((",", "&", " and", "-", "–", "—", "/", ":")) and not _ADDRESS.search(above):
        return True
    if _LABEL.match(line) and not line.startswith(("–", "—", "- ")):
        return False
    if line[0].islower() or line[0].isdigit() or line[0] in "(–—":
        return not (_ADDRESS.match(above) and _ADDRESS.match(line))
    return len(above) >= FULL_LINE * widest and not (_AUTHOR.match(line) or _ENTRY_END.search(above))


def _is_reference(entry: str, fewest_signs: int = 1) -> bool:
    if len(entry) > 2 * LONGEST_ENTRY:
        return False
    entry = _CITATION_IN_PROSE.sub("", " ".join(entry.split()))
    label = _after_label(entry)
    # An address is no copied prose, however long it is.
    entry, addresses = _ADDRESS.subn("", entry[label:])
    strong = bool(addresses) + bool(_AUTHOR.match(entry))
    signs = strong + len(_SIGN.findall(entry))
    enough = bool(strong) or signs + bool(label) >= FEWEST_SIGNS
    return enough and signs >= fewest_signs and english_length(entry) <= min(LONGEST_ENTRY, LENGTH_PER_SIGN * signs)
