import random
from collections import Counter, defaultdict
from itertools import takewhile

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.support.classes import essay, make_class, paragraph
from tests.support.sweeps import block, candidates, chinese, connected, edited
from textsweep.detectors import detector_for
from textsweep.detectors.hash_arrays import KeyIndex
from textsweep.detectors.selection import gram_index
from textsweep.detectors.selection.candidates import CANDIDATES
from textsweep.detectors.selection.gram_index import GramIndex, GramShape
from textsweep.detectors.selection.neighbours import NEIGHBOURS
from textsweep.detectors.words.chains import RARE
from textsweep.detectors.words.sketch import sketch
from textsweep.model.method import Method

hashes = st.integers(0, 2**32 - 1)


@given(st.sets(hashes), st.lists(hashes))
def test_a_key_index_finds_what_a_list_finds(keys, others):
    listed, wanted = sorted(keys), [*others, *keys]
    found = KeyIndex(np.array(listed, np.uint32)).find(np.array(wanted, np.uint32))
    assert found.tolist() == [listed.index(key) if key in keys else -1 for key in wanted]


def plain_hits(documents, current, width, rare):
    holders = defaultdict(dict)
    for number, data in enumerate(documents):
        for end in range(width - 1, len(data)):
            holders[data[end + 1 - width : end + 1]].setdefault(number, end)
    for places in holders.values():
        for query in filter(current.__getitem__, places):
            circle = [*(number for number in places if number > query), *(n for n in places if n < query)]
            met = set(takewhile(lambda number: not current[number], circle))
            for side in (True, False):
                alike = [number for number in circle if current[number] == side]
                met.update(alike if len(alike) + side <= rare else alike[:NEIGHBOURS])
            yield from ((other, places[other], query, places[query], len(places)) for other in met)


@given(
    st.lists(
        st.tuples(st.lists(st.sampled_from([b"abab", b"abcd", b"dcba"]), max_size=5), st.booleans()),
        min_size=12,
        max_size=gram_index.ALL_SOURCES,
    ),
    st.randoms(),
)
def test_hits_are_those_of_a_plain_inverted_index(drawn, rng):
    documents, current = [b"".join(parts) for parts, _ in drawn], np.array([flag for _, flag in drawn])
    fingerprints = [np.frombuffer(data, np.uint32) for data in documents]
    order = rng.sample(range(len(drawn)), len(drawn))
    queries, everyone = block(fingerprints, [n for n in order if current[n]]), block(fingerprints, order)
    index = GramIndex(queries, current, GramShape(5, 1, halved=False), rare=2)
    (hits,) = index.hits(lambda: [everyone])
    found = zip(
        hits.others, hits.other_offsets, queries.numbers[hits.queries], hits.query_offsets, hits.holders, strict=True
    )
    assert sorted(found) == sorted(plain_hits(documents, current, 5, rare=2))


def test_a_fingerprint_takes_at_most_two_bytes_a_word_and_sees_through_case_and_spacing():
    text = essay(1)
    assert len(text.split()) < sketch(text).nbytes <= 2 * len(text.split())
    assert np.array_equal(sketch(text), sketch(text.upper().replace(" ", "\n  ")))


@pytest.mark.parametrize("method", Method)
def test_the_copied_pairs_are_the_candidates(method):
    assert candidates(list(make_class(60).values()), method) == {(n, n + 1) for n in range(0, 60, 10)}


@pytest.mark.parametrize("method", Method)
def test_texts_without_words_have_no_candidates(method):
    assert candidates(["", "…", "One", ""], method) == set()


def test_heavily_edited_and_chinese_copies_are_candidates():
    english, han = paragraph("copied"), chinese("copied", 4)
    planted = [essay("a", english), essay("b", edited(english, 0.35)), chinese(1) + han, han + chinese(2)]
    assert {(0, 1), (2, 3)} <= candidates([*planted, *map(essay, range(50))])


@pytest.mark.parametrize("method", Method)
def test_candidates_depend_neither_on_the_cut_of_the_queries_nor_on_the_order_of_the_corpus(method, monkeypatch):
    texts = [essay(n, edited(paragraph(n % 3), 0.1, n)) for n in range(70)]
    fingerprints, current = [detector_for(method).features(text) for text in texts], np.arange(70) % 5 > 0
    queries = np.flatnonzero(current).tolist()

    def rows(jobs, blocks):
        corpus = [block(fingerprints, numbers) for numbers in blocks]
        found = [detector_for(method).candidates(block(fingerprints, job), lambda: corpus, current, ()) for job in jobs]
        return sorted(np.concatenate(found).tolist())

    whole = rows([queries], [range(70)])
    shuffled = random.Random(1).sample(range(70), 70)
    monkeypatch.setattr(gram_index, "SLICE", 100)
    assert whole
    assert whole == rows([queries[:1], queries[:0:-2], queries[-2:0:-2]], [shuffled[:9], [], shuffled[9:]])


def test_all_members_of_a_small_ring_meet():
    assert len(candidates([essay(n, paragraph("ring")) for n in range(RARE)])) == RARE * (RARE - 1) // 2


@pytest.mark.parametrize("share", [0, 0.1])
def test_many_copies_of_one_essay_are_tied_by_few_candidates(share):
    model = essay("model")
    pairs = candidates([f"Essay {n}. {edited(model, share, n)}" for n in range(500)])
    assert connected(pairs) == [set(range(500))]
    assert max(Counter(number for pair in pairs for number in pair).values()) < 30


@pytest.mark.parametrize(("method", "size"), [(Method.DEFAULT, RARE + 1), (Method.DEFAULT, 40), (Method.PAPER, 60)])
def test_a_large_ring_has_no_hub_and_stays_connected_without_several_members(method, size):
    pairs = candidates([essay(n, paragraph("ring") if n < size else "") for n in range(400)], method)
    assert set(Counter(number for pair in pairs for number in pair).values()) <= set(range(2 * NEIGHBOURS, 13))
    for seed in range(20):
        erased = set(random.Random(seed).sample(range(size), 2 * NEIGHBOURS - 1))
        assert connected(pair for pair in pairs if erased.isdisjoint(pair)) == [set(range(size)) - erased]


def test_an_essay_that_the_whole_class_copied_ties_it_more_tightly_than_a_prompt():
    assert len(candidates([essay(n, paragraph("prompt", 3)) for n in range(40)])) == 40
    assert len(candidates([f"{paragraph(n, 1)} {essay('model')}" for n in range(40)])) == NEIGHBOURS * 40


def test_a_ring_in_a_large_sweep_is_connected_by_a_sample_of_its_grams():
    texts = [f"{paragraph(n, 1)} {paragraph('ring', 3) if n % 40 == 0 else ''}" for n in range(3200)]
    assert connected(candidates(texts)) == [set(range(0, 3200, 40))]


def test_the_paper_takes_about_fifty_candidates_a_document():
    pieces = [paragraph(n, 2) for n in range(80)]
    assert len(candidates([" ".join(pieces)[:9000], *pieces], Method.PAPER, sources=range(1, 81))) in range(
        CANDIDATES - 10, CANDIDATES + 5
    )


def test_a_repeated_sentence_meets_once():
    fingerprints = [sketch(f"Mine is {n}. " + (paragraph("again", 1) + " ") * 3000) for n in (1, 2)]
    both = block(fingerprints, [0, 1])
    index = GramIndex(both, np.ones(2, np.bool_), GramShape(4, 1, halved=False), RARE)
    (hits,) = index.hits(lambda: [both])
    assert 0 < len(hits.others) < 100


def test_sources_are_not_paired_with_each_other_and_do_not_hide_classmates():
    texts = [essay(n, paragraph("old") if n < 22 else "") for n in range(100)]
    pairs = candidates(texts, sources=range(20))
    assert (20, 21) in pairs
    assert min(b for _, b in pairs) == 20
    assert connected(pairs) == [set(range(22))]


def test_a_passage_that_much_of_an_archive_has_makes_few_candidates():
    texts = [essay(n, paragraph("old") if n <= 40 else "") for n in range(400)]
    assert len(candidates(texts, sources=range(40))) == NEIGHBOURS


def test_many_drafts_do_not_crowd_out_a_source():
    drafts = [essay("mine", paragraph("taken")) + paragraph(n, 1) for n in range(70)]
    pairs = candidates([*drafts, essay("theirs", paragraph("taken"))], sources=[70])
    assert {(n, 70) for n in range(70)} <= pairs


@pytest.mark.parametrize("method", Method)
def test_a_template_that_everyone_has_makes_no_candidates(method):
    template = essay("sheet")
    texts = [template + essay(n, paragraph("copied") if n in (5, 9) else "") for n in range(60)]
    assert candidates(texts, method, templates=[template]) == {(5, 9)}
