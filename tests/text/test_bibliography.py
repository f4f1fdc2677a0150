"""The works in these lists are made up."""

import textwrap
from itertools import pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st

from textsweep.text.bibliography import find_bibliography

SENTENCES = [
    "In 1990 the river rose over the lower meadow, and people came to see what had become of their gardens.",
    "However, few of them stayed for long (Lee, 1990, p. 4), since the road home was soon under water as well.",
    "Весной река поднялась над нижним лугом, и люди пришли посмотреть, что стало с их огородами.",
    "河水漫过了低处的草地，人们都来看自己的菜园变成了什么样子，可是谁也没有停留很久。",
]
PROSE = " ".join(SENTENCES * 2)
LISTS = {
    "APA": [
        "Lee, A., & Chan, B. (1990). Rivers and the meadows that they flood. Journal of Things, 12(3), 11-29.",
        "Meadow Survey Office. (n.d.). How gardens recover. Retrieved May 3, 2020, from https://example.org/gardens",
        "van Diaz, C. (2004). A short history of bridges in the lower valley (2nd ed.). Example Press.",
    ],
    "MLA": [
        "Lee, Ann. The River and the Meadow: A History of the Lower Valley and Its People. Example Press, 1990.",
        "---. “Gardens under Water.” Journal of Things, vol. 12, no. 3, 1995, pp. 11-29.",
        "“How Bridges Fail.” The Valley Times, 3 May 2020, www.example.org/bridges. Accessed 4 June 2021.",
        "Chan, Bo. Mud.",
    ],
    "IEEE": [
        '[1] A. Lee and B. Chan, "Measuring floods on lower meadows," Trans. Things, vol. 12, pp. 11-29, 1990.',
        "[2] C. Diaz, A Short History of Bridges. Exampleton: Example Press, 2004.",
    ],
    "GOST": [
        "1. Речкин, А. Б. Река и луг : учебное пособие для вузов / А. Б. Речкин. – М. : Пример, 1990. – 240 с.",
        "2. Лугова В.Г. Огороды под водой // Вестник примеров. 2004. № 3. С. 11–29.",
        "3. Как рушатся мосты [Электронный ресурс]. – URL: https://example.org/mosty (дата обращения: 03.05.2020).",
        "4. О примерных лугах : федеральный закон от 03.05.2001 № 12-ФЗ // Собрание примеров. – 2001. – № 4.",
    ],
    "GB/T 7714": [
        "[1] 张三, 李四. 河流与草地的关系研究[J]. 示例学报, 1990, 12(3): 11-29.",
        "[2] 王五．桥梁简史［M］．北京：示例出版社，2004．",
        "[3] 示例研究所. 菜园如何恢复[EB/OL]. (2020-05-03)[2021-06-04]. https://example.org/caiyuan.",
        "[4] 赵六：《河边的村庄》，示例出版社，1998年。",
    ],
}
LAYOUTS = {
    "lines": "\n".join,
    "paragraphs": "\n\n".join,
    "one paragraph": lambda entries: " ".join(entries * 5),
    "narrow": lambda entries: "\n".join(textwrap.fill(entry, 45) for entry in entries),
    "hanging": lambda entries: "\n".join(textwrap.fill(entry, 72, subsequent_indent="    ") for entry in entries),
}


def bibliographies(text):
    return [text[span.start : span.end] for span in find_bibliography(text)]


@pytest.mark.parametrize("layout", LAYOUTS)
@pytest.mark.parametrize("style", LISTS)
@pytest.mark.parametrize(
    "after", ["", "\n\n" + PROSE, "\n" + PROSE, "\n\nAppendix\n\n" + textwrap.fill(PROSE)], ids=len
)
def test_a_list_is_found_and_prose_after_it_counts(style, layout, after):
    references = "References\n\n" + LAYOUTS[layout](LISTS[style])
    assert bibliographies(f"{PROSE}\n\n{references}{after}") == [references]


@pytest.mark.parametrize(
    "heading",
    [
        *["Works Cited", "BIBLIOGRAPHY", "## References", "**Sources:**", "7. Reference list", "IV. Literature cited"],
        *["Список литературы", "СПИСОК ИСПОЛЬЗОВАННЫХ ИСТОЧНИКОВ", "Библиографический список", "Литература:"],
        *["Список использованных источников и литературы", "Использованная литература", "Источники"],
        *["参考文献", "參考文獻", "【参考文献】", "五、主要参考资料", "参 考 文 献", "参考文献（References）"],
    ],
)
def test_headings(heading):
    references = "\n".join([heading, *LISTS["APA"]])
    assert bibliographies(f"{PROSE}\n{references}\n") == [references]


def test_the_first_entry_may_share_the_line_of_the_heading():
    references = "参考文献：" + "\n".join(LISTS["GB/T 7714"])
    assert bibliographies(f"{PROSE}\n{references}") == [references]


def test_subheadings_and_informal_entries_belong_to_the_list():
    references = "\n\n".join(["Bibliography", "Books", *LISTS["MLA"], "My class notes", *LISTS["APA"]])
    assert bibliographies(references) == [references]


def test_each_chapter_may_have_a_list():
    references = "\n".join(["References", *LISTS["APA"]])
    assert bibliographies(f"{PROSE}\n\n{references}\n\n" * 2) == [references] * 2


@pytest.mark.parametrize(
    "body",
    [
        PROSE,
        textwrap.fill(PROSE),
        "\n".join(SENTENCES),
        "\n".join(f"{number}. {sentence}" for number, sentence in enumerate(SENTENCES, 1)),
        f"Lee, A. (1990). {PROSE}",
        f"{PROSE} https://example.org",
    ],
    ids=["paragraph", "wrapped", "lines", "numbered", "with an author", "with an address"],
)
def test_a_heading_does_not_hide_prose(body):
    assert bibliographies(f"References\n\n{body}") == []


def test_prose_between_references_counts():
    first, _, last = LISTS["APA"]
    assert bibliographies(f"References\n\n{first}\n\n{PROSE}\n\n{last}") == [f"References\n\n{first}", last]


def test_a_sentence_that_mentions_references_is_no_heading():
    assert bibliographies("The references are these\nChan, Bo. Mud.") == []


@pytest.mark.parametrize("footnote", [LISTS["APA"][0], LISTS["GOST"][1], LISTS["GB/T 7714"][0]])
def test_a_full_reference_needs_no_heading(footnote):
    assert bibliographies("\n".join([*SENTENCES, footnote, *SENTENCES])) == [footnote]


@pytest.mark.parametrize("unit", ["References\n", "a", " ", "(", "A. ", ". ", "1", "\n", "a\n", "Aa ", "张三,"])
def test_a_flood_of_one_thing_is_no_list(unit):
    assert find_bibliography("References\n" + unit * 50_000) == []


@given(st.lists(st.sampled_from(["References", "\n", "\n\n", " ", ":", *SENTENCES, *LISTS["APA"], *LISTS["GOST"]])))
def test_lists_are_sorted_disjoint_and_inside_the_text(parts):
    text = "References\n" + "".join(parts)
    spans = find_bibliography(text)
    assert all(0 <= span.start < span.end <= len(text) for span in spans)
    assert all(first.end <= second.start for first, second in pairwise(spans))
