"""What `compare` reports, on model-written texts."""

import random
import tracemalloc

import pytest
from hypothesis import given
from hypothesis import strategies as st

from textsweep.detectors import detector_for
from textsweep.model.method import Method
from textsweep.model.passage import Change
from textsweep.text.tokenized import TokenizedText

# For each language: the paragraphs of a source, an independent essay on its topic, and its second paragraph reworded.
ESSAYS = {
    "en": (
        [
            "Every spring the river leaves its banks and spreads across the meadows below our village. The farmers "
            "complain about the mud, yet none of them would trade the black soil that the water leaves behind.",
            "Engineers from the city have proposed a concrete wall along the eastern shore. Their report promises "
            "dry cellars and cheaper insurance, but it never mentions the herons that nest in the reeds. Once the "
            "marsh is drained, those birds will have nowhere to raise their young.",
            "My grandmother remembers when people simply carried the furniture upstairs and waited. She says that "
            "neighbours who had quarrelled all winter shared one boat without a word of complaint.",
            "Perhaps the cheapest defence is to build new houses on the hill instead. Nobody has ever needed a pump "
            "up there, and the view of the flooded valley at sunset is worth the climb.",
        ],
        [
            "Last April the river flooded our street for the third time in five years. We lost a washing machine, two "
            "carpets and most of my brother's comics. The insurance company took eleven months to answer.",
            "I think the village needs a wall, whatever it costs. Some people worry about birds and scenery, but they "
            "mostly live in dry houses. It is easy to love nature when it stays out of your kitchen, and hard when "
            "you have to shovel it through the back door.",
        ],
        "City engineers are proposing a concrete barrier along the eastern shore. The report promises cheaper "
        "insurance and dry basements, though it does not mention the herons nesting in the reeds. After the marsh "
        "has been drained, these birds will have no place to raise their young.",
    ),
    "ru": (
        [
            "Каждую весну река выходит из берегов и заливает луга ниже нашего села. Крестьяне ворчат на грязь, но "
            "никто из них не отдал бы чёрную землю, которую оставляет после себя талая вода.",
            "Городские инженеры предложили построить бетонную стену вдоль восточного берега. Их доклад обещает сухие "
            "подвалы и дешёвую страховку, но ни словом не упоминает цапель, гнездящихся в камышах. Когда болото "
            "осушат, этим птицам негде будет выводить птенцов.",
            "Бабушка помнит времена, когда люди просто переносили мебель на чердак и ждали. По её словам, соседи, "
            "которые ссорились всю зиму, без единой жалобы садились в одну лодку.",
            "Наверное, дешевле всего строить новые дома на холме. Насос там ещё никому не понадобился, а вид на "
            "затопленную долину в час заката стоит любого подъёма.",
        ],
        [
            "В апреле река затопила нашу улицу в третий раз за пять лет. Мы потеряли стиральную машину, два ковра и "
            "почти все книги моего брата. Страховая компания молчала одиннадцать месяцев.",
            "Я считаю, что селу нужна стена, сколько бы она ни стоила. Некоторые жалеют птиц и пейзаж, но сами они "
            "живут в сухих домах. Легко любить природу, пока она не заходит к тебе на кухню, и трудно, когда её "
            "приходится выгребать лопатой через заднюю дверь.",
        ],
        "Городскими инженерами предложено построить вдоль восточного берега стену из бетона. В докладе обещаны "
        "дешевая страховка и сухие подвалы, однако не упоминаются цапли, которые гнездятся в камышах. Если осушить "
        "болото, птицам будет негде выводить своих птенцов.",
    ),
    "zh": (
        [
            "每年春天，河水都会漫过堤岸，淹没村子下游的草地。农民们抱怨满地的泥浆，却谁也舍不得洪水留下的黑土。",
            "城里来的工程师建议沿着东岸修一道水泥墙。他们的报告承诺地窖不再进水，保险也会便宜，却只字不提在芦苇里筑巢"
            "的苍鹭。沼泽一旦排干，这些鸟就没有地方养育后代了。",
            "奶奶还记得，从前人们只是把家具搬到楼上，然后耐心等待。她说吵了一个冬天的邻居，也会毫无怨言地同坐一条船。",
            "也许最省钱的办法是把新房子盖在山坡上。那里从来没有人用过水泵，黄昏时眺望被淹的山谷，爬多高都值得。",
        ],
        [
            "去年四月，河水五年里第三次冲进我们那条街。家里损失了一台洗衣机、两块地毯，还有弟弟的大部分漫画。",
            "我认为不管花多少钱，村子都需要一道墙。有人担心鸟类和风景，可他们大多住在干燥的屋里。大自然不进厨房的时候，"
            "爱它很容易；要拿铁锹把它从后门铲出去，就难了。",
        ],
        "城里的工程师提议沿着东岸建一道水泥墙。这份报告保证地窖不再进水，保险会更便宜，但只字不提芦苇里筑巢的苍鹭。"
        "一旦沼泽排干，那些鸟就没有地方养育后代了。",
    ),
}
SOURCE, HOST, _ = ESSAYS["en"]
languages = pytest.mark.parametrize(("source", "host", "reworded"), ESSAYS.values(), ids=ESSAYS)
methods = pytest.mark.parametrize("method", Method)


def passages(a, b, method=Method.DEFAULT):
    return detector_for(method).position(TokenizedText(a), TokenizedText(b))


def shared(a, b):
    """The two sides of each passage. A text may be given as paragraphs, which are run together."""
    a, b = (text if isinstance(text, str) else " ".join(text) for text in (a, b))
    return [(a[p.a.start : p.a.end], b[p.b.start : p.b.end]) for p in passages(a, b)]


@languages
def test_independent_essays_on_one_topic_share_nothing(source, host, reworded):
    assert shared(host, source) == []


@languages
def test_a_copied_paragraph_has_exact_edges(source, host, reworded):
    assert shared([host[0], source[1], host[1]], source) == [(source[1], source[1])]


@languages
def test_a_reworded_paragraph_is_one_passage(source, host, reworded):
    assert shared([host[0], reworded, host[1]], source) == [(reworded, source[1])]


@languages
def test_an_identical_essay_is_one_passage(source, host, reworded):
    text = "\n\n".join(source)
    assert shared(text + "\n", text) == [(text, text)]
    assert shared("Ann Example\n\n" + text, text) == [(text, text)]


@languages
def test_separate_passages_stay_separate_in_any_order(source, host, reworded):
    for first, second in ((0, 2), (3, 1), (1, 2)):
        expected = [(source[first], source[first]), (source[second], source[second])]
        assert shared([host[0], source[first], host[1], source[second]], source) == expected


@languages
def test_a_passage_that_is_copied_twice_is_found_twice(source, host, reworded):
    assert shared([source[1], *host, source[1]], source) == [(source[1], source[1])] * 2


@pytest.mark.parametrize(
    "run",
    [
        "dry cellars and cheaper insurance, but it never mentions the herons that nest in the reeds.",
        "remembers when people simply carried the furniture upstairs and waited. She says that neighbours who had",
    ],
)
def test_a_short_run_from_within_a_sentence_is_not_snapped_to_it(run):
    assert shared([HOST[0], "We were told of", run, "Anyway,", HOST[1]], SOURCE) == [(run, run)]


def test_a_long_run_of_stop_words_is_found():
    run = "It is what it is, and it was what it was, but we were not there, and they were not with us."
    assert shared([HOST[0], run, HOST[1]], [SOURCE[0], run, SOURCE[1]]) == [(run, run)]


def test_a_disguised_copy_is_verbatim():
    disguised = SOURCE[1].replace("e", "е").replace("o", "о\u200b").upper()
    a = " ".join([HOST[0], disguised, HOST[1]])
    [passage] = passages(a, " ".join(SOURCE))
    assert (a[passage.a.start : passage.a.end], passage.change) == (disguised, Change.VERBATIM)


def test_a_sentence_of_one_s_own_leaves_a_copy_in_one_piece():
    copy = [*SOURCE[:2], "That seems wrong to me.", *SOURCE[2:]]
    assert shared(copy, SOURCE) == [(" ".join(copy), " ".join(SOURCE))]


def test_a_summary_is_one_passage_with_the_text_that_it_condenses():
    summary = (
        "Every spring the river leaves its banks, and the farmers value the black soil. Engineers have proposed a "
        "concrete wall but never mention the herons. People once carried the furniture upstairs and waited. The "
        "cheapest defence is to build new houses on the hill, with a view of the flooded valley."
    )
    assert shared("\n".join([HOST[0], summary, HOST[1]]), SOURCE) == [(summary, " ".join(SOURCE))]


@pytest.mark.parametrize(
    ("a", "b", "found"),
    [
        ("To be.", "to be", True),
        ("The cat sat on the red mat by the door.", "The cat sat on the old mat by the door.", True),
        ("The cat sat on the mat.", "Prices rose sharply in March.", False),
        ("", "", False),
        ("?!", "?!", False),
        ("", SOURCE[0], False),
    ],
)
def test_short_texts(a, b, found):
    assert shared(a, b) == [(a, b)] * found


def test_the_published_method_finds_verbatim_copying_and_not_rewording():
    source, reworded = " ".join(SOURCE), ESSAYS["en"][2]
    [passage] = passages(" ".join([HOST[0], SOURCE[1], HOST[1]]), source, Method.PAPER)
    assert source[passage.b.start : passage.b.end] in SOURCE[1]
    assert passage.b.length > 0.8 * len(SOURCE[1])
    assert passages(" ".join([HOST[0], reworded, HOST[1]]), source, Method.PAPER) == []


pieces = st.sampled_from([*SOURCE, *HOST, *ESSAYS["zh"][0], ESSAYS["en"][2], " ", "\n", "«", "...", "\ud800"])
mixtures = st.lists(pieces | st.text(max_size=8), max_size=8).map("".join)


@given(mixtures, mixtures)
def test_passages_lie_in_the_texts_and_do_not_depend_on_which_comes_first(a, b):
    found = [(p.a, p.b) for p in passages(a, b)]
    assert found == sorted((p.b, p.a) for p in passages(b, a))
    for p in (*passages(a, b), *passages(a, b, Method.PAPER)):
        assert 0 <= p.a.start < p.a.end <= len(a)
        assert 0 <= p.b.start < p.b.end <= len(b)


def test_a_long_edited_text_is_one_passage_until_own_text_interrupts_it():
    rng = random.Random(0)
    words = [f"{rng.randrange(3000)}{'.' * (rng.random() < 0.06)}" for _ in range(20_000)]
    edited = [f"x{rng.randrange(3000)}" if rng.random() < 0.2 else word for word in words]
    assert len(shared(edited, words)) == 1
    assert len(shared([*edited[:12_000], *HOST, *edited[12_000:]], words)) == 2


def test_a_heavily_edited_book_is_covered():
    rng = random.Random(0)
    words = [f"{rng.randrange(3000)}{'.' * (rng.random() < 0.06)}" for _ in range(60_000)]
    edited = [f"x{rng.randrange(3000)}" if rng.random() < 0.55 else word for word in words]
    assert sum(len(original) for _, original in shared(edited, words)) > 0.95 * len(" ".join(words))


@methods
@pytest.mark.parametrize("few", [2, 2000])
def test_a_sentence_repeated_thousands_of_times_costs_linear_memory(method, few):
    a, b = (SOURCE[2] + " ") * 3000, (SOURCE[2] + " ") * few
    passages(SOURCE[2] + HOST[0], SOURCE[2], method)  # so that compiling is not counted
    tracemalloc.start()
    found = passages(a, b, method)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert sum(passage.a.length for passage in found) > 0.95 * len(a)
    assert peak < 200 * (len(a) + len(b))


@methods
def test_matching_points_are_offsets_of_equal_text(method):
    a, b = " ".join([HOST[0], *SOURCE[1:3]]), " ".join(SOURCE)
    points = detector_for(method).sample_points(TokenizedText(a), TokenizedText(b), 1000).tolist()
    assert len(points) > 20
    assert all(a[x : x + 3].lower() == b[y : y + 3].lower() for x, y in points)
    sample = detector_for(method).sample_points(TokenizedText(a), TokenizedText(b), 5).tolist()
    assert (len(sample), sample[0], sample[-1]) == (5, points[0], points[-1])
    assert detector_for(method).sample_points(TokenizedText(""), TokenizedText(b), 5).shape == (0, 2)
