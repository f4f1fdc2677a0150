"""The documents that stand for a class in its survey."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from textsweep.detectors.hash_arrays import ngram_hashes, run_starts, sort_with
from textsweep.detectors.scoring.masks import Mask, whole_phrases, word_sizes, words_within
from textsweep.detectors.scoring.templates import template_words
from textsweep.text.characters import english_length
from textsweep.text.quoted import find_quoted
from textsweep.text.tokenized import TokenizedText

# Of long documents few are read: reading stops at so many words, once there are enough to tell what is common.
SAMPLE_WORDS, FEWEST_DOCUMENTS = 1_000_000, 20
# About 200 pages of each, so that those few fit in memory whatever their length.
MOST_CHARACTERS = 500_000
# So many words in a row, if an earlier document has them too, were not reached independently.
REPEAT = 8
# Marks around more English characters than this are a stray one and its partner, or a disguise.
LONGEST_QUOTED = 600
# The words of a name, a date and a title, which may stand before what opens a document.
HEADING = 15


@dataclass(frozen=True, slots=True)
class Sample:
    """The words of the documents, end to end."""

    stems: NDArray[np.uint32]
    sizes: NDArray[np.float32]
    quoted: Mask
    repeated: Mask  # in a long run of words that an earlier document has
    owners: NDArray[np.int32]  # each word's document, by its place among the texts that were read

    def opening(self, marked: Mask) -> Mask:
        """The marked stretches that open their documents."""
        starts = run_starts(self.owners * 2 + marked)
        early = starts - self.owners.searchsorted(self.owners[starts]) <= HEADING
        return marked & np.repeat(early, np.diff(starts, append=len(marked)))


def read_sample(texts: Iterable[str], templates: Sequence[TokenizedText]) -> Sample:
    """The texts without the templates' words.

    A document that is mostly a repeat of earlier ones is left out, so a student's drafts, or an essay that most of
    the class handed in, count once.
    """
    stems, sizes, quoted, total = [np.empty(0, np.uint32)], [np.empty(0, np.float32)], [np.empty(0, np.bool_)], 0
    for text in texts:
        document = TokenizedText(text[:MOST_CHARACTERS])
        own = ~template_words(document, templates) if templates else slice(None)
        stems.append(document.words.stems[own])
        sizes.append(word_sizes(document.words)[own])
        quoted.append(_between_marks(document)[own])
        total += len(stems[-1])
        if total > SAMPLE_WORDS and len(stems) > FEWEST_DOCUMENTS:
            break
    owners = np.repeat(np.arange(-1, len(stems) - 1, dtype=np.int32), [len(part) for part in stems])
    all_stems, all_quoted = np.concatenate(stems), np.concatenate(quoted)
    repeated = _repeats(all_stems, owners)
    kept = ~mostly(repeated & ~all_quoted, owners)
    return Sample(all_stems[kept], np.concatenate(sizes)[kept], all_quoted[kept], repeated[kept], owners[kept])


def mostly(marked: Mask, owners: NDArray[np.int32]) -> Mask:
    """For each word, whether more than half of its document is marked."""
    return (np.bincount(owners, marked - 0.5) > 0)[owners]


def _between_marks(document: TokenizedText) -> Mask:
    text = document.text
    spans = (span for span in find_quoted(text) if english_length(text[span.start : span.end]) <= LONGEST_QUOTED)
    return words_within(document.words, spans)


def _repeats(stems: NDArray[np.uint32], owners: NDArray[np.int32]) -> Mask:
    keys, places = sort_with(ngram_hashes(stems, REPEAT)[-1], np.arange(len(stems), dtype=np.int32))
    again = np.flatnonzero(keys[1:] == keys[:-1]) + 1
    firsts = places[keys.searchsorted(keys[again])]
    ends = np.zeros(len(keys), np.bool_)
    ends[places[again]] = owners[places[again]] > owners[firsts]
    return whole_phrases(ends, REPEAT)
