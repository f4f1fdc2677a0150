import dataclasses
import json
import subprocess
import sys

import msgspec
import pytest
from hypothesis import given
from hypothesis import strategies as st

import textsweep
from tests.support.classes import essay, make_class, paragraph
from textsweep.comparison import by_neighbourhood
from textsweep.model.span import Span, merge, subtract

COPIED = paragraph("copied")
SPANS = st.lists(st.tuples(st.integers(0, 40), st.integers(0, 9)).map(lambda s: Span(s[0], s[0] + s[1])), max_size=6)


def test_texts_paths_and_documents_compare_alike(tmp_path):
    a, b = essay("ann", COPIED), essay("bo", COPIED)
    (tmp_path / "a.txt").write_text(a)
    comparison = textsweep.compare(a, b)
    (passage,) = comparison.passages
    assert a[passage.a.start : passage.a.end] == b[passage.b.start : passage.b.end] == COPIED
    assert comparison.share_a == pytest.approx(len(COPIED) / len(a), abs=1e-3)
    assert textsweep.compare(tmp_path / "a.txt", b) == comparison
    assert textsweep.compare(textsweep.read(str(tmp_path / "a.txt")), b) == comparison
    with pytest.raises(dataclasses.FrozenInstanceError):
        comparison.share_a = 0


@pytest.mark.parametrize("method", ["default", "paper"])
@pytest.mark.parametrize("text", ["", " \n", "…!", "word", "\ud800 \0 x"])
def test_next_to_nothing_gives_nothing(text, method):
    assert textsweep.compare(text, COPIED, method=method) == textsweep.Comparison(0, 0, ())
    result = textsweep.check_style(text, method=method)
    assert result.spans == ()
    assert "short" in result.note


@pytest.mark.parametrize(("name", "cause"), [("gone.txt", "No such file"), ("empty.txt", "empty"), (".", "single")])
def test_a_file_with_no_text_raises_its_cause(tmp_path, name, cause):
    (tmp_path / "empty.txt").touch()
    with pytest.raises(textsweep.TextsweepError, match=cause):
        textsweep.read(tmp_path / name)


def test_the_library_loads_no_package_of_the_service():
    program = "import sys, textsweep; textsweep.compare('a b', 'a b'); print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True, check=True).stdout.split()
    assert not {"storage", "workers", "scheduler", "sqlalchemy", "celery"} & set(loaded)


@given(st.lists(st.tuples(st.integers(0, 9), st.integers(0, 9))))
def test_reordering_keeps_each_pair_once(pairs):
    assert sorted(by_neighbourhood(pairs)) == sorted(set(pairs))


@given(SPANS, SPANS)
def test_spans_behave_as_sets_of_characters(spans, holes):
    def characters(listed):
        return [at for span in listed for at in range(span.start, span.end)]

    assert characters(merge(spans)) == sorted(set(characters(spans)))
    assert characters(subtract(spans, holes)) == sorted(set(characters(spans)) - set(characters(holes)))


@pytest.mark.parametrize("method", ["default", "paper"])
def test_check_finds_what_the_command_finds(product, method):
    folder = product.write({**make_class(12), "twin.txt": make_class(12)["s0004.txt"], "empty.txt": ""})
    archive = product.write({"eve.txt": essay("class 5"), "blank.txt": ""}, under="2025")
    template = product.write({"prompt.txt": paragraph("class shared 1")}, under=".") / "prompt.txt"
    product.run("check", folder, "--archive", archive, "--template", template, "--method", method)
    found = json.loads(
        msgspec.json.encode(
            textsweep.check(folder, templates=template, archives=[archive], method=method), enc_hook=str
        )
    )
    assert len(found["pairs"]) >= 3
    assert found == {name: product.results()[name] for name in found}
