"""Files of every format, made from paragraphs: make("docx", ["First.", "Second."]).

A paragraph is a string, a Marked block, or a list of strings and Marked runs. MARKS tells which marks a format has.
"""

import io
import zipfile
from typing import NamedTuple
from xml.sax.saxutils import escape

from tests.reading import doc_maker, pdf_maker


class Marked(NamedTuple):
    mark: str
    text: str


def make(format_, paragraphs):
    if format_ == "txt":
        return "\n\n".join(paragraphs).encode()
    return _MAKERS[format_]([_split(paragraph) for paragraph in paragraphs])


def zipped(parts, method=zipfile.ZIP_DEFLATED):
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for name, content in parts.items():
            archive.writestr(zipfile.ZipInfo(name), content, method)
    return buffer.getvalue()


def _split(paragraph):
    """The paragraph's own mark, and its runs."""
    if isinstance(paragraph, Marked):
        return paragraph.mark, [Marked("plain", paragraph.text)]
    runs = [paragraph] if isinstance(paragraph, str) else paragraph
    return "paragraph", [Marked("plain", run) if isinstance(run, str) else run for run in runs]


def _fill(templates, paragraphs, quote=escape):
    return "".join(
        templates[block].replace("@", "".join(templates[mark].replace("@", quote(text)) for mark, text in runs))
        for block, runs in paragraphs
    )


def _relations(*targets):
    kinds = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"
    entries = "".join(
        f'<Relationship Id="r{number}" Type="{kinds}/{kind}" Target="{target}"/>'
        for number, (kind, target) in enumerate(targets)
    )
    return (
        f'<Relationships xmlns="http://schemas.openxmlformats.org/package/2006/relationships">{entries}</Relationships>'
    )


def _content_types(part, kind):
    return (
        '<Types xmlns="http://schemas.openxmlformats.org/package/2006/content-types">'
        '<Default Extension="rels" ContentType="application/vnd.openxmlformats-package.relationships+xml"/>'
        '<Default Extension="xml" ContentType="application/xml"/>'
        f'<Override PartName="/{part}" ContentType="application/vnd.openxmlformats-officedocument.{kind}.main+xml"/>'
        "</Types>"
    )


def word_run(text, properties=""):
    return f'<w:r><w:rPr>{properties}</w:rPr><w:t xml:space="preserve">{text}</w:t></w:r>'


_OOXML_NAMES = (
    'xmlns:w="http://schemas.openxmlformats.org/wordprocessingml/2006/main" '
    'xmlns:p="http://schemas.openxmlformats.org/presentationml/2006/main" '
    'xmlns:a="http://schemas.openxmlformats.org/drawingml/2006/main" '
    'xmlns:r="http://schemas.openxmlformats.org/officeDocument/2006/relationships" '
    'xmlns:mc="http://schemas.openxmlformats.org/markup-compatibility/2006"'
)
_WORD_BOX = f"<w:txbxContent><w:p>{word_run('@')}</w:p></w:txbxContent>"
_DOCX = {
    "paragraph": "<w:p>@</w:p>",
    "heading": '<w:p><w:pPr><w:pStyle w:val="1"/></w:pPr>@</w:p>',
    "quote": '<w:p><w:pPr><w:pStyle w:val="a2"/></w:pPr>@</w:p>',
    "indented": '<w:p><w:pPr><w:ind w:left="720"/></w:pPr>@</w:p>',
    "cell": "<w:tbl><w:tr><w:tc><w:p>@</w:p></w:tc></w:tr></w:tbl>",
    "page": '<w:p><w:r><w:br w:type="page"/></w:r></w:p><w:p><w:r><w:lastRenderedPageBreak/></w:r>@</w:p>',
    "plain": word_run("@"),
    "bold": word_run("@", "<w:b/>"),
    "white": word_run("@", '<w:color w:val="FFFFFF"/>'),
    "white on dark": word_run("@", '<w:color w:val="FFFFFF"/><w:shd w:val="clear" w:fill="000080"/>'),
    "tiny": word_run("@", '<w:sz w:val="2"/>'),
    "concealed": word_run("@", "<w:vanish/>"),
    "deleted": "<w:del><w:r><w:delText>@</w:delText></w:r></w:del>",
    "comment": '<w:r><w:commentReference w:id="1"/></w:r>',
    "footnote": '<w:r><w:footnoteReference w:id="1"/></w:r>',
    "link": '<w:r><w:fldChar w:fldCharType="begin"/></w:r><w:r><w:instrText>HYPERLINK "x"</w:instrText></w:r>'
    f'<w:r><w:fldChar w:fldCharType="separate"/></w:r>{word_run("@")}<w:r><w:fldChar w:fldCharType="end"/></w:r>',
    "box": f"<w:r><mc:AlternateContent><mc:Choice>{_WORD_BOX}</mc:Choice>"
    f"<mc:Fallback>{_WORD_BOX}</mc:Fallback></mc:AlternateContent></w:r>",
}
_ASIDES = ("footnote", "comment")  # kept in parts of their own
_WORD_STYLES = (
    '<w:style w:type="paragraph" w:styleId="1"><w:name w:val="heading 1"/></w:style>'
    '<w:style w:type="paragraph" w:styleId="a2"><w:name w:val="Quote"/></w:style>'
)


def docx(body, styles=_WORD_STYLES, parts=(), relations=()):
    return zipped(
        {
            "[Content_Types].xml": _content_types("word/document.xml", "wordprocessingml.document"),
            "_rels/.rels": _relations(("officeDocument", "word/document.xml")),
            "word/document.xml": f"<w:document {_OOXML_NAMES}><w:body>{body}</w:body></w:document>",
            "word/_rels/document.xml.rels": _relations(*relations, ("styles", "styles.xml")),
            "word/styles.xml": f"<w:styles {_OOXML_NAMES}>{styles}</w:styles>",
            **dict(parts),
        }
    )


def _make_docx(paragraphs):
    asides = {"header": "Running head"} | {m: text for _, runs in paragraphs for m, text in runs if m in _ASIDES}
    parts = {
        f"word/{kind}s.xml": f'<w:{kind}s {_OOXML_NAMES}><w:{kind} w:id="1">'
        f"<w:p>{word_run(escape(text))}</w:p></w:{kind}></w:{kind}s>"
        for kind, text in asides.items()
    }
    return docx(_fill(_DOCX, paragraphs), parts=parts, relations=[(f"{kind}s", f"{kind}s.xml") for kind in asides])


_ODT = {
    "paragraph": "<text:p>@</text:p>",
    "heading": "<text:h>@</text:h>",
    "quote": '<text:p text:style-name="P1">@</text:p>',
    "indented": '<text:p text:style-name="P2">@</text:p>',
    "cell": "<table:table><table:table-row><table:table-cell><text:p>@</text:p></table:table-cell></table:table-row>"
    "</table:table>",
    "page": "<text:p><text:soft-page-break/>@</text:p>",
    "plain": "@",
    "bold": "<text:span>@</text:span>",
    "white": '<text:span text:style-name="T1">@</text:span>',
    "white on dark": '<text:span text:style-name="T2">@</text:span>',
    "tiny": '<text:span text:style-name="T3">@</text:span>',
    "concealed": '<text:span text:style-name="T4">@</text:span>',
    "deleted": "<text:tracked-changes><text:deletion><text:p>@</text:p></text:deletion></text:tracked-changes>",
    "comment": "<office:annotation><text:p>@</text:p></office:annotation>",
    "footnote": "<text:note><text:note-citation>1</text:note-citation><text:note-body><text:p>@</text:p>"
    "</text:note-body></text:note>",
    "link": "<text:a>@</text:a>",
    "box": "<draw:frame><draw:text-box><text:p>@</text:p></draw:text-box></draw:frame>",
}
_ODT_STYLES = (
    '<style:style style:name="Quotations" style:family="paragraph"/>'
    '<style:style style:name="P1" style:family="paragraph" style:parent-style-name="Quotations"/>'
    '<style:style style:name="P2" style:family="paragraph"><style:paragraph-properties fo:margin-left="1.25cm"/>'
    "</style:style>"
) + "".join(
    f'<style:style style:name="T{number}" style:family="text"><style:text-properties {properties}/></style:style>'
    for number, properties in enumerate(
        [
            'fo:color="#ffffff"',
            'fo:color="#ffffff" fo:background-color="#000080"',
            'fo:font-size="1pt"',
            'text:display="none"',
        ],
        start=1,
    )
)


def _make_odt(paragraphs):
    names = {name: name for name in ("office", "style", "text", "table")} | {
        "draw": "drawing",
        "fo": "xsl-fo-compatible",
    }
    spaces = " ".join(f'xmlns:{key}="urn:oasis:names:tc:opendocument:xmlns:{name}:1.0"' for key, name in names.items())
    return zipped(
        {
            "mimetype": "application/vnd.oasis.opendocument.text",
            "content.xml": f"<office:document-content {spaces}><office:automatic-styles>{_ODT_STYLES}"
            '</office:automatic-styles><office:body><office:text text:use-soft-page-breaks="true">'
            f"{_fill(_ODT, paragraphs)}</office:text></office:body></office:document-content>",
        }
    )


def slide_run(text, colour=""):
    fill = f"<a:solidFill>{colour}</a:solidFill>" if colour else ""
    return f"<a:r><a:rPr>{fill}</a:rPr><a:t>{text}</a:t></a:r>"


_PPTX = {
    "paragraph": "<p:sp><p:txBody><a:p>@</a:p></p:txBody></p:sp>",
    "heading": '<p:sp><p:nvSpPr><p:nvPr><p:ph type="title"/></p:nvPr></p:nvSpPr>'
    "<p:txBody><a:p>@</a:p></p:txBody></p:sp>",
    "cell": "<p:graphicFrame><a:tbl><a:tr><a:tc>"
    "<a:txBody><a:p>@</a:p></a:txBody></a:tc></a:tr></a:tbl></p:graphicFrame>",
    "page": "\f<p:sp><p:txBody><a:p>@</a:p></p:txBody></p:sp>",
    "plain": slide_run("@"),
    "bold": '<a:r><a:rPr b="1"/><a:t>@</a:t></a:r>',
    "white": slide_run("@", '<a:srgbClr val="FFFFFF"/>'),
    "tiny": '<a:r><a:rPr sz="100"/><a:t>@</a:t></a:r>',
}


def pptx(slides, background='<a:schemeClr val="bg1"/>'):
    """Slides, each given as its shapes, on a master with this background."""
    ids = "".join(f'<p:sldId r:id="r{number}"/>' for number in range(len(slides)))
    parts = {
        "[Content_Types].xml": _content_types("ppt/presentation.xml", "presentationml.presentation"),
        "_rels/.rels": _relations(("officeDocument", "ppt/presentation.xml")),
        "ppt/presentation.xml": f"<p:presentation {_OOXML_NAMES}><p:sldIdLst>{ids}</p:sldIdLst></p:presentation>",
        "ppt/_rels/presentation.xml.rels": _relations(*(("slide", f"slides/{n}.xml") for n in range(len(slides)))),
        "ppt/_rels/layout.xml.rels": _relations(("slideMaster", "master.xml")),
        "ppt/_rels/master.xml.rels": _relations(("theme", "/ppt/theme.xml")),
        "ppt/master.xml": f'<p:sldMaster {_OOXML_NAMES}><p:cSld><p:bg><p:bgRef idx="1001">{background}</p:bgRef></p:bg>'
        '</p:cSld><p:clrMap bg1="lt1" tx1="dk1"/></p:sldMaster>',
        "ppt/theme.xml": f'<a:theme {_OOXML_NAMES}><a:themeElements><a:clrScheme><a:dk1><a:srgbClr val="101010"/>'
        '</a:dk1><a:lt1><a:sysClr val="window" lastClr="FFFFFF"/></a:lt1></a:clrScheme></a:themeElements></a:theme>',
    }
    for number, shapes in enumerate(slides):
        tree = f"<p:cSld><p:spTree>{shapes}</p:spTree></p:cSld>"
        parts[f"ppt/slides/{number}.xml"] = f"<p:sld {_OOXML_NAMES}>{tree}</p:sld>"
        parts[f"ppt/slides/_rels/{number}.xml.rels"] = _relations(("slideLayout", "../layout.xml"))
    return zipped(parts)


_RTF = {
    "paragraph": "\\pard\\plain @\\par\n",
    "heading": "\\pard\\s1 @\\par\n",
    "quote": "\\pard\\s2 @\\par\n",
    "indented": "\\pard\\li720 @\\par\n",
    "cell": "\\trowd\\cellx9000\\pard\\intbl @\\cell\\row\n",
    "plain": "@",
    "bold": r"{\b @}",
    "white": r"{\cf1 @}",
    "white on dark": r"{\cf1\highlight2 @}",
    "tiny": r"{\fs2 @}",
    "concealed": r"{\v @}",
    "deleted": r"{\deleted @}",
    "comment": r"{\*\atnauthor Ann}{\*\annotation @}",
    "footnote": r"{\super\chftn}{\footnote\pard @}",
    "link": r'{\field{\*\fldinst HYPERLINK "x"}{\fldrslt @}}',
    "box": r"{\shp{\*\shpinst{\sp{\sn shapeType}{\sv 202}}{\shptxt @\par}}{\shprslt @\par}}",
}


def _make_rtf(paragraphs):
    def quote(text):
        units = memoryview(text.encode("utf-16-le")).cast("h")
        return "".join(chr(unit) if 0 < unit < 128 and chr(unit) not in "\\{}" else f"\\u{unit}?" for unit in units)

    return (
        r"{\rtf1\ansi{\fonttbl{\f0 Times;}}{\colortbl;\red255\green255\blue255;\red0\green0\blue128;}"
        r"{\stylesheet{Normal;}{\s1 heading 1;}{\s2 Quote;}}{\header Running head\par}"
        f"{_fill(_RTF, paragraphs, quote)}}}"
    ).encode()


_HTML = {
    "paragraph": "<p>@</p>\n",
    "heading": "<h1>@</h1>\n",
    "quote": "<blockquote><p>@</p></blockquote>\n",
    "cell": "<table><tr><td>@</td></tr></table>\n",
    "plain": "@",
    "bold": "<b>@</b>",
    "white": '<span style="color: #fff">@</span>',
    "white on dark": '<span style="background: navy"><font color="white">@</font></span>',
    "tiny": '<span style="font-size: 1px">@</span>',
    "concealed": '<span style="display: none">@</span>',
    "deleted": "<del>@</del>",
    "comment": "<!-- @ -->",
    "link": '<a href="x">@</a>',
}
_MARKDOWN = _HTML | {
    "paragraph": "@\n\n",
    "heading": "# @\n\n",
    "quote": "> @\n\n",
    "cell": "| @ |\n|---|\n\n",
    "bold": "**@**",
    "link": "[@](x)",
}
_LATEX = {
    "paragraph": "@\n\n",
    "heading": "\\section{@}\\label{first}\n",
    "quote": "\\begin{quote}\n@\n\\end{quote}\n",
    "cell": "\\begin{tabular}{|l|}@\\end{tabular}\n",
    "plain": "@",
    "bold": r"\textbf{@}",
    "white": r"\textcolor{white}{@}",
    "white on dark": r"\colorbox{black}{\color{white}@}",
    "comment": "% @\n{}",
    "footnote": r"\footnote{@}",
    "link": r"\href{x}{@}",
}


def _make_html(paragraphs):
    body = _fill(_HTML, paragraphs)
    return f"<!DOCTYPE html>\n<html><head><title>Tab</title></head><body>\n{body}</body></html>".encode()


def _make_latex(paragraphs):
    body = _fill(_LATEX, paragraphs, lambda text: text.translate({ord(sign): f"\\{sign}" for sign in "%&$#_{}"}))
    return f"\\documentclass{{article}}\n\\begin{{document}}\n{body}\\end{{document}}\n".encode()


_MAKERS = {
    "pdf": pdf_maker.make,
    "docx": _make_docx,
    "doc": doc_maker.make,
    "odt": _make_odt,
    "rtf": _make_rtf,
    "pptx": lambda paragraphs: pptx(_fill(_PPTX, paragraphs).split("\f")),
    "html": _make_html,
    "md": lambda paragraphs: _fill(_MARKDOWN, paragraphs).encode(),
    "tex": _make_latex,
}
FORMATS = ("txt", *_MAKERS)
MARKS = {"pdf": pdf_maker.MARKS, "doc": doc_maker.MARKS, "docx": _DOCX, "odt": _ODT, "rtf": _RTF, "pptx": _PPTX}
MARKS |= {"html": _HTML, "md": _MARKDOWN, "tex": _LATEX}
