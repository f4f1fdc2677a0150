"""The zip of XML parts that DOCX, PPTX and ODT files are, opened within the limits."""

import io
import posixpath
import zipfile
from functools import lru_cache
from typing import NamedTuple
from urllib.parse import unquote
from xml.etree.ElementTree import Element, fromstring

from textsweep.model.document import UnreadableError
from textsweep.model.message import Message
from textsweep.reading import refusals
from textsweep.reading.isolation import budget
from textsweep.reading.limits import MARKUP_BYTES, MARKUP_TAGS, MB, PARSER_SECONDS_A_TAG

# Strict OOXML differs from the usual kind, as far as text goes, only in these names.
_STRICT_NAMESPACES = {
    f"http://purl.oclc.org/ooxml/{family}/{name}".encode(): (
        f"http://schemas.openxmlformats.org/{family}/2006/{name}".encode()
    )
    for family, name in [
        ("wordprocessingml", "main"),
        ("presentationml", "main"),
        ("drawingml", "main"),
        ("officeDocument", "relationships"),
    ]
}
_PICTURE_FOLDERS = ("word/media/", "ppt/media/", "pictures/")
_ICON_BYTES = 5_000  # a smaller picture holds no paragraph

RELATION_ID = "{http://schemas.openxmlformats.org/officeDocument/2006/relationships}id"


class Relation(NamedTuple):
    kind: str  # the last word of its type, such as "styles"
    part: str


class Package:
    def __init__(self, data: bytes) -> None:
        self._zip = zipfile.ZipFile(io.BytesIO(data))
        self._parts = {info.filename.replace("\\", "/").lower(): info for info in self._zip.infolist()}
        self._bytes_left = MARKUP_BYTES
        self._tags_left = MARKUP_TAGS

    def __contains__(self, part: str) -> bool:
        return part.lower() in self._parts

    def read(self, part: str) -> bytes:
        """The part's bytes; none if it is missing."""
        if (info := self._parts.get(part.lower())) is None:
            return b""
        if info.flag_bits & 1:
            raise UnreadableError(refusals.ENCRYPTED)
        # zipfile bounds the output of deflate only, and office programs write nothing else.
        if info.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
            raise UnreadableError(refusals.damaged(Message("an office document")))
        self._bytes_left -= info.file_size
        if self._bytes_left < 0:
            limit = Message("{size:d} MB of unpacked content", size=MARKUP_BYTES // MB)
            raise UnreadableError(refusals.too_large(limit))
        with self._zip.open(info) as stream:
            return stream.read(info.file_size)

    def markup(self, part: str) -> bytes:
        markup = self.read(part)
        tags = markup.count(b"<")
        self._tags_left -= tags
        if self._tags_left < 0:
            raise UnreadableError(refusals.TOO_MANY_TAGS)
        budget.extend(tags * PARSER_SECONDS_A_TAG)
        return markup

    def tree(self, part: str) -> Element:
        return parse(self.markup(part))

    def relations(self, part: str) -> dict[str, Relation]:
        """The parts that an OOXML part refers to, by id. The package itself is the part ""."""
        folder, name = posixpath.split(part)
        return {
            entry.get("Id", ""): Relation(
                entry.get("Type", "").rpartition("/")[2],
                posixpath.normpath(posixpath.join("/", folder, unquote(entry.get("Target", "")))).lstrip("/"),
            )
            for entry in self.tree(posixpath.join(folder, "_rels", f"{name}.rels"))
            if entry.get("TargetMode") != "External"
        }

    def pictures(self) -> list[str]:
        """The parts that are embedded pictures, with image2 before image10."""
        names = sorted(self._parts, key=lambda name: (len(name), name))
        return [
            name for name in names if name.startswith(_PICTURE_FOLDERS) and self._parts[name].file_size > _ICON_BYTES
        ]


def related(relations: dict[str, Relation], kind: str) -> str:
    """The first related part of a kind, or "", which reads as an empty part."""
    return next((relation.part for relation in relations.values() if relation.kind == kind), "")


def parse(markup: bytes) -> Element:
    if not markup:
        return Element("missing")
    if b"<!ENTITY" in markup:  # no office program declares one, and a few can unfold into gigabytes
        raise UnreadableError(refusals.damaged(Message("an office document")))
    if b"purl.oclc.org" in markup:
        for strict, usual in _STRICT_NAMESPACES.items():
            markup = markup.replace(strict, usual)
    return fromstring(markup)


@lru_cache(maxsize=1024)
def local(tag: str) -> str:
    """A tag's name without its namespace."""
    return tag.rpartition("}")[2]
