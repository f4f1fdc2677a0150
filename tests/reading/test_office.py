"""What is particular to DOCX, PPTX, ODT, DOC and RTF."""

import io
import struct
import tracemalloc
import zipfile

import pytest

from tests.reading.doc_maker import compound_file, ppt
from tests.reading.essays import ESSAYS
from tests.reading.makers import docx, make, pptx, slide_run, word_run, zipped
from textsweep.model.document import UnreadableError
from textsweep.reading.formats import office, package
from textsweep.reading.limits import MARKUP_BYTES
from textsweep.reading.readers import read_document

WHITE = '<w:color w:val="FFFFFF"/>'
SEEN = f"<w:p>{word_run('Seen.')}</w:p>"


def read(data):
    return read_document(data, "essay")


def parts_of(data):
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def test_office_files_are_told_from_archives():
    assert all(office.is_office(make(format_, ["Hi"])) for format_ in ("docx", "pptx", "odt"))
    assert office.is_office(make("docx", ["Hi"])[:200])
    assert not office.is_office(zipped({"ann.docx": make("docx", ["Hi"]), "content.xml": "<a/>"}, zipfile.ZIP_STORED))
    assert not office.is_office(zipped({"ann.txt": "Hi"})[:50])


def test_a_style_can_hide_text_and_a_run_can_undo_it():
    styles = (
        '<w:style w:styleId="A"><w:basedOn w:val="B"/></w:style>'
        f'<w:style w:styleId="B"><w:basedOn w:val="A"/><w:rPr>{WHITE}</w:rPr></w:style>'
    )
    runs = word_run("Padding ") + word_run("Seen.", '<w:color w:val="auto"/>')
    document = read(docx(f'<w:p><w:pPr><w:pStyle w:val="A"/></w:pPr>{runs}</w:p>', styles))
    assert (document.text, document.flags) == ("Seen.", ("hidden text",))


@pytest.mark.parametrize(
    "around",
    [
        '<w:p><w:pPr><w:shd w:val="clear" w:fill="1F3864"/></w:pPr>{}</w:p>',
        '<w:tbl><w:tr><w:tc><w:tcPr><w:shd w:val="solid" w:color="000000"/></w:tcPr>'
        "<w:p>{}</w:p></w:tc></w:tr></w:tbl>",
        '<w:tbl><w:tblPr><w:tblStyle w:val="Dark"/></w:tblPr><w:tr><w:tc><w:p>{}</w:p></w:tc></w:tr></w:tbl>',
        '<w:p><w:r><w:drawing><a:anchor behindDoc="1"/></w:drawing></w:r></w:p><w:p>{}</w:p>',
    ],
)
def test_white_on_a_dark_fill_is_not_hidden(around):
    styles = '<w:style w:styleId="Dark"><w:tcPr><w:shd w:val="clear" w:fill="4472C4"/></w:tcPr></w:style>'
    document = read(docx(around.format(word_run("Seen.", WHITE)), styles))
    assert (document.text, document.flags) == ("Seen.", ())


def test_moved_text_comes_once_and_a_deleted_row_not_at_all():
    moved = f"<w:p><w:moveFrom>{word_run('Seen.')}</w:moveFrom><w:moveTo>{word_run('Seen.')}</w:moveTo></w:p>"
    row = f"<w:tbl><w:tr><w:trPr><w:del/></w:trPr><w:tc>{SEEN}</w:tc></w:tr></w:tbl>"
    assert read(docx(moved + row)).text == "Seen."


def test_forced_breaks_alone_give_no_page_numbers():
    assert read(docx(f'{SEEN}<w:p><w:r><w:br w:type="page"/></w:r></w:p>{SEEN}')).pages == ()


def test_a_page_that_begins_in_a_row_counts_once():
    cell = f"<w:tc><w:p><w:r><w:lastRenderedPageBreak/></w:r>{word_run('Cell')}</w:p></w:tc>"
    assert read(docx(f"{SEEN}<w:tbl><w:tr>{cell * 3}</w:tr></w:tbl>")).pages == (0, 7)


def test_strict_ooxml():
    usual, strict = b"schemas.openxmlformats.org/wordprocessingml/2006", b"purl.oclc.org/ooxml/wordprocessingml"
    assert (
        read(zipped({name: part.replace(usual, strict) for name, part in parts_of(docx(SEEN)).items()})).text == "Seen."
    )


def test_a_word_file_that_wraps_a_web_page():
    data = docx('<w:altChunk r:id="r0"/>', parts={"word/a.html": "<p>Seen."}, relations=[("aFChunk", "a.html")])
    assert read(data).text == "Seen."


def test_white_on_a_slide_is_hidden_only_if_the_slide_is_white():
    def slide(behind="", **options):
        runs = slide_run("One ") + slide_run("two", '<a:schemeClr val="bg1"/>')
        return read(pptx([f"{behind}<p:sp><p:txBody><a:p>{runs}</a:p></p:txBody></p:sp>"], **options)).text

    assert slide() == "One"
    assert slide(background='<a:schemeClr val="tx1"/>') == slide(behind="<p:pic/>") == "One two"


@pytest.mark.parametrize(
    ("data", "words"),
    [
        (compound_file({"EncryptionInfo": b"", "EncryptedPackage": b""}), "encrypted"),
        (zipped(parts_of(make("odt", ["Hi"])) | {"META-INF/manifest.xml": "<m:encryption-data/>"}), "encrypted"),
        (compound_file({"Workbook": b""}), "unsupported format: it is a spreadsheet"),
        (zipped({"xl/workbook.xml": "<a/>"}), "unsupported format: it is a spreadsheet"),
        (zipped({"Index/Document.iwa": ""}), "unsupported format: it is from Apple's Pages"),
        (zipped({"word/document.xml": '<!DOCTYPE a [<!ENTITY b "c">]><a>&b;</a>'}), "damaged"),
        (zipped(parts_of(docx(SEEN)), zipfile.ZIP_BZIP2), "damaged"),
        (docx("<w:sdt>" * 5000 + "</w:sdt>" * 5000), "nested too deep"),
        (make("doc", [ESSAYS["ru"][0].encode("cp1251").decode("cp1252")]), "junk"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_refusals_name_their_cause(data, words):
    with pytest.raises(UnreadableError, match=words):
        read(data)


@pytest.mark.parametrize(("claimed", "words"), [(MARKUP_BYTES + 1, "too large"), (1000, "damaged")])
def test_a_zip_bomb_is_refused_in_little_memory_whatever_size_it_claims(claimed, words):
    data = bytearray(zipped({"word/document.xml": bytes(20_000_000)}))
    struct.pack_into("<I", data, data.rindex(b"PK\x01\x02") + 24, claimed)
    read(docx(SEEN))  # imports are not the bomb's doing
    tracemalloc.start()
    with pytest.raises(UnreadableError, match=words):
        read(bytes(data))
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert peak < 1_000_000


def test_the_limit_on_tags(monkeypatch):
    monkeypatch.setattr(package, "MARKUP_TAGS", 1000)
    with pytest.raises(UnreadableError, match="tags of markup"):
        office.read(docx("<w:p/>" * 1000))


@pytest.mark.parametrize(
    ("body", "text"),
    [
        (rb"\ansicpg1251 \'d0\'e5\'ea\'e0", "Река"),
        (rb"{\fonttbl{\f1\fcharset204 Arial;}}{\f1 \'d0\'e5\'ea\'e0} caf\'e9", "Река café"),
        (b"{\\fonttbl{\\f1\\fcharset134 Song;}}\\f1 \\'ba\r\n\\'d3\\'cb\\'ae", "河水"),
        (rb"\uc2\u27827\'ba\'d3\uc0\u27700 a", "河水a"),
        (rb"\u-10179?\u-8704? a \u-10179?", "😀 a \ufffd"),
        (b"One\\\nTwo \\{\\\\\\}", "One\n\nTwo {\\}"),
        (rb"One{\pict\bin3 }}}} two{\*\unknown three}", "One two"),
        (rb"\v One\v0 Two\deleted three\plain  four", "Two four"),
    ],
)
def test_rtf_as_editors_write_it(body, text):
    assert read(rb"{\rtf1\ansi " + body + b"}").text == text


def odp(slides):
    spaces = {"office": "office", "draw": "drawing", "text": "text"}
    declared = " ".join(f'xmlns:{k}="urn:oasis:names:tc:opendocument:xmlns:{name}:1.0"' for k, name in spaces.items())
    page = "<draw:page><draw:frame><draw:text-box><text:p>{}</text:p></draw:text-box></draw:frame></draw:page>"
    body = f"<office:body><office:presentation>{''.join(map(page.format, slides))}</office:presentation></office:body>"
    content = f"<office:document-content {declared}>{body}</office:document-content>"
    return zipped({"mimetype": "application/vnd.oasis.opendocument.presentation", "content.xml": content})


@pytest.mark.parametrize("maker", [odp, ppt])
def test_each_slide_is_a_page(maker):
    slides = ["The river rose.", "Река разлилась.", "河水涨了。"]
    document = read_document(maker(slides), f"talk.{maker.__name__}")
    assert document.text == "\n\n".join(slides)
    assert document.pages == tuple(map(document.text.index, slides))
