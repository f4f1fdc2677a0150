"""Made-up classes whose passages are given, so that these tests depend on no matching."""

from dataclasses import dataclass, replace

from textsweep.findings.assembly import find
from textsweep.findings.entries import DocumentFacts, Entry, Match
from textsweep.model.document import Cause, Document, Refusal
from textsweep.model.passage import Change, Passage
from textsweep.model.span import Span
from textsweep.report.report import DocumentView, Report

RIVER = "The river rose all night, and by morning the lower meadow had become a lake with fence posts in it."
MILL = "Nobody had oiled the mill wheel since spring, so it complained loudly at every turn of the water."
BRIDGE = "A bridge of three stone arches carried the old road, and its middle arch was the first to vanish."
ASTRAL = "😀 𝒜 👩‍👩‍👧 秋天的河水很凉。Осенью вода холодна, е\u0308лки мокры.\n\n" * 3
LOCKED = Refusal(Cause.ENCRYPTED, "It needs a password.", "Ask for an open copy.")


@dataclass
class Shared:
    a: str
    b: str
    text_a: str
    text_b: str = ""
    excluded: object = None


def span_of(text, part):
    start = text.index(part)
    return Span(start, start + len(part))


def make_report(files, shared=(), *, archive=(), submitted=None, **settings):
    """`files` maps "author" or "author/file" to a text, a DocumentView or a Refusal. So does `shared` name them."""
    exhibits = {name: DocumentView(Document(file)) if isinstance(file, str) else file for name, file in files.items()}
    numbers = {name: number for number, name in enumerate(exhibits)}
    owned, facts, by_file = {}, {}, {}
    for name, exhibit in exhibits.items():
        file = name if "/" in name else f"{name}.txt"
        unread = isinstance(exhibit, Refusal)
        owned.setdefault(name.split("/")[0], []).append((file, exhibit if unread else numbers[name]))
        if not unread:
            document, by_file[file] = exhibit.document, exhibit
            style = exhibit.style.spans if exhibit.style else ()
            facts[numbers[name]] = DocumentFacts(
                len(document.text), document.flags, document.notes, document.pages, exhibit.excluded, style
            )
    entries = [
        Entry(author, author, tuple(own), author, "2025" if author in archive else None, (submitted or {}).get(author))
        for author, own in owned.items()
    ]
    passages = {}
    for part in shared:
        a = span_of(exhibits[part.a].document.text, part.text_a)
        b = span_of(exhibits[part.b].document.text, part.text_b or part.text_a)
        passage = Passage(a, b, Change.LIGHT if part.text_b else Change.VERBATIM, part.excluded)
        key = numbers[part.a], numbers[part.b]
        if key[0] > key[1]:
            key, passage = key[::-1], replace(passage, a=b, b=a)
        passages.setdefault(key, []).append(passage)
    results = find(entries, facts, [Match(a, b, tuple(found)) for (a, b), found in passages.items()])
    return Report(**{"title": "Essay 1", "results": results, "exhibit": lambda _, file: by_file.get(file), **settings})


def filler(count, word="reed"):
    return "".join(f"The {word} number {n} stood by the water.\n" for n in range(count))


def small_class(**settings):
    """Ann shares text with Bo and with Cy. Di shares none, and Ed's only file cannot be read."""
    files = {
        "Ann Lee": f"{ASTRAL}{RIVER} {filler(2)}{MILL}",
        "Bo Chan": f"{filler(9, 'oak')}{ASTRAL}{RIVER}",
        "Cy Diaz": f"{MILL}\n{filler(1, 'elm')}",
        "Di Egan": filler(4, "ash"),
        "Ed Fox": LOCKED,
    }
    return make_report(files, [Shared("Ann Lee", "Bo Chan", RIVER), Shared("Ann Lee", "Cy Diaz", MILL)], **settings)
