"""The stop words, irregular forms and suffixes of the three languages."""

_ENGLISH_STOP_WORDS = """
a an the this that these those some any each every either neither no all both few many much more most other another
such own same i me my mine myself we us our ours ourselves you your yours yourself yourselves he him his himself she
her hers herself it its itself they them their theirs themselves one who whom whose which what when where why how
am is are was were be been being have has had having do does did doing will would shall should can cannot could may
might must i'm i've you're you've you'll you'd we've he's she's they're they've they'll they'd that's there's what's
it'll isn't aren't wasn't weren't don't doesn't didn't haven't hasn't hadn't won't wouldn't can't couldn't shouldn't
about above across after against along among around at before behind below between by down during for from in into of
off on onto out over per since through to toward towards under until up upon with within without
and but or nor so yet if because although though while whether unless than as then thus however therefore
not also too very just only even still again ever here there now s t
"""
_RUSSIAN_STOP_WORDS = """
я меня мне мной мною ты тебя тебе тобой он его ему им нём него нему ним она её ей ею неё ней нею оно мы нас нам нами
вы вас вам вами они их ими них ними себя себе собой собою мой моя моё моего моей моему моим моих моём мою твой твоя
твоё наш наша наше наши нашего нашей наших нашем нашу ваш ваша ваше ваши свой своя своё своего своей своему своим
своих своём свою своими этот эта это эти этого этой этому этим этих этом эту этими тот та то те того той тому тем тех
том ту теми такой такая такое такие такого таким таких такую весь вся всё всего всей всему всем всех всю всеми сам
сама само сами кто кого кому кем что чего чему чем какой какая какое какие который которая которое которые которого
которой которому которым которых котором которую которыми быть был была было были будет будут есть может
в во на с со к ко у о об обо от из за по под над до для без при про через перед между после около среди
и а но да или либо ни если чтобы чтоб как когда где куда потому поэтому хотя пока ведь однако также тоже зато
не нет же ж ли бы б вот уж уже ещё даже лишь только так там тут здесь тогда теперь потом очень более ну нибудь
"""
_CHINESE_STOP_WORDS = (
    "的地得了着过是在有和与及或而但也都就又还很不没这那之其我你他她它们个一把被对从向于以为所吗呢吧啊呀么"
)

STOP_WORDS = " ".join([_ENGLISH_STOP_WORDS, _RUSSIAN_STOP_WORDS, *_CHINESE_STOP_WORDS])

# In each group, the later words take the stem of the first.
IRREGULAR_FORMS = """
age aged ages aging, become became, begin began begun, break broke broken, bring brought, build built, buy bought,
catch caught, child children, choose chose chosen, come came, die died dies dying, draw drew drawn, drink drank drunk,
drive drove driven, dry dried, eat ate eaten, fall fell fallen, feel felt, fight fought, find found,
fly flew flown flies flying, foot feet, forget forgot forgotten, get got gotten, give gave given,
go goes going went gone, grow grew grown, hear heard, hide hid hidden, hold held, keep kept, know knew known,
lead led, lie lied lies lying, lose lost, make made, man men, mean meant, meet met, pay paid, ride rode ridden,
rise risen, run ran, say said, see saw seen, seek sought, sell sold, send sent, shake shook shaken, show shown,
sing sang sung, sit sat, sleep slept, speak spoke spoken, spend spent, stand stood, steal stole stolen, strike struck,
take took taken, teach taught, tell told, think thought thoughts, throw threw thrown, tooth teeth,
try tried tries trying, understand understood, wear wore worn, wife wives, use used uses using, woman women,
write wrote written,
человек люди людей людям людьми людях, ребёнок ребёнка ребёнку ребёнком дети детей детям детьми детях,
время времени временем времена, имя имени именем имена, мать матери матерью матерей, дочь дочери дочерью дочерей,
день дня дню днём дни дней, отец отца отцу отцом отце отцы, конец конца концу конце концом концов,
друг друзья друзей друзьям друзьями, любовь любви, идти идёт идут шёл шла шли, мочь мог могла могли могу могут
"""


def _joined(heads: str, tails: str) -> list[str]:
    """Every head with every tail. A hyphen stands for nothing."""
    return [(head + tail).replace("-", "") for head in heads.split() for tail in tails.split()]


_INFLECTION = "- e s es ed ing ings y ies ly ely er ers"
_ADJECTIVE = "ый ий ой ая яя ое ее ые ие ого его ому ему ым им ом ем ую юю ых их ыми ими ей"

# The suffixes of each language, by the fewest letters that they must leave.
ENGLISH_SUFFIXES = {
    3: _joined("-", "s e es ed ing ings y ys ies ied ying yed a as o os oes ely"),
    4: [
        *_joined("er ier est iest ful eful iful ion ional iv ativ at ation ational ator iz ization", _INFLECTION),
        *_joined("ment ement al ial ic ical ism ist abl ibl ent ant enc anc ous ious", _INFLECTION),
        *_joined("- e i ful ive", "ness nesses"),
        *_joined("l il edl ingl it ivit alit abilit ibilit", "y ies ied ying"),
    ],
    5: [*_joined("or is isation", _INFLECTION), *_joined("ent at", "ation ations ative atives")],
}
RUSSIAN_SUFFIXES = {
    3: [
        *_joined("-", f"{_ADJECTIVE} а я о е ы у ю ь ов ев ам ям ами ями ах ях ою ею"),
        *_joined("и ь", "- я е ю ям ями ях ем ей"),
        *_joined("а я е и ы у", "ть ться л ла ло ли лся лась лось лись"),
        *_joined("- а я", "ет ешь ем ют ю ется ются емся юсь я ясь"),
        *_joined("-", "айте яйте аете яете ано ено ьев"),
        *_joined("-", "ит ите ишь ат ят ут ится атся ятся утся усь ись ив ав ившись авшись"),
    ],
    4: [
        *_joined("ова ева ыва ива", "ть ться л ла ло ли лся лась лись ет ют ется ются"),
        *_joined("у", "ет ют ется ются ем"),
        *_joined("ющ ающ яющ ующ ащ ящ ущ авш ивш евш анн енн ейш", _ADJECTIVE),
        *_joined("ост", "ь и ью ей ям ями ях"),
    ],
}
