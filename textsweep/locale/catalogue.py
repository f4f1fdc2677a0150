"""A language other than English: its texts come from a .po file, and its formats from Babel."""

from collections.abc import Sequence
from datetime import datetime
from gettext import GNUTranslations
from io import BytesIO
from zoneinfo import ZoneInfo

from babel import Locale, dates, lists, numbers
from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po

from textsweep.locale import CATALOGUES
from textsweep.locale.translator import Translator
from textsweep.model.message import Message


class CatalogueTranslator(Translator):
    """Compiles its catalogue in memory, so an install has no build step. A text that is not in it stays English."""

    def __init__(self, language: str) -> None:
        self._locale = locale = Locale(language)
        self._symbols = str.maketrans({",": numbers.get_group_symbol(locale), ".": numbers.get_decimal_symbol(locale)})
        with (CATALOGUES / f"{language}.po").open("rb") as source, BytesIO() as compiled:
            write_mo(compiled, read_po(source))
            compiled.seek(0)
            self._catalogue = GNUTranslations(compiled)

    def message(self, message: str) -> str:
        if not isinstance(message, Message):
            return str(message)
        if message.plural and isinstance(count := message.arguments["count"], int):
            return self.vformat(self._catalogue.ngettext(message.text, message.plural, count), (), message.arguments)
        return self.vformat(self._catalogue.gettext(message.text), (), message.arguments)

    def number(self, value: float, format_spec: str = "") -> str:
        return super().number(value, format_spec).translate(self._symbols)

    def join(self, items: Sequence[str]) -> str:
        return lists.format_list(items, locale=self._locale)

    def _date_and_time(self, moment: datetime) -> str:
        date = dates.format_date(moment, locale=self._locale)
        time = dates.format_time(moment.time(), "short", locale=self._locale)
        return str(dates.get_datetime_format(locale=self._locale)).format(time, date)

    def _place(self, zone: ZoneInfo) -> str:
        """The zone's city. Babel's name for the zone itself can be wrong: Dublin's summer time is "GMT"."""
        return dates.get_timezone_location(zone, locale=self._locale, return_city=True)
