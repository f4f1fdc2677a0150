"""Bring textsweep/locale/*.po in line with the source: add the new texts, untranslated, and drop the unused ones."""

import ast
from collections.abc import Iterator
from pathlib import Path
from typing import get_args

from babel.messages import Catalog
from babel.messages.pofile import read_po, write_po
from jinja2 import Environment, nodes

from storage.records import Phase
from textsweep.locale import CATALOGUES
from textsweep.model.document import Cause
from textsweep.model.method import Method
from textsweep.model.passage import Change, Exclusion
from textsweep.model.review import Verdict
from textsweep.reading.formats.draft import HIDDEN_TEXT
from textsweep.text.disguises import DISGUISES
from workers.stages import JOB_STAGES

ROOT = Path(__file__).parents[1]
PACKAGES = ("textsweep", "storage", "workers", "scheduler", "textsweep_app")
# A page shows these with `code|label`. Each is its own English text.
CODES = (*Cause, *Change, *Exclusion, *Method, *Phase, *JOB_STAGES, *get_args(Verdict), *DISGUISES, HIDDEN_TEXT)


def texts_in_python(source: str) -> Iterator[list[str]]:
    """The text, and any plural, of each `Message(…)`. Babel's own extractor misses one in another's tuple."""
    for node in ast.walk(ast.parse(source)):
        match node:
            case ast.Call(ast.Name("Message") | ast.Attribute(attr="Message"), [ast.Constant(), *_] as texts):
                yield [ast.literal_eval(text) for text in texts]


def texts_in_template(source: str) -> Iterator[list[str]]:
    """The text, and any plural, of each `"…"|t`."""
    for node in Environment().parse(source).find_all(nodes.Filter):
        if node.name == "t" and node.node:
            yield [argument.as_const() for argument in (node.node, *node.args)]


def extract() -> Catalog:
    found = Catalog()
    for code in CODES:
        found.add(str(code))
    for pattern, texts_in in (("*.py", texts_in_python), ("*.html", texts_in_template)):
        for path in sorted(path for package in PACKAGES for path in (ROOT / package).rglob(pattern)):
            for text, *plural in texts_in(path.read_text("utf-8")):
                found.add((text, *plural) if plural else text, locations=[(path.relative_to(ROOT).as_posix(), 0)])
    return found


def main() -> None:
    found = extract()
    for path in sorted(CATALOGUES.glob("*.po")):
        with path.open("rb") as file:
            catalogue = read_po(file)
        catalogue.update(found, no_fuzzy_matching=True, update_creation_date=False)
        with path.open("wb") as file:
            write_po(file, catalogue, width=120, sort_by_file=True, ignore_obsolete=True, include_lineno=False)
        missing = sum(not any(entry.string or ()) for entry in catalogue)
        print(f"{path.name}: {missing} to translate")


if __name__ == "__main__":
    main()
