"""Recognising the names that Moodle, Canvas, Blackboard and Brightspace give to the files of a bulk download."""

import re

# Each matches from the start of a file's or a folder's name.
_PATTERNS = {
    # The number is the student's in this assignment only. A team has its own name, and the default team no number.
    "Moodle": re.compile(r"(?P<name>.+?)(?:_(?P<number>\d+))?_assignsubmission_[a-z]"),
    "Blackboard": re.compile(r"(?P<head>.+?_.+?)_attempt_(?P<day>\d{4}-\d\d-\d\d)-(?P<time>\d\d-\d\d-\d\d)"),
    "Brightspace": re.compile(r"(?P<user>\d+)-\d+ - (?P<name>.+?) ?- (?P<when>[^-]*\b20\d\d(?!\d).*?)(?: - |$)"),
    "Canvas": re.compile(
        r"(?:(?:LATE_)?(?P<anon>anon_[A-Za-z\d]+)|(?P<name>[^\sA-Z]+?)(?:_LATE|_late)?_(?P<user>[1-9]\d*))"
        r"_(?:(?P<upload>[1-9]\d*)_(?P<rest>.+)|(?:text|link)\.html$)"
    ),
}
_PREFILTER = re.compile(
    r"_(?:assignsubmission_|attempt_\d|\d+_|(?:text|link)\.html)| - "
)  # one quick test for all four
_KEYWORDS = {"Moodle": "_assignsubmission_", "Blackboard": "_attempt_", "Brightspace": " - ", "Canvas": "_"}


def lms_name_start(file: str) -> int | None:
    """Where in a path the first name that an LMS may have given starts."""
    found = recognise(file)
    return found[1].pos if found else None


def recognise(file: str) -> tuple[str, re.Match[str]] | None:
    """Return the LMS that named a part of the path, and the match. Parts after the first were named by the student."""
    if not _PREFILTER.search(file):
        return None
    start = 0
    for part in file.split("/"):
        for lms, pattern in _PATTERNS.items():
            if _KEYWORDS[lms] in part and (found := pattern.match(file, start, start + len(part))):
                return lms, found
        start += len(part) + 1
    return None
