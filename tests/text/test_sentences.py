import re
import textwrap

import pytest
from hypothesis import given
from hypothesis import strategies as st

from textsweep.text.sentences import split_sentences
from textsweep.text.words import split_words


def sentences(text):
    found = split_sentences(text)
    return [text[start:end] for start, end in zip(found.starts, found.ends, strict=True)]


@pytest.mark.parametrize(
    "marked",
    [
        "It rained.| Did it?| Yes!| It did",
        "Mr. Lee met Dr. J. R. Chan at 5 p.m. on Friday.| They talked.",
        "It costs 3.5 dollars, e.g. at www.example.com or in No. 5.| So do I.| Ann agrees.",
        "He lives in the U.S.| The rest do not.| We sell pens, ink, etc.| Buyers come.",
        '"Stop!" she said.| "Why?"| He went (slowly).| (It was late.)| Then… nothing.',
        "I like it.|My friend does not.| she never did.",
        "1. First point.| 2. Second point.",
        "А. С. Пушкин жил в г. Москве, т. е. дома.| См. рис. 3 на с. 15.| Книги, ручки и т. д.| Клён рос.",
        "— Да! — сказал он.| — Куда? — спросил я.| — Домой.| «Хорошо».| Он сказал: „Иди.“| Всё.",
        "今天下雨。|“你去吗？”|他不去！|价格是3.5元……也许吧。|好.|走吧",
        "It rained.| Шёл дождь.| 下雨了。|The end.",
        "A title|\n\nA paragraph with no stop|\n \nAnother.",
        "A title|\nThe first paragraph follows the title on the very next line.",
        "One.\u200b| Тwо M\u200br. Lee.",
    ],
)
def test_where_sentences_end(marked):
    assert sentences(marked.replace("|", "")) == [part.strip().strip("\u200b") for part in marked.split("|")]


@pytest.mark.parametrize("width", range(30, 100, 7))
def test_wrapping_ends_no_sentence(width):
    expected = [
        "We met Ann Lee, Bo Chan, Cy Diaz and Di Evans in New York on Monday, 3 March.",
        "Мы шли к Анне Ли.",
    ] * 4
    wrapped = textwrap.fill(" ".join(expected), width)
    assert [sentence.replace("\n", " ") for sentence in sentences(wrapped)] == expected


def test_wrapping_ends_no_chinese_sentence():
    expected = ["我们沿着河边走了很久才看见那座旧桥和桥头的小店。"] * 5
    assert [one.replace("\n", "") for one in sentences(textwrap.fill("".join(expected), 20))] == expected


def test_a_line_too_long_to_be_wrapped_is_a_paragraph():
    line = "Words " + "and words " * 20 + "without a stop"
    assert sentences(f"{line}\n{line}") == [line, line]


@given(st.lists(st.from_regex(r"[A-Z]xx( [a-z]{3}x){1,5}[.!?]", fullmatch=True)))
def test_plain_sentences_split_as_a_regular_expression_does(parts):
    text = " ".join(parts)
    assert sentences(text) == re.findall(r"\w[^.!?]*.", text)


@given(st.text(st.characters() | st.sampled_from("aAяЯ我1 \n.!。…“”\"'-—\u00ad\u200b")))
def test_sentences_are_in_order_trimmed_and_hold_every_word(text):
    found = split_sentences(text)
    spans = list(zip(found.starts, found.ends, strict=True))
    edges = [edge for span in spans for edge in span]
    assert edges == sorted(edges)
    assert all(sentence and sentence == sentence.strip() for sentence in sentences(text))
    assert all(any(start <= word < end for start, end in spans) for word in split_words(text).starts)
