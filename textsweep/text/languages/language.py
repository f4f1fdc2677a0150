"""What textsweep knows of one language."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from enum import IntEnum


class Script(IntEnum):
    LATIN = 0
    CYRILLIC = 1
    HAN = 2
    OTHER = 3  # numbers too


@dataclass(frozen=True, eq=False)
class Language:
    """A list of words is one string, with spaces between them. Any rule but the stop words may be left out."""

    code: str  # ISO 639
    script: Script
    stop_words: str  # these also identify the language
    irregular_forms: str = ""  # groups, with commas between them; the later words of each take the stem of the first
    suffixes: Mapping[int, Sequence[str]] = field(default_factory=dict)  # by the fewest letters that they must leave

    # Words beside a full stop:
    titles: str = ""  # abbreviations that never end a sentence
    abbreviations: str = ""  # those that may
    number_labels: str = ""  # abbreviations only before a number: "No. 5"
    final_words: str = ""  # short forms that mostly end their sentence: "etc.", "so do I."
    sentence_starters: str = ""  # with a capital, they start a sentence and are nobody's name

    # Regular expressions:
    attribution: str = ""  # says, in lower case, that a quotation is someone's words
    bibliography_heading: str = ""  # matches all of a heading's lower-case letters, with nothing between them
    reference_sign: str = ""  # a mark of an entry in a bibliography
    conversation: str = ""  # inside quotation marks, shows that someone is talking
    speech_tag: str = ""  # beside them, names a speaker in a story
    citation: str = ""  # beside them, names a written source

    # For the style check:
    vowels: str = ""
    first_person: str = ""
    second_person: str = ""
    fewest_function_words: float = 0.0  # as a share of all words; with fewer, a text is not prose in this language
    has_style_weights: bool = False  # without them, a text gets no style verdict


def combine(heads: str, tails: str) -> list[str]:
    """Every head with every tail. A hyphen stands for nothing."""
    return [(head + tail).replace("-", "") for head in heads.split() for tail in tails.split()]
