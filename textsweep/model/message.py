"""A text for a user, which keeps its arguments apart so that it can be stored now and translated later."""

from collections.abc import Callable, Sequence
from string import Formatter
from typing import Any, Self, TypeAlias

Argument: TypeAlias = "str | int | float | tuple[Argument, ...]"


class Message(str):
    """`Message("It holds {files}.", files=("a.txt", "b.txt"))`. As a string, it is the finished English sentence.

    Its `text` is its id in the catalogues. A plain string argument is shown as it is, a Message is translated, and a
    tuple becomes a list. A number has its digits grouped, unless its field has a format: `{number:d}`, `{mean:.1f}`.
    """

    __slots__ = ("arguments", "plural", "text")
    text: str
    plural: str
    arguments: dict[str, Argument]

    def __new__(cls, text: str, plural: str = "", /, **arguments: Argument) -> Self:
        """With a `plural`, the argument `count` chooses the form."""
        english = plural if plural and arguments["count"] != 1 else text
        self = super().__new__(cls, MessageFormatter().vformat(english, (), arguments))
        self.text, self.plural, self.arguments = text, plural, arguments
        return self

    def __getnewargs_ex__(self) -> tuple[tuple[str, str], dict[str, Argument]]:
        return (self.text, self.plural), self.arguments

    def with_arguments(self, **arguments: Argument) -> "Message":
        return Message(self.text, self.plural, **self.arguments | arguments)


def rewrite(value: Any, change: Callable[[str], str]) -> Any:
    """Change each plain string in a message or a tuple, however deep. Those are all that can come from a user."""
    if isinstance(value, Message):
        return value.with_arguments(**{name: rewrite(each, change) for name, each in value.arguments.items()})
    if isinstance(value, tuple):
        return tuple(rewrite(each, change) for each in value)
    return change(value) if isinstance(value, str) else value


def encode_message(message: Message) -> dict[str, object]:
    """Give the form in which a message is stored. This is msgspec's `enc_hook`."""
    return {"text": message.text, "plural": message.plural, "arguments": message.arguments}


def decode_message(_type: object, stored: Any) -> Message:
    """Load a message, or a finished sentence, which stays as it is. This is msgspec's `dec_hook`."""
    if isinstance(stored, str):
        return Message("{sentence}", sentence=stored)
    return Message(stored["text"], stored["plural"], **{n: _argument(v) for n, v in stored["arguments"].items()})


def _argument(stored: Any) -> Argument:
    if isinstance(stored, list):
        return tuple(map(_argument, stored))
    return decode_message(Message, stored) if isinstance(stored, dict) else stored


class MessageFormatter(Formatter):
    """Writes an argument in English. Another language overrides `message`, `number` and `join`."""

    def format_field(self, value: Argument, format_spec: str = "") -> str:
        if isinstance(value, tuple):
            return self.join([self.format_field(item, format_spec) for item in value])
        return self.message(value) if isinstance(value, str) else self.number(value, format_spec)

    def message(self, message: str) -> str:
        return str(message)

    def number(self, value: float, format_spec: str = "") -> str:
        return format(value, format_spec or ",")

    def join(self, items: Sequence[str]) -> str:
        return f"{', '.join(items[:-1])} and {items[-1]}" if len(items) > 1 else "".join(items)
