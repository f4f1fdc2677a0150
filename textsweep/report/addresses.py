"""Where each page lies in the report. A page's name is a digest: safe on any disk, and the same in every sweep."""

import re
from hashlib import blake2b

PAGES = "pages"
PAGE_NAME = re.compile(r"(?:student|pair)-[0-9a-f]{16}\.html")


def student_path(submission: str) -> str:
    return _path("student", submission)


def pair_path(a: str, b: str) -> str:
    return _path("pair", f"{a}\0{b}")


def _path(kind: str, identity: str) -> str:
    return f"{PAGES}/{kind}-{blake2b(identity.encode(), digest_size=8).hexdigest()}.html"
