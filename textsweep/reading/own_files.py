"""textsweep's own files, which may lie among the students' work: reports and stores. They are known by content."""

import re
from pathlib import Path

HEAD_BYTES = 256 * 1024  # holds the schema of a store

# How each file of a report starts. Reports outlive releases, so add to these and take nothing away.
_REPORT_FILE = re.compile(
    r'<!doctype html>\s<html lang="\w+">\s<head>\s<meta charset="utf-8">\s(?:<meta [^>]*>\s)*'
    r"<title>[^<]* · textsweep</title>"
    r'|\{\s*"format":\s*\d+,\s*"run":\s*\{\s*"version":\s*"[^"]*",\s*"seconds":'
    "|\ufeffa,b,author_a,author_b,share_a,share_b,"
    "|\ufeffid,author,files,similarity,best_match,best_share,"
    r'|\{"textsweep_origin":'
    r"|/\* What every page has: type, cards"
    r"|/\* overview\.js shows a page of each long list"
    r"|/\* The student and pair pages\. Each colour"
    r"|// The overview: long lists come a page at a time"
    r"|// The student and pair pages: a click".encode()
)
_REPORT_SUFFIXES = (".html", ".json", ".csv", ".css", ".js")
_SQLITE = b"SQLite format 3\0"
_STORE_SCHEMA = b"CONSTRAINT installation_pk PRIMARY KEY"
_STORE_NAME = re.compile(r"(?:^|[/.])textsweep(?:-\d+)?\.db(?:\.schema-\d+\.\w+)?$")
JOURNAL_SUFFIXES = ("-journal", "-wal", "-shm")  # of the files that SQLite keeps beside a database
_JOURNAL = re.compile(rb"\xd9\xd5\x05\xf9|\x37\x7f\x06|\x18\xe2\x2d\x00|\x00\x2d\xe2\x18|\x00{8}|\Z")


def head_of(path: Path) -> bytes:
    with path.open("rb") as stream:
        return stream.read(HEAD_BYTES)


def is_report_file(head: bytes) -> bool:
    return _REPORT_FILE.match(head) is not None


def is_store(file: str, head: bytes) -> bool:
    """Whether it is a store or a backup of one. A new store may have no schema yet, so there its name decides."""
    if head.startswith(_SQLITE) and head.find(_STORE_SCHEMA, 0, HEAD_BYTES) >= 0:
        return True
    return (not head or head.startswith(_SQLITE)) and _STORE_NAME.search(file) is not None


class OwnFiles:
    """Picks textsweep's files out of one walk. It remembers the stores, so that it knows their journals."""

    def __init__(self) -> None:
        self._stores: set[str] = set()

    def recognise(self, file: str, head: bytes) -> bool:
        if is_store(file, head):
            self._stores.add(file)
            return True
        if file.endswith(JOURNAL_SUFFIXES) and _JOURNAL.match(head):
            store = file.rpartition("-")[0]
            return store in self._stores or _STORE_NAME.search(store) is not None
        return file.endswith(_REPORT_SUFFIXES) and is_report_file(head)
