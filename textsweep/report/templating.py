"""The Jinja environment and the static files, shared by the report and the web app."""

from datetime import datetime
from functools import cache
from pathlib import Path

from jinja2 import Environment, FileSystemLoader, StrictUndefined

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
    )
    jinja.filters |= {"t": words.label, "message": words.message}
    jinja.filters |= {show.__name__: show for show in (colour, moment, percent, whole_percent)}
    jinja.globals |= {"language": language, "asset": asset, "root": "", "header": "", "standalone": False}
    return jinja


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
