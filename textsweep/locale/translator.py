"""Messages and times in the reader's language. English needs no catalogue, and so no Babel."""

from datetime import datetime, timezone
from functools import cache
from zoneinfo import ZoneInfo

from textsweep.errors import TextsweepError
from textsweep.locale import LANGUAGES
from textsweep.model.message import Message, MessageFormatter


class Translator(MessageFormatter):
    """Writes English. All that it returns is plain text, which a page must escape."""

    def time(self, value: datetime | str) -> str:
        """A time, or one in ISO 8601, with its zone. Only the times in an LMS's file names have none."""
        moment = datetime.fromisoformat(value) if isinstance(value, str) else value
        offset = moment.utcoffset()  # shown as "UTC+08:00", since an abbreviation such as CST has several meanings
        zone = self.message(Message("LMS time")) if offset is None else str(timezone(offset))
        if isinstance(moment.tzinfo, ZoneInfo) and "/" in moment.tzinfo.key.removeprefix("Etc/"):
            zone = f"{self._place(moment.tzinfo)}, {zone}"
        return f"{self._date_and_time(moment)} ({zone})"

    def _date_and_time(self, moment: datetime) -> str:
        return f"{moment:%Y-%m-%d %H:%M}"

    def _place(self, zone: ZoneInfo) -> str:
        return zone.key


@cache
def translator_for(language: str) -> Translator:
    if language not in LANGUAGES:
        raise TextsweepError(f"There are no labels in {language!r}. Choose one of {', '.join(LANGUAGES)}.")
    if language == "en":
        return Translator()
    from textsweep.locale.catalogue import CatalogueTranslator  # Babel is slow to import

    return CatalogueTranslator(language)
