"""The rules for Chinese. Each character is a word, so a list of words needs no spaces."""

from textsweep.text.languages.language import Language, Script

CHINESE = Language(
    code="zh",
    script=Script.HAN,
    stop_words="的地得了着过是在有和与及或而但也都就又还很不没这那之其我你他她它们个一把被对从向于以为所吗呢吧啊呀么",
    attribution="[说說曰云]|写道|寫道|指出|认为|認為|提到|提出|表示|强调|強調|所言|名言|记载|記載",
    bibliography_heading=(
        r"(?:第?[一二三四五六七八九十]{1,2}[章节節]?|附录?)?(?:主要|注释[与及和])?"
        r"(?:(?:[参參]考|引用|征引|徵引)(?:文[献獻]|[资資]料|[书書]目|[书書]籍)(?:列表|目录)?|[资資]料[来來]源|文[献獻]|[注註][释釋])(?:references)?"
    ),
    reference_sign="出版社|书局|書局|学报|學報|印书馆",
    conversation="[你您吗呢吧]",
    speech_tag="[道说问][：:，]",
    citation="作者|写道|指出|认为|名言|所言|曾说|说过|[曰云]",
    first_person="我俺",
    second_person="你您",
    has_style_weights=True,
)
