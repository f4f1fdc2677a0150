"""The least that makes a Word or PowerPoint 97 file, after [MS-DOC], [MS-PPT] and [MS-CFB]."""

import struct

_PROPERTIES = {
    "plain": b"",
    "bold": b"\x35\x08\x01",
    "white": b"\x70\x68\xff\xff\xff\x00",
    "tiny": b"\x43\x4a\x02\x00",
    "deleted": b"\x00\x08\x01",
    "link": b"",
}
MARKS = {*_PROPERTIES, "paragraph"}
_SECTOR, _TEXT_START = 512, 1024
_END, _FREE, _TABLE_SECTOR = -2, -1, -3


def make(paragraphs):
    text, run_pages, paragraph_pages = b"", [], []
    for _, runs in paragraphs:
        start = len(text)
        for mark, run in [*runs, ("plain", "\r")]:
            encoded = (f'\x13HYPERLINK "x"\x14{run}\x15' if mark == "link" else run).encode("utf-16-le")
            properties = bytes([5, 0, len(_PROPERTIES[mark])]) + _PROPERTIES[mark]  # they lie 5 words into the page
            run_pages.append(_page(len(text), len(text + encoded), properties))
            text += encoded
        paragraph_pages.append(_page(start, len(text), b""))
    body = _padded(text)
    first_page = (_TEXT_START + len(body)) // _SECTOR
    pieces = struct.pack("<BIIIHIH", 2, 16, 0, len(text) // 2, 0, _TEXT_START, 0)
    run_index, paragraph_index = _index(run_pages, first_page), _index(paragraph_pages, first_page + len(run_pages))
    header = bytearray(_TEXT_START)
    for offset, layout, *values in [
        (0x00, "<HH", 0xA5EC, 0xC1),
        (0x0A, "<H", 0x1200),  # Unicode, with its tables in the stream 1Table
        (0x20, "<H", 14),
        (0x3E, "<H", 22),
        (0x4C, "<I", len(text) // 2),
        (0x98, "<H", 93),
        (0xFA, "<II", len(pieces), len(run_index)),
        (0x102, "<II", len(pieces + run_index), len(paragraph_index)),
        (0x1A2, "<II", 0, len(pieces)),
    ]:
        struct.pack_into(layout, header, offset, *values)
    document = bytes(header) + body + b"".join(run_pages + paragraph_pages)
    return compound_file({"1Table": pieces + run_index + paragraph_index, "WordDocument": document})


def _page(start, end, properties):
    """A page of formatting for one stretch of the text."""
    return (struct.pack("<II", _TEXT_START + start, _TEXT_START + end) + properties).ljust(_SECTOR - 1, b"\0") + b"\1"


def _index(pages, first):
    edges = b"".join(page[:4] for page in pages) + b"".join(page[4:8] for page in pages[-1:])
    return edges + struct.pack(f"<{len(pages)}I", *range(first, first + len(pages)))


def ppt(slides):
    """Slides, each given as its text."""

    def record(kind, content, version=0):
        return struct.pack("<HHI", version, kind, len(content)) + content

    outline = b"".join(
        record(1011, struct.pack("<5I", number, 0, 1, 255 + number, 0))  # a slide begins
        + record(3999, struct.pack("<I", 1))  # its body
        + record(4000, text.encode("utf-16-le"))
        for number, text in enumerate(slides, 1)
    )
    return compound_file({"PowerPoint Document": record(1000, record(4080, outline, 15), 15)})


def compound_file(streams):
    """Up to three streams, each padded so that none needs the container's store for small ones."""
    data, chain, entries = b"", [_END], [_entry("Root Entry", 5, _FREE, 1, _END, 0)]
    for number, (name, content) in enumerate(streams.items(), 1):
        content = _padded(content.ljust(4096, b"\0"))
        entries.append(_entry(name, 2, number + 1 if number < len(streams) else _FREE, _FREE, len(chain), len(content)))
        chain += [*range(len(chain) + 1, len(chain) + len(content) // _SECTOR), _END]
        data += content
    tables = range(len(chain), len(chain) + len(chain) // 127 + 1)
    chain += [_TABLE_SECTOR] * len(tables)
    header = b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1" + struct.pack(
        f"<16x5H6x9i{len(tables)}i", 0x3E, 3, 0xFFFE, 9, 6, 0, len(tables), 0, 0, 4096, _END, 0, _END, 0, *tables
    )
    table = struct.pack(f"<{len(chain)}i", *chain).ljust(len(tables) * _SECTOR, b"\xff")
    return header.ljust(_SECTOR, b"\xff") + _padded(b"".join(entries)) + data + table


def _entry(name, kind, sibling, child, start, size):
    encoded = f"{name}\0".encode("utf-16-le")
    return struct.pack("<64sHBB3i36xiQ", encoded, len(encoded), kind, 1, _FREE, sibling, child, start, size)


def _padded(data):
    return data + bytes(-len(data) % _SECTOR)
