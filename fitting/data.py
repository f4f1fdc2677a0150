"""The tables that weights are fitted on."""

import json
import lzma
from pathlib import Path
from typing import Any

Row = dict[str, Any]


def load(folder: Path, name: str) -> list[Row]:
    """The rows of FOLDER/NAME.jsonl.xz."""
    with lzma.open(folder / f"{name}.jsonl.xz", "rt", encoding="utf-8") as lines:
        return [json.loads(line) for line in lines]
