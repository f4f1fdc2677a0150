import json
import lzma

import pytest

from tests.support.classes import essay, paragraph


def book(author, split):
    text = paragraph(f"book of {author}", 150)
    sentences = [f"{sentence}." for sentence in text[:-1].split(". ")]
    return {"set": "en-prose", "author": author, "split": split, "sentences": sentences}


@pytest.fixture(scope="session")
def folder(tmp_path_factory):
    """A made-up data folder."""
    copied = paragraph("copied")
    texts = {"a": f"{copied} {essay('a')}", "b": f"{copied} {essay('b')}", "c": essay("c")}
    case = [0, len(copied)] * 2
    tables = {
        "essays": [{"set": "en-persuasive", "text": essay(n, paragraph(n))} for n in range(160)],
        "prose": [book("Ann", "train"), book("Bo", "check"), book("Cy", "check")],
        "pan-texts": [{"name": name, "text": text} for name, text in texts.items()],
        "pan-pairs": [
            {"a": "a", "b": "b", "kind": "for training", "split": "train", "cases": [case]},
            {"a": "b", "b": "a", "kind": "no-obfuscation", "split": "check", "cases": [case]},
            {"a": "a", "b": "c", "kind": "no-plagiarism", "split": "check", "cases": []},
        ],
    }
    folder = tmp_path_factory.mktemp("data")
    for name, rows in tables.items():
        (folder / f"{name}.jsonl.xz").write_bytes(lzma.compress("\n".join(map(json.dumps, rows)).encode()))
    return folder
