"""Find a template's text in a document, also where the student edited it or wrote between its lines."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from textsweep.matching.masks import Mask, word_sizes
from textsweep.matching.prepared import Prepared
from textsweep.matching.tracing import trace
from textsweep.text.words import Script, Words

# What a stop word and a content word earn, in bits.
STOP_WORD, CONTENT_WORD = 4.0, 8.0
# A stretch must earn what about eight words do: a shorter one may be the student's own way of putting it.
ENTRY = 48.0
# A tiny template is found where nearly all of it is, unless it is a single word.
TINY_SHARE, TINY_ENTRY = 0.8, CONTENT_WORD + 1
# More new words than this in a row are the student's answer, and no edit of the template.
WIDEST_EDIT = 4


def template_words(document: Prepared, templates: Sequence[Prepared]) -> Mask:
    """Which of the document's words come from the templates."""
    found = np.zeros(len(document.words), np.bool_)
    for template in templates:
        if len(template.words) and len(document.words):
            found |= _traced(document.words, template.words) | _same_sentences(document, template)
    return found


def _traced(words: Words, template: Words) -> Mask:
    gains = _gains(template)
    entry = min(ENTRY, max(TINY_SHARE * float(gains.sum()), TINY_ENTRY))
    matched = trace(words.stems, template.stems, _gains(words), gains, entry).a
    found = np.zeros(len(words), np.bool_)
    found[matched] = True
    gaps = np.diff(matched)
    for offset in range(1, WIDEST_EDIT + 1):
        found[matched[:-1][(gaps > offset) & (gaps <= WIDEST_EDIT + 1)] + offset] = True
    return found


def _gains(words: Words) -> NDArray[np.float32]:
    telling = words.content | (words.script == Script.HAN)
    return np.where(telling, np.float32(CONTENT_WORD), np.float32(STOP_WORD)) * word_sizes(words)


def _same_sentences(document: Prepared, template: Prepared) -> Mask:
    """Headings and short questions earn too little to be traced, but they are whole sentences of the template."""
    keys, lengths = _sentence_keys(document)
    return np.repeat(np.isin(keys, _sentence_keys(template)[0]), lengths)


def _sentence_keys(prepared: Prepared) -> tuple[NDArray[np.uint64], NDArray[np.intp]]:
    """The sum of each sentence's hashed words, and their number."""
    firsts = np.union1d(0, prepared.words.starts.searchsorted(prepared.sentences.starts))
    firsts = firsts[firsts < len(prepared.words)]
    return np.add.reduceat(prepared.words.forms, firsts, dtype=np.uint64), np.diff(firsts, append=len(prepared.words))
