"""Why a block stands out, in figures that an instructor can count for themselves."""

from collections import Counter
from collections.abc import Iterator
from itertools import pairwise

import numpy as np

from textsweep.model.message import Message
from textsweep.style.blocks import running_sums
from textsweep.style.features import BANDS, Features
from textsweep.style.habits import Habit
from textsweep.style.prose import is_ideographic
from textsweep.style.terms import Family

Reason = tuple[float, Message]  # how striking it is, roughly in standard deviations, and what it says

_MOST_REASONS = 4
_STRIKING = 2.0
_LEAST_RATIO = 1.4  # between two rates: a smaller difference may be certain, but no reader sees it
_FEWEST_EVENTS = 3
_PASSAGES, _REACH = 5, 50  # on each side of a block, that show its usual words; sentences, that show its usual style
_CONTEXT = 5  # sentences on each side that count as the text before and after a block
_COUNTED = {
    Habit.LONG_WORDS: Message("Long words"),
    Habit.FUNCTION_WORDS: Message("Function words"),
    Habit.NUMBERS: Message("Numbers"),
    Habit.FIRST_PERSON: Message("First-person pronouns"),
    Habit.SECOND_PERSON: Message("Second-person pronouns"),
    Habit.COMMAS: Message("Commas"),
    Habit.QUESTIONS: Message("Question marks"),
    Habit.EXCLAMATIONS: Message("Exclamation marks"),
    Habit.COLONS: Message("Colons"),
    Habit.SEMICOLONS: Message("Semicolons"),
    Habit.DASHES: Message("Dashes"),
    Habit.QUOTES: Message("Quotation marks"),
    Habit.BRACKETS: Message("Brackets"),
}


class Explainer:
    """Gives the reasons for a block. It holds the text's totals, so that they cost no more in a long text."""

    def __init__(self, features: Features) -> None:
        self._features = features
        self._unit = Message("characters") if is_ideographic(features.language) else Message("words")
        self._habits = features.habits.sum(axis=0)
        self._totals = np.zeros(len(features.channels), np.intp)
        np.add.at(self._totals, features.repeats, 1)  # np.bincount would first copy them all to 64 bits
        self._families = features.channels // BANDS

    def explain(self, first: int, last: int) -> tuple[Message, ...]:
        """The reasons, strongest first. If none is strong enough, the one reason is the learned distance."""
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
            reason = Message(
                "Sentences here average {here:.0f} {unit}, against {rest:.0f} in the rest.",
                here=length,
                rest=usual,
                unit=self._unit,
            )
            yield strength, reason
        length, usual = here[Habit.LETTERS] / words, rest[Habit.LETTERS] / other_words
        # That of their word lengths is about 60% of the mean.
        if abs(length - usual) >= 0.5:
            reason = Message(
                "Words here average {here:.1f} letters, against {rest:.1f} in the rest.", here=length, rest=usual
            )
            yield abs(length / usual - 1) / 0.6 * words**0.5, reason

        for habit, name in _COUNTED.items():
            count, expected = here[habit], rest[habit] * words / other_words
            if max(count, expected) >= max(_FEWEST_EVENTS, _LEAST_RATIO * min(count, expected)):
                reason = Message(
                    "{habit} per 100 {unit}: {here:.1f} here, {rest:.1f} in the rest.",
                    habit=name,
                    unit=self._unit,
                    here=100 * count / words,
                    rest=100 * expected / words,
                )
                # The root of a Poisson count has a standard deviation of 0.5; habits come in bursts, so allow more.
                yield abs(count**0.5 - expected**0.5) / 0.6, reason

    def _word_reasons(self, first: int, last: int) -> Iterator[Reason]:
        """Compare the block's words with those of passages of its length, which tile the text on each side of it."""
        features, size = self._features, last - first
        start, end = max(0, first - _PASSAGES * size), min(len(features), last + _PASSAGES * size)
        terms = features.repeats[features.bounds[start] : features.bounds[end]]
        owners = np.repeat(np.arange(start, end), np.diff(features.bounds[start : end + 1]))
        families = self._families[terms]
        is_stem, inside = families == Family.STEM.value, (owners >= first) & (owners < last)
        stems, stem_owners = terms[is_stem], owners[is_stem]

        cells = ((stem_owners - first) // size + _PASSAGES) * len(self._totals) + stems
        ordered = np.sort(cells)
        elsewhere = np.searchsorted(ordered, cells, "right") - np.searchsorted(ordered, cells) < self._totals[stems]
        count, shared = self._count(Family.STEM, first, last), int(elsewhere[inside[is_stem]].sum())
        usual = (int(elsewhere.sum()) - shared) / max(1, self._count(Family.STEM, start, end) - count)
        if shared < count * usual:
            strength = (usual - shared / count) * (count / max(usual * (1 - usual), 0.1)) ** 0.5
            few = Message(
                "{here}% of its content words occur elsewhere in the text, "
                "against {usual}% for a usual passage of this length.",
                here=round(100 * shared / count),
                usual=round(100 * usual),
            )
            yield strength, few if shared else Message("None of its content words occurs elsewhere in the text.")

        repeated = Counter(terms[inside & (families == Family.NAME.value)].tolist())
        names = self._count(Family.NAME, first, last) - repeated.total()
        names += sum(times == self._totals[name] for name, times in repeated.items())
        if names > 1:
            reason = Message("It uses {count:d} names that the rest of the text never mentions.", count=int(names))
            yield 1.5 * names**0.5, reason

        bounds = np.searchsorted(stem_owners, [first - _CONTEXT, first, last, last + _CONTEXT])
        before, within, after = (set(stems[left:right].tolist()) for left, right in pairwise(bounds))
        bridging = len(before & after - within)
        if bridging > len((before | after) & within):
            reason = Message(
                "The text before it and the text after it share {count:d} content words that it does not use.",
                count=bridging,
            )
            yield 1.2 * bridging**0.5, reason

    def _count(self, family: Family, first: int, last: int) -> int:
        return int(self._features.bands[first:last, family * BANDS : (family + 1) * BANDS].sum())

    def _distance_reason(self, first: int, last: int) -> Message:
        size = last - first
        start = max(0, first - _REACH - size)
        vectors = self._features.vectors[start : last + _REACH + size]
        running = running_sums(vectors - vectors.mean(axis=0))
        distances = ((running[size:] - running[:-size]) ** 2).sum(axis=1)
        return Message(
            "Its mix of words, endings and punctuation is further from the rest "
            "than that of {share}% of passages of this length.",
            share=int(100 * np.mean(distances < distances[first - start])),
        )
