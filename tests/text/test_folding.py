import unicodedata

import pytest
from hypothesis import given
from hypothesis import strategies as st

from textsweep.text.characters import code_points, english_length
from textsweep.text.folding import fold
from textsweep.text.variants import LOOK_ALIKES, simplified

ANY_TEXT = st.text(st.characters() | st.sampled_from("aBéßﬃЙё我們 .\n\u0301\u200b\u00ad𝐀Ａ"))


def folded(text):
    return "".join(map(chr, fold(text).codes))


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("Hello,  World!", "hello world"),
        ("ﬁnal oﬃce", "final office"),
        ("Straße", "STRASSE"),
        ("Ｆｕｌｌ １２", "full 12"),
        ("𝐛𝐨𝐥𝐝 ⓒⓘⓡⓒⓛⓔ", "bold circle"),
        ("ёлка", "ЕЛКА"),
        ("мой ёж café", unicodedata.normalize("NFD", "мой ёж café")),
        ("за\u0301мок", "замок"),
        ("in\u200bvis\u00adib\u2060le\ufeff", "invisible"),
        ("我們在這裡說話，看著甚麼", "我们在这里说话,看着什么"),
        ("⼈⼝", "人口"),
        ("ВЕТКА на ХОЛМЕ", "BETKA нa XOЛME"),
        ("ΝΟΤΕ νοid", "note void"),
        ("Brand™", "brand"),
    ],
)
def test_variants_fold_alike(one, other):
    assert folded(one) == folded(other) != ""


@pytest.mark.parametrize(("one", "other"), [("cat", "cut"), ("дом", "дым"), ("我", "你"), ("1990", "1991")])
def test_different_words_stay_different(one, other):
    assert folded(one) != folded(other)


def test_english_folds_to_its_lower_case_letters_and_digits():
    assert folded("It's 5 o'clock — Go!") == "its5oclockgo"


def test_every_look_alike_folds_to_its_letter():
    assert {variant: folded(variant) for variant in LOOK_ALIKES} == LOOK_ALIKES


def test_case_never_matters_in_english_or_russian():
    alphabets = "abcdefghijklmnopqrstuvwxyzабвгдеёжзийклмнопрстуфхцчшщъыьэюя"
    assert folded(alphabets) == folded(alphabets.upper())


def test_a_simplified_character_is_not_simplified_further():
    assert all(simplified().get(new, new) == new for new in simplified().values())


@given(ANY_TEXT)
def test_offsets_point_at_the_character_that_each_letter_came_from(text):
    result = fold(text)
    plainly = [(ord(letter), offset) for offset, character in enumerate(text) for letter in folded(character)]
    assert list(zip(result.codes.tolist(), result.offsets.tolist(), strict=True)) == plainly


def test_every_plane_of_unicode_is_read():
    text = "".join(map(chr, [*range(0x3400), *range(0x3400, 0x110000, 97)]))
    assert code_points(text).tolist() == list(map(ord, text))
    assert fold(text).codes.all()


def test_a_chinese_character_is_as_long_as_three_english_ones():
    assert [english_length(text) for text in ("ab", "аб", "我们 ab")] == [2, 2, 9]
