"""Files that systems, editors and an LMS leave among the students' work."""

import re
from collections.abc import Iterator

from textsweep.model.document import Refusal
from textsweep.reading.lms_names import lms_name_start

Found = tuple[str, bytes | Refusal]

# Names that only programs give.
_FOLDERS = (
    r"__macosx|\.appledouble|\.trash(?:es|-\d+)?|\.spotlight-v100|\.fseventsd|\.temporaryitems"  # macOS
    r"|\$recycle\.bin|system volume information"  # Windows
    r"|\.git|\.svn|\.hg|\.bzr|\.idea|\.vscode|\.obsidian|\.ipynb_checkpoints|__pycache__"
)
_FILES = (
    r"\.ds_store|\.localized|icon\ufffd"  # macOS; a folder's icon is "Icon\r"
    r"|(?:eh)?thumbs\.db|desktop\.ini|\.directory"
    r"|~wr[^/]*\.tmp|\.~lock\.[^/]*#|\.[^/]*\.sw[op]"  # Word, LibreOffice and Vim, while a document is open
    r"|\.git(?:ignore|keep|attributes|modules)?"
)
_CLUTTER = re.compile(rf"(?:^|/)(?:(?:{_FOLDERS})/|(?:{_FILES})$)")

# Names that a student's file may have too.
_GRADE_SHEET = re.compile(
    r"(?:^|[ _-])(?:grades?|gradebook|gradesexport|fullgc|оценки)(?![^\W_])|成绩|^gc_", re.IGNORECASE
)
_SIDECAR_PREFIXES = ("._", "~$")  # of macOS's metadata for a file, and of Word's lock on one
_SIDECAR_BYTES = 512  # Word's lock has 162
_APPLE_DOUBLE = b"\x00\x05\x16\x07"
_INDEX_PAGE = "index.html"
_LISTING = re.compile(rb"<(?:table|a)[\s>]", re.IGNORECASE)
_SHORTEST_ESSAY_BYTES = 512


def is_clutter(file: str) -> bool:
    """Whether a tidy path is clutter by its name alone, or lies in a folder that is. A folder's path ends in "/"."""
    file = file.lower()
    # Windows marks a downloaded file with a stream, which other systems show as a file of its own.
    return file.endswith("zone.identifier") or _CLUTTER.search(file) is not None


def without_clutter(found: Iterator[Found]) -> Iterator[Found]:
    """Drop the clutter that only its content and its neighbours tell from a student's work."""
    kept = (item for item in found if not (isinstance(item[1], bytes) and item[1].startswith(_APPLE_DOUBLE)))
    return _without_index_pages(_without_locks_and_grades(kept))


def _without_locks_and_grades(found: Iterator[Found]) -> Iterator[Found]:
    """Drop lock files and grade sheets, unless a folder holds nothing else: then a student handed in the wrong file."""
    with_work = {""}  # folders; the top one is no student's
    held: dict[str, list[Found]] = {}  # by folder
    for item in found:
        folder = item[0].rpartition("/")[0]
        if not _is_lock_or_grades(*item):
            while folder not in with_work:
                with_work.add(folder)
                held.pop(folder, None)
                folder = folder.rpartition("/")[0]
            yield item
        elif folder not in with_work:
            held.setdefault(folder, []).append(item)
    yield from (item for items in held.values() for item in items)


def _is_lock_or_grades(file: str, content: bytes | Refusal) -> bool:
    name = file.rpartition("/")[2]
    if name.startswith(_SIDECAR_PREFIXES):
        return isinstance(content, Refusal) or len(content) <= _SIDECAR_BYTES
    is_sheet = name.lower().endswith((".csv", ".xls", ".xlsx"))
    return is_sheet and _GRADE_SHEET.search(name) is not None and lms_name_start(file) is None


def _without_index_pages(found: Iterator[Found]) -> Iterator[Found]:
    """Drop an index.html that lists the files named by an LMS beside it. Any other is a student's page."""
    lms_folders: set[str] = set()
    held: list[tuple[str, Found]] = []  # index pages of the folders that the walk is in, outermost first
    for item in found:
        file = item[0]
        while held and not file.startswith(held[-1][0]):
            folder, page = held.pop()
            if folder not in lms_folders:
                yield page
        if (start := lms_name_start(file)) is not None:
            lms_folders.add(file[:start])
        if (file == _INDEX_PAGE or file.endswith(f"/{_INDEX_PAGE}")) and _may_be_listing(item[1]):
            held.append((file.removesuffix(_INDEX_PAGE), item))
        else:
            yield item
    yield from (page for folder, page in held if folder not in lms_folders)


def _may_be_listing(page: bytes | Refusal) -> bool:
    return isinstance(page, bytes) and (len(page) < _SHORTEST_ESSAY_BYTES or _LISTING.search(page) is not None)
