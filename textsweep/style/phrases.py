"""Every sentence that the style check can say, so that a report can translate them. {0} and {1} are numbers."""

TOO_SHORT = (
    "The text is too short to judge its style: that takes {0} sentences and {1} words of the writer's own prose."
)
OTHER_LANGUAGE = "The style check reads English, Chinese and Russian only."

SENTENCE_LENGTH = {
    unit: f"Sentences here average {{0}} {unit}, against {{1}} in the rest." for unit in ("words", "characters")
}
WORD_LENGTH = "Words here average {0} letters, against {1} in the rest."
FEW_SHARED_WORDS = (
    "{0}% of its content words occur elsewhere in the text, against {1}% for a usual passage of this length."
)
NO_SHARED_WORDS = "None of its content words occurs elsewhere in the text."
NEW_NAMES = "It uses {0} names that the rest of the text never mentions."
BRIDGE = "The text before it and the text after it share {0} content words that it does not use."
DISTANT = (
    "Its mix of words, endings and punctuation is further from the rest than that of {0}% of passages of this length."
)
OUTLIER = "Its sentences lie outside what a one-class SVM learned from the rest of the text."

# By the name of a Habit.
_COUNTED = {
    "LONG_WORDS": "Long words",
    "FUNCTION_WORDS": "Function words",
    "NUMBERS": "Numbers",
    "FIRST_PERSON": "First-person pronouns",
    "SECOND_PERSON": "Second-person pronouns",
    "COMMAS": "Commas",
    "QUESTIONS": "Question marks",
    "EXCLAMATIONS": "Exclamation marks",
    "COLONS": "Colons",
    "SEMICOLONS": "Semicolons",
    "DASHES": "Dashes",
    "QUOTES": "Quotation marks",
    "BRACKETS": "Brackets",
}
RATES = {
    (habit, unit): f"{label} per 100 {unit}: {{0}} here, {{1}} in the rest."
    for habit, label in _COUNTED.items()
    for unit in SENTENCE_LENGTH
}

PHRASES = (
    TOO_SHORT,
    OTHER_LANGUAGE,
    *SENTENCE_LENGTH.values(),
    WORD_LENGTH,
    FEW_SHARED_WORDS,
    NO_SHARED_WORDS,
    NEW_NAMES,
    BRIDGE,
    DISTANT,
    OUTLIER,
    *RATES.values(),
)
