"""LaTeX source: the words that it would print, without formulas. Macros are not expanded."""

import re
import unicodedata
from typing import NamedTuple

from textsweep.model.document import Document, UnreadableError
from textsweep.model.message import Message
from textsweep.reading import refusals
from textsweep.reading.formats.draft import Draft, Paragraph, Role, unwrap
from textsweep.reading.formats.visibility import PLAIN, WHITE, Visibility

_COMMENT = re.compile(r"(\\[\\%]|\\(?:url|href)\{[^{}\s]*\})|%.*(?:\n[ \t]*(?![ \t]*\n))?")
_TOKEN = re.compile(r"\\[a-zA-Z@]+\*?|\\[\s\S]|\$\$?|[{}&]|\n[ \t]*\n\s*|(?:[^\\${}&\n]++|\n(?![ \t]*\n))+")
_OPTIONS = re.compile(r"(?:[ \t]*\[[^\]\n]{0,200}\])*")
_OPENING = re.compile(r"\s*\{")
_BRACE = re.compile(r"\\[\s\S]|[{}]")
_ACCENTED = re.compile(r"\{?\\?([a-zA-Zа-яА-Я])\}?")
_FORMULA = re.compile(r"(?>(?:[^\\$\n]|\\.|\n(?![ \t]*\n)){1,1000})\$")
_LIGATURES = {"---": "—", "--": "–", "``": "“", "''": "”", "<<": "«", ">>": "»", "`": "‘", "~": " "}
_LIGATURE = re.compile("|".join(_LIGATURES))

_CHARACTERS = {
    "\\": "\n", "newline": "\n", "ldots": "…", "dots": "…", "textellipsis": "…", "textendash": "–", "textemdash": "—",
    "LaTeX": "LaTeX", "TeX": "TeX", "ss": "ß", "textquotesingle": "'", "guillemotleft": "«", "guillemotright": "»",
    **{sign: sign for sign in "%&$#_{}"}, **dict.fromkeys((" ", "\n", ",", ";", ":", "quad", "qquad", "hfill"), " "),
}  # fmt: skip
_ACCENTS = {"'": "\u0301", "`": "\u0300", '"': "\u0308", "^": "\u0302", "~": "\u0303"}
_HEADINGS = frozenset({"part", "chapter", "section", "subsection", "subsubsection", "paragraph", "title", "caption"})
# Commands whose arguments, this many, are names and settings.
_SILENT = {
    **dict.fromkeys(("label", "ref", "eqref", "pageref", "autoref", "cref", "Cref", "href", "index", "input"), 1),
    **dict.fromkeys(("include", "includegraphics", "bibliography", "bibliographystyle", "addbibresource"), 1),
    **dict.fromkeys(("vspace", "hspace", "pagestyle", "thispagestyle", "pagenumbering", "selectlanguage"), 1),
    **dict.fromkeys(("documentclass", "usepackage", "todo", "bibitem", "foreignlanguage", "linespread", "cline"), 1),
    **dict.fromkeys(("newcommand", "renewcommand", "setlength", "setcounter", "multicolumn", "rule", "fontsize"), 2),
    **dict.fromkeys(("addcontentsline", "definecolor", "newenvironment"), 3),
}
_ENVIRONMENT_ROLES = {
    **dict.fromkeys(("quote", "quotation", "displayquote", "verse"), Role.QUOTE),
    **dict.fromkeys(("itemize", "enumerate", "description", "table", "figure", "thebibliography"), Role.NON_PROSE),
    **dict.fromkeys(("tabular", "tabularx", "longtable"), Role.NON_PROSE),
}
_ENVIRONMENT_SETTINGS = {"tabular": 1, "tabularx": 2, "longtable": 1, "thebibliography": 1, "minipage": 1, "CJK": 2}
_VERBATIM = frozenset({"verbatim", "lstlisting", "minted"})
_UNPRINTED = frozenset({"equation", "align", "gather", "multline", "eqnarray", "displaymath", "tikzpicture", "comment"})
_SKIPPED_UNTIL = {"\\(": "\\)", "\\[": "\\]", "$$": "$$", "\\iffalse": "\\fi"}


class _Scope(NamedTuple):
    """The state that a group or an environment saves and restores."""

    visibility: Visibility
    role: Role = Role.PROSE
    footnote: bool = False
    closing: str = ""  # printed at its end
    resumes: Paragraph | None = None  # the paragraph that a footnote interrupts


def read(text: str) -> Document:
    text = _COMMENT.sub(lambda match: match[1] or "", text)
    _, found, body = text.partition("\\begin{document}")
    return _Reader(body if found else text, PLAIN._replace(backdrop=None) if "\\pagecolor" in text else PLAIN).read()


class _Reader:
    def __init__(self, source: str, visibility: Visibility) -> None:
        self.source = source
        self.position = 0
        self.scopes = [_Scope(visibility)]
        self.draft = Draft()
        self.paragraph = self.draft.paragraph()

    def read(self) -> Document:
        while match := _TOKEN.match(self.source, self.position):
            token, self.position = match[0], match.end()
            if token in _SKIPPED_UNTIL:
                self.take_until(_SKIPPED_UNTIL[token])
            elif token == "$":  # one that nothing closes is a price
                self.write("" if self.take(_FORMULA) else "$")
            elif token.startswith("\\"):
                self.command(token[1:].removesuffix("*"))
            elif token == "{":
                self.enter()
            elif token == "}":
                self.leave()
            elif token.isspace() and token.count("\n") > 1:
                self.start_paragraph()
            else:
                self.write(" " if token == "&" else _LIGATURE.sub(lambda found: _LIGATURES[found[0]], unwrap(token)))
        return self.draft.finish()

    def command(self, name: str) -> None:
        visibility = self.scopes[-1].visibility
        if name in _ACCENTS and (letter := self.take(_ACCENTED)):
            self.write(unicodedata.normalize("NFC", letter[1] + _ACCENTS[name]))
            return
        if name == "\\" or (name.isalpha() and name not in _CHARACTERS):
            self.take(_OPTIONS)
        if name in _CHARACTERS:
            self.write(_CHARACTERS[name])
        elif name == "begin":
            self.begin(self.argument())
        elif name == "end":
            if self.argument() == "document":
                self.position = len(self.source)
            self.leave()
            self.start_paragraph()
        elif name in ("par", "item", "bibitem"):
            self.start_paragraph()
        elif name == "color":
            self.scopes[-1] = self.scopes[-1]._replace(visibility=self.coloured(visibility))
        elif name == "textcolor":
            self.enter_argument(visibility=self.coloured(visibility))
        elif name == "colorbox":
            self.enter_argument(visibility=visibility._replace(backdrop=self.coloured(visibility).colour))
        elif name == "phantom":
            self.enter_argument(visibility=visibility._replace(colour=WHITE, backdrop=WHITE))
        elif name == "enquote":
            self.write("“")
            self.enter_argument(closing="”")
        elif name == "footnote":
            self.enter_argument(footnote=True, resumes=self.paragraph)
        elif name in _HEADINGS:
            self.enter_argument(role=Role.NON_PROSE)
        for _ in range(_SILENT.get(name, "cite" in name)):
            self.argument()

    def begin(self, environment: str) -> None:
        name = environment.removesuffix("*")
        self.take(_OPTIONS)
        if name in _VERBATIM or name in _UNPRINTED:
            content = self.take_until(f"\\end{{{environment}}}")
            if name in _VERBATIM:
                self.draft.paragraph(Role.NON_PROSE).write(content)
                self.start_paragraph()
            return
        for _ in range(_ENVIRONMENT_SETTINGS.get(name, 0)):
            self.argument()
        if name == "thebibliography":  # prints its own heading
            self.draft.paragraph(Role.NON_PROSE).write("References")
        self.enter(role=_ENVIRONMENT_ROLES.get(name, self.scopes[-1].role))
        self.start_paragraph()

    def coloured(self, visibility: Visibility) -> Visibility:
        white = self.argument().replace(" ", "").lower() in ("white", "1", "1,1,1", "255,255,255", "ffffff")
        return visibility._replace(colour=WHITE if white else None)

    def enter(self, **changes: object) -> None:
        outer = self.scopes[-1]
        self.scopes.append(outer._replace(**{"closing": "", "resumes": None} | changes))  # type: ignore[arg-type]
        if self.scopes[-1].role is not outer.role or self.scopes[-1].resumes:
            self.start_paragraph()

    def enter_argument(self, **changes: object) -> None:
        if self.take(_OPENING):
            self.enter(**changes)

    def leave(self) -> None:
        if len(self.scopes) > 1:
            self.write(self.scopes[-1].closing)
            inner = self.scopes.pop()
            if inner.resumes:
                self.paragraph = inner.resumes
            elif inner.role is not self.scopes[-1].role:
                self.start_paragraph()

    def start_paragraph(self) -> None:
        self.paragraph = self.draft.paragraph(self.scopes[-1].role, footnote=self.scopes[-1].footnote)

    def write(self, text: str) -> None:
        self.paragraph.write(text, self.scopes[-1].visibility)

    def take(self, pattern: re.Pattern[str]) -> re.Match[str] | None:
        if match := pattern.match(self.source, self.position):
            self.position = match.end()
        return match

    def take_until(self, closing: str) -> str:
        start, end = self.position, self.source.find(closing, self.position)
        if end < 0:
            kind = Message("LaTeX source, since {closing} is missing", closing=closing)
            raise UnreadableError(refusals.damaged(kind))
        self.position = end + len(closing)
        return self.source[start:end]

    def argument(self) -> str:
        """Take the next group as it stands."""
        self.take(_OPTIONS)
        if not self.take(_OPENING):
            return ""
        start, depth = self.position, 1
        for brace in _BRACE.finditer(self.source, start):
            depth += {"{": 1, "}": -1}.get(brace[0], 0)
            if not depth:
                self.position = brace.end()
                return self.source[start : brace.start()]
        raise UnreadableError(refusals.damaged(Message("LaTeX source, since a closing brace is missing")))
