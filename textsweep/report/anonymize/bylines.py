"""Where a document names its writer: after a label, in its heading, or in a signature. No class list is needed."""

import re
from collections.abc import Iterator, Sequence
from enum import Enum, auto
from itertools import groupby, islice, takewhile
from typing import NamedTuple

from textsweep.reading.filenames import split_suffix
from textsweep.report.anonymize.logins import LONGEST_NAME
from textsweep.report.anonymize.spellings import HAN, LETTER, Word, adjoin, words_of
from textsweep.students.names import Likeness, identity, likeness, without_work

_TOP = 1_500  # characters: a title page, or a heading under a pasted prompt
_BOTTOM = 200
_LONGEST_LINE = 100  # of a heading; a longer one is prose
_LINES_TO_VALUE = 6  # from a label; a table's other labels, or a faculty and a group, may come between
_LONGEST_BRIEF_ANSWER = 4  # words
LONGEST_CHINESE_NAME = 4  # characters

_NAME = (
    r"(?:(?:student|pupil|candidate)(?:['’]?s)? |your |full |first |last |given |family |sur|vor|nach)?names?(?:\(s\))?"
    r"(?: of (?:the )?student| (?:and|&) (?:surname|id))?|nombre|nom|(?:submitted|prepared) by|signature"
    r"|(?:学生)?姓\s{0,4}名|名字|[署签]名"
    r"|ф\.? ?и\.? ?о\.?(?: студента| ученика)?|фамилия(?:,? (?:и )?имя)?(?:,? отчество)?|имя"
)
_STUDENT = r"students?|pupil|candidate|(?:group |team )?members|partners?|学\s{0,4}生|组员|成员|(?:报告|撰写|提交)人"
# These are followed by a course, a group or a school, and only then by the name.
_RUSSIAN_STUDENT = (
    r"(?:выполнил|подготовил|написал)(?:[аи]| ?\(-?а\))?|студент(?:ка|ки|а|ы| ?\(-?ка\))?|учени(?:ка?|ц[аы])(?:\(ца\))?"
    r"|(?:уча|обучаю)щ(?:ий|ая)ся|исполнитель"
)
_AUTHOR = (
    r"authors?|writer|from(?=:)|(?:written )?by|sincerely(?: yours)?|yours \w+ly|regards|作\s{0,4}者|автор(?: работы)?"
)
_NUMBER = (
    r"(?:student|candidate|matriculation|registration|roll|exam) ?(?:id(?: number)?|number|no\.?|#)|(?:s|u|net ?)?id"
    r"|login|username|[学考]\s{0,4}号|学籍号|准考证号"
    r"|(?:номер |№ ?)?(?:зач[её]тн\w+ книжк\w|студенческ\w+ билет\w?)|шифр|логин"
)
_LABEL = re.compile(
    rf"(?<!{LETTER})(?:(?P<number>{_NUMBER})|(?P<name>{_NAME})|(?P<student>{_STUDENT})|(?P<russian>{_RUSSIAN_STUDENT})"
    rf"|(?P<author>{_AUTHOR}))(?!{LETTER})(?: ?\([^()\n]{{1,30}}\))?(?P<colon>[^\S\n]{{0,9}}[:：=]| [-–—] )?",
    re.IGNORECASE,
)
_TEACHER = re.compile(
    r"(?:mrs?|ms|miss|dr|prof|professor|instructor|teacher|tutor|supervisor|dear)\b"
    r"|проверил|принял|преподавател|учител|(?:научный )?руководител|(?:指导|任课)?[老教]师",
    re.IGNORECASE,
)
_OTHER_FIELD = re.compile(
    r"date|class|course|period|section|subject|title|topic|grade|e-?mail"
    r"|(?:jan|febr)uary|march|july|(?:septem|octo|novem|decem)ber|дата|тема|группа|класс|курс"
    r"|班\s*级|日\s*期|专\s*业|学\s*[院校]|年级|题\s*目|课程|性别|成绩",
    re.IGNORECASE,
)
_SCHOOL = re.compile(
    r"\b(?:school|university|college|department|faculty|academy|institute|школ[аы]|лице[йя]|гимнази[яи])\b"
    r"|университет|институт|факультет|кафедр|министерств|учреждени|федерац",
    re.IGNORECASE,
)
_SENTENCE_END = re.compile(r"(?:\w\w\.|[!?。！？])\s*$")  # not an initial's full stop
_NEXT_FIELD = re.compile(
    rf"[|;；，（]|(?<!{LETTER})(?:{_OTHER_FIELD.pattern}|{_NUMBER}|{_NAME}|{_TEACHER.pattern})(?=\s*[:：#\d])"
    rf"|(?<=\s){LETTER}+[:：]|(?<=\s)[{HAN}]+[:：]",
    re.IGNORECASE,
)
_LINE = re.compile(r"\S[^\n]*")
_ID = re.compile(r"[\s_#№|]{0,40}([A-Za-zА-Яа-я]{0,12}[-/]?\d[A-Za-z\d/-]*(?: \d{3,})*)")
_LONG_NUMBER = re.compile(r"(?<![\w./-])[A-Za-z]{0,3}\d{6,}(?![\w/-])", re.ASCII)
_BEFORE_OWN_NAME = re.compile(r".*(?:\d{4}(?:-\d\d){5}_|_assignsubmission_[a-z]+|_\d+_\d+_|\d ?[AP]M)|.*/")
_CAMEL_CASE = re.compile("(?<=[a-zа-яё]{2})(?=[A-ZА-ЯЁ][a-zа-яё])")


class Clue(Enum):
    """Why words are taken for the writer's name, from the surest reason to the weakest."""

    LABEL = auto()  # "Name: Ann Lee"
    POSITION = auto()  # under "Name:", which may have been left blank, or above the teacher in an MLA heading
    CREDIT = auto()  # "by Ann Lee", or the file's name in the heading, but "by Harper Lee" too
    SHAPE = auto()  # "Ann Lee" alone on a line, but "Climate Change" too


class Byline(NamedTuple):
    words: tuple[Word, ...]
    clue: Clue


def bylines(text: str, file: str = "") -> Iterator[Byline]:
    """The words that may be the writer's name or number. `file` is the name of the text's file."""
    yield from _labelled(text)
    in_file = {word.spellings.latin for word in file_words(file)}
    lines = heading_lines(text)
    for line, following in zip(lines, [*lines[1:], None], strict=False):
        if _TEACHER.match(line[0]) or _SCHOOL.search(line[0]):
            continue
        words = words_of(text, *line.span())
        runs = _name_runs(text, words)
        for number in _LONG_NUMBER.finditer(text, *line.span()):
            yield Byline(tuple(words_of(text, *number.span())), Clue.LABEL)
        is_above_teacher = following and _TEACHER.match(following[0]) and "dear" not in following[0].lower()
        is_capitalised = all(word.capital or word.is_particle for word in words)
        if is_above_teacher and is_capitalised and 1 < len(words) <= LONGEST_NAME:
            yield Byline(tuple(words), Clue.POSITION)
        for run in runs:
            if all(word.spellings.latin in in_file for word in run if len(word.key) > 1 or word.han):
                yield Byline(run, Clue.CREDIT)
            elif _is_like_a_name(run) and (run[0].han or _stands_alone(run, words)):
                yield Byline(run, Clue.SHAPE)


def heading_lines(text: str) -> list[re.Match[str]]:
    """The short lines before the first paragraph, and those that end the text as a signature does."""
    top = takewhile(lambda line: len(line[0]) < 2 * _LONGEST_LINE and line.start() < _TOP, _LINE.finditer(text))
    bottom = list(_LINE.finditer(text, max(0, text.rfind("\n", 0, max(0, len(text) - _BOTTOM)))))[-3:]
    signature = [line for line in bottom if not _SENTENCE_END.search(line[0]) and "/" not in line[0]]
    lines = {line.start(): line for line in (*top, *signature) if _is_short(line[0])}
    return list(lines.values())


def file_words(file: str) -> list[Word]:
    """The words that may be a name in the student's own part of a file's name."""
    own = _CAMEL_CASE.sub(" ", without_work(split_suffix(_BEFORE_OWN_NAME.sub("", file, count=1))[0]))
    return [word for word in words_of(own) if word.han or not (is_field(word) or word.is_stop_word)]


def chinese_runs(text: str, words: Sequence[Word]) -> list[tuple[Word, ...]]:
    """The Chinese words that are as long as a name, with nothing but words for work or a class attached."""
    runs: list[tuple[Word, ...]] = []
    by_start = {word.start: word for word in words if word.han}
    for found in re.finditer(f"[{HAN}·]+|$", text[words[0].start : words[-1].end]) if by_start else ():
        for name in _LABEL.sub(" ", _OTHER_FIELD.sub(" ", without_work(found[0]))).split():
            start = words[0].start + found.start() + found[0].index(name)
            if 1 < len(name) <= LONGEST_CHINESE_NAME or "·" in name[1:-1]:
                runs.append(tuple(by_start[at] for at in range(start, start + len(name)) if at in by_start))
    return [run for run in runs if run]


def _labelled(text: str) -> Iterator[Byline]:
    for label in _LABEL.finditer(text):
        before = text[max(0, label.start() - _LONGEST_LINE) : label.start()].rpartition("\n")[2]
        rest = text[label.end() : label.end() + 2 * _LONGEST_LINE].partition("\n")[0]
        opens_line = not any(map(str.isalpha, before))
        at_edge = label.start() < _TOP or label.end() > len(text) - _BOTTOM
        in_heading = at_edge and _is_short(before + rest)
        is_set_apart = opens_line or not label[0][0].islower()
        if label["colon"] and (label["name"] or label["number"]):
            is_label = is_set_apart or in_heading
        elif label["colon"] and opens_line:
            is_label = at_edge
        elif label[0] == "by" and not opens_line:
            is_label = in_heading and label.start() < _TOP and len(rest.split()) > 1 and not _SENTENCE_END.search(rest)
        else:
            is_label = in_heading and bool(is_set_apart or label["russian"])
        if is_label:
            yield from _value(text, label, rest)


def _value(text: str, label: re.Match[str], rest: str) -> Iterator[Byline]:
    """What a label introduces, on its own line or below it."""
    field = _NEXT_FIELD.search(rest, len(rest) - len(rest.lstrip(" \t|_")))
    words = words_of(text, label.end(), label.end() + (field.start() if field else len(rest)))
    runs = _name_runs(text, words)
    is_form_field = not label["author"] and (label["colon"] or label["name"] or label["russian"])
    clue = Clue.POSITION if is_form_field else Clue.CREDIT
    if label["number"]:
        if number := _ID.match(text, label.end()):
            yield Byline(tuple(words_of(text, *number.span(1))), Clue.LABEL)
        elif label["colon"] and len(words) == 1:
            yield Byline(tuple(words), Clue.LABEL)
    elif label["name"] and label["colon"] and words:
        capitals = takewhile(lambda word: word.capital or word.is_particle, words)
        if name := tuple(words if len(words) <= LONGEST_NAME else capitals):
            yield Byline(name, Clue.LABEL)
    elif label["russian"] or not rest.strip(" \t_|,"):
        if run := _first_name_after(text, label):
            yield Byline(run, clue)
    elif runs and runs[0][0] == words[0]:
        is_list = all(is_field(word) or any(word in run for run in runs) or word.text == "and" for word in words)
        if is_list and (label["colon"] or label["author"] or not _SENTENCE_END.search(rest)):
            yield from (Byline(run, clue) for run in runs)
        elif label["colon"] and len(runs[0]) > 1:
            yield Byline(runs[0], clue)
    elif (label["colon"] or label[0].lower() == "by") and _is_brief_answer(rest, words):
        yield Byline(tuple(words), clue)


def _first_name_after(text: str, label: re.Match[str]) -> tuple[Word, ...]:
    """The first name that has a line to itself or, on a Russian title page, ends one or has several words."""
    for n, line in enumerate(islice(_LINE.finditer(text, label.end(), label.end() + _TOP), _LINES_TO_VALUE)):
        is_in_reach = (label["russian"] and label["colon"] and not n) or _is_short(line[0])
        if _TEACHER.match(line[0]) or not is_in_reach or (not label["russian"] and re.search("[:：] *\\S", line[0])):
            break
        words = words_of(text, *line.span())
        for run in () if _SCHOOL.search(line[0]) and not label["russian"] else _name_runs(text, words):
            has_title_case = any(word.text.istitle() and len(word.key) > 1 for word in run)
            is_russian_name = label["russian"] and has_title_case and (len(run) > 1 or run[-1] == words[-1])
            if is_russian_name or (_stands_alone(run, words) and (run[0] == words[0] or run[0].han)):
                return run
        if not n and label["name"] and _is_brief_answer(line[0], words) and not _is_label(line[0].strip(" :：|")):
            return tuple(words)
    return ()


def _is_brief_answer(line: str, words: Sequence[Word]) -> bool:
    """Whether words may be a name that has no capitals, or that is made of such words as "Summer" and "Day"."""
    is_plain = all(word.text.isalpha() and not word.is_stop_word for word in words)
    return 1 < len(words) <= _LONGEST_BRIEF_ANSWER and is_plain and not _SENTENCE_END.search(line)


def _name_runs(text: str, words: Sequence[Word]) -> list[tuple[Word, ...]]:
    """The stretches of one line's words that may be names."""
    if len(words) <= LONGEST_CHINESE_NAME and all(word.han for word in words):
        whole = "".join(word.text for word in words)  # perhaps spaced out: "张 三"
        is_name = len(whole) > 1 and without_work(whole) == whole and not _is_label(whole)
        return [tuple(words)] if is_name else chinese_runs(text, words)
    runs: list[list[Word]] = []
    for fits, group in groupby(words, key=lambda word: (word.capital or word.is_particle) and not is_field(word)):
        for n, word in enumerate(group if fits else ()):
            if not n or not adjoin(text, runs[-1][-1], word):
                runs.append([])
            runs[-1].append(word)
    named = (run for run in runs if len(run) <= LONGEST_NAME and any(w.capital and len(w.key) > 1 for w in run))
    return [*map(tuple, named), *chinese_runs(text, words)]


def is_field(word: Word) -> bool:
    """Whether a word is one that headings have beside the name: a number, "Essay", "Period", "March"."""
    return not word.han and (word.key.isdigit() or _is_label(word.text) or not identity(word.text))


def _is_label(text: str) -> bool:
    return bool(_LABEL.fullmatch(text) or _OTHER_FIELD.fullmatch(text) or _TEACHER.fullmatch(text))


def _is_like_a_name(run: Sequence[Word]) -> bool:
    if run[0].han or len(run) == 1:
        return likeness("".join(word.text for word in run)) >= Likeness.PERSON
    return not any(word.is_stop_word and word.capital and len(word.key) > 2 for word in run[1:])


def _stands_alone(run: Sequence[Word], line: Sequence[Word]) -> bool:
    """Whether the rest of the line is a class or a date, and not the start of a title."""
    opens_title = line[0].is_stop_word and line[0] not in run
    return not opens_title and all(
        word in run or is_field(word) or (len(word.key) == 1 and not word.han) for word in line
    )


def _is_short(line: str) -> bool:
    return len(line) <= _LONGEST_LINE and not re.search("[。！？]", line)
