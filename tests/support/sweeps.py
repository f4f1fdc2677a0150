"""The library's sweep on plain texts, and ways to plant copying for it."""

import random

import numpy as np

from textsweep import class_check
from textsweep.detectors.selection.gram_index import Block
from textsweep.model.corpus import Corpus
from textsweep.model.document import Document
from textsweep.model.method import Method


def block(fingerprints, numbers):
    chosen = [fingerprints[number] for number in numbers]
    return Block(
        np.array(numbers, np.int32),
        np.cumsum([0, *map(len, chosen)]),
        np.concatenate([np.empty(0, np.uint32), *chosen]),
    )


def ranked(texts, sources=()):
    """The corpus and the documents of these texts, ranked in their order. `sources` are places among them."""
    listed = [(f"{n:09}", n, len(text)) for n, text in enumerate(texts)]
    return Corpus.of(listed, set(range(len(texts))) - set(sources), sources), dict(enumerate(map(Document, texts)))


def candidates(texts, method=Method.DEFAULT, sources=(), templates=()):
    return set(class_check.candidates(*ranked(texts, sources), templates, method))


def sweep(texts, templates=(), method=Method.DEFAULT):
    """The passages of each pair that has any."""
    return class_check.match(*ranked(texts), templates, method)[0]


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
