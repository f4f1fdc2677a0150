"""PDF files with wrapped and hyphenated lines, a running header and page numbers."""

import re
import zlib
from itertools import groupby

SIZE, PITCH, LEFT, TOP, BOTTOM = 12, 15, 72, 720, 72
_COLUMNS = 76  # of half an em; a Chinese character takes two
_STATES = {
    "plain": "",
    "bold": "2 Tr",
    "white": "1 g",
    "white on dark": "1 g",
    "tiny": "/{font} 1 Tf",
    "concealed": "3 Tr",
}
MARKS = {*_STATES, "paragraph", "heading", "indented", "page"}
_PIECE = re.compile(r"[\u2e80-\uffff][，。、；：？！”》]*|[^ \u2e80-\uffff]+ *| +")


def make(paragraphs):
    pages, y = [""], TOP
    for block, runs in paragraphs:
        indent = 36 if block == "indented" else 0
        for number, line in enumerate(_wrap(runs, _COLUMNS - indent // 6)):
            if y < BOTTOM or (block == "page" and not number):
                pages, y = [*pages, ""], TOP
            x, size = LEFT + indent, 18 if block == "heading" else SIZE
            for mark, text in line:
                width = _columns(text) * (1 if mark == "tiny" else size) / 2
                if mark == "white on dark":
                    pages[-1] += f"q 0 0 .5 rg {x} {y - 3} {width} {PITCH} re f Q\n"
                pages[-1] += show(text, x, y, size, _STATES[mark])
                x += width
            y -= PITCH
        y -= PITCH // 2
    head = show("Running head", LEFT, 756) if len(pages) > 1 else ""
    return pdf([head + page + show(str(number), 300, 36) for number, page in enumerate(pages, 1)])


def show(text, x=LEFT, y=TOP, size=SIZE, state="", font=None):
    """The operators that draw one run. Font A is Helvetica, F a fixed-width font for any character, X a broken one."""
    font = font or ("F" if max(text) > "~" else "C")
    code = text.encode("utf-16-be" if font in "FX" else "cp1252").hex()
    return f"q BT /{font} {size} Tf {state.format(font=font)} {x} {y} Td <{code}> Tj ET Q\n"


def pdf(pages, picture=(1, 1, b"\xff"), form="", annotations="", trailer=""):
    """Pages, each given as its operators. They can draw a grey picture as /P and a form as /Form."""
    high_bytes = sorted(
        {code[i : i + 2] for code in re.findall(r"<(\w+)>", "".join(pages)) for i in range(0, len(code), 4)}
    )
    ranges = "".join(f"1 beginbfrange <{high}00> <{high}ff> <{high}00> endbfrange\n" for high in high_bytes)
    composite = "<</Type/Font/Subtype/Type0/BaseFont/Any/Encoding/Identity-H/DescendantFonts[3 0 R]"
    resources = (
        "<</Font<</A<</Type/Font/Subtype/Type1/BaseFont/Helvetica>>/C 7 0 R/F 8 0 R"
        f"/X{composite}>>>>/XObject<</P 5 0 R/Form 6 0 R>>>>"
    )
    objects = [
        "<</Type/Catalog/Pages 2 0 R>>",
        f"<</Type/Pages/Count {len(pages)}/Kids[{' '.join(f'{9 + 2 * n} 0 R' for n in range(len(pages)))}]>>",
        "<</Type/Font/Subtype/CIDFontType2/BaseFont/Helvetica/CIDToGIDMap/Identity/DW 1000/W[0 11903 500]"
        "/CIDSystemInfo<</Registry(Adobe)/Ordering(Identity)/Supplement 0>>>>",
        _stream(f"begincmap 1 begincodespacerange <0000> <ffff> endcodespacerange\n{ranges}endcmap".encode()),
        _stream(
            picture[2],
            f"/Subtype/Image/Width {picture[0]}/Height {picture[1]}/ColorSpace/DeviceGray/BitsPerComponent 8",
        ),
        _stream(form.encode(), f"/Subtype/Form/BBox[0 0 612 792]/Resources{resources}"),
        "<</Type/Font/Subtype/Type1/BaseFont/Helvetica/Encoding/WinAnsiEncoding"
        f"/FirstChar 32/LastChar 126/Widths[{'500 ' * 95}]>>",
        f"{composite}/ToUnicode 4 0 R>>",
    ]
    for page in pages:
        objects += [
            f"<</Type/Page/Parent 2 0 R/MediaBox[0 0 612 792]/Resources{resources}/Annots[{annotations}]"
            f"/Contents {len(objects) + 2} 0 R>>",
            _stream(page.encode()),
        ]
    data, table = "%PDF-1.4\n", "0000000000 65535 f \n"
    for number, content in enumerate(objects, 1):
        table += f"{len(data):010} 00000 n \n"
        data += f"{number} 0 obj\n{content}\nendobj\n"
    count = len(objects) + 1
    ending = f"xref\n0 {count}\n{table}trailer\n<</Size {count}/Root 1 0 R{trailer}>>\nstartxref\n{len(data)}\n%%EOF\n"
    return (data + ending).encode("latin-1")


def _stream(content, entries=""):
    packed = zlib.compress(content).decode("latin-1")
    return f"<<{entries}/Filter/FlateDecode/Length {len(packed)}>>\nstream\n{packed}\nendstream"


def _columns(text):
    return sum(1 + (character >= "\u2e80") for character in text)


def _wrap(runs, columns):
    """Lines of runs. A long word that does not fit is broken with a hyphen."""
    lines, used = [[]], 0
    for mark, text in runs:
        for piece in _PIECE.findall(" ".join(text.split("\n"))):
            if used and used + _columns(piece.rstrip()) > columns:
                cut = min(columns - used - 1, len(piece.rstrip()) - 3)
                if cut >= 3 and piece[: cut + 2].isalpha() and piece[1:].islower():
                    lines[-1].append((mark, piece[:cut] + "-"))
                    piece = piece[cut:]
                lines, used = [*lines, []], 0
            lines[-1].append((mark, piece))
            used += _columns(piece)
    return [
        [(mark, "".join(piece for _, piece in pieces)) for mark, pieces in groupby(line, lambda entry: entry[0])]
        for line in lines
    ]
