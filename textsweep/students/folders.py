"""Students in plain folders: a file is a student and so is a folder, unless it holds a class or a section.

Taking a section for a student hides all copying in it. Taking a student for a section only pairs their own drafts.
So a folder whose files may be several people's is a student only if there is evidence for that.
"""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field

from textsweep.reading.filenames import names_an_archive, split_suffix
from textsweep.students import names
from textsweep.students.names import Identity, Likeness

_FEW = 5  # the most titles in one student's folder; with more, it is a section whatever its name
_DEEPEST = 32  # folders below this level are not told apart
_ATTACHMENT = re.compile(  # what goes with an essay and may have any name: pictures, recordings, data, code
    r"\.(?:jpe?g|png|gif|bmp|tiff?|webp|heic|svg|eps|mp[34]|m4a|mov|wav|xlsx?|ods|csv|tsv|json|xml"
    r"|bib|bbl|bst|cls|sty|aux|log|toc|css|js|py|ipynb|r|m|c|cpp|h|java)$",
    re.IGNORECASE,
)
_PAGE_ASSETS = "_files"  # ends the name of the folder that a browser saves beside a page


@dataclass(frozen=True, slots=True)
class Unit:
    """One student's file or folder."""

    within: tuple[str, ...]  # the folders around it
    name: str
    files: list[str]
    is_folder: bool


@dataclass(slots=True)
class _Folder:
    """A folder or an archive. Files and folders of one stem, such as ann.docx and ann.pdf, are kept together."""

    files: dict[str, list[str]] = field(default_factory=dict)
    folders: dict[str, "_Folder"] = field(default_factory=dict)
    holds_class: bool = False

    def all_files(self) -> list[str]:
        own = [file for files in self.files.values() for file in files]
        return own + [file for folder in self.folders.values() for file in folder.all_files()]


@dataclass(slots=True)
class _Contents:
    """What the names in a folder say."""

    # A title is what may be a person's name, or the title of a work. With each: its name, and whether it is a folder's.
    titles: dict[Identity, tuple[str, bool]] = field(default_factory=dict)
    serials: set[tuple[str, ...]] = field(default_factory=set)  # of names such as essay.docx and essay2.docx
    has_plain_name: bool = False  # those, or names such as draft.docx

    @property
    def is_one_work(self) -> bool:
        return not self.titles and len(self.serials) < 2

    @property
    def has_too_many(self) -> bool:
        """Whether it has too many names for one student, even if each title is there in two versions."""
        return len(self.titles) > 2 * _FEW or len(self.serials) > _FEW

    def works(self) -> list[Identity]:
        """The titles that no other extends: "hamlet" and "hamlet ending" are one work."""
        return [title for title in self.titles if not any(title < other for other in self.titles)]

    def add(self, name: str, own: Identity, is_folder: bool) -> None:
        identity = names.identity(name)
        if title := identity - own:
            self.titles[title] = name, is_folder
            return
        self.has_plain_name = True
        if not identity and (serial := names.serial(name)) is not None:
            self.serials.add(serial)


def find_units(files: Iterable[str], others: Iterable[str] = ()) -> list[Unit]:
    """Find the students among the files. `others` are files whose students are known: their folders hold a class."""
    top = _Folder()
    for file in files:
        *parts, name = file.split("/", _DEEPEST)
        folder = top
        for stem in map(_folder_stem, parts):
            folder = folder.folders.get(stem) or folder.folders.setdefault(stem, _Folder())
        folder.files.setdefault(split_suffix(name)[0], []).append(file)
    for path in {file.rpartition("/")[0] for file in others} if top.folders else ():
        folder = top
        for stem in map(_folder_stem, path.split("/")):
            if stem not in folder.folders:
                break
            folder = folder.folders[stem]
            folder.holds_class = True
    return list(_units(top, (), is_top=True))


def _folder_stem(name: str) -> str:
    return split_suffix(name)[0] if names_an_archive(name) else name


def _units(folder: _Folder, within: tuple[str, ...], is_top: bool) -> Iterator[Unit]:
    """Yield the students in a class's folder. `is_top` says that each folder around it holds little else."""
    for name in [name for name in folder.folders if name.endswith(_PAGE_ASSETS)]:
        if (page := name.removesuffix(_PAGE_ASSETS)) in folder.files:
            folder.files[page] += folder.folders.pop(name).all_files()
    is_alone = is_top and len(folder.folders) == 1 and len(folder.files) < 2 and not folder.holds_class
    contents = {
        name: _contents(name, inner, is_alone) for name, inner in folder.folders.items() if not inner.holds_class
    }
    students = (
        {name for name in contents if _is_only_folder_a_student(name, contents[name])}
        if is_alone
        else _students(contents)
    )
    for name, inner in folder.folders.items():
        if name in students:
            yield Unit(within, name, inner.all_files() + folder.files.pop(name, []), is_folder=True)
        else:
            yield from _units(inner, (*within, name), is_top=is_alone)
    for name, files in folder.files.items():
        yield Unit(within, name, files, is_folder=False)


def _contents(name: str, folder: _Folder, is_alone: bool) -> _Contents:
    """Collect the names in a folder. Pictures, data and a folder of sources count only if they are all that it has."""
    found = _Contents()
    if len(folder.files) == 1 and not folder.folders and not names.identity(*folder.files):
        found.has_plain_name = True  # the usual essay.docx, for which the folder's name need not be looked at
        return found
    own = names.identity(name)
    with_material = bool(folder.folders) and (is_alone or names.is_collective(name))
    _add_names(folder, own, found, with_material, with_attachments=False)
    if not (found.titles or found.has_plain_name):
        _add_names(folder, own, found, with_material=True, with_attachments=True)
    return found


def _add_names(folder: _Folder, own: Identity, found: _Contents, with_material: bool, with_attachments: bool) -> None:
    """Add the names in a folder, less the words of its `own` name, until there are too many for one student."""
    for stem, files in folder.files.items():
        if found.has_too_many:
            return
        if with_attachments or not all(map(_ATTACHMENT.search, files)):
            found.add(stem, own, is_folder=False)
    for name, inner in folder.folders.items():
        if found.has_too_many:
            return
        if with_material or not (names.is_material(name) or name.endswith(_PAGE_ASSETS)):
            if names.identity(name) or names.serial(name):
                found.add(name, own, is_folder=True)
            _add_names(inner, own | names.identity(name), found, with_material, with_attachments)


def _is_only_folder_a_student(name: str, contents: _Contents) -> bool:
    """Whether a folder with none beside it is one student's late work. More often it wraps the class."""
    if contents.is_one_work:
        return not names.is_collective(name) or bool(names.serial(name))
    if contents.has_too_many or names.is_collective(name):
        return False
    own, works = names.likeness(name), contents.works()
    if not works:
        return own > Likeness.NEUTRAL
    rival = max(names.likeness(contents.titles[title][0]) for title in works)
    if len(works) > 1:
        return own is Likeness.NAME_AND_NUMBER and rival < Likeness.FULL_NAME
    is_clearer = own >= Likeness.PERSON > rival
    return is_clearer or (own >= rival and contents.has_plain_name and len(contents.serials) < 2)


def _students(folders: dict[str, _Contents]) -> set[str]:
    """Pick the sibling folders that are students. The clear cases help to decide the doubtful ones."""
    students, doubtful, support = set(), {}, 0.0
    for name, contents in folders.items():
        if contents.is_one_work:
            students.add(name)
            support += 1
        elif names.is_collective(name):
            continue
        elif len(contents.works()) < 2 and len(contents.serials) < 2:
            students.add(name)
            support += 1 if contents.has_plain_name else 0.5  # a lone title may be a section's only student
        else:
            doubtful[name] = contents
    siblings_agree = support >= len(doubtful)
    # essay1 to essay3 in one folder and essay4 to essay6 in the next: the numbers count students, not drafts.
    numbered = [contents.serials for contents in doubtful.values() if len(contents.serials) > 1]
    if len(numbered) > 1 and sum(map(len, numbered)) == len(set().union(*numbered)):
        doubtful = {name: contents for name, contents in doubtful.items() if len(contents.serials) < 2}
    uses = Counter(title for contents in folders.values() for title in contents.titles)
    return students | {name for name, contents in doubtful.items() if _is_student(name, contents, uses, siblings_agree)}


def _is_student(name: str, contents: _Contents, uses: Counter[Identity], siblings_agree: bool) -> bool:
    """Decide on a folder with several titles, by whether its own name or two of theirs look more like people's."""
    works = contents.works()
    named = (contents.titles[title] for title in works)
    rivals = sorted(names.likeness(title) + (is_folder or names.names_whole_work(title)) for title, is_folder in named)
    own, rival = names.likeness(name), rivals[-2] if len(rivals) > 1 else Likeness.NEUTRAL
    if own > rival and own >= Likeness.PERSON and siblings_agree:
        return True
    if contents.has_too_many or own < rival or rival >= Likeness.PERSON:
        return False
    if all(uses[title] >= len(works) for title in works):  # names that recur in the other folders are those of tasks
        return True
    if len(works) > _FEW:
        return False
    if contents.has_plain_name:
        return own > rival or siblings_agree or len(works) == 2
    # Nothing tells honors/kofi.txt and honors/xiu.txt from kofi/hamlet.txt and kofi/lear.txt, so both are split.
    return own > rival or (siblings_agree and own >= Likeness.FULL_NAME)
