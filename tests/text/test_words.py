import re
import unicodedata

import pytest
from hypothesis import given
from hypothesis import strategies as st

from textsweep.text.folding import fold
from textsweep.text.languages.english import ENGLISH
from textsweep.text.languages.russian import RUSSIAN
from textsweep.text.words import Script, split_words

VOCABULARY = "the make office running café copies Тема она место нет сором ёлкой мой человек ВЕТКА HOME".split()  # noqa: SIM905
LATIN, CYRILLIC = "aeopcxyABEKMHOPCTX", "аеорсхуАВЕКМНОРСТХ"
SWAP = str.maketrans(LATIN + CYRILLIC, CYRILLIC + LATIN)


def shifted(word, first):
    return "".join(chr(first + ord(c) - ord("a")) if "a" <= c <= "z" else c for c in word)


DISGUISES = [
    str,
    str.upper,
    str.lower,
    lambda word: word.translate(SWAP),
    lambda word: word.upper().translate(SWAP),
    lambda word: word[:2].translate(SWAP) + word[2:],
    lambda word: word.upper().translate(str.maketrans("AEOTHMАЕОТНМ", "ΑΕΟΤΗΜ" * 2)),
    lambda word: unicodedata.normalize("NFD", word),
    lambda word: word.replace("ffi", "ﬃ").replace("ё", "е"),
    lambda word: shifted(word, ord("ａ")),
    lambda word: shifted(word, ord("𝐚")),
    lambda word: word[:2] + "-\n" + word[2:],
    lambda word: word[:2] + "\u00ad \n  " + word[2:],
    lambda word: word[:2] + "\ufffe" + word[2:],
    "\u200b".join,
    "\u00ad".join,
    "\u200a".join,
]


def written(text):
    words = split_words(text)
    return [text[start:end] for start, end in zip(words.starts, words.ends, strict=True)]


def meaning(text):
    words = split_words(text)
    return words.forms.tolist(), words.stems.tolist(), words.content.tolist()


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("", []),
        (" … \u200b", []),
        ("A well-known fact, 3.5 times", ["A", "well", "known", "fact", "3", "5", "times"]),
        ("'don't' students' turn", ["don't", "students", "turn"]),
        ("我用iPhone15写", ["我", "用", "iPhone15", "写"]),
        ("hy-\nphen dash -\nnext end-\n\nnew pre- and", ["hy-\nphen", "dash", "next", "end", "new", "pre", "and"]),
        ("pages 10-\n12 one--two", ["pages", "10", "12", "one", "two"]),
        ("\u200bcafe\u0301\u200b ok", ["cafe\u0301", "ok"]),
        ("а я и не знал", ["а", "я", "и", "не", "знал"]),
        ("a, b, c, d, e", ["a", "b", "c", "d", "e"]),
        ("so t h i s  i s  i t .", ["so", "t h i s", "i s", "i t"]),
    ],
)
def test_where_words_start_and_end(text, expected):
    assert written(text) == expected


@given(st.text("abzAZ09яЯё我们 .,!\n", max_size=80).filter(lambda text: not re.search(r"\w \w\b|\w\n\w\b", text)))
def test_ordinary_text_splits_as_a_regular_expression_does(text):
    assert written(text) == re.findall(r"[我们]|[^\W我们]+", text)


@given(st.lists(st.tuples(st.sampled_from(VOCABULARY), st.sampled_from(DISGUISES)), max_size=12))
def test_disguised_words_keep_their_meaning_and_their_places(choices):
    disguised = [disguise(word) for word, disguise in choices]
    text = "😀 " + ", ".join(disguised)
    assert written(text) == disguised
    assert meaning(text) == meaning(" ".join(word for word, _ in choices))


@pytest.mark.parametrize("disguise", DISGUISES)
def test_each_disguise_leaves_every_word_its_meaning(disguise):
    assert meaning(" ".join(map(disguise, VOCABULARY))) == meaning(" ".join(VOCABULARY))


@pytest.mark.parametrize("clean", ["I don't think it is 1990, do you?", "Ёж и я идём домой.", "我们 use words"])
def test_spaced_out_text_has_the_words_of_the_clean_text(clean):
    assert meaning(" ".join(clean)) == meaning(clean)


@pytest.mark.parametrize("apostrophe", [*"’‘`´ʼ′＇", ""])
def test_apostrophes_make_no_difference(apostrophe):
    assert meaning(f"don{apostrophe}t Ann{apostrophe}s") == meaning("don't Ann's")


@given(st.text(st.characters() | st.sampled_from("ab я我 '-\n\u00ad\u0301\u200b")))
def test_words_are_in_order_and_hold_every_letter(text):
    words = split_words(text)
    edges = [edge for word in zip(words.starts, words.ends, strict=True) for edge in word]
    assert edges == sorted(edges)
    assert [code for word in written(text) for code in fold(word).codes] == list(fold(text).codes)


@pytest.mark.parametrize(
    "family",
    [
        "copy copies copied copying",
        "run runs running ran",
        "make makes making made",
        "family families",
        "class classes",
        "interest interests interested interesting",
        "communicate communicated communication",
        "child children",
        "книга книги книгой книгами книгах",
        "место места местом местами",
        "новый новая нового новыми",
        "читать читал читала читает читают",
        "человек люди людей",
        "說 说",
    ],
)
def test_a_family_shares_one_stem(family):
    assert len(set(split_words(family).stems)) == 1


def test_unrelated_words_have_different_stems():
    words = split_words("student teacher school sing sin ring red 1000 100 1990s стол стул город гора 我 你")
    assert len(set(words.stems)) == len(words)


def plain_stem_length(word, suffixes):
    letters = "".join(map(chr, fold(word).codes))
    kept = min(
        len(word) - len(suffix)
        for fewest, group in [(0, [""]), *suffixes.items()]
        for suffix in group
        if word.replace("й", "и").endswith(suffix.replace("й", "и")) and len(word) - len(suffix) >= fewest
    )
    return kept - (kept > 3 and letters[kept - 1] == letters[kept - 2])


@pytest.mark.parametrize(
    ("roots", "suffixes"),
    [
        (["zv", "zvq", "zvqq", "zv" * 30], ENGLISH.suffixes),
        (["жф", "жфц", "жфцц"], RUSSIAN.suffixes),
    ],
)
def test_a_stem_is_the_word_less_its_longest_suffix(roots, suffixes):
    words = [root + suffix for root in roots for group in suffixes.values() for suffix in group]
    stems = [word[: plain_stem_length(word, suffixes)] for word in words]
    assert split_words(" ".join(words)).stems.tolist() == split_words(" ".join(stems)).forms.tolist()


def test_stop_words_are_no_content():
    assert not split_words("The of isn't Она который её 的 了 這").content.any()
    assert split_words("river 1990 река 河").content.all()


def test_scripts():
    scripts = split_words("word the Søren слово она слoвo 字 42 σχολή").script.tolist()
    assert scripts == [Script.LATIN] * 3 + [Script.CYRILLIC] * 3 + [Script.HAN] + [Script.OTHER] * 2
