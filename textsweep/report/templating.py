"""The Jinja environment and the static files, shared by the report and the web app."""

from contextlib import suppress
from datetime import datetime
from functools import cache
from hashlib import sha256
from pathlib import Path

from jinja2 import Environment, FileSystemBytecodeCache, FileSystemLoader, StrictUndefined
from jinja2.bccache import Bucket
from platformdirs import user_cache_dir

from textsweep.report.labels import Labels

TEMPLATES = Path(__file__).with_name("templates")
ASSETS = Path(__file__).with_name("assets")
COLOURS = 8  # reading.css has c0 to c7


@cache
def labels(language: str, *folders: Path) -> Labels:
    return Labels(language, [TEMPLATES, *folders])


@cache
def environment(language: str, *folders: Path) -> Environment:
    """The report's templates and catalogues, with those of other folders added.

    Labels are filters, and each language has its own environment, so Jinja translates a constant label once, when it
    compiles the template.
    """
    words = labels(language, *folders)
    jinja = Environment(
        loader=FileSystemLoader([TEMPLATES, *folders]),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
        bytecode_cache=_CompiledTemplates(language, [TEMPLATES, *folders]),
    )
    jinja.filters |= {"t": words.label, "message": words.message}
    jinja.filters |= {show.__name__: show for show in (colour, moment, percent, whole_percent)}
    jinja.globals |= {"language": language, "asset": asset, "root": "", "header": "", "standalone": False}
    return jinja


class _CompiledTemplates(FileSystemBytecodeCache):
    """In the user's cache, where that can be written. Compiling is a third of a report's time."""

    def __init__(self, language: str, folders: list[Path]) -> None:
        # Jinja notices a changed template, but no changed label or filter.
        sources = [Path(__file__), *(path for folder in folders for path in sorted(folder.glob("*.toml")))]
        digest = sha256(b"".join(path.read_bytes() for path in sources)).hexdigest()[:16]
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
    """A share that rounds to nothing is still not nothing."""
    return "<1%" if share and not whole_percent(share) else f"{whole_percent(share)}%"


def moment(iso: str) -> str:
    return datetime.fromisoformat(iso).strftime("%Y-%m-%d %H:%M %Z").strip()
