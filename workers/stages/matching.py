"""From fingerprints to passages: survey the class, select candidates, and position each pair."""

from collections.abc import Iterator, Mapping
from functools import cache, lru_cache

import msgspec
import numpy as np

from storage import documents, ledger, matches, sweeps
from storage.records import Stage, Sweep
from storage.store import Store
from textsweep.comparison import compare_pairs
from textsweep.evidence.weighing import Weigher
from textsweep.matching import background
from textsweep.matching.candidates import Block, select_candidates
from workers.batching import cut
from workers.recipes import fingerprint_recipe
from workers.stages.task import Product, Task

_BLOCK_CHARACTERS = 8_000_000  # of text whose fingerprints are fetched at once
_KEPT_BLOCKS = 32  # about 70 MB that the second pass need not fetch again; the rest of the corpus only streams by


def survey(task: Task) -> Product:
    """Learn which wording is ordinary in this class, from a sample of it."""
    with task.store.reading() as db:
        corpus = sweeps.corpus_of(db, task.sweep.id)
    ranked = list(zip(corpus.documents, corpus.current, strict=True))
    own = [number for number, is_current in ranked if is_current][: background.SAMPLE]
    sources = [number for number, is_current in ranked if not is_current][: background.SAMPLE - len(own)]
    loaded = task.load(own + sources)
    own_texts, source_texts = ([loaded[n].text for n in listed if n in loaded] for listed in (own, sources))
    surveyed = background.survey(own_texts, task.sweep.method, source_texts, len(ranked), task.templates())
    return Product(carry=surveyed.to_bytes())


def select(task: Task) -> Product:
    """Find the candidates of this job's documents. Its output is pairs of ranks in the corpus, as int32."""
    with task.store.reading() as db:
        corpus = sweeps.corpus_of(db, task.sweep.id)
    rank = {number: at for at, number in enumerate(corpus.documents)}
    queries = task.document_ids

    def block_of(ids: list[int]) -> Block:
        with task.store.reading() as db:
            return _block(documents.fingerprints(db, ids, fingerprint_recipe(task.sweep.method)), rank)

    def stream() -> Iterator[Block]:
        yield from kept
        yield from map(block_of, others[_KEPT_BLOCKS:])

    sizes = zip(corpus.documents, corpus.lengths, strict=True)
    others = list(cut(sorted(entry for entry in sizes if entry[0] not in queries), _BLOCK_CHARACTERS))
    own = block_of(sorted(queries))
    kept = [own, *map(block_of, others[:_KEPT_BLOCKS])]
    found = select_candidates(own, stream, np.array(corpus.current, dtype=bool), task.sweep.method, task.templates())
    return Product(carry=found.astype("<i4").tobytes())


def position(task: Task) -> Product:
    loaded = task.load(task.document_ids)
    weigher = Weigher(_background(task.store, task.sweep), task.templates(), task.sweep.method)
    examined = cache(lambda number: weigher.examine(loaded[number]))
    found = {
        (a, b): passages
        for a, b in task.job.items
        if a in loaded and b in loaded and (passages := weigher.weigh(examined(a), examined(b)))
    }
    exclusions = {number: examined(number).excluded for pair in found for number in pair}
    return Product(lambda db: matches.save(db, task.sweep.id, found, exclusions))


def compare(task: Task) -> Product:
    """Position pairs outside any class. Its output is a list of pairs with their comparisons, as MessagePack."""
    texts = {number: document.text for number, document in task.load(task.document_ids).items()}
    pairs = [(a, b) for a, b in task.job.items if a in texts and b in texts]
    comparisons = compare_pairs(pairs, texts.__getitem__, task.sweep.method)
    return Product(carry=msgspec.msgpack.encode(list(zip(pairs, comparisons, strict=True))))


def _block(hashes: Mapping[int, bytes], rank: Mapping[int, int]) -> Block:
    numbers = np.array([rank[number] for number in hashes], dtype=np.int32)
    bounds = np.cumsum([0, *map(len, hashes.values())], dtype=np.int64) // 4
    return Block(numbers, bounds, np.frombuffer(bytearray().join(hashes.values()), dtype="<u4"))


@lru_cache(maxsize=2)
def _background(store: Store, sweep: Sweep) -> background.Background:
    with store.reading() as db:
        (surveyed,) = ledger.outputs(db, sweep.id, Stage.SURVEY)
    return background.Background.from_bytes(surveyed)
