"""The Jinja environment and the static files, shared by the report and the web app."""

from contextlib import suppress
from functools import cache, lru_cache
from pathlib import Path

from jinja2 import Environment, FileSystemBytecodeCache, FileSystemLoader, StrictUndefined
from jinja2.bccache import Bucket
from markupsafe import Markup, escape
from platformdirs import user_cache_dir

from textsweep.digests import digest_of
from textsweep.locale import CATALOGUES
from textsweep.locale.translator import translator_for
from textsweep.model import message

TEMPLATES = Path(__file__).with_name("templates")
ASSETS = Path(__file__).with_name("assets")
COLOURS = 8  # reading.css has c0 to c7


@cache
def environment(language: str, *folders: Path) -> Environment:
    """The report's templates and those of other folders, in one language.

    Translation is a filter, so Jinja translates a constant text once, when it compiles the template.
    """
    translator = translator_for(language)

    @lru_cache(1024, typed=True)  # "page 2" stands on most pages
    def translate(*texts: str, **arguments: message.Argument) -> str:
        return translator.message(message.Message(*texts, **arguments))

    jinja = Environment(
        loader=FileSystemLoader([TEMPLATES, *folders]),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
        bytecode_cache=_CompiledTemplates(language),
    )
    jinja.filters |= {show.__name__: show for show in (colour, percent, whole_percent)} | {
        "t": translate,
        "message": translator.message,
        "label": translate,  # of a code, such as an enum's value
        "number": translator.number,
        "time": translator.time,
        "listed": lambda items: Markup(translator.join([escape(item) for item in items])),
        "bdi": Markup("<bdi>{}</bdi>").format,
    }
    jinja.globals |= {"language": language, "asset": asset, "root": "", "header": "", "standalone": False}
    return jinja


class _CompiledTemplates(FileSystemBytecodeCache):
    """Keeps compiled templates in the user's cache, if it can be written. Compiling is a third of a report's time."""

    def __init__(self, language: str) -> None:
        # Jinja notices a changed template, but no changed translation or filter.
        code = [Path(__file__), Path(message.__file__), *sorted(CATALOGUES.glob("*.py"))]
        sources = [*code, *CATALOGUES.glob(f"{language}.po")]
        digest = digest_of(*(source.read_bytes() for source in sources))[:16]
        super().__init__(user_cache_dir("textsweep", appauthor=False), f"{language}-{digest}-%s.jinja")

    def dump_bytecode(self, bucket: Bucket) -> None:
        with suppress(OSError):
            Path(self.directory).mkdir(mode=0o700, parents=True, exist_ok=True)
            super().dump_bytecode(bucket)

    def load_bytecode(self, bucket: Bucket) -> None:
        with suppress(OSError):
            super().load_bytecode(bucket)


def asset(name: str) -> str:
    return (ASSETS / name).read_text("utf-8")


def colour(item: int) -> str:
    """The CSS class of a passage's or a source's number."""
    return f"c{item % COLOURS}"


def whole_percent(share: float) -> int:
    return round(100 * share)


def percent(share: float) -> str:
    """A share as a percentage. One that is tiny but not zero is "<1%"."""
    return "<1%" if share and not whole_percent(share) else f"{whole_percent(share)}%"
