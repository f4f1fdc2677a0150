import math
from collections import Counter

import numpy as np
import pytest

from storage import outputs
from tests.support.classes import essay, paragraph
from tests.support.sweeps import edited
from textsweep.detectors.scoring import language_model, sample
from textsweep.detectors.scoring.language_model import ClassLanguageModel, survey
from textsweep.text.words import split_words

LINE = paragraph("line", 2)


def word_statistics(texts, text=LINE, **options):
    return survey(texts, **options).word_statistics(split_words(text))


def holding(count, size, text=LINE):
    return [essay(n, text if n < count else "") for n in range(size)]


def phrases(stems):
    return [tuple(stems[i - n : i + 1]) for i in range(len(stems)) for n in range(min(i, 2) + 1)]


def plain_surprisals(texts, words):
    documents = [phrases(split_words(text).stems.tolist()) for text in texts]
    holders = Counter(phrase for document in documents for phrase in set(document))
    uses = Counter(phrase for document in documents for phrase in document)
    uses = Counter({phrase: count * max(1 - 2 / holders[phrase], 0) for phrase, count in uses.items()})
    total, stems = sum(len(split_words(text)) for text in texts), words.stems.tolist()
    for i, content in enumerate(words.content):
        own, word = Counter(phrases(stems[:i])), (stems[i],)
        chance = (uses[word] + language_model.PRIOR_WORDS * language_model.PRIORS[int(content)]) / (
            total + language_model.PRIOR_WORDS
        )
        chance += language_model.OWN_SHARE * (own[word] / (i + language_model.OWN_PADDING) - chance)
        for n in range(1, min(i, 2) + 1):
            phrase = tuple(stems[i - n : i + 1])
            seen, context = uses[phrase] + own[phrase], uses[phrase[:-1]] + own[phrase[:-1]] - 1
            chance = (seen + language_model.SMOOTHING * chance) / (max(context, seen) + language_model.SMOOTHING)
        yield -math.log2(chance)


def test_surprisals_are_those_of_a_plain_trigram_model():
    texts, text = holding(6, 20), f"{LINE} {paragraph('other', 1)} {LINE}"
    errors = np.abs(word_statistics(texts, text).surprisals - list(plain_surprisals(texts, split_words(text))))
    # A text's own phrases are counted by hash, so a few of them meet by chance.
    assert np.mean(errors < 0.01) > 0.85


def test_a_pair_does_not_make_its_own_wording_familiar_but_a_class_does():
    alone, pair, many = (word_statistics(holding(count, 30)).surprisals.sum() for count in (0, 2, 12))
    assert pair == pytest.approx(alone, rel=0.05)
    assert many < alone / 4


def test_drafts_count_once():
    drafts = [essay(0, LINE) + paragraph(n, 1) for n in range(12)]
    known = word_statistics([*drafts, *holding(2, 10)[1:]])
    assert not known.common.any()
    assert known.surprisals.sum() == pytest.approx(word_statistics(holding(2, 10)).surprisals.sum(), rel=0.05)


@pytest.mark.parametrize(("count", "size", "common"), [(4, 4, False), (6, 6, True), (7, 30, False), (15, 30, True)])
def test_text_is_common_when_a_large_part_of_the_class_has_it(count, size, common):
    assert set(word_statistics(holding(count, size)).common[2:]) == {common}


@pytest.mark.parametrize(("count", "common"), [(4, False), (8, True)])
def test_a_smaller_part_is_enough_for_text_that_opens_the_documents(count, common):
    texts = [f"Student {n}\n\n{LINE if n < count else ''}\n\n{essay(n)}" for n in range(30)]
    assert set(word_statistics(texts).common[2:]) == {common}


def test_unrelated_sources_do_not_dilute_what_is_common():
    assert word_statistics(holding(10, 10), sources=[essay(f"old {n}") for n in range(200)]).common[2:].all()


@pytest.mark.parametrize("share", [0, 0.15, 0.3])
def test_an_essay_that_everyone_handed_in_is_not_common(share):
    model = essay("model")
    assert word_statistics([edited(model, share, n) for n in range(60)], model).common.mean() < 0.05


def test_the_share_of_holders_who_quote_a_line_is_known():
    texts = [essay(n, f"She wrote: “{LINE}”" if n < 3 else LINE) for n in range(4)]
    assert set(word_statistics(texts).quoted[2:]) == {2.5 / 4}


def test_a_long_template_does_not_make_every_answer_a_repeat():
    template = essay("sheet")
    texts = [template + paragraph(n, 3) for n in range(10)]
    assert survey(texts).students == 1
    assert survey(texts, templates=[template]).students == 10


def test_few_long_documents_are_surveyed(monkeypatch):
    monkeypatch.setattr(sample, "SAMPLE_WORDS", 1000)
    surveyed = survey(holding(0, 50))
    assert (surveyed.students, surveyed.size) == (sample.FEWEST_DOCUMENTS, 50)


@pytest.mark.parametrize("texts", [[], [""], ["One"], holding(15, 30)], ids=len)
def test_a_background_survives_its_bytes(texts):
    before = survey(texts, size=77)
    after = outputs.decode(outputs.encode(before), ClassLanguageModel)
    assert (after.words, after.students, after.size) == (before.words, before.students, 77)
    assert np.array_equal(after.word_statistics(split_words(LINE)).surprisals, word_statistics(texts).surprisals)
