"""Whether a hyphen at the end of a line is part of the word, or only broke it."""

import re
from functools import cached_property

_LONGEST_WORD = 40
_LAST_WORD = re.compile(r"[^\W_]*$")
_FIRST_WORD = re.compile(r"[^\W_]*")
_WORD = re.compile(r"[^\W_]+(?:-[^\W_]+)*")

# Compounds that are nearly always written with a hyphen, for when the document has no other instance of one.
_COMPOUND = re.compile(
    r"(?:self|well|half|twenty|thirty|forty|fifty|sixty|seventy|eighty|ninety|кое)-\w{3,}"
    r"|\w+-(?:based|known|term|related|old|free|up|либо|нибудь|таки)"
    r"|(?:кто|что|как|где|когда|куда|откуда|почему|зачем|чей|кого|чего|кому|чему|кем|чем|как[аиоу]\w{1,2})-то"
    r"|из-(?:за|под)|во-(?:первых|вторых)|в-третьих|по-(?:моему|твоему|своему|нашему|прежнему|настоящему|разному)"
)


class Hyphens:
    def __init__(self, lines: list[str]) -> None:
        self._lines = lines

    @cached_property
    def _words(self) -> frozenset[str]:
        return frozenset(_WORD.findall("\n".join(self._lines).lower()))

    def belongs(self, before: str, after: str) -> bool:
        """Whether the hyphen is part of the word: by the document's spelling elsewhere, else by the kind of word."""
        last, first = _LAST_WORD.search(before[-_LONGEST_WORD:]), _FIRST_WORD.match(after)
        head, tail = last[0] if last else "", first[0] if first else ""
        if not (head[-1:].isalpha() and tail[:1].isalpha()):
            return True
        if (head + tail).lower() in self._words:
            return False
        hyphenated = f"{head}-{tail}".lower()
        is_name = tail[0].isupper() and not (head.isupper() and tail.isupper())
        return hyphenated in self._words or is_name or len(head) == 1 or bool(_COMPOUND.fullmatch(hyphenated))
