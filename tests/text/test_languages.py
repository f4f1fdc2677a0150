"""Which rules a text gets. The paragraphs are model-written."""

import pytest

from textsweep import check_style, compare
from textsweep.model.document import Document
from textsweep.style.verdict import OTHER_LANGUAGE
from textsweep.text.words import split_words

ENGLISH = (
    "Last summer I worked in the garden behind the old houses. Every morning we carried heavy buckets from the river, "
    "and my grandmother watered her roses. The neighbours said that they had never tasted better tomatoes."
)
RUSSIAN = (
    "Прошлым летом я работал в саду за старыми домами. Каждое утро мы носили тяжёлые вёдра с реки, и бабушка поливала "
    "свои розы. Соседи говорили, что никогда не ели таких вкусных помидоров."
)
CHINESE = "去年夏天我在奶奶的菜园里干活。每天早上我们从小河里提水，奶奶给她的月季浇水。邻居都说没吃过这么好的番茄。"
OTHERS = {
    "es": "El verano pasado trabajé en el huerto que está detrás de las casas viejas. Cada mañana llevábamos cubos "
    "pesados del río, y mi abuela regaba sus rosas. Los vecinos decían que nunca habían probado tomates mejores.",
    "de": "Im letzten Sommer habe ich in dem Garten hinter den alten Häusern gearbeitet. Jeden Morgen trugen wir "
    "schwere Eimer vom Fluss, und meine Großmutter goss ihre Rosen. Die Nachbarn wollten auch von den Tomaten essen.",
    "fr": "L'été dernier, j'ai travaillé dans le jardin derrière les vieilles maisons. Chaque matin, nous portions des "
    "seaux lourds, et ma grand-mère arrosait ses roses. Les voisins disaient que nos tomates étaient les meilleures.",
    "it": "La scorsa estate ho lavorato nel giardino dietro le vecchie case. Ogni mattina portavamo secchi pesanti dal "
    "fiume, e la nonna annaffiava le sue rose. I vicini dicevano che non avevano mai mangiato pomodori più buoni.",
    "pt": "No verão passado trabalhei na horta que fica atrás das casas velhas. Todas as manhãs levávamos baldes "
    "pesados do rio, e a minha avó regava as rosas. Os vizinhos diziam que nunca tinham provado tomates melhores.",
    "nl": "Vorige zomer werkte ik in de tuin achter de oude huizen. Elke ochtend droegen wij zware emmers van de "
    "rivier, en mijn oma gaf haar rozen water. De buren zeiden dat ze nog nooit betere tomaten hadden geproefd.",
    "pl": "Zeszłego lata pracowałem w ogrodzie za starymi domami. Każdego ranka nosiliśmy ciężkie wiadra od rzeki, a "
    "babcia podlewała swoje róże. Sąsiedzi mówili, że nigdy nie jedli lepszych pomidorów niż te z naszego ogrodu.",
    "tr": "Geçen yaz eski evlerin arkasındaki bahçede çalıştım. Her sabah nehirden ağır kovalar taşıdık ve büyükannem "
    "güllerini suladı. Komşular daha önce hiç bu kadar lezzetli bir domates yemediklerini bize uzun uzun anlattılar.",
    "uk": "Минулого літа я працював у саду за старими будинками. Щоранку ми носили важкі відра з річки, і бабуся "
    "поливала свої троянди. Сусіди казали, що ніколи не їли таких смачних помідорів, як у нашому саду.",
    "bg": "Миналото лято работих в градината, която се намира зад старите къщи. Всяка сутрин носехме тежки кофи от "
    "реката, а баба си поливаше розите. Съседите казваха, че никога не са яли по-вкусни домати от тези.",
    "kk": "Өткен жазда мен ескі үйлердің артындағы бақта жұмыс істедім. Күн сайын таңертең біз өзеннен ауыр шелектер "
    "тасыдық, ал әжем раушандарын суарды. Көршілер мұндай дәмді қызанақты бұрын ешқашан жемегендерін айтты.",
    "ja": "去年の夏、私は古い家の裏にある祖母の畑で働いた。毎朝、川から重い桶で水を運び、祖母は薔薇に水をやった。"
    "近所の人は、今年の野菜が一番美味しいと何度も言ってくれた。来年も祖母の畑で働きたいと思う。",
}


def stems_within(text, part):
    words, start = split_words(text), text.index(part)
    return words.stems[(words.starts >= start) & (words.starts < start + len(part))].tolist()


@pytest.mark.parametrize(
    ("text", "language"),
    [
        (ENGLISH, "en"),
        (RUSSIAN, "ru"),
        (CHINESE, "zh"),
        (ENGLISH.translate(str.maketrans("aeopci", "аеорсі")), "en"),
        (ENGLISH.translate(str.maketrans("aeo", "áéö")), "en"),
        (RUSSIAN.translate(str.maketrans("аеорс", "aeopc")), "ru"),
        ("i realy lik skool becuase teh techer es nise an we git to pley outsid evry dae", "en"),
        ("Packing list: tent, boots, matches, rope, maps, tinned beans, spare socks", "en"),
        ("Stops: Los Angeles, Santa Barbara, Las Vegas, Salt Lake City, El Paso, Baton Rouge, New Orleans 2027", "en"),
        (f"{ENGLISH} “{OTHERS['es']}” {ENGLISH}", "en"),
        (f"{OTHERS['es']} {ENGLISH} {OTHERS['es']}", None),
        ("Κήπος πίσω από το σπίτι δίπλα στο ποτάμι", None),
    ],
)
def test_a_text_knows_its_language(text, language):
    assert Document(text).language == language


@pytest.mark.parametrize("text", OTHERS.values(), ids=OTHERS)
def test_a_language_without_rules_gets_no_stems_no_stop_words_and_no_style_verdict(text):
    words = split_words(text)
    assert Document(text).language is None
    assert words.stems.tolist() == words.forms.tolist()
    assert words.content.all()
    result = check_style(" ".join(f"{number} {text}" for number in range(8)))
    assert (result.spans, result.note) == ((), OTHER_LANGUAGE)


@pytest.mark.parametrize("other", OTHERS.values(), ids=OTHERS)
@pytest.mark.parametrize("known", [ENGLISH, RUSSIAN, CHINESE], ids=["en", "ru", "zh"])
def test_a_paragraph_keeps_its_stems_inside_another_language(known, other):
    assert stems_within(f"{other} {known} {other}", known) == split_words(known).stems.tolist()
    assert stems_within(f"{known} “{other}” {known}", other) == split_words(other).stems.tolist()


@pytest.mark.parametrize("text", OTHERS.values(), ids=OTHERS)
def test_an_edited_copy_is_found_in_any_language(text):
    copy = f"{ENGLISH} {text[:40]}{text[47:]}"
    (passage,) = compare(text, copy).passages
    assert passage.a.length > 0.6 * len(text)
