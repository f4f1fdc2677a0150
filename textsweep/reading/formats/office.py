"""Files that are a zip inside: which reader takes them, if any."""

from dataclasses import replace

from textsweep.model.document import Document, UnreadableError
from textsweep.model.message import Message
from textsweep.reading import refusals
from textsweep.reading.formats import docx, odt, pptx
from textsweep.reading.formats.package import Package, related

_HEADING_CHARACTERS = 200  # a name and a title; with no more than this, the work may be in pasted pictures
_OPEN_DOCUMENT = b"application/vnd.oasis.opendocument."
_MAIN_PARTS = ("word/document.xml", "ppt/presentation.xml", "xl/workbook.xml")
_APPLE_PART = "Index/Document.iwa"
_IDENTIFYING_PARTS = [
    *([part] for part in ("[Content_Types].xml", _APPLE_PART, *_MAIN_PARTS)),
    ["content.xml", "mimetype"],
    ["content.xml", "META-INF/manifest.xml"],
    ["mimetype", "META-INF/container.xml"],  # EPUB
]


def is_office(data: bytes) -> bool:
    """Whether bytes that start like a zip are an office file rather than an archive. It needs the whole file."""
    try:
        package = Package(data)
    except Exception:  # cut short, so that only the first member's name can tell
        return data[30:].startswith((b"[Content_Types].xml", b"mimetype", b"_rels/", b"docProps/", b"word/", b"ppt/"))
    return any(all(part in package for part in parts) for parts in _IDENTIFYING_PARTS)


def read(data: bytes) -> Document:
    package = Package(data)
    document = _read_text(package)
    if len(document.text) > _HEADING_CHARACTERS or not (pasted := package.pictures()):
        return document
    from textsweep.reading.formats import pictures

    try:
        scan = pictures.read(map(package.read, pasted))
    except UnreadableError as error:
        if not document.text:
            raise
        notes = (*document.notes, Message("it has little text, and OCR read none in its pictures"))
        return replace(document, notes=notes, provisional=error.refusal.provisional)
    text = f"{document.text}\n\n{scan.text}".lstrip("\n")
    return replace(document, text=text, pages=(), notes=document.notes + scan.notes, provisional=scan.provisional)


def _read_text(package: Package) -> Document:
    if "content.xml" in package:
        if package.read("mimetype").startswith(_OPEN_DOCUMENT + b"spreadsheet"):
            raise UnreadableError(refusals.unsupported(Message("a spreadsheet")))
        return odt.read(package)
    main_part = related(package.relations(""), "officeDocument")
    main_part = next((part for part in (main_part, *_MAIN_PARTS) if part in package), "")
    if main_part.startswith("ppt/"):
        return pptx.read(package, main_part)
    if main_part.startswith("xl/"):
        raise UnreadableError(refusals.unsupported(Message("a spreadsheet")))
    if main_part:
        return docx.read(package, main_part)
    if _APPLE_PART in package:
        raise UnreadableError(refusals.unsupported(Message("from Apple's Pages, Keynote or Numbers")))
    if "[Content_Types].xml" in package and not package.relations(""):
        raise UnreadableError(refusals.damaged(Message("an office document")))
    raise UnreadableError(refusals.unsupported(Message("a zip that holds no Word, PowerPoint or OpenDocument text")))
