"""What the network is trained on: a mix of examples, and a sample of each one's blocks."""

import math
from collections.abc import Iterator
from itertools import islice

import numpy as np
from numpy.typing import NDArray

from fitting.style_examples import UNFAMILIAR, Example, Examples
from fitting.style_network import TrainingSet
from textsweep.style.network import Floats, Network
from textsweep.style.scan import agreement, measure_text

_LONG_KINDS = {"ru-prose": 27, "en-prose": 21, "zh-prose": 16, "en-web": 9}
_KINDS = _LONG_KINDS | {"en-articles": 10, UNFAMILIAR: 8, "en-persuasive": 6, "en-quoting": 1, "zh-essays": 2}
# The weight of each mix, then the ranges of the host's length and of the insertion's, in sentences.
_MIXES = [
    (100, (100, 100), (1, 10)),
    (30, (12, 110), (1, 10)),
    (12, (30, 200), (11, 30)),
    (2, (120, 400), (31, 90)),
    (0.5, (400, 1000), (91, 270)),
]
_CLEAN = 0.15
_BLOCKS = 64  # sampled from each text


def draw(examples: Examples) -> Iterator[Example]:
    rng = examples.rng
    while True:
        _, lengths, sizes = rng.choices(_MIXES, [weight for weight, _, _ in _MIXES])[0]
        kinds = _LONG_KINDS if lengths[0] > 100 else _KINDS
        kind = rng.choices(list(kinds), list(kinds.values()))[0]
        length = round(math.exp(rng.uniform(*map(math.log, lengths))))
        yield examples.make(kind, length, 0 if rng.random() < _CLEAN else rng.randint(*sizes))


def make_training_set(examples: Examples, count: int, guide: Network | None) -> TrainingSet:
    """Sample the blocks of `count` examples, favouring hard negatives: those that the guide takes for insertions."""
    rng = np.random.default_rng(0)
    samples = [(*_sample(example, guide, rng), example.fold) for example in islice(draw(examples), count)]
    return TrainingSet(*map(np.stack, zip(*samples, strict=True)))


def _sample(
    example: Example, guide: Network | None, rng: np.random.Generator
) -> tuple[NDArray[np.float16], Floats, Floats]:
    """Priority sampling (Duffield et al. 2007), so that the sample's boosted odds add up to those of all blocks."""
    firsts, lasts, rows = map(np.concatenate, zip(*measure_text(example.features), strict=True))
    fits = agreement(firsts, lasts, example.first, example.last)
    targets = np.where(fits > 0.85 * fits.max(), fits**24, 0)
    weights = np.exp(0.6 * guide.score(rows).astype(np.float64)) if guide else 1 + 20 * fits**2
    priorities = np.where(targets > 0, 1e30 * (1 + targets), weights / rng.random(len(rows)))
    order = np.argsort(-priorities)
    chosen, real = np.resize(order, _BLOCKS), np.arange(_BLOCKS) < len(rows)
    bar = priorities[order[_BLOCKS]] if len(rows) > _BLOCKS else 0
    boosts = np.log(np.where(targets > 0, 1, np.maximum(bar / weights, 1)))
    targets = targets[chosen] * real
    return (
        rows[chosen].astype(np.float16),
        np.where(real, boosts[chosen], -100).astype(np.float32),
        (targets / (targets.sum() or 1)).astype(np.float32),
    )
