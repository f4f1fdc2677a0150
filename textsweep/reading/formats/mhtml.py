"""Web archives (MHTML), which some editors export under the name of a Word file."""

from email import message_from_bytes

from textsweep.model.document import Document, UnreadableError
from textsweep.model.message import Message
from textsweep.reading import refusals
from textsweep.reading.formats import html
from textsweep.reading.formats.plain import decode


def read(data: bytes) -> Document:
    return html.read(page(data))


def page(data: bytes) -> str:
    for part in message_from_bytes(data).walk():
        content = part.get_payload(decode=True)
        if part.get_content_type() == "text/html" and isinstance(content, bytes):
            return decode(content)
    raise UnreadableError(refusals.damaged(Message("a web archive")))
