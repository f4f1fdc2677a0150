"""Rich Text Format, read as it looks with all tracked changes accepted."""

import re
from binascii import a2b_hex
from dataclasses import dataclass, replace

from textsweep.model.document import Document, UnreadableError
from textsweep.model.message import Message
from textsweep.reading import refusals
from textsweep.reading.formats.draft import TWIPS_A_POINT, Draft, Paragraph, Role, role_of_indent, role_of_style
from textsweep.reading.formats.visibility import PLAIN, WHITE, Colour, Visibility

# A control word with its number, bytes in hex, a control symbol or a brace, or plain bytes.
_TOKEN = re.compile(rb"\\([a-zA-Z]{1,32})(-?\d{1,10})? ?|((?:\\'[0-9a-fA-F]{2})+)|(\\[\s\S]|[{}])|([^\\{}\r\n]+)")
# A Unicode character with one byte to stand in for it. Russian and Chinese are long runs of these, taken at once.
_UNICODE_RUN = re.compile(rb"(?:\\u-?\d{1,5} ?(?:\\'[0-9a-fA-F]{2}|\?))+")
_CODE = re.compile(rb"u(-?\d+)")
_DEEPEST = 1000  # groups within groups; real files reach about 20

_CHARACTERS = {
    b"line": "\n", b"page": "\n", b"tab": " ", b"emspace": " ", b"enspace": " ", b"emdash": "—", b"endash": "–",
    b"lquote": "‘", b"rquote": "’", b"ldblquote": "“", b"rdblquote": "”", b"bullet": "•", b"zwj": "\u200d",
    b"zwnj": "\u200c", b"\\~": "\xa0", b"\\_": "-",
}  # fmt: skip
_PARAGRAPH_ENDS = frozenset({b"par", b"sect", b"cell", b"nestcell", b"\\\n", b"\\\r"})
# Groups whose content is not the document's text. So is every group marked \*, apart from those in _WANTED.
_SKIPPED = frozenset(
    {b"info", b"pict", b"objdata", b"fldinst", b"listtext", b"pntext", b"xe", b"tc", b"annotation", b"nonesttables"}
    | {b"header", b"headerl", b"headerr", b"headerf", b"footer", b"footerl", b"footerr", b"footerf"}
    | {b"sp", b"shprslt", b"nonshppict", b"ftnsep", b"ftnsepc", b"aftnsep", b"aftnsepc"}
)
_WANTED = frozenset({b"footnote", b"shpinst", b"do", b"cs", b"ud"})
_TABLES = frozenset({b"fonttbl", b"colortbl", b"stylesheet"})
_CODE_PAGES = {  # of a font's \fcharset
    0: 1252, 77: 10000, 128: 932, 129: 949, 134: 936, 136: 950, 161: 1253, 162: 1254, 177: 1255, 178: 1256, 186: 1257,
    204: 1251, 222: 874, 238: 1250,
}  # fmt: skip
_CODECS = {936: "gb18030", 10000: "mac_roman", 10007: "mac_cyrillic", 65001: "utf-8"} | {
    page: f"cp{page}" for page in (437, 850, 866, 874, 932, 949, 950, *range(1250, 1259))
}


@dataclass(slots=True)
class _Group:
    """The state that a pair of braces saves and restores."""

    destination: bytes = b""  # a table, b"skip", b"footnote", b"box", or b"" for the body
    font: int = 0
    style: int = 0
    colour: int = 0
    highlight: int = 0
    shading: int = 0
    points: float = PLAIN.points
    concealed: bool = False
    deleted: bool = False
    fallback_bytes: int = 1  # that follow each \u for programs without Unicode
    in_table: bool = False
    in_list: bool = False
    indent: int = 0
    first_indent: int = 0


_NUMBERS = {
    b"f": "font", b"s": "style", b"cf": "colour", b"highlight": "highlight", b"chcbpat": "highlight",
    b"cb": "highlight", b"cbpat": "shading", b"uc": "fallback_bytes", b"li": "indent", b"fi": "first_indent",
}  # fmt: skip
_SWITCHES = {b"v": "concealed", b"deleted": "deleted", b"mvfmf": "deleted", b"intbl": "in_table", b"ls": "in_list"}


def read(data: bytes) -> Document:
    return _Reader().read(data)


class _Reader:
    def __init__(self) -> None:
        self.draft = Draft()
        self.groups = [_Group()]
        self.open: dict[bytes, Paragraph] = {}  # the paragraph being written, by destination
        self.pending = bytearray()  # one character may span several tokens
        self.to_skip = 0
        self.starred = False
        self.code_page = 1252
        self.default_font = 0
        self.font_pages: dict[int, int] = {}
        self.roles: dict[int, Role | None] = {}
        self.colours: list[Colour | None] = []
        self.channels: dict[bytes, int] = {}
        self.row_is_shaded = False

    def read(self, data: bytes) -> Document:
        position = 0
        while token := _TOKEN.search(data, position):
            position = token.end()
            word, number, hexadecimal, symbol, plain = token.groups()
            if hexadecimal or plain or symbol in (b"\\\\", b"\\{", b"\\}"):
                if self.groups[-1].destination != b"skip":
                    content = a2b_hex(hexadecimal.replace(b"\\'", b"")) if hexadecimal else plain or symbol[1:]
                    self.pending += content[self.to_skip :]
                    self.to_skip = max(0, self.to_skip - len(content))
                continue
            self.flush()
            if word == b"bin":
                position += max(0, int(number or 0))
            elif symbol == b"{":
                self.groups.append(replace(self.groups[-1]))
            elif symbol == b"}":
                self.groups.pop()
            elif self.groups[-1].destination == b"skip":
                continue
            elif word == b"u" and self.groups[-1].fallback_bytes and (run := _UNICODE_RUN.match(data, token.start())):
                self.write("".join([chr(int(code) % 0x10000) for code in _CODE.findall(run[0])]))
                position, self.to_skip = run.end(), max(0, self.groups[-1].fallback_bytes - 1)
            else:
                self.control(word or symbol, None if number is None else int(number))
            if len(self.groups) == 1:
                self.draft.is_partial = data.find(b"\\par", position) >= 0  # a stray brace closed the document early
                return self.draft.finish()
            if len(self.groups) > _DEEPEST:
                raise UnreadableError(refusals.TOO_DEEP)
        raise UnreadableError(refusals.damaged(Message("an RTF document")))

    def control(self, word: bytes, number: int | None) -> None:
        group, starred, self.starred = self.groups[-1], self.starred, word == b"\\*"
        if word in _SKIPPED or (starred and word not in _WANTED):
            group.destination = b"skip"
        elif word in _NUMBERS:
            setattr(group, _NUMBERS[word], number or 0)
        elif word in _SWITCHES:
            setattr(group, _SWITCHES[word], number != 0)
        elif word == b"u" and number is not None:
            self.write(chr(number % 0x10000))
            self.to_skip = max(0, group.fallback_bytes)
        elif word in _CHARACTERS:
            self.write(_CHARACTERS[word])
        elif word in _PARAGRAPH_ENDS:
            self.open.pop(group.destination, None)
        elif word == b"fs":
            group.points = number / 2 if number else PLAIN.points
        elif word == b"plain":
            group.font, group.colour, group.highlight, group.points = self.default_font, 0, 0, PLAIN.points
            group.concealed = group.deleted = False
        elif word == b"pard":
            group.style = group.shading = group.indent = group.first_indent = 0
            group.in_table = group.in_list = False
        elif word in (b"footnote", b"shptxt", b"dptxbxtext"):
            group.destination = word if word == b"footnote" else b"box"
            self.open.pop(group.destination, None)
        elif word in _TABLES:
            group.destination = word
        else:
            self.setting(word, number or 0)

    def setting(self, word: bytes, number: int) -> None:
        if word == b"ansicpg":
            self.code_page = number
        elif word == b"deff":
            self.default_font = self.groups[-1].font = number
        elif word == b"fcharset" and number in _CODE_PAGES:
            self.font_pages[self.groups[-1].font] = _CODE_PAGES[number]
        elif word in (b"red", b"green", b"blue"):
            self.channels[word] = number
        elif word in (b"trowd", b"clcbpat"):
            self.row_is_shaded = word == b"clcbpat" and (self.row_is_shaded or self.colour(number) not in (None, WHITE))

    def flush(self) -> None:
        if self.pending:
            page = self.font_pages.get(self.groups[-1].font, self.code_page)
            self.write(self.pending.decode(_CODECS.get(page, "cp1252"), "replace"))
            self.pending.clear()
        self.to_skip = 0

    def write(self, text: str) -> None:
        group = self.groups[-1]
        if group.destination == b"colortbl":
            for _ in range(text.count(";")):
                red, green, blue = (self.channels.get(name, 0) for name in (b"red", b"green", b"blue"))
                self.colours.append((red, green, blue) if self.channels else None)
                self.channels.clear()
        elif group.destination == b"stylesheet":
            self.roles.setdefault(group.style, role_of_style(text))
        elif group.destination != b"fonttbl" and not group.deleted:
            if group.destination not in self.open:
                footnote = group.destination == b"footnote"
                self.open[group.destination] = self.draft.paragraph(self.role(group), footnote=footnote)
            self.open[group.destination].write(text, self.visibility(group))

    def role(self, group: _Group) -> Role:
        if role := self.roles.get(group.style):
            return role
        if group.in_table or group.in_list:
            return Role.NON_PROSE
        return role_of_indent(group.indent / TWIPS_A_POINT, group.first_indent / TWIPS_A_POINT) or Role.PROSE

    def visibility(self, group: _Group) -> Visibility:
        unknown = group.destination == b"box" or (group.in_table and self.row_is_shaded)
        fills = (self.colour(number) for number in (group.highlight, group.shading) if number)
        backdrop = next(filter(None, fills), None if unknown else WHITE)
        return Visibility(self.colour(group.colour), backdrop, group.points, group.concealed)

    def colour(self, number: int) -> Colour | None:
        return self.colours[number] if 0 <= number < len(self.colours) else None
