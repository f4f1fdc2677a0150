"""Model-written texts: in each language an essay, and a passage by "someone else" to insert in it."""

import random
from dataclasses import dataclass

import pytest

ENGLISH = """Last summer I worked in my grandmother's garden. The garden is behind her house, next to the river.
My grandmother grows tomatoes, beans and a lot of roses there. Every morning we got up early and watered the tomatoes.
I carried the water from the river in two old buckets. The buckets were heavy and my arms hurt for the first week.
My grandmother laughed and said that I would get used to the buckets. She was right, and soon I could run with them.
After the tomatoes we looked after the beans. The beans climb on long sticks that my grandfather cut years ago.
Some of the sticks were broken, so I cut new sticks by the river. I tied the beans to the new sticks with string.
My grandmother checked the string and said that the beans would be happy. Then she showed me how to cut the roses.
The roses are her favourite thing in the garden. She talks to the roses when she thinks that I am not listening.
I cut my hands on the roses many times. My grandmother gave me her old gloves, and my hands got better.
In August the tomatoes turned red. We picked the tomatoes and carried them to the house in the buckets.
My grandmother made soup from the tomatoes and the beans. It was the best soup that I had all summer.
On my last morning I watered the garden alone. My grandmother watched me from the house and smiled.
Next summer I want to work in her garden again. I think that the roses will remember me."""
ENGLISH_INSERT = """Monetary policy influences inflation principally through interest rates, credit conditions and
expectations. When a central bank raises its policy rate, commercial banks transmit the increase to borrowers;
consequently, credit contracts and investment declines. Inflation expectations, however, depend on the credibility of
the central bank, which monetary economists regard as decisive. Empirical estimates indicate that monetary policy
affects inflation with a considerable lag, typically exceeding eighteen months. Central banks therefore publish
inflation forecasts, against which the policy rate is adjusted. Critics contend that such forecasts underestimate the
effect of credit on asset prices, and hence on financial stability. Financial stability has accordingly become a second
objective of monetary policy, alongside inflation."""

RUSSIAN = """Прошлым летом я работал в саду у бабушки. Сад стоит за её домом, у самой реки.
Бабушка растит там помидоры, фасоль и много роз. Каждое утро мы рано вставали и поливали помидоры.
Я носил воду из реки в двух старых вёдрах. Вёдра были тяжёлые, и всю неделю у меня болели руки.
Бабушка смеялась и говорила, что я привыкну к вёдрам. Она была права, и скоро я уже бегал с ними.
После помидоров мы шли к фасоли. Фасоль вьётся по длинным палкам, которые срезал ещё дед.
Старые палки сломались, и я нарезал новых палок у реки. Я привязал фасоль к новым палкам верёвкой.
Бабушка потрогала верёвку и сказала, что фасоль будет довольна. Потом она показала мне, как стричь розы.
Розы она любит больше всего в саду. Она говорит с розами, когда думает, что я не слышу.
Я много раз колол руки о розы. Бабушка дала мне свои старые перчатки, и руки зажили.
В августе помидоры покраснели. Мы собрали помидоры и отнесли их домой в вёдрах.
Бабушка сварила суп из помидоров и фасоли. Такого супа я не ел всё лето.
В последнее утро я поливал сад один. Бабушка смотрела на меня из дома и улыбалась.
Следующим летом я снова хочу работать в её саду. Думаю, что розы меня узнают."""
RUSSIAN_INSERT = """Денежная политика воздействует на инфляцию главным образом посредством процентных ставок и
кредитных условий. При повышении ключевой ставки коммерческие банки увеличивают стоимость кредита; вследствие этого
инвестиции сокращаются. Инфляционные ожидания, однако, определяются доверием к центральному банку и его политике.
Согласно эмпирическим оценкам, денежная политика влияет на инфляцию со значительным запаздыванием. Поэтому центральные
банки публикуют прогнозы инфляции, в соответствии с которыми изменяется ключевая ставка. По мнению критиков, подобные
прогнозы недооценивают влияние кредита на финансовую стабильность. Финансовая стабильность стала, таким образом, второй
целью денежной политики наряду с инфляцией."""

CHINESE = """去年夏天我在奶奶的菜园里干活。菜园在她家后面，紧挨着小河。奶奶在那里种了番茄、豆角和许多月季。
每天早上我们很早就起来给番茄浇水。我用两只旧木桶从小河里提水。木桶很重，我的胳膊疼了一个星期。
奶奶笑着说，我会习惯这两只木桶的。她说得对，不久我就能提着木桶跑了。浇完番茄，我们就去看豆角。
豆角爬在爷爷砍来的竹竿上。有几根竹竿断了，我就到小河边砍了新竹竿。我用绳子把豆角绑在新竹竿上。
奶奶摸了摸绳子，说豆角一定很高兴。然后她教我怎样剪月季。菜园里她最喜欢的就是月季。
她以为我听不见的时候，就跟月季说话。我的手被月季扎了好几次。奶奶把她的旧手套给了我，我的手就好了。
八月里番茄红了。我们摘下番茄，用木桶提回家。奶奶用番茄和豆角做了汤。那是我整个夏天喝过的最好的汤。
最后一天早上，我一个人给菜园浇水。奶奶在屋里笑着看我。明年夏天我还想去她的菜园干活。我想月季会记得我的。"""
CHINESE_INSERT = """货币政策主要通过利率、信贷条件与预期影响通货膨胀。中央银行提高政策利率时，商业银行随之提高信贷成本；
因此投资趋于收缩。然而，通货膨胀预期取决于中央银行及其货币政策的信誉。实证研究表明，货币政策对通货膨胀的影响存在显著时滞。
中央银行因而定期公布通货膨胀预测，并据此调整政策利率。批评者认为，此类预测低估了信贷对资产价格及金融稳定的影响。
金融稳定由此成为货币政策除通货膨胀之外的第二目标。"""

FUNCTION_WORDS = ["the", "of", "and", "a", "to", "in", "that", "was", "it", "for", "with", "as", "on", "by", "but"]


@dataclass(frozen=True)
class Sample:
    before: str
    insert: str
    after: str

    @property
    def clean(self):
        return self.before + self.after

    @property
    def mixed(self):
        return self.before + self.insert + self.after

    @property
    def place(self):
        return len(self.before), len(self.before) + len(self.insert.rstrip())


def make_sample(essay, insert, seam, space):
    essay, insert = essay.replace("\n", space), insert.replace("\n", space) + space
    return Sample(essay[: essay.index(seam)], insert, essay[essay.index(seam) :])


SAMPLES = {
    "en": make_sample(ENGLISH, ENGLISH_INSERT, "I tied the beans", " "),
    "ru": make_sample(RUSSIAN, RUSSIAN_INSERT, "Я привязал", " "),
    "zh": make_sample(CHINESE, CHINESE_INSERT, "我用绳子", ""),
}


@pytest.fixture(params=list(SAMPLES))
def sample(request):
    return SAMPLES[request.param]


@pytest.fixture
def english():
    return SAMPLES["en"]


@pytest.fixture
def write():
    """Sentences by a made-up author, who has a vocabulary and favourite function words of their own."""

    def sentences(author, count, seed=0):
        rng = random.Random(author)
        words = ["".join(rng.choice("bdfgklmnprstv") + rng.choice("aeiou") for _ in range(3)) for _ in range(400)]
        weights = [1 / rank for rank in range(3, len(words) + 3)]
        favourites = rng.sample(FUNCTION_WORDS, 8)
        rng = random.Random(f"{author} {seed}")
        made = []
        for _ in range(count):
            chosen = rng.choices(words, weights, k=rng.randint(5, 11))
            made.append(" ".join(f"{rng.choice(favourites)} {word}" for word in chosen).capitalize() + ". ")
        return made

    return sentences
