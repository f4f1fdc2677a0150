import pytest

from textsweep.text.disguises import find_disguises

ENGLISH = "The river rose over the lower meadow, and people came to see how their gardens had changed. " * 4
RUSSIAN = "Река поднялась над нижним лугом, и люди пришли посмотреть, как изменились огороды. " * 4
CHINESE = "河水漫过了低处的草地，人们都来看自己的菜园变成了什么样子。" * 4
FULL_WIDTH = {code: code + 0xFEE0 for code in range(ord("A"), ord("z") + 1)}
BOLD = {code: code - ord("a") + ord("𝐚") for code in range(ord("a"), ord("z") + 1)}


@pytest.mark.parametrize(
    ("text", "name"),
    [
        (ENGLISH.replace("e", "е"), "look-alike letters"),
        (ENGLISH.replace("o", "ο"), "look-alike letters"),
        (RUSSIAN.replace("о", "o"), "look-alike letters"),
        (ENGLISH.replace("r", "r\u200b"), "invisible characters"),
        (RUSSIAN.replace("л", "л\u200d"), "invisible characters"),
        (CHINESE.replace("的", "的\u2060"), "invisible characters"),
        ("\u00ad".join(ENGLISH), "invisible characters"),
        ("\u00ad".join(CHINESE), "invisible characters"),
        (" ".join(ENGLISH), "spaced-out text"),
        (" ".join(RUSSIAN), "spaced-out text"),
        (" ".join(CHINESE * 2), "spaced-out text"),
        (ENGLISH.translate(FULL_WIDTH), "full-width letters"),
        (ENGLISH.translate(BOLD), "full-width letters"),
    ],
    ids=lambda value: value[:20],
)
def test_a_disguised_passage_is_named_even_in_a_long_text(text, name):
    assert find_disguises(ENGLISH * 50 + text + RUSSIAN * 50) == (name,)


def test_several_disguises_are_all_named():
    text = ENGLISH.replace("e", "е").replace("r", "r\u200b")
    assert find_disguises(text) == ("look-alike letters", "invisible characters")


@pytest.mark.parametrize(
    "text",
    [
        "",
        "\ufeff" + ENGLISH + RUSSIAN + CHINESE,
        "We went 👨\u200d👩\u200d👧\u200d👦 and loved ❤\ufe0f it. " * 20,
        ENGLISH.replace("garden", "gar\u00adden").replace("river", "riv\u00ader") * 5,
        ENGLISH.replace(" ", " \u200b"),
        ENGLISH.replace("meadow", "mead\ufffeow") * 5,
        (RUSSIAN.replace("Река", "Рeка", 1) + RUSSIAN) * 30,
        "Наша IT-компания хранит PDF-файлы и Excel-таблицы. " * 20,
        "我国ＧＤＰ增长，加入ＷＴＯ以后，很多人开始使用Ｗｉｎｄｏｗｓ系统。" * 20,
        "Add 5 μmol, then 10 μmol; 𝑥 = 𝑎𝑏. " * 20,
        "С О Д Е Р Ж А Н И Е\n" * 10 + "Это о ч е н ь важно. " + " ".join("abcdefghijklmnopqrstuvwxyz"),
        "می\u200cخواهم " * 20,
    ],
    ids=lambda value: value[:20],
)
def test_honest_text_is_not_flagged(text):
    assert find_disguises(text) == ()
