"""Finding the English that is left on a translated page."""

import re

from selectolax.lexbor import LexborHTMLParser

SHOWN_ATTRIBUTES = ("title", "alt", "placeholder", "aria-label", "data-label")
# The same in every language.
NAMES = re.compile(r"textsweep|\w+\.(?:json|csv)|API|LMS|MB|QSUM|UTC|Flower|Redis|cron|SVM|DOCX|ODT|PDF|English")


def english_words(html):
    """The words in Latin letters that a reader or a screen reader meets, outside code."""
    page = LexborHTMLParser(re.sub("</?template[^>]*>", "", html))
    page.strip_tags(["script", "style", "code", "kbd"])
    attributes = [node.attributes.get(name) or "" for node in page.css("*") for name in SHOWN_ATTRIBUTES]
    return set(re.findall("[A-Za-z]{2,}", NAMES.sub("", " ".join([page.root.text(separator=" "), *attributes]))))
