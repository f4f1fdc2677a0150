"""What the name of a file or folder says: a kind of work, a class, or something that may be a person."""

import re
from enum import IntEnum
from functools import lru_cache

from textsweep.reading.filenames import split_suffix

Identity = frozenset[str]  # the words of a name that tell one student from another; empty for "essay final v2"


class Likeness(IntEnum):
    """How much a name looks like a person's."""

    CLASS = 0  # "Mr Lee", "9A"
    NEUTRAL = 1  # "jones", "hamlet"
    FULL_NAME = 2  # "Ann Lee", but "Climate Change" too
    PERSON = 3  # "ann", "Иванов", "张三", "student7", "2026001"
    NAME_AND_NUMBER = 4


# Words for one of the pieces of a student's work. A number after them counts pieces, never students.
_PIECE = (
    r"drafts?|rough|finals?|first|second|third|one|two|three|last|"
    r"old|new|latest|v|ver|version|rev|revis(?:ed|ions?)|edit(?:ed)?|fixed|"
    r"correct(?:ed|ions?)|updated?|attempt|parts?|pt|ch|chap|chapters?|pages?|p|q|questions?|main|body|index|readme|"
    r"intro(?:duction)?|conclusion|abstract|summary|outline|plan|proposal|notes?|reflection|appendix|appendices|"
    r"cover|title|sheet|letter|pledge|hono(?:u)?r|declaration|statement|form|feedback|slides|presentation|"
    r"черновик\w*|чистовик\w*|финал\w*|итог\w*|исправлен\w*|версия|часть|глава|введение|заключение|приложени\w|"
    r"титул\w*|лист|план|аннотация|презентация"
)
# Words for what a student gathered, whose files are named after other people.
_MATERIAL = (
    r"sources?|references?|refs|bibliography|cited|readings?|research|figures?|figs?|images?|img|scans?|photos?|"
    r"pictures?|assets|data|attachments?|источники|литератур\w|список|рисунки"
)
# Words for the work as a whole. With a number, they may be one student's drafts or a class's essays.
_WORK = (
    r"essays?|papers?|reports?|assignments?|homework|hw|coursework|works?|tasks?|projects?|thesis|dissertation|"
    r"answers?|responses?|reviews?|analysis|story|article|composition|exam|midterm|term|submissions?|submitted|"
    r"documents?|docs?|docx|pdfs?|txt|word|microsoft|texts?|files?|untitled|copy|my|the|an|of|and|for|to|on|in|"
    r"эссе|сочинени\w|реферат\w*|доклад\w*|работ\w|курсов\w+|контрольн\w+|домашн\w+|дз|задани\w|отч[её]т\w*|диплом\w*|"
    r"статья|ответы?|документ\w*|текст|файлы?|новый|копия|по|на"
)
_TEAM = r"groups?|grp|teams?|групп\w|гр|команда"
_SECTION = r"sections?|sec|periods?|tutorials?|seminars?|cohorts?|поток|подгруппа|семинар"
_CLASS = (
    r"class(?:es|room)?|courses?|labs?|students|pupils|grade|year|semester|week|day|batch|all|others?|extras?|misc|"
    r"late|resubmissions?|resubmitted|ungraded|graded|marked|downloads?|uploads?|inbox|incoming|export|archive|folder|"
    r"spring|summer|fall|autumn|winter|morning|afternoon|evening|am|pm|online|mwf|"
    r"(?:mon|tues|wednes|thurs|fri|satur|sun)day|tue|wed|fri|english|history|writing|literature|mrs?|ms|dr|prof|ta|"
    r"класс\w?|курс|студенты|ученики|семестр|архив|папка|новая|осень|весна|вариант"
)
_HAN_PIECE = (
    r"[初终定草]稿|修改[稿版]?|最终版?|正文|附[录件]|封面|摘要|目录|提纲|承诺书|参考文献|第.{1,2}[章稿部页]分?|版本?"
)
_HAN_WORK = r"第.{1,2}次|期[中末]|大?作业|作文|论文|报告|实验|课程|毕业|读后感|新建|文本|文档|副本|我的"
_HAN_CLASS = r"[一二三四五六七八九十]*(?:年级|班级?|小?组)|[初高大][一二三四]|老师|文件夹|学生|提交|补交|[春秋]季|学期"

_KINDS = {"piece": _PIECE, "material": _MATERIAL, "work": _WORK, "team": _TEAM, "section": _SECTION, "class": _CLASS}
_KIND = re.compile("|".join(f"(?P<{kind}>{words})" for kind, words in _KINDS.items()))
_HAN_KIND = re.compile(f"(?P<piece>{_HAN_PIECE})|(?P<work>{_HAN_WORK})|(?P<class>{_HAN_CLASS})")
_HAN_IN_ENGLISH = {"piece": " part ", "work": " work ", "class": " class "}
_DATE = re.compile(r"(?<!\d)(?:20\d\d([-_.])\d\d?\1\d\d?|\d\d?([-_.])\d\d?\2(?:20)?\d\d)(?!\d)")
_TOKEN = re.compile(r"\d+|[一-鿿]+|[A-ZА-ЯЁ]+(?![^\W\d_A-ZА-ЯЁ一-鿿])|[A-ZА-ЯЁ]?[^\W\d_A-ZА-ЯЁ一-鿿]+")
_YEAR = re.compile(r"(?:19|20)\d\d")
_COMPACT_DATE = re.compile(r"20\d\d(?:0[1-9]|1[0-2])[0-3]\d")
_STUDENT_NUMBER = re.compile(r"\d{6,}")  # five digits are as often a section's
_STAGE = re.compile(r"draft|final|revis|version|^v\d|attempt|part|late|resub|черновик|чистовик|稿|补交", re.IGNORECASE)
_HANDED_IN = re.compile(r"essay|paper|homework|assignment|эссе|реферат|сочинение|作业|论文", re.IGNORECASE)
_OWN_WRITING = re.compile(
    r"essay|paper|draft|final|part|chapter|answer|эссе|реферат|сочинение|черновик|часть|ответ|作文|论文|稿|部分",
    re.IGNORECASE,
)
_FORM = re.compile(
    r"(?<![a-z])(?:cover(?:.?(?:sheet|page))?|title.?page|hono(?:u)?r.?code|prompt|instructions|rubric)(?![a-z ])"
    r"|pledge|integrity.?(?:form|statement)|титульн|封面|承诺书",
    re.IGNORECASE,
)
# B, 9A, ENG 101, ИВТ-21
_CLASS_CODE = re.compile(r"\d{0,2}[ -]?[^\W\d_]|[A-ZА-Я]{2,5}[ _-]?\d{2,4}(?:[ _.-]?\w{1,3})?")

_SURNAMES = (  # the commonest in China, which nine in ten people have
    "王李张刘陈杨黄赵吴周徐孙马朱胡郭何高林罗郑梁谢宋唐许韩冯邓曹彭曾肖田董袁潘于蒋蔡余杜叶程苏魏吕丁任沈姚卢姜崔钟谭陆汪范金石廖贾夏韦付方白邹孟"
    "熊秦邱江尹薛闫段雷侯龙史陶黎贺顾毛郝龚邵万钱严覃武戴莫孔向汤張劉陳楊黃趙吳孫馬羅鄭謝許"
)
_GIVEN_NAMES = re.compile(  # common in English-speaking classes, and seldom a word or a title
    "adam|ahmed|aisha|al|alan|alex|ali|alice|amy|ana|andrew|ann|anna|anne|ava|ben|beth|bo|bob|brian|carl|carlos|carol|"
    "charles|charlie|chloe|chris|cy|dan|daniel|dave|david|di|diana|ed|elena|elizabeth|ella|emily|emma|eric|erin|ethan|"
    "eva|eve|fatima|fay|frank|fred|gary|george|gus|hal|hannah|harry|heidi|helen|ian|ivan|jack|jacob|james|jane|jason|"
    "jen|jennifer|jessica|jill|jim|jo|joe|john|jose|josh|juan|judy|julia|karen|kate|kevin|kim|laura|leo|liam|linda|"
    "lisa|liz|lucas|lucy|luis|maria|mary|matt|matthew|maya|mia|michael|mike|mohammed|muhammad|nick|nina|noah|olga|"
    "oliver|olivia|omar|paul|peter|priya|rachel|raj|richard|robert|ryan|sam|sara|sarah|sofia|sophie|steve|sue|susan|"
    "thomas|tim|tom|tony|wei|william|zoe"
)
_PERSON = re.compile(
    rf"(?<![一-鿿])[{_SURNAMES}][一-鿿]{{1,2}}(?![一-鿿])"
    r"|(?<![^\W_])[А-ЯЁ][а-яё]+(?:[оеё]ва?|[иы]на?|[сц]кий|[сц]кая|енко|[ую]к|ян)(?![^\W_])"
    r"|(?i:\b(?:student|pupil|user|participant|author|студент|ученик)[ _-]?[a-z]?\d+|\bs\d+\b)"
    r"|\w@\w"
)
_FULL_NAME = re.compile(r"[^\W\d_][^\W\d_A-Z]+(?:(?:,? |[_.-])[^\W\d_]+\.?){1,3}")


@lru_cache(maxsize=4096)
def _words(name: str) -> tuple[tuple[str, str | None], ...]:
    """Each word and number, in lower case, with its kind if it is a known word."""
    if not name.isascii():
        name = _HAN_KIND.sub(lambda found: _HAN_IN_ENGLISH[str(found.lastgroup)], name)
    return tuple((word, _kind(word)) for word in map(str.lower, _TOKEN.findall(_DATE.sub(" ", name))))


@lru_cache(maxsize=4096)
def _kind(word: str) -> str | None:
    found = _KIND.fullmatch(word)
    return found.lastgroup if found else None


@lru_cache(maxsize=4096)
def identity(name: str) -> Identity:
    """Return the words that may name a student: not years, nor words for work and classes and their labels."""
    left = set()
    previous = None
    for word, kind in _words(name):
        is_label = (len(word) < 5 if word.isdigit() else len(word) == 1 and word < "一") and previous is not None
        if not (kind or is_label or _YEAR.fullmatch(word) or (word.isdigit() and previous == "material")):
            left.add(word)
        previous = kind or (previous if is_label else None)
    return frozenset() if all(word.isdigit() and len(word) < 5 for word in left) else frozenset(left)


def serial(name: str) -> tuple[str, ...] | None:
    """The numbers and letters that may count students, as in "07", "essay" and "Essay (7)". None for "part 7"."""
    words = _words(name)
    if any(kind in ("piece", "material") for _, kind in words):
        return None
    return tuple(word for word, kind in words if not kind)


def is_material(name: str) -> bool:
    return not identity(name) and any(kind == "material" for _, kind in _words(name))


def is_stage(name: str) -> bool:
    """Whether a folder's name is that of a stage of the work: "drafts", "final", "part 2", "resubmissions"."""
    return not identity(name) and bool(_STAGE.search(name))


def names_whole_work(name: str) -> bool:
    """Whether a name is like "ann_essay". A student hands in one essay, so two such names suggest two students."""
    return bool(_HANDED_IN.search(name))


def are_unrelated(file: str, other: str) -> bool:
    """Whether two files' names may be two people's: ann.txt and bo.txt, but not hamlet.txt and hamlet v2.pdf."""
    first, second = (identity(split_suffix(name.rpartition("/")[2])[0]) for name in (file, other))
    return not (first <= second or second <= first)


def is_form(file: str) -> bool:
    """Whether a file is named as something that the instructor handed out: a cover sheet, a pledge, the prompt."""
    return bool(_FORM.search(file.rpartition("/")[2]))


def is_own_writing(file: str) -> bool:
    """Whether a file is named as something that the student wrote: an essay, a draft, a part, an answer."""
    return bool(_OWN_WRITING.search(file.rpartition("/")[2])) and not is_form(file)


def without_work(name: str) -> str:
    """Remove Chinese words for work and classes, such as 作业, which no space parts from a person's name."""
    return _HAN_KIND.sub(" ", name)


def is_collective(name: str) -> bool:
    """Whether a folder's name is surely that of a class or of its work: "section-a", "2025", "late essays"."""
    if words := identity(name):
        return all(map(_COMPACT_DATE.fullmatch, words)) or (is_section(name) and not _names_a_person(name))
    return not name.isdigit() or bool(_YEAR.fullmatch(name))


def is_section(name: str) -> bool:
    """Whether a folder's name singles out one of several sections: "section-a", "Period 3", "2班"."""
    words = _words(name)
    return len(words) > 1 and ("班" in name or any(kind in ("team", "section") for _, kind in words))


def likeness(name: str) -> Likeness:
    has_number = any(map(_STUDENT_NUMBER.fullmatch, identity(name)))
    if _names_a_person(name):
        return Likeness.NAME_AND_NUMBER if has_number else Likeness.PERSON
    kinds = {kind for _, kind in _words(name)}
    if "class" in kinds or _CLASS_CODE.fullmatch(name):
        return Likeness.CLASS
    if has_number or _GIVEN_NAMES.fullmatch(" ".join(identity(name))):
        return Likeness.PERSON
    return Likeness.FULL_NAME if kinds == {None} and _FULL_NAME.fullmatch(name) else Likeness.NEUTRAL


def _names_a_person(name: str) -> bool:
    return bool(_PERSON.search(name if name.isascii() else without_work(name)))
