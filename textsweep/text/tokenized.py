"""A text with its words and sentences."""

from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cached_property
from typing import Self, TypeVar, cast

import numpy as np
from numpy.typing import NDArray

from textsweep.model.span import Span
from textsweep.text.characters import CLOSER, OPENER, PAUSE, SILENT, STOP, TABLE
from textsweep.text.identification import main_language
from textsweep.text.languages.unknown import UNKNOWN
from textsweep.text.sentences import Sentences, split_sentences
from textsweep.text.words import Words, split_words

T = TypeVar("T")


@dataclass(frozen=True)
class TokenizedText:
    """A text, with its words, sentences and language. Each is computed when it is first needed."""

    text: str
    _derived: dict[object, object] = field(default_factory=dict, compare=False)

    @cached_property
    def words(self) -> Words:
        return split_words(self.text)

    @cached_property
    def sentences(self) -> Sentences:
        return split_sentences(self.text)

    @cached_property
    def language(self) -> str | None:
        """The code of the language of most words; None if textsweep has no rules for it."""
        code = main_language(self.text, self.words.starts, self.words.languages)
        return None if code == UNKNOWN.code else code

    def derived(self, derive: Callable[[Self], T]) -> T:
        """The cached result of a function of this text."""
        if derive not in self._derived:
            self._derived[derive] = derive(self)
        return cast(T, self._derived[derive])

    def forms_in(self, span: Span) -> NDArray[np.uint32]:
        """The forms of the words that start in the span."""
        first, last = self.words.starts.searchsorted(np.array([span.start, span.end], np.int32))
        return self.words.forms[first:last]

    def span_of(self, first: int, after: int) -> Span:
        """Where some words lie, with the punctuation that opens and closes them: at a sentence's edge, all of it."""
        words, sentences = self.words, self.sentences
        start, end = words.starts[first], words.ends[after - 1]
        opening = sentences.starts[sentences.starts.searchsorted(start, "right") - 1]
        closing = sentences.ends[sentences.ends.searchsorted(end)]
        if not first or words.ends[first - 1] <= opening:
            start = opening
        else:
            while start > words.ends[first - 1] + 1 and TABLE[ord(self.text[start - 1]), 0] & OPENER:
                start -= 1
        if after == len(words) or words.starts[after] >= closing:
            end = closing
        else:
            while end < words.starts[after] and TABLE[ord(self.text[end]), 0] & (CLOSER | PAUSE | STOP | SILENT):
                end += 1
        return Span(int(start), int(end))
