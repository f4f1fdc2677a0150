"""Files that systems, editors and an LMS leave among the students' work."""

import re

_FOLDERS = (
    r"__macosx|\.appledouble|\.trash(?:es|-\d+)?|\.spotlight-v100|\.fseventsd|\.temporaryitems"  # macOS
    r"|\$recycle\.bin|system volume information"  # Windows
    r"|\.git|\.svn|\.hg|\.bzr|\.idea|\.vscode|\.obsidian|\.ipynb_checkpoints|__pycache__"
    r"|textsweep-report"  # an earlier run's default output
)
_FILES = (
    r"\._.*|\.ds_store|\.localized|icon\ufffd"  # macOS; a folder's icon is "Icon\r"
    r"|(?:eh)?thumbs\.db|desktop\.ini|\.directory"
    r"|~\$.*|~wr.*\.tmp|\.~lock\..*|\..*\.sw[op]"  # Word, LibreOffice and Vim, while a document is open
    r"|\.git(?:ignore|keep|attributes|modules)"
)
_GRADE_SHEETS = (
    r"(?:^|[/ _-])(?:grades?|gradebook|gradesexport|fullgc|оценки)(?![^\W_])[^/]*$|成绩[^/]*$|(?:^|/)gc_[^/]*$"
)

_CLUTTER = re.compile(rf"(?:{_FOLDERS}|{_FILES})")
_GRADE_SHEET = re.compile(_GRADE_SHEETS)


def is_clutter(file: str) -> bool:
    """Whether a tidy path is clutter, or lies in a folder that is."""
    file = file.lower()
    if file.endswith((".csv", ".xls", ".xlsx")) and _GRADE_SHEET.search(file):
        return True
    # Windows marks a downloaded file with a stream, which other systems show as a file of its own.
    return file.endswith("zone.identifier") or any(map(_CLUTTER.fullmatch, file.split("/")))
