"""A story's dialogue stands in quotation marks, but it is the writer's own prose."""

import re
from collections.abc import Sequence

from textsweep.model.span import Span

OPENING_QUOTES = tuple("\"'“‘„«「『")
_REACH = 40  # characters on each side of a quotation in which its speaker or source is named
_FEWEST_LINES = 3  # that sound like talk, and they must be a third of all quotations
_TALK = re.compile(r"[?!？！你您吗呢吧]|\b(?:you|ты|вы)\b", re.IGNORECASE)
_SPEAKER = re.compile(r"\b(?:said|asked|replied|answered|cried|сказал|спросил|ответил)|[道说问][：:，]")
_SOURCE = re.compile(
    r"\b(?:according to|author|writes|wrote|state[sd]|argue[sd]|quot|puts? it|words of|paragraph"
    r"|автор|пи[сш][ае]|по словам|по мнению|цит)|作者|写道|指出|认为|名言|所言|曾说|说过|[曰云]"
    r"|[(（][^()（）]*\d|\[\d",
    re.IGNORECASE,
)


def without_dialogue(text: str, skip: Sequence[Span]) -> list[Span]:
    """If the text's quotations read as talk, drop from `skip` those that name no source."""
    quotations = [span for span in skip if text.startswith(OPENING_QUOTES, span.start)]
    if len(quotations) < _FEWEST_LINES:
        return list(skip)
    lines, talk = set(), 0
    for span in quotations:
        around = f"{text[max(0, span.start - _REACH) : span.start]} {text[span.end : span.end + _REACH]}"
        if not _SOURCE.search(around):
            lines.add(span)
            talk += bool(_TALK.search(text, span.start, span.end) or _SPEAKER.search(around))
    story = talk >= max(_FEWEST_LINES, len(quotations) / 3)
    return [span for span in skip if not (story and span in lines)]
