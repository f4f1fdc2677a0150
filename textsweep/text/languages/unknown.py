"""What gives away a language that textsweep has no rules for, though it shares its script with one that has."""

from textsweep.text.languages.language import Language, Script

# Letters of such languages, and the Japanese kana.
FOREIGN_LETTERS = "àáâãäåæçèéêëìíîïñòóôõöøùúûüýßăąćčđęěğıłńőřśşšșțůűźżžơưђєіїљњћўџґғқңұәө"
FOREIGN_LETTERS += "".join(map(chr, range(ord("ぁ"), ord("ヺ"))))

# The commonest function words of, a line each: Spanish, Portuguese, Italian, French, German, Dutch, Polish, Turkish,
# Scandinavian and Indonesian, Ukrainian, Bulgarian, both of these, Kazakh, and Japanese. Accents do not count.
# Those that are frequent in English ("son", "war", "to") are left out. They only identify a text: as stop words,
# so few of them would make unrelated texts match more often.
UNKNOWN = Language(
    code="und",
    script=Script.OTHER,
    stop_words="""
de la que el en y a los las del se un una por con no su sus para es al lo como mas pero mi me muy este esta ha hay fue
o os as do da das dos em um uma nao ao pelo pela mais seu sua foi sao ele ela eu isso tem nos
di il che i in non della delle dei degli nel nella alla gli si sono anche piu questo questa ma ho ci era
le les des et est une du dans qui pas sur au aux ce cette ne elle ils nous vous je avec mais ou sont par c'est ses
der die und den dem ist nicht ein eine einen einer zu von mit sich auf fur im auch sie ich wir aber wird sind nach als
het een van is dat op te zijn voor niet aan er om ook maar bij ik hij ze naar wordt deze dit wij mijn
nie sie na jest jak ale po co tak od za przez dla czy tym ich oraz juz tylko jego sa byl bardzo ktory ktore
bir ve bu icin ile cok daha gibi olarak olan ama kadar sonra ise veya degil
och att det som pa og ikke til jag jeg av yang dari untuk dengan ini itu tidak
що це як з із від але або який яка які був була було вона вони він ми ще вже дуже щоб також його її їх є цього коли чи
се са че това като който която което които си със във към най има няма този тази тези тя му ги го съм бе ако след през
на не в у с и за до по от да я ли но та те то при без про через перед над под между около или тому може сам ви ти ні
және бұл бір үшін деп еді емес бойынша туралы немесе бірақ осы оның ол біз өте болып болады
の は を に が と で も な する した して から である です ます""",
)
