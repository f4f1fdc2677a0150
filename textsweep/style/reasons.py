"""Why a block stands out, in figures that an instructor can count for themselves."""

from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray

from textsweep.style import phrases
from textsweep.style.features import BANDS, Features
from textsweep.style.habits import Habit
from textsweep.style.terms import Family

Reason = tuple[float, str]  # how striking it is, roughly in standard deviations, and what it says

_MOST_REASONS = 4
_STRIKING = 2.0
_LEAST_RATIO = 1.4  # between two rates: a smaller difference may be certain, but no reader sees it
_FEWEST_EVENTS = 3
_REACH = 50  # sentences on each side that show what is usual
_SEAM = 5  # sentences on each side that count as the text before and after a block


class Explainer:
    """Holds the whole text's totals, so that a reason costs no more in a long text than in a short one."""

    def __init__(self, features: Features) -> None:
        self._features = features
        self._unit = "characters" if features.language == "zh" else "words"
        self._habits = features.habits.sum(axis=0)
        self._totals = np.bincount(features.repeats, minlength=len(features.channels))
        self._families = features.channels // BANDS

    def explain(self, first: int, last: int) -> tuple[str, ...]:
        """The most striking first. If nothing strikes, the reason is the learned distance, whatever it is."""
        found = [*self._habit_reasons(first, last), *self._word_reasons(first, last)]
        striking = [text for strength, text in sorted(found, reverse=True) if strength >= _STRIKING]
        return tuple(striking[:_MOST_REASONS]) or (self._distance_reason(first, last),)

    def _habit_reasons(self, first: int, last: int) -> Iterator[Reason]:
        inside = self._features.habits[first:last].sum(axis=0)
        here, rest = inside.tolist(), (self._habits - inside).tolist()
        words, other_words, size = here[Habit.WORDS], rest[Habit.WORDS], last - first

        length, usual = words / size, other_words / (len(self._features) - size)
        if max(length / usual, usual / length) >= _LEAST_RATIO:
            # The logarithm of a writer's sentence lengths has a standard deviation of about 0.5.
            strength = abs(np.log(length / usual)) / 0.5 * size**0.5
            yield strength, phrases.SENTENCE_LENGTH[self._unit].format(round(length), round(usual))
        length, usual = here[Habit.LETTERS] / words, rest[Habit.LETTERS] / other_words
        # That of their word lengths is about 60% of the mean.
        if abs(length - usual) >= 0.5:
            yield (
                abs(length / usual - 1) / 0.6 * words**0.5,
                phrases.WORD_LENGTH.format(f"{length:.1f}", f"{usual:.1f}"),
            )

        for habit in Habit:
            phrase = phrases.RATES.get((habit.name, self._unit))
            count, expected = here[habit], rest[habit] * words / other_words
            if phrase and max(count, expected) >= max(_FEWEST_EVENTS, _LEAST_RATIO * min(count, expected)):
                rates = (f"{100 * events / words:.1f}" for events in (count, expected))
                # The root of a Poisson count has a standard deviation of 0.5; habits come in bursts, so allow more.
                yield abs(count**0.5 - expected**0.5) / 0.6, phrase.format(*rates)

    def _word_reasons(self, first: int, last: int) -> Iterator[Reason]:
        count, shared, _ = self._ties(Family.STEM, first, last)
        usual = self._usual_share(first, last)
        if count and shared < count * usual:
            strength = (usual - shared / count) * (count / max(usual * (1 - usual), 0.1)) ** 0.5
            figures = round(100 * shared / count), round(100 * usual)
            yield strength, phrases.FEW_SHARED_WORDS.format(*figures) if shared else phrases.NO_SHARED_WORDS
        _, _, names = self._ties(Family.NAME, first, last)
        if names > 1:
            yield 1.5 * names**0.5, phrases.NEW_NAMES.format(names)
        before, inside, after = (
            set(self._repeats(Family.STEM, start, end).tolist())
            for start, end in ((first - _SEAM, first), (first, last), (last, last + _SEAM))
        )
        bridging = len(before & after - inside)
        if bridging > len((before | after) & inside):
            yield 1.2 * bridging**0.5, phrases.BRIDGE.format(bridging)

    def _repeats(self, family: Family, first: int, last: int) -> NDArray[np.int32]:
        bounds = self._features.bounds
        repeats = self._features.repeats[bounds[max(first, 0)] : bounds[min(last, len(bounds) - 1)]]
        return repeats[self._families[repeats] == family]

    def _ties(self, family: Family, first: int, last: int) -> tuple[int, int, int]:
        """A block's occurrences of a family, those whose term the rest has too, and the terms that only it has."""
        count = int(self._features.bands[first:last, family * BANDS : (family + 1) * BANDS].sum())
        repeats = np.sort(self._repeats(family, first, last))
        inside = np.searchsorted(repeats, repeats, side="right") - np.searchsorted(repeats, repeats)
        shared = inside < self._totals[repeats]
        return count, int(shared.sum()), count - len(repeats) + round((1 / inside[~shared]).sum())

    def _usual_share(self, first: int, last: int) -> float:
        """Of content words that occur elsewhere too, in up to six passages of the block's length beside it."""
        size = last - first
        starts = [n for n in range(first - 3 * size, last + 3 * size, size) if n != first]
        ties = [self._ties(Family.STEM, max(n, 0), n + size) for n in starts if -size < n < len(self._features)]
        return sum(shared for _, shared, _ in ties) / max(1, sum(count for count, _, _ in ties))

    def _distance_reason(self, first: int, last: int) -> str:
        size = last - first
        start = max(0, first - _REACH - size)
        vectors = self._features.vectors[start : last + _REACH + size]
        running = np.vstack([np.zeros_like(vectors[:1]), (vectors - vectors.mean(axis=0)).cumsum(axis=0)])
        distances = ((running[size:] - running[:-size]) ** 2).sum(axis=1)
        return phrases.DISTANT.format(int(100 * np.mean(distances < distances[first - start])))
