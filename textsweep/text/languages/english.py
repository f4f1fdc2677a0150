"""The rules for English."""

from textsweep.text.languages.language import Language, Script, combine

_INFLECTION = "- e s es ed ing ings y ies ly ely er ers"

ENGLISH = Language(
    code="en",
    script=Script.LATIN,
    stop_words="""
a an the this that these those some any each every either neither no all both few many much more most other another
such own same i me my mine myself we us our ours ourselves you your yours yourself yourselves he him his himself she
her hers herself it its itself they them their theirs themselves one who whom whose which what when where why how
am is are was were be been being have has had having do does did doing will would shall should can cannot could may
might must i'm i've you're you've you'll you'd we've he's she's they're they've they'll they'd that's there's what's
it'll isn't aren't wasn't weren't don't doesn't didn't haven't hasn't hadn't won't wouldn't can't couldn't shouldn't
about above across after against along among around at before behind below between by down during for from in into of
off on onto out over per since through to toward towards under until up upon with within without
and but or nor so yet if because although though while whether unless than as then thus however therefore
not also too very just only even still again ever here there now s t""",
    irregular_forms="""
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
write wrote written""",
    suffixes={
        3: combine("-", "s e es ed ing ings y ys ies ied ying yed a as o os oes ely"),
        4: [
            *combine("er ier est iest ful eful iful ion ional iv ativ at ation ational ator iz ization", _INFLECTION),
            *combine("ment ement al ial ic ical ism ist abl ibl ent ant enc anc ous ious", _INFLECTION),
            *combine("- e i ful ive", "ness nesses"),
            *combine("l il edl ingl it ivit alit abilit ibilit", "y ies ied ying"),
        ],
        5: [*combine("or is isation", _INFLECTION), *combine("ent at", "ation ations ative atives")],
    },
    titles="mr mrs ms messrs mme mlle dr prof rev hon gen col capt lt sgt maj gov sen rep pres st mt ft vs cf viz",
    abbreviations="""inc ltd co corp bros jr sr esq al ed eds cent trans ibid dept univ ave blvd rd approx ph lb lbs oz
        jan feb apr aug sept oct nov dec calif""",
    number_labels="no nos vol vols pp fig figs ch chap sec art eq eqn eqs pt para mar jun jul sep",
    final_words="etc i",
    sentence_starters="""the this that these those there then they he she it we you his her their our my but and so yet
        if when while what why how in on at for as after however some many most""",
    attribution=r"\b(?:according to|words of|quot|sa(?:y|id)|writ|wrote|state[sd]|stating|note[sd]|puts? it|argu|claim"
    r"|observ|explain|describ|remark|declar|conclud|assert|recall|suggest|points? out|pointed out|warn|insist|defin"
    r"|tells|told)",
    bibliography_heading=(
        r"(?:chapter|section|appendix[a-z]?)?[ivx]{0,4}(?:listof|selected|select|annotated|primary|secondary|notesand)?"
        r"(?:references?|bibliography|works?|literature|sources?|citations|resources|further|cited|(?:foot|end)?notes)"
        r"(?:cited|consulted|used|list|page|reading|works|literature|sources|and(?:notes|sources|references|bibliography))?"
    ),
    reference_sign=r"\b(?:(?:pp?|[Vv]ol|[Nn]o|[Ee]ds?)\.\s{0,2}\d|et al\.|ed\.|Press|Journal|Publish\w+|Books|Review"
    r"|Retrieved|Accessed|ISBN|URL|Print\.|Web\.)|\([Ee]ds?\.\)",
    conversation=r"\byou\b",
    speech_tag=r"\b(?:said|asked|replied|answered|cried)",
    citation=r"\b(?:according to|author|writes|wrote|state[sd]|argue[sd]|quot|puts? it|words of|paragraph)",
    vowels="aeiou",
    first_person="I me my mine myself I'm I've I'd I'll",
    second_person="you your yours yourself you're",
    fewest_function_words=0.2,  # about half is usual
    has_style_weights=True,
)
