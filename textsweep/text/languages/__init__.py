"""The languages that textsweep has rules for."""

from collections.abc import Callable

from textsweep.text.languages.chinese import CHINESE
from textsweep.text.languages.english import ENGLISH
from textsweep.text.languages.language import Language
from textsweep.text.languages.russian import RUSSIAN

# Add a language at the end: the first one of each script is that script's default, and the style weights go by order.
LANGUAGES = (ENGLISH, RUSSIAN, CHINESE)


def in_any_language(rule: Callable[[Language], str], separator: str = "|") -> str:
    """One rule of all languages, joined: as a regular expression or, with a space, as a list of words."""
    return separator.join(filter(None, map(rule, LANGUAGES)))
