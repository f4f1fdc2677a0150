"""From matching documents to pairs, shares and groups."""

from collections import Counter
from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from textsweep.findings.assembly import find
from textsweep.findings.entries import DocumentFacts, Entry, Match
from textsweep.findings.shares import share
from textsweep.model.document import Cause, Refusal
from textsweep.model.passage import Change, Excluded, Exclusion, Passage
from textsweep.model.span import Span
from textsweep.style.result import StyleSpan

SCAN = Refusal(Cause.SCANNED, "It is a scan.", "Ask for the text.")


def entry(id, *contents, archive=None, person=None):
    return Entry(id, id.title(), tuple((f"{id}/{n}.txt", c) for n, c in enumerate(contents)), person or id, archive)


def match(a, b, length, at_a=0, at_b=0, excluded=None):
    return Match(a, b, (Passage(Span(at_a, at_a + length), Span(at_b, at_b + length), Change.VERBATIM, excluded),))


def lengths(*values):
    return dict(enumerate(map(DocumentFacts, values)))


def shares(results):
    return {(pair.a, pair.b): (pair.share_a, pair.share_b) for pair in results.pairs}


def pairs_of_each(results):
    return Counter(id for pair in results.pairs for id in (pair.a, pair.b))


def similarities(results):
    return {submission.id: submission.similarity for submission in results.submissions}


spans = st.lists(st.tuples(st.integers(0, 30), st.integers(0, 30)).map(lambda ends: Span(*sorted(ends))))


@given(spans, spans)
def test_a_share_counts_characters(covered, excluded):
    def characters(spans):
        return {at for span in spans for at in range(span.start, span.end)}

    own = set(range(30)) - characters(excluded)
    assert share(covered, 30, excluded) == (round(len(characters(covered) & own) / len(own), 4) if own else 0)


def test_shares_have_a_direction_and_passages_a_file_and_page():
    documents = {0: DocumentFacts(3000, pages=(0, 1000, 2000)), 1: DocumentFacts(500), 2: DocumentFacts(500)}
    results = find([entry("ann", 2, 1), entry("bo", 0)], documents, [match(0, 1, 400, at_a=1000, at_b=50)])
    assert shares(results) == {("ann", "bo"): (0.4, 0.1333)}
    (passage,) = results.pairs[0].passages
    assert (passage.a.file, passage.a.start, passage.a.page) == ("ann/1.txt", 50, None)
    assert (passage.b.file, passage.b.start, passage.b.page) == ("bo/0.txt", 1000, 2)


def test_excluded_text_is_on_neither_side_of_a_share_and_common_text_is_not_counted():
    documents = lengths(1000, 1000, 1000)
    documents[0] = DocumentFacts(1000, excluded=(Excluded(Span(100, 600), Exclusion.QUOTATION),))
    matches = [match(0, 1, 200), match(1, 2, 300, 700, 700, Exclusion.COMMON)]
    results = find([entry("ann", 0), entry("bo", 1), entry("cy", 2)], documents, matches)
    assert list(shares(results).items()) == [(("ann", "bo"), (0.2, 0.2)), (("bo", "cy"), (0, 0))]
    assert similarities(results) == {"ann": 0.2, "bo": 0.2, "cy": 0}
    assert not results.groups


def test_similarity_unites_all_sources():
    entries = [entry("ann", 0), entry("bo", 1), entry("cy", 2)]
    assert similarities(find(entries, lengths(1000, 900, 900), [match(0, 1, 500), match(0, 2, 500, 300)]))["ann"] == 0.8


@pytest.mark.parametrize(
    ("files", "matches"),
    [
        ((1, 1), [match(1, 1, 1000)]),  # the same file twice
        ((1, 2), [match(1, 2, 1000), match(0, 2, 400)]),  # as DOCX and as PDF
        ((2, 1), [match(1, 2, 1000)]),  # the same, though only one of them was a candidate
        ((3, 1), [match(1, 3, 600, at_a=400)]),  # a draft from before the copying
    ],
)
def test_a_students_duplicates_neither_dilute_nor_double_a_share(files, matches):
    results = find([entry("ann", *files), entry("bo", 0)], lengths(800, 1000, 1000, 600), [match(0, 1, 400), *matches])
    assert shares(results) == {("ann", "bo"): (0.4, 0.5)}
    assert similarities(results) == {"ann": 0.4, "bo": 0.5}


@pytest.mark.parametrize(("files", "notes"), [(("x/ann.txt", "x/bo.txt"), 1), (("x/lear.txt", "x/lear v2.txt"), 0)])
def test_text_shared_inside_a_submission_is_noted_if_the_files_may_be_two_peoples(files, notes):
    only = Entry("x", "x", tuple(zip(files, (0, 1), strict=True)), "x")
    results = find([only], lengths(900, 900), [match(0, 1, 400)])
    assert (len(results.submissions[0].notes), results.pairs) == (notes, ())


def test_what_was_not_read_is_listed_and_has_no_similarity():
    entries = [entry("ann", SCAN), entry("bo", 0, SCAN), entry("eve", SCAN, archive="2025")]
    results = find(entries, lengths(900), [])
    assert similarities(results) == {"ann": None, "bo": 0}
    assert [(n.file, n.submission, n.archive) for n in results.not_checked] == [
        ("ann/0.txt", "ann", None),
        ("bo/1.txt", "bo", None),
        ("eve/0.txt", None, "2025"),
    ]


def test_sources_pair_only_with_other_people_in_the_class():
    entries = [entry("zoe", 0), entry("zoe 2", 0, person="zoe")]
    entries += [entry("old", 1, archive="2025", person="zoe"), entry("eve", 1, archive="2025")]
    results = find(entries, lengths(900, 900), [match(0, 0, 900), match(0, 1, 300), match(1, 1, 900)])
    assert set(shares(results)) == {("zoe", "zoe 2"), ("zoe", "eve"), ("zoe 2", "eve")}
    assert {s.id: s.archive for s in results.submissions} == {"eve": "2025", "zoe": None, "zoe 2": None}


def test_flags_notes_and_style_reach_the_submission():
    style = StyleSpan(100, 300, 0.8, True, ("long words",)), StyleSpan(350, 800, 0.9, True, ())
    documents = {0: DocumentFacts(900, ("hidden text",), ("from OCR",), style=style), 1: DocumentFacts(900)}
    ann, _ = find([entry("ann", 0), entry("bo", 1)], documents, [match(0, 1, 400)]).submissions
    assert (ann.flags, ann.notes) == (("hidden text",), ("ann/0.txt: from OCR",))
    assert [(flag.start, flag.agrees_with_copying) for flag in ann.style] == [(350, False), (100, True)]


@pytest.mark.parametrize(("size", "pairs"), [(5, 10), (12, 66), (500, 500)])
def test_copies_of_one_file_give_all_pairs_if_few_and_a_circle_if_many(size, pairs):
    results = find([entry(f"s{n}", 0) for n in range(size)], lengths(900), [match(0, 0, 900)])
    assert len(results.pairs) == pairs
    assert set(similarities(results).values()) == {1}
    assert [len(group.members) for group in results.groups] == [size]


def test_two_much_copied_files_and_their_sources_give_few_pairs():
    entries = [entry(f"s{n}", n % 2, archive="2025" if n >= 400 else None) for n in range(600)]
    results = find(entries, lengths(900, 900), [match(0, 0, 900), match(0, 1, 800), match(1, 1, 900)])
    assert max(pairs_of_each(results).values()) <= 6
    assert [len(group.members) for group in results.groups] == [600]


@pytest.mark.parametrize("copies", [13, 30, 100])
def test_neither_a_copy_of_a_file_nor_one_who_edited_it_becomes_a_hub(copies):
    entries = [entry(f"s{n}", 0) for n in range(copies)] + [entry(f"t{n}", n) for n in range(1, 9)]
    results = find(entries, lengths(*[900] * 9), [match(0, n, 800) for n in range(9)])
    assert max(pairs_of_each(results).values()) <= 3
    assert [len(group.members) for group in results.groups] == [copies + 8]


def test_every_student_with_an_archived_file_is_paired_with_it():
    entries = [entry(f"s{n}", 0) for n in range(100)] + [entry("old", 0, archive="2025")]
    assert Counter(pairs_of_each(find(entries, lengths(900), [match(0, 0, 900)])).values()) == {3: 100, 100: 1}


def test_a_pledge_that_the_class_attached_is_common():
    entries = [entry(f"s{n}", 0, n) for n in range(1, 9)] + [entry("scan", 0, SCAN)]
    results = find(entries, lengths(500, *[1500] * 8), [match(0, 0, 500), match(1, 2, 1000)])
    assert [[passage.excluded for passage in pair.passages] for pair in results.pairs] == [[Exclusion.COMMON, None]]
    assert [similarities(results)[id] for id in ("s1", "s3", "scan")] == [0.5, 0, None]


@pytest.mark.parametrize(("name", "is_common"), [("Cover Sheet.docx", True), ("discovery.txt", False)])
def test_a_file_that_only_two_attached_is_common_if_it_is_named_as_a_form(name, is_common):
    entries = [Entry(id, id, ((name, 0), ("essay.txt", n)), id) for n, id in enumerate(["ann", "bo"], 1)]
    assert len(find(entries, lengths(500, 1500, 1500), [match(0, 0, 500)]).pairs) == (not is_common)


@pytest.mark.parametrize(
    ("shared", "own", "holders"),
    [(1500, 200, 20), (9000, 20_000, 20), (500, 1500, 3)],
    ids=["the essay beside each one's cover", "a chapter", "few of the class"],
)
def test_other_shared_files_count(shared, own, holders):
    entries = [entry(f"s{n}", n, *[0] * (n <= holders)) for n in range(1, 21)]
    results = find(entries, lengths(shared, *[own] * 20), [match(0, 0, shared)])
    assert [len(group.members) for group in results.groups] == [holders]


def test_a_short_file_named_as_own_writing_is_no_side_file():
    entries = [Entry(f"s{n}", f"s{n}", (("part1.txt", 0), ("part2.txt", n)), f"s{n}") for n in (1, 2, 3)]
    assert len(find(entries, lengths(1000, 3000, 3000, 3000), [match(0, 0, 1000)]).pairs) == 3


@pytest.mark.parametrize(
    ("matches", "groups"),
    [
        ([match(n, n + 1, 100, at_a=500) for n in range(5)], []),  # a chain of unrelated short passages
        ([match(n, n + 1, 100) for n in range(3)], ["abcd"]),  # one short passage that went round
        ([match(0, 1, 300), match(1, 2, 300, at_a=500), match(3, 4, 900)], ["abc"]),
        ([*(match(n, n + 1, 400) for n in (0, 1, 3, 4)), match(2, 3, 100, 800, 800)], ["abc", "def"]),
    ],
)
def test_groups(matches, groups):
    results = find([entry(id, n) for n, id in enumerate("abcdef")], lengths(*[1000] * 6), matches)
    assert ["".join(group.members) for group in results.groups] == groups


@given(
    st.lists(st.tuples(st.lists(st.integers(0, 4), min_size=1, max_size=3), st.booleans()), max_size=30),
    st.dictionaries(
        st.tuples(st.integers(0, 4), st.integers(0, 4)).map(lambda p: (min(p), max(p))), st.integers(1, 99)
    ),
    st.randoms(),
)
def test_results_depend_neither_on_order_nor_on_the_values_of_numbers(holdings, sizes, random):
    def results(scale, arrange):
        entries = [
            entry(f"s{n}", *(scale * d for d in numbers), archive="old" if is_source else None)
            for n, (numbers, is_source) in enumerate(holdings)
        ]
        entries = [replace(e, files=tuple(arrange(e.files))) for e in entries]
        matches = [match(scale * a, scale * b, size) for (a, b), size in sizes.items()]
        return find(arrange(entries), {scale * d: DocumentFacts(100 + d) for d in range(5)}, arrange(matches))

    plain = results(1, list)
    assert results(1037, lambda items: random.sample(items, len(items))) == plain
    assert all(pair.a != pair.b and 0 <= pair.share_a <= similarities(plain)[pair.a] <= 1 for pair in plain.pairs)
