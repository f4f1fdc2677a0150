"""A sweep through the library alone, with no store and no jobs, and ways to plant copying for it."""

import random
from functools import cache

import numpy as np

from textsweep.evidence.weighing import Weigher
from textsweep.matching.background import survey
from textsweep.matching.candidates import Block, select_candidates
from textsweep.matching.fingerprints import fingerprint
from textsweep.method import Method
from textsweep.reading.document import Document


def block(fingerprints, numbers):
    chosen = [fingerprints[number] for number in numbers]
    return Block(
        np.array(numbers, np.int32),
        np.cumsum([0, *map(len, chosen)]),
        np.concatenate([np.empty(0, np.uint32), *chosen]),
    )


def candidates(texts, method=Method.DEFAULT, sources=(), templates=()):
    """Pairs of places in `texts`, the lower first. `sources` are the places of those that are only sources."""
    fingerprints = [fingerprint(text, method) for text in texts]
    current = ~np.isin(range(len(texts)), sources)
    everyone = block(fingerprints, range(len(texts)))
    rows = select_candidates(
        block(fingerprints, np.flatnonzero(current)), lambda: [everyone], current, method, templates
    )
    return {(min(row), max(row)) for row in rows.tolist()}


def sweep(texts, templates=(), method=Method.DEFAULT):
    """The passages of each pair that has any."""
    weigher = Weigher(survey(texts, method, templates=templates), templates, method)
    examined = cache(lambda number: weigher.examine(Document(texts[number])))
    return {
        (a, b): found
        for a, b in candidates(texts, method, templates=templates)
        if (found := weigher.weigh(examined(a), examined(b)))
    }


def counted(found):
    return {pair for pair, passages in found.items() if any(not passage.excluded for passage in passages)}


def connected(pairs):
    """The sets of documents that the pairs tie together."""
    groups = []
    for pair in pairs:
        touched = [group for group in groups if group & set(pair)]
        groups = [group for group in groups if group not in touched] + [set(pair).union(*touched)]
    return sorted(groups, key=min)


def edited(text, share, seed=0):
    """The text with that share of its words replaced, dropped or followed by a new one."""
    rng, words = random.Random(seed), []
    for word in text.split():
        new = "".join(rng.choices("chjqwy", k=7))
        words += rng.choice([[new], [], [word, new]]) if rng.random() < share else [word]
    return " ".join(words)


def chinese(seed, sentences=10):
    rng = random.Random(str(seed))
    characters = [chr(code) for code in range(0x4E00, 0x4E00 + 1500)]
    return "".join("".join(rng.choices(characters, k=rng.randint(12, 24))) + "。" for _ in range(sentences))
