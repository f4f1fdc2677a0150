"""Printed lines back into paragraphs."""

import re
import unicodedata
from collections import Counter
from itertools import pairwise
from typing import NamedTuple

from textsweep.reading.formats.draft import HAN, QUOTE_INDENT_POINTS, Draft, Paragraph, Role
from textsweep.reading.formats.hyphens import Hyphens
from textsweep.reading.formats.lines import Line, usual_pitch, without_running_lines

_WIDER_GAP = 1.22  # times the usual distance between lines; Word adds 8 points to 14 or 28 after a paragraph
_OTHER_SIZE = 1.12  # the ratio of two type sizes that tells a heading or a footnote from the body
_INDENT = 0.7  # type sizes; a first line is indented by one at least
_SHORT = 0.6  # of the column's width: wrapping alone leaves no line as short as this
_NEIGHBOURS = 6  # lines either way that show where a column's edges are
_CHARACTER_WIDTH = 0.55  # type sizes, of a Latin or Cyrillic letter

_BULLET = re.compile("[•▪◦●■➢\uf0a7\uf0b7]")
_ITEM_NUMBER = re.compile(r"\[\d{1,3}\]|\d{1,3}(?:[.)] |、)|[a-zа-я]\) ")
_FOOTNOTE_MARK = re.compile(r"\d{1,3}(?![\d.,)、])|[*†¹²³⁴-⁹①-⑳]")  # "1." and "[1]" start a list's items
_FIRST_WORD = re.compile(rf"[{HAN}]|[^\s{HAN}]*")
_IS_HAN = re.compile(rf"[{HAN}]")
_SPACE_WITHIN_HAN = re.compile(rf" (?<=[{HAN}] ) *(?=[{HAN}])")  # what justification and OCR put there
# A font's map often gives a ligature for its letters, or a radical for the character that shares its glyph.
_COMPATIBILITY_FORM = re.compile("[ﬀ-ﬆ\u2e80-\u2fd5]")
_RADICALS = dict(
    zip(
        "⺠⻄⻅⻆⻉⻋⻓⻔⻘⻙⻚⻛⻜⻝⻢⻣⻤⻥⻦⻧⻨⻩⻬⻮⻰⻳",
        "民西见角贝车长门青韦页风飞食马骨鬼鱼鸟卤麦黄齐齿龙龟",
        strict=True,
    )
)


class _Placed(NamedTuple):
    line: Line
    page: int
    indent: float  # from the column's left edge
    room: float  # left before its right edge


def reflow(pages: list[list[Line]], typed: list[list[str]]) -> Draft:
    """Join each page's lines into paragraphs, and add those typed over that page. Footnotes come last."""
    pitch = usual_pitch(pages)
    pages = without_running_lines(pages, pitch)
    every_line = [line for lines in pages for line in lines]
    sizes: Counter[float] = Counter()
    for line in every_line:
        sizes[round(line.size, 1)] += len(line.text)
    body_size = max(sizes, key=sizes.__getitem__, default=0.0)
    last = len(pages) - 1
    body: list[_Placed] = []
    footnotes = []
    for number, lines in enumerate(pages):
        foot = _first_footnote(lines, body_size)
        body += _place(lines[:foot], number)
        footnotes.append(_place(lines[foot:], last))
    writer = _Writer(Hyphens([line.text for line in every_line]), typed)
    for placed in (body, *footnotes):
        start = 0
        for end in range(1, len(placed) + 1):
            if end == len(placed) or _starts_paragraph(placed, end, start, pitch):
                writer.write(placed[start:end], _role(placed[start:end], body_size))
                start = end
    writer.turn_to(last, None)
    writer.write_typed()
    return writer.draft


def _first_footnote(lines: list[Line], body_size: float) -> int:
    """Find where a page's footnotes start: at a mark, in smaller type. Left in place, they would cut a sentence."""
    first = len(lines)
    for index, line in reversed(list(enumerate(lines))):
        if _OTHER_SIZE * line.size >= body_size:
            return first
        if _FOOTNOTE_MARK.match(line.text):
            first = index
    return len(lines)


def _place(lines: list[Line], page: int) -> list[_Placed]:
    """Measure each line against its column's edges. A step up and to the right begins another column."""
    columns = [lines[:1]]
    for above, line in pairwise(lines):
        if line.baseline < above.baseline - line.size and line.left > above.left:
            columns.append([])
        columns[-1].append(line)
    placed = []
    for column in columns:
        lefts, rights = [line.left for line in column], [line.right for line in column]
        for index, line in enumerate(column):
            near = slice(max(0, index - _NEIGHBOURS), index + _NEIGHBOURS + 1)
            placed.append(_Placed(line, page, line.left - min(lefts[near]), max(rights[near]) - line.right))
    return placed


def _starts_paragraph(placed: list[_Placed], index: int, start: int, pitch: float) -> bool:
    before, entry = placed[index - 1], placed[index]
    above, line = before.line, entry.line
    ends_sentence = above.ends_sentence
    first_word = _FIRST_WORD.match(line.text)
    word_width = len(first_word[0] if first_word else "") * _CHARACTER_WIDTH * line.size
    ends_early = before.room > word_width + 2 * line.size  # the next word would have fitted
    if _BULLET.match(line.text) or (_ITEM_NUMBER.match(line.text) and (ends_sentence or ends_early)):
        return True
    if line.text[0].islower() and above.text.endswith("-"):
        return False
    runs_on = not ends_sentence and (line.text[0].islower() or (above.text[-1] in ",，、" and not ends_early))
    if _differ(above.size, line.size) and not runs_on:
        return True
    width, step = above.right - above.left, line.baseline - above.baseline
    if entry.page == before.page and step > _WIDER_GAP * pitch * max(above.size, line.size):
        return not runs_on or before.room > width
    if ends_early and (ends_sentence or (width < _SHORT * (before.indent + width + before.room) and not runs_on)):
        return True
    # From the third line on, a shift either way is a first line: indented, or hanging. A second line shifts anyway.
    shift = entry.indent - before.indent
    if index - start == 1:
        following = placed[index + 1] if index + 1 < len(placed) else entry
        return (
            ends_sentence and abs(shift) < _INDENT * line.size and entry.indent - following.indent > _INDENT * line.size
        )
    return abs(shift) > _INDENT * line.size and not runs_on


def _differ(size: float, other: float) -> bool:
    return max(size, other) > _OTHER_SIZE * min(size, other)


def _role(entries: list[_Placed], body_size: float) -> Role:
    if len(entries) > 1 and all(entry.indent >= QUOTE_INDENT_POINTS for entry in entries[:_NEIGHBOURS]):
        return Role.INDENTED
    first = entries[0].line
    return Role.NON_PROSE if _differ(first.size, body_size) or _BULLET.match(first.text) else Role.PROSE


def _normal_form(match: re.Match[str]) -> str:
    return _RADICALS.get(match[0]) or unicodedata.normalize("NFKC", match[0])


class _Writer:
    def __init__(self, hyphens: Hyphens, typed: list[list[str]]) -> None:
        self.draft = Draft(paged=True)
        self.hyphens = hyphens
        self.typed = typed
        self.page = 0

    def write(self, entries: list[_Placed], role: Role) -> None:
        self.turn_to(entries[0].page, None)
        paragraph = self.draft.paragraph(role)
        for entry, following in zip(entries, [*entries[1:], None], strict=True):
            self.turn_to(entry.page, paragraph)
            text = entry.line.text if following is None else self.unwrapped(entry.line.text, following.line.text)
            if not text.isascii():
                text = _COMPATIBILITY_FORM.sub(_normal_form, _SPACE_WITHIN_HAN.sub("", text))
            paragraph.write(text)

    def unwrapped(self, text: str, following: str) -> str:
        if text.endswith(("-", "\xad", "\u2010")) and text[-2:-1].isalnum():
            return text[:-1] + ("-" if self.hyphens.belongs(text[:-1], following) else "")
        if text.endswith("—") and text[-2:-1].isalpha():
            return text
        return text if _IS_HAN.match(text[-1]) or _IS_HAN.match(following) else text + " "

    def turn_to(self, page: int, paragraph: Paragraph | None) -> None:
        while self.page < page:
            self.write_typed()
            (paragraph or self.draft.paragraph()).start_page()
            self.page += 1

    def write_typed(self) -> None:
        for text in self.typed[self.page]:
            self.draft.paragraph().write(text.replace("\f", " "))
