"""A text for a user, kept apart from its arguments so that it can be stored now and translated later."""

from collections.abc import Sequence
from dataclasses import dataclass
from string import Formatter
from typing import TypeAlias

Argument: TypeAlias = "str | int | float | Message | tuple[str | int | float | Message, ...]"


@dataclass(frozen=True, slots=True, init=False)
class Message:
    """`Message("It holds {files}.", files=("a.txt", "b.txt"))`. The English text is also its id in the catalogues.

    A string argument is shown as it is, a Message is translated, and a tuple becomes a list. A number has its digits
    grouped, unless its field has a format: `{number:d}`, `{mean:.1f}`.
    """

    text: str
    arguments: tuple[tuple[str, Argument], ...] = ()
    plural: str = ""

    def __init__(self, text: str, plural: str = "", /, **arguments: Argument) -> None:
        """With a `plural`, the argument `count` chooses the form."""
        if plural and not isinstance(arguments.get("count"), int):
            raise TypeError(f"{plural!r} needs a whole number as its count.")
        object.__setattr__(self, "text", text)
        object.__setattr__(self, "arguments", tuple(sorted(arguments.items())))
        object.__setattr__(self, "plural", plural)

    def __str__(self) -> str:
        return MessageFormatter().format_field(self)


class MessageFormatter(Formatter):
    """Writes a message in English. Another language overrides `gettext`, `number` and `join`."""

    def format_field(self, value: Argument, format_spec: str = "") -> str:
        if isinstance(value, Message):
            return self.vformat(self.gettext(value), (), dict(value.arguments))
        if isinstance(value, tuple):
            return self.join([self.format_field(item, format_spec) for item in value])
        return str(value) if isinstance(value, str) else self.number(value, format_spec)

    def gettext(self, message: Message) -> str:
        """The message's text, with its fields still empty."""
        return message.plural if message.plural and ("count", 1) not in message.arguments else message.text

    def number(self, value: float, format_spec: str = "") -> str:
        return format(value, format_spec or ",")

    def join(self, items: Sequence[str]) -> str:
        return f"{', '.join(items[:-1])} and {items[-1]}" if len(items) > 1 else "".join(items)
