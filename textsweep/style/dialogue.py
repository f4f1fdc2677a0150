"""Telling a story's dialogue from quotations: it stands in quotation marks, but is the writer's own prose."""

import re
from collections.abc import Sequence

from textsweep.model.span import Span
from textsweep.text.languages import in_any_language

OPENING_QUOTES = tuple("\"'“‘„«「『")
_REACH = 40  # characters on each side of a quotation in which its speaker or source is named
_FEWEST_LINES = 3  # that sound like talk, and they must be a third of all quotations
_TALK = re.compile("[?!？！]|" + in_any_language(lambda language: language.conversation), re.IGNORECASE)
_SPEAKER = re.compile(in_any_language(lambda language: language.speech_tag))
_SOURCE = re.compile(r"[(（][^()（）]*\d|\[\d|" + in_any_language(lambda language: language.citation), re.IGNORECASE)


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
