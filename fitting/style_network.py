"""Train the block scan's network: in each text, the inserted block or "none" must outweigh all other blocks."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray
from scipy.linalg import block_diag

from evaluation.works import FOLDS
from textsweep.style.network import Floats, Network

_BATCH = 32  # texts
_RATE, _DECAY = 3e-3, 0.2  # Adam with decoupled weight decay
_DROPOUT = 0.1  # of the measurements, at each step; without it the network learns the few articles by heart


@dataclass(frozen=True, slots=True)
class TrainingSet:
    """A sample of each text's blocks."""

    rows: NDArray[np.float16]  # texts x blocks x measurements
    boosts: Floats  # the logarithm of how many blocks each one stands for
    targets: Floats  # how the truth is shared among a text's blocks; all 0 for a clean text
    folds: NDArray[np.intp]


def train(
    training_set: TrainingSet,
    hidden: tuple[int, ...],
    epochs: int,
    without: int = FOLDS,
    used: NDArray[np.bool_] | bool = True,
) -> Network:
    """Learn from all folds but `without`. `used` masks the measurements, for an ablation."""
    rng = np.random.default_rng(without)
    count, _, width = training_set.rows.shape
    sample = training_set.rows[:: count // 1000 + 1].reshape(-1, width).astype(np.float32)
    mean, scale = sample.mean(axis=0), used / (sample.std(axis=0) + np.float32(0.05))
    shapes = [(inputs + 1, outputs) for inputs, outputs in pairwise([width, *hidden, 1])]
    layers = [(rng.normal(size=shape) / np.sqrt(shape[0])).astype(np.float32) for shape in shapes]
    layers[-1][-1] = -6  # about as much weight on "none" as on all blocks together
    moments = [np.zeros((2, *shape), np.float32) for shape in shapes]

    def unscaled(scale: Floats) -> Network:
        first = layers[0][:-1] * scale[:, None]
        return Network([np.vstack([first, layers[0][-1] - mean @ first]), *layers[1:]])

    order = np.concatenate([rng.permutation(np.flatnonzero(training_set.folds != without)) for _ in range(epochs)])
    batches = np.array_split(order, len(order) // _BATCH)
    for step, batch in enumerate(batches, start=1):
        thinned = scale * (rng.random(width) >= _DROPOUT) / np.float32(1 - _DROPOUT)
        gradients = _gradients(unscaled(thinned), training_set, batch)
        gradients[0][:-1] = (gradients[0][:-1] - np.outer(mean, gradients[0][-1])) * thinned[:, None]
        rate = _RATE * min(step / 50, 1 - step / len(batches))
        for layer, gradient, (momentum, variance) in zip(layers, gradients, moments, strict=True):
            momentum += 0.1 * (gradient - momentum)
            variance += max(0.01, 1 / step) * (gradient**2 - variance)
            layer[:-1] *= 1 - rate * _DECAY
            layer -= rate * momentum / (np.sqrt(variance) + 1e-6)
    return unscaled(scale)


def average(networks: Sequence[Network]) -> Network:
    """One wide network whose score is the mean of theirs."""
    first, *middle, last = zip(*(network.layers for network in networks), strict=True)
    layers = [np.hstack(first)]
    for parts in middle:
        layers.append(np.vstack([block_diag(*(part[:-1] for part in parts)), np.hstack([part[-1] for part in parts])]))
    layers.append(np.vstack([*(part[:-1] for part in last), sum(part[-1] for part in last)]) / len(networks))
    return Network([layer.astype(np.float32) for layer in layers])


def _gradients(network: Network, training_set: TrainingSet, batch: NDArray[np.intp]) -> list[Floats]:
    """The gradients of the cross-entropy of a softmax over each text's blocks and "none", whose score is 0."""
    rows = training_set.rows[batch].astype(np.float32)
    *inputs, scores = network.activations(rows.reshape(-1, rows.shape[2]))
    logits = scores.reshape(len(batch), -1) + training_set.boosts[batch]
    top = np.maximum(logits.max(axis=1, keepdims=True), 0)
    odds = np.exp(np.maximum(logits - top, -30))
    errors = (odds / (odds.sum(axis=1, keepdims=True) + np.exp(-top)) - training_set.targets[batch]).ravel()
    # Most blocks are plainly wrong and teach nothing.
    informative = np.flatnonzero(np.abs(errors) > 2e-4)
    error = errors[informative, None] / len(batch)
    gradients = []
    for layer, values in zip(network.layers[::-1], inputs[::-1], strict=True):
        seen = values[informative]
        gradients.append(np.vstack([seen.T @ error, error.sum(axis=0)]))
        if layer is not network.layers[0]:
            error = (error @ layer[:-1].T) * (seen > 0)
    return gradients[::-1]
