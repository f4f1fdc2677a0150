"""Language identification: which rules each word of a text gets.

The choice is made passage by passage, so that a copied paragraph gets the stems that it had in its source, whatever
surrounds it. It takes evidence to leave the default rules, so a list or a misspelt text keeps them.
"""

import numpy as np
from numpy.typing import NDArray

from textsweep.compiled import kernel
from textsweep.text.characters import CLOSER, DIGIT, OPENER, STOP, TABLE, Codes, code_points
from textsweep.text.languages import LANGUAGES
from textsweep.text.languages.language import Script
from textsweep.text.languages.unknown import UNKNOWN

Bytes = NDArray[np.uint8]

_DEFAULTS = {language.script: language for language in reversed(LANGUAGES)}
# The script of a word tells the default languages apart, so they form one rule set. Every other language is its own.
RULE_SETS = [[*_DEFAULTS.values()], *([each] for each in (*LANGUAGES, UNKNOWN) if each not in _DEFAULTS.values())]
CODES = [language.code for language in (*LANGUAGES, UNKNOWN)]
# By rule set and script, a word's language as an index of CODES.
LANGUAGE_OF = np.array(
    [
        [CODES.index({each.script: each for each in rules}.get(script, UNKNOWN).code) for script in Script]
        for rules in RULE_SETS
    ],
    np.uint8,
)

# Bit n of a word's votes says that rule set n lists it. A word that none lists may have one of these values instead.
FOREIGN_SPELLING, NAME_OR_NUMBER = 1 << 30, 1 << 29
_WORD_SCORE = 20
_SPELLING_SCORE = 7  # accents count little, or adding them to English would hide a copy
_NAME_SCORE = 5  # for the default rules, so that a few words like "de" and "van" do not decide a list of names
# The cost of a change of rule set: at an end of the text, at a stop, quotation mark or bracket, and anywhere else.
_AT_END, _AT_BOUNDARY, _ELSEWHERE = 28, 30, 60
FEWEST_VOTES = 2 * _AT_END // _WORD_SCORE + 1  # fewer cannot pay for leaving the default rules and coming back


def main_language(text: str, starts: NDArray[np.int32], languages: Bytes) -> str:
    """The code of the language that most of these words are in. Numbers are in none."""
    numbers = TABLE[code_points(text)[starts], 0] & DIGIT != 0
    return CODES[np.bincount(languages[~numbers], minlength=1).argmax()]


def choose_rules(codes: Codes, ends: NDArray[np.int32], votes: Codes) -> Bytes:
    """Each word's rule set: the sequence with the best score, by the Viterbi algorithm."""
    chosen = np.zeros(len(votes), np.uint8)
    scores, origins = np.full(len(RULE_SETS), -_AT_END), np.empty((len(votes), len(RULE_SETS)), np.uint8)
    scores[0] = 0
    _viterbi(codes, TABLE, ends, votes, scores, origins, chosen)
    return chosen


@kernel
def _viterbi(
    codes: Codes,
    table: Codes,
    ends: NDArray[np.int32],
    votes: Codes,
    scores: NDArray[np.int64],
    origins: Bytes,
    chosen: Bytes,
) -> None:
    """origins[i, n] is the best rule set for word i, if the next word gets rule set n."""
    for i in range(len(votes)):
        best = 0
        scores[0] += _NAME_SCORE * (votes[i] == NAME_OR_NUMBER)
        for n in range(len(scores)):
            scores[n] += _WORD_SCORE * (votes[i] >> n & 1) + _SPELLING_SCORE * (n > 0 and votes[i] == FOREIGN_SPELLING)
            best = n if scores[n] > scores[best] else best
        cost = _AT_END
        if i + 1 < len(votes):
            following = table[codes[ends[i]], 0] | table[codes[min(ends[i] + 1, len(codes) - 1)], 0]
            cost = _AT_BOUNDARY if following & (STOP | OPENER | CLOSER) else _ELSEWHERE
        changed = scores[best] - cost
        for n in range(len(scores)):
            origins[i, n] = best if changed > scores[n] else n
            scores[n] = max(scores[n], changed)
    rules = 0
    for i in range(len(votes) - 1, -1, -1):
        rules = chosen[i] = origins[i, rules]
