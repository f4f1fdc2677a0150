"""A short, model-written essay in each language."""

ESSAYS = {
    "en": [
        "Every spring the river carried timber down to the harbour, and the whole population understood that the "
        "year had properly begun. Children abandoned their lessons to watch the rafts negotiate the narrows.",
        "My grandmother remembered one well-known foreman who could distinguish twenty-three kinds of current by "
        "their sound alone. “Listen first,” he would say, and the apprentices didn’t dare to contradict him.",
        "The railway ended all this within a generation. Transportation became 40% cheaper & considerably safer, "
        "yet something irreplaceable disappeared from the neighbourhood along with the rafts.",
    ],
    "ru": [
        "Каждую весну река несла брёвна к старой гавани, и всё население понимало, что год по-настоящему начался. "
        "Дети бросали уроки, чтобы посмотреть, как плоты преодолевают стремительные пороги.",
        "Бабушка помнила какого-то знаменитого сплавщика, который различал двадцать три вида течения по одному "
        "только звуку. «Сначала слушай», — говорил он, и ученики не осмеливались возражать.",
        "Железная дорога покончила с этим за одно поколение. Перевозки стали значительно дешевле и безопаснее, "
        "но вместе с плотами из окрестностей исчезло нечто незаменимое.",
    ],
    "zh": [
        "每年春天，河水都把木材运到港口，镇上的人便知道新的一年真正开始了。孩子们放下功课，跑到岸边看木排穿过狭窄的水道。",
        "外婆记得一位有名的放排人，他只凭声音就能分辨二十三种水流。他总是说：“先听。”学徒们谁也不敢反驳，只好静静地站在一旁。",
        "铁路在一代人的时间里结束了这一切。运输变得便宜多了，也安全多了，可是有些无法替代的东西也随着木排一起从这里消失了。",
    ],
}
