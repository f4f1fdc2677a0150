"""Find a template's text in a document, also where the student edited it or wrote between its lines."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from textsweep.detectors.hash_arrays import run_starts
from textsweep.detectors.scoring.masks import Mask, word_sizes
from textsweep.detectors.scoring.tracing import trace
from textsweep.text.tokenized import TokenizedText
from textsweep.text.words import Script, Words

# What a stop word and a content word earn, in bits.
STOP_WORD, CONTENT_WORD = 4.0, 8.0
# A stretch must earn what about eight words do: a shorter one may be the student's own way of putting it.
ENTRY = 48.0
# A tiny template is found where nearly all of it is.
TINY_SHARE = 0.8
# More new words than this in a row are the student's answer, and no edit of the template.
WIDEST_EDIT = 4
# A trace may stray over the small words of an answer. A sentence keeps its traced words only if so many of them follow
# directly on another.
FEWEST_UNBROKEN = 2


def template_words(document: TokenizedText, templates: Sequence[TokenizedText]) -> Mask:
    """Which of the document's words come from the templates."""
    found = np.zeros(len(document.words), np.bool_)
    if not len(found):
        return found
    firsts = _first_words(document)
    lengths, keys = np.diff(firsts, append=len(found)), _sentence_keys(document)
    for template in templates:
        if len(template.words):
            found |= _traced(document.words, template.words, np.repeat(np.arange(len(firsts)), lengths))
            # Headings and short questions earn too little to be traced, but they are whole sentences of the template.
            found |= np.repeat(np.isin(keys, _sentence_keys(template)), lengths)
    return found


def _traced(words: Words, template: Words, sentences: NDArray[np.intp]) -> Mask:
    """The matched words and the edits between them. `sentences` has each word's sentence."""
    gains = _gains(template)
    entry = min(ENTRY, TINY_SHARE * float(gains.sum()))
    traced = trace(words.stems, template.stems, _gains(words), gains, entry)
    unbroken = np.bincount(sentences[traced.a], traced.costs == 0)
    matched = traced.a[unbroken[sentences[traced.a]] >= FEWEST_UNBROKEN]
    found = np.zeros(len(words), np.bool_)
    found[matched] = True
    gaps = np.diff(matched)
    for offset in range(1, WIDEST_EDIT + 1):
        found[matched[:-1][(gaps > offset) & (gaps <= WIDEST_EDIT + 1)] + offset] = True
    return found


def _gains(words: Words) -> NDArray[np.float32]:
    telling = words.content | (words.script == Script.HAN)
    return np.where(telling, np.float32(CONTENT_WORD), np.float32(STOP_WORD)) * word_sizes(words)


def _first_words(tokenized: TokenizedText) -> NDArray[np.intp]:
    """The first word of each sentence that has any."""
    sentences = tokenized.sentences.starts.searchsorted(tokenized.words.starts, "right")
    return run_starts(sentences)


def _sentence_keys(tokenized: TokenizedText) -> NDArray[np.uint64]:
    """The sum of each sentence's hashed words."""
    return np.add.reduceat(tokenized.words.forms, _first_words(tokenized), dtype=np.uint64)
