"""Fit one language's background frequencies and its learned distance between fragments."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy import linalg, sparse
from sklearn.utils.extmath import randomized_svd

from textsweep.style.blocks import running_sums
from textsweep.style.prose import find_prose
from textsweep.style.tables import BUCKETS, SMOOTHING, STYLE, TOPIC, UNSEEN, Tables
from textsweep.style.terms import CUE_BITS, FAMILY_SHIFT, Family, count_terms, find_cues

Matrix = NDArray[Any]

_COMMON = 12_000  # terms with a direction; each costs 48 bytes of weights
# How readily a family's terms get a direction. Words and their classes carry over to new authors better than n-grams.
_PREFERENCES = {
    Family.WORD: 2,
    Family.STEM: 10,
    Family.WORD_PAIR: 1,
    Family.CLASS: 2,
    Family.CLASS_PAIR: 1,
    Family.PAUSE: 2,
    Family.TRIGRAM: 0.3,
}
_FEWEST = 3  # occurrences of a term in the background
_CHUNK, _COMPONENTS = 12, 112  # sentences in a row of the matrix whose principal components are the raw material
_JOINT_RANK = 12


@dataclass(frozen=True, slots=True)
class Counted:
    """One author's text."""

    author: str
    terms: NDArray[np.uint32]
    counts: Any  # sparse: sentences x buckets
    sizes: NDArray[np.intp]
    cues: NDArray[np.uint32]


def count_text(author: str, text: str) -> Counted:
    prose = find_prose(text, [])
    terms = count_terms(prose)
    cells = terms.owners, (terms.distinct[terms.numbers] % BUCKETS).astype(np.int32)
    counts = sparse.csr_array((np.ones(len(terms.owners), np.float32), cells), shape=(len(prose.starts), BUCKETS))
    return Counted(author, terms.distinct, counts, prose.sizes, find_cues(prose))


def fit_tables(texts: Sequence[Counted]) -> Tables:
    """Fit the tables, all but the selection of measures, which is made with them."""
    counts = _background(texts)
    sizes = np.concatenate([text.sizes for text in texts])
    rarities = np.where(counts >= _FEWEST, np.round(np.log2(sizes.sum() / np.maximum(counts, 1))), UNSEEN)
    families = np.zeros((BUCKETS, len(Family)), np.uint16)
    for text in texts:
        families[text.terms % BUCKETS, text.terms >> FAMILY_SHIFT] += 1
    preferences = np.array([_PREFERENCES.get(family, 0) for family in Family])[families.argmax(axis=1)]
    common = np.sort(np.argsort(-counts * preferences, kind="stable")[:_COMMON]).astype(np.int32)
    sentences = sparse.vstack([text.counts[:, common] for text in texts], format="csr")
    sources = np.repeat(np.arange(len(texts)), [len(text.sizes) for text in texts])

    directions = _directions(sentences, sizes, sources)
    scales = np.abs(directions).max(axis=0) / 31
    steps = np.round(directions / scales).astype(np.int8)
    return Tables(
        rarities=np.clip(rarities, 0, UNSEEN).astype(np.uint8),
        common=common,
        directions=steps,
        scales=scales.astype(np.float32),
        centre=(sentences.sum(axis=0) @ steps * scales / sizes.sum()).astype(np.float32),
        joints=_joints(np.vstack([text.cues for text in texts])).astype(np.float16),
        selected=np.empty(0, np.intp),
    )


def _background(texts: Sequence[Counted]) -> Matrix:
    """Counts by bucket. The author who uses a term most counts as the next one, so that no book's names look common."""
    by_author = defaultdict(list)
    for text in texts:
        by_author[text.author].append(text.counts)
    total, most, second = np.zeros((3, BUCKETS), np.float32)
    for matrices in by_author.values():
        buckets, where = np.unique(np.concatenate([matrix.indices for matrix in matrices]), return_inverse=True)
        counts = np.bincount(where, np.concatenate([matrix.data for matrix in matrices]))
        total[buckets] += counts
        second[buckets] = np.maximum(second[buckets], np.minimum(most[buckets], counts))
        most[buckets] = np.maximum(most[buckets], counts)
    return np.asarray(total - most + second)


def _directions(sentences: Any, sizes: Matrix, sources: Matrix) -> Matrix:
    """Terms x columns: the directions in which far sentences of one text agree (style), then near ones (topic)."""
    rates = (sentences.sum(axis=0) / sizes.sum()).astype(np.float32)
    rows = np.arange(len(sizes))
    pooling = sparse.csr_array((np.ones(len(sizes), np.float32), (rows // _CHUNK, rows)))
    words = (pooling @ sizes).astype(np.float32)[:, None]
    chunks = (pooling @ sentences).toarray()
    chunks -= words * rates
    chunks /= np.sqrt(words)
    spreads = np.sqrt(np.einsum("ij,ij->j", chunks, chunks) / len(chunks)) + 1e-3
    chunks /= spreads
    basis = randomized_svd(chunks, _COMPONENTS, n_iter=2, random_state=0)[2].T / spreads[:, None]

    points = (sentences @ basis - np.outer(sizes, rates @ basis)) / np.sqrt(sizes + SMOOTHING)[:, None]
    points = points.astype(np.float32)
    total = points.T @ points / len(points)
    near, far = _agreement(points, sources, 1, 3), _agreement(points, sources, 8, 50)
    # A block shares its passing topic, which is noise to the question of whose it is.
    style = _best_directions(far, total + 3 * (near - far), STYLE.stop - STYLE.start)
    topic = _best_directions(near - far, total - far, TOPIC.stop - TOPIC.start)
    return np.asarray(basis @ np.hstack([style, topic]))


def _agreement(points: Matrix, sources: Matrix, nearest: int, farthest: int) -> Matrix:
    """The covariance of sentences of one text that lie so many sentences apart."""
    running = running_sums(points)
    rows, ends = np.arange(len(points)), np.searchsorted(sources, sources, side="right")
    first, last = np.minimum(rows + nearest, ends), np.minimum(rows + farthest + 1, ends)
    covariance = points.T @ (running[last] - running[first]) / (last - first).sum()
    return np.asarray((covariance + covariance.T) / 2)


def _best_directions(signal: Matrix, noise: Matrix, count: int) -> Matrix:
    """The directions with most signal for their noise. A dot product then approximates log odds."""
    ratios, directions = linalg.eigh(signal.astype(np.float64), noise.astype(np.float64))
    return np.asarray(directions[:, -count:] * np.sqrt(np.maximum(ratios[-count:], 1e-6)))


def _joints(cues: Matrix) -> Matrix:
    """Canonical correlation between the cues of each sentence and those of the next."""
    rows = np.repeat(np.arange(len(cues)), cues.shape[1])
    marks = sparse.csr_array((np.ones(cues.size), (rows, cues.ravel())), shape=(len(cues), 1 << CUE_BITS))
    mean = marks.mean(axis=0)
    used = np.flatnonzero(mean * len(cues) >= 30)
    marks, mean = marks[:, used], mean[used]
    own = (marks.T @ marks).toarray() / len(cues) - np.outer(mean, mean) + np.eye(len(used)) * 200 / len(cues)
    across = (marks[:-1].T @ marks[1:]).toarray() / len(cues) - np.outer(mean, mean)
    whitening = linalg.inv(linalg.cholesky(own))
    after, strengths, before = randomized_svd(whitening.T @ across @ whitening, _JOINT_RANK, random_state=0)
    vectors = whitening @ np.hstack([after * np.sqrt(strengths), before.T * np.sqrt(strengths)])
    joints = np.zeros((1 << CUE_BITS, 2 * _JOINT_RANK))
    joints[used] = vectors
    return np.asarray(joints - mean @ vectors / cues.shape[1])
