"""Move the edges of a long suspect, which was found among runs of sentences, to the very sentence."""

from dataclasses import replace

import numpy as np
from numpy.typing import NDArray

from textsweep.style.cohesion import LONGEST, PRIOR_WORDS
from textsweep.style.features import BANDS, Features
from textsweep.style.scan import Suspect
from textsweep.style.terms import Family

_MAX_SHIFT = 0.25  # of a suspect's length: how far an edge may move, which is at least one of its fragments


def refine_edges(features: Features, suspects: list[Suspect]) -> list[Suspect]:
    """Move each edge to where the sentences stop using the words of one side and start using those of the other."""
    taken = np.zeros(len(features), np.bool_)
    for suspect in suspects:
        taken[suspect.first : suspect.last] = True
    refined = []
    for suspect in suspects:
        first, last = suspect.first, suspect.last
        if last - first > LONGEST:
            taken[first:last] = False
            shift = int(_MAX_SHIFT * (last - first))
            start, end = max(0, first - 4 * shift), min(len(features), last + 4 * shift)
            log_odds = _log_odds(features, start, end, first, last)
            log_odds[taken[start:end]] = -1e6  # never grow into another suspect
            running = np.concatenate([[0], log_odds.cumsum()])
            firsts, lasts = (np.arange(max(start, n - shift), min(end, n + shift) + 1) for n in (first, last))
            first, last = int(firsts[running[firsts - start].argmin()]), int(lasts[running[lasts - start].argmax()])
            taken[first:last] = True
        refined.append(replace(suspect, first=first, last=last))
    return refined


def _log_odds(features: Features, start: int, end: int, first: int, last: int) -> NDArray[np.float64]:
    """For each sentence from start to end, the log odds that its words come from the block and not from around it."""
    terms = features.repeats[features.bounds[start] : features.bounds[end]]
    owners = np.repeat(np.arange(start, end), np.diff(features.bounds[start : end + 1]))
    of_words = features.channels[terms] // BANDS < Family.BIGRAM
    terms, owners = terms[of_words], owners[of_words]
    numbers = np.unique(terms, return_inverse=True)[1]
    _, cells, repeated = np.unique(numbers * len(features) + owners, return_inverse=True, return_counts=True)
    inside = (owners >= first) & (owners < last)
    priors = PRIOR_WORDS * 0.5 ** features.rarities[terms]
    words = features.sizes[first:last].sum()

    def rates(side: NDArray[np.bool_], words: int) -> NDArray[np.float64]:
        """On one side, without the sentence itself."""
        counts = np.bincount(numbers, side)[numbers] - side * repeated[cells]
        return np.asarray(np.log((counts + priors) / (words + PRIOR_WORDS)))

    odds = rates(inside, words) - rates(~inside, features.sizes[start:end].sum() - words)
    log_odds = np.bincount(owners - start, odds, end - start)
    # Unequal sides tilt the odds; put zero halfway between what is usual for each.
    sizes, block = features.sizes[start:end], slice(first - start, last - start)
    within = log_odds[block].sum()
    tilt = (within / words + (log_odds.sum() - within) / (sizes.sum() - words)) / 2
    return np.asarray(log_odds - tilt * sizes)
