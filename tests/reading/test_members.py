"""Walking files, folders and archives."""

import io
import os
import sys
import tarfile
import time
import tracemalloc
import unicodedata
import zipfile

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.reading.packers import ENCRYPTED_7Z, PACKERS, make_7z, make_rar, make_rar5, make_tar, make_zip
from textsweep.errors import TextsweepError
from textsweep.model.document import Cause
from textsweep.reading import limits
from textsweep.reading.archives import opener
from textsweep.reading.filenames import tidy
from textsweep.reading.isolation import process
from textsweep.reading.members import walk

CLASS = {"ann/essay.txt": b"Ann's essay", "Пётр.txt": b"Peter's essay", "张三.txt": b"Zhang's essay", "empty.txt": b""}


def seen(path, **options):
    members = list(walk(path, **options))
    assert len({member.file for member in members}) == len(members)
    return {m.file: m.content if isinstance(m.content, bytes) else m.content.cause for m in members}


@pytest.fixture
def put(tmp_path):
    def put(files):
        for name, content in files.items():
            (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
            (tmp_path / name).write_bytes(content)
        return tmp_path

    return put


@pytest.fixture
def unpacked(put):
    return lambda data, name="class.zip": seen(put({name: data}) / name)


def test_a_lone_file_has_its_name_and_a_folder_its_relative_paths(put):
    folder = put(CLASS)
    assert seen(folder / "ann/essay.txt") == {"essay.txt": b"Ann's essay"}
    assert list(seen(folder).items()) == [
        (name, CLASS[name]) for name in ["empty.txt", "Пётр.txt", "张三.txt", "ann/essay.txt"]
    ]
    assert "ann/essay.txt" not in seen(folder, skip=lambda entry: entry.name == "ann")


def test_a_missing_path_is_an_error(tmp_path):
    with pytest.raises(TextsweepError, match=r"nowhere.*No such file"):
        walk(tmp_path / "nowhere")


def test_links_pipes_and_loops(put):
    base = put({"class/ann/essay.txt": b"a", "elsewhere/essay.txt": b"b"})
    links = {"ann/up": "..", "top": base, "aaa": "ann", "bo": base / "elsewhere", "lost.txt": "gone", "self": "self"}
    for name, target in links.items():
        (base / "class" / name).symlink_to(target)
    (base / "elsewhere/again").symlink_to(".")
    os.mkfifo(base / "class/pipe.txt")
    refused = dict.fromkeys(["lost.txt", "self", "pipe.txt"], Cause.INACCESSIBLE)
    assert seen(base / "class") == {"ann/essay.txt": b"a", "bo/essay.txt": b"b", **refused}
    assert seen(base / "class/pipe.txt") == {"pipe.txt": Cause.INACCESSIBLE}


def test_what_vanishes_or_cannot_be_opened_costs_only_itself(put):
    folder = put({"a.txt": b"a", "b.txt": b"b", "c.txt": b"c", "d/essay.txt": b"d"})
    members = walk(folder)
    next(members)
    (folder / "b.txt").unlink()
    (folder / "d").rename(folder / "moved")
    assert [(m.file, isinstance(m.content, bytes)) for m in members] == [
        ("b.txt", False),
        ("c.txt", True),
        ("d", False),
    ]


def test_a_folders_names_need_not_be_utf8(put):
    names = ["张三.txt", "李四.txt"]
    assert sorted(seen(put({os.fsdecode(name.encode("gbk")): b"x" for name in names}))) == names


@pytest.mark.parametrize("suffix", PACKERS)
def test_an_archive_gives_its_files_alone_or_nested(suffix, unpacked, monkeypatch):
    monkeypatch.setenv("LC_ALL", "C")
    data = PACKERS[suffix](CLASS)
    assert unpacked(data, f"class.{suffix}") == CLASS
    nested = {f"{name}/{file}": content for name in ("bo.docx", "cy") for file, content in CLASS.items()}
    assert unpacked(make_7z({"bo.docx": data, "cy": data}), "all.7z") == nested


@pytest.mark.parametrize("suffix", PACKERS)
def test_a_truncated_archive_costs_only_itself(suffix, unpacked):
    whole = PACKERS[suffix]({"essay.txt": str(3**9000 % 10**4000).encode() * 9})
    found = unpacked(make_zip({f"ann.{suffix}": whole[: len(whole) // 2], "bo.7z": make_7z({"essay.txt": b"b"})}))
    assert found.pop("bo.7z/essay.txt") == b"b"
    assert set(found.values()) == {Cause.DAMAGED}


@pytest.mark.parametrize(
    ("encoding", "names"),
    [
        ("gbk", ["作业.txt"]),
        ("gbk", ["張三.txt", "乗客.txt"]),  # the second byte of 乗 is a backslash
        ("cp866", ["Иванов Пётр.txt", "эссе.txt"]),
        ("cp437", ["José Müller.txt"]),
        ("utf-8", ["Пётр.txt", "José.txt"]),
    ],
)
def test_names_without_the_utf8_flag(encoding, names, unpacked):
    stored = [unicodedata.normalize("NFD", name) if encoding == "utf-8" else name for name in names]
    assert set(unpacked(make_zip(dict.fromkeys(stored, b"x"), encoding, flags=0))) == set(names)


def test_odd_names_become_plain_and_unique(unpacked, tmp_path):
    names = ["../../ann.txt", "/ann.txt", "ann (2).txt", "./ann.txt", "bo\\essay.txt", "bo\\", "cy\n.txt"]
    found = unpacked(make_zip({name: name.encode() for name in names}))
    assert set(found) == {"ann.txt", "ann (2).txt", "ann (3).txt", "ann (2) (2).txt", "bo/essay.txt", "cy\ufffd.txt"}
    assert [path.name for path in tmp_path.iterdir()] == ["class.zip"]


@given(st.text("a./\\\0\nе\u0308", max_size=12) | st.text("a./", min_size=490, max_size=700))
def test_a_tidy_name_is_a_plain_relative_path(name):
    assert tidy(name).isprintable()
    assert not {"", ".", ".."} & set(tidy(name).split("/"))


def test_encrypted_archives_are_named_as_such(unpacked):
    files = {"essay.txt": b"secret " * 20}
    locked = {
        "a.zip": make_zip(files, flags=1),
        "b.zip": make_zip(files, method=zipfile.ZIP_BZIP2, flags=1),
        "c.rar": make_rar(files, flags=4),
        "d.7z": ENCRYPTED_7Z,
    }
    found = unpacked(make_zip(locked))
    assert set(found.values()) == {Cause.ENCRYPTED}
    assert {file.split("/")[0] for file in found} == set(locked)


def test_only_the_encrypted_files_of_a_rar_are_refused(unpacked):
    head, end = len(make_rar({})) - 7, -7
    data = make_rar({"ann.txt": b"a"})[:end] + make_rar({"bo.txt": b"b"}, flags=4)[head:end]
    data += make_rar({"cy.txt": b"c"})[head:]
    assert unpacked(data, "class.rar") == {"ann.txt": b"a", "bo.txt": Cause.ENCRYPTED, "cy.txt": b"c"}


def test_an_encrypted_rar5_is_named_as_such(unpacked):
    assert unpacked(make_rar5({"ann.txt": b"a" * 16}), "class.rar") == {"ann.txt": b"a" * 16}
    assert unpacked(make_rar5({"ann.txt": b"a" * 16}, encrypted=True), "class.rar") == {"ann.txt": Cause.ENCRYPTED}


def test_a_damaged_member_costs_only_itself(unpacked):
    data = make_zip({"ann.txt": b"first essay", "bo.txt": b"second"}, method=zipfile.ZIP_STORED)
    assert unpacked(data.replace(b"first", b"worst")) == {"ann.txt": Cause.DAMAGED, "bo.txt": b"second"}


def test_a_link_in_an_archive_is_not_followed(unpacked, put):
    data = io.BytesIO()
    with tarfile.open(fileobj=data, mode="w") as archive:
        link = tarfile.TarInfo("ann.txt")
        link.type, link.linkname = tarfile.SYMTYPE, str(put({"private.txt": b"x"}) / "private.txt")
        archive.addfile(link)
    assert unpacked(data.getvalue(), "class.tar") == {"ann.txt": Cause.UNSUPPORTED}


def test_an_archive_with_no_work_in_it_is_accounted_for(unpacked):
    inner = {"ann.zip": make_zip({}), "bo.zip": make_zip({".DS_Store": b"x"})}
    assert unpacked(make_zip(inner)) == dict.fromkeys(inner, Cause.EMPTY)


def test_documents_that_are_zips_stay_whole(unpacked):
    docx = make_zip({"[Content_Types].xml": b"<Types/>", "word/document.xml": b"<document/>"})
    files = {
        "a.docx": docx,
        "b.zip": docx,
        "cut.docx": make_zip(CLASS)[:90],
        "c.pages": make_zip({"Index/a.iwa": b"x"}),
    }
    assert unpacked(make_zip(files)) == files


@pytest.mark.parametrize("program", ["import os; os.abort()", "import time; time.sleep(99)"])
def test_a_crash_or_hang_costs_only_its_archive(program, unpacked, monkeypatch, tmp_path):
    monkeypatch.chdir(tmp_path)
    process.close_idle()
    monkeypatch.setattr(process, "_COMMAND", (sys.executable, "-c", program))
    monkeypatch.setattr(limits, "PARSER_IDLE_SECONDS", 0.2)
    big = make_7z({"essay.txt": os.urandom(200_000)})  # more than a pipe holds
    assert unpacked(make_zip({"ann.7z": big, "bo.txt": b"b"})) == {"ann.7z": Cause.DAMAGED, "bo.txt": b"b"}


def test_a_slow_caller_is_not_taken_for_a_hang(put, monkeypatch):
    monkeypatch.setattr(limits, "PARSER_IDLE_SECONDS", 0.5)
    files = {"ann.txt": b"a", "bo.txt": bytes(200_000)}  # more than a pipe holds
    members = walk(put({"class.7z": make_7z(files)}))
    next(members)
    time.sleep(0.8)
    assert [member.content for member in members] == [files["bo.txt"]]


def test_a_missing_libarchive_is_named(put, monkeypatch):
    folder = put({"ann.7z": make_7z(CLASS)})
    monkeypatch.setenv("LIBARCHIVE", str(folder / "missing.so"))
    (member,) = walk(folder)
    assert "libarchive" in member.content.remedy


def test_a_walk_that_is_abandoned_ends_its_child(put, monkeypatch):
    children = []
    process.close_idle()
    start = process.Popen
    monkeypatch.setattr(process, "Popen", lambda *a, **k: children.append(start(*a, **k)) or children[-1])
    members = walk(put({"class.7z": make_7z(CLASS)}))
    next(members)
    members.close()
    assert [child.poll() is None for child in children] == [False]


@pytest.mark.parametrize("suffix", ["zip", "bzip2.zip", "tar.gz", "7z"])
def test_a_bomb_is_refused_in_little_memory(suffix, unpacked, monkeypatch):
    monkeypatch.setattr(opener, "_FREE_BYTES", limits.MB)
    data = make_zip({f"ann.{suffix}": PACKERS[suffix]({"essay.txt": bytes(12 * limits.MB)}), "bo.txt": b"b"})
    tracemalloc.start()
    found = unpacked(data)
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert found.pop("bo.txt") == b"b"
    assert set(found.values()) == {Cause.TOO_LARGE}
    assert peak < 3 * limits.MB


def test_a_bomb_of_nested_archives_runs_out_and_leaves_room_for_the_class(unpacked, monkeypatch):
    monkeypatch.setattr(opener, "_FREE_BYTES", 4 * limits.MB)
    bomb = b"x"
    for _ in range(4):
        bomb = make_zip({f"{n}.zip": bomb for n in range(20)})
    found = unpacked(make_zip({"ann.zip": bomb, "bo.txt": b"b"}))
    assert found["bo.txt"] == b"b"
    assert len(found) < 2000
    assert Cause.TOO_LARGE in found.values()


def test_the_limit_on_depth(unpacked):
    data = b"x"
    for _ in range(limits.ARCHIVE_DEPTH):
        data = make_zip({"a.zip": data})
    assert list(unpacked(data).values()) == [b"x"]
    assert list(unpacked(make_zip({"a.zip": data})).values()) == [Cause.TOO_LARGE]


@pytest.mark.parametrize("pack", [make_zip, make_tar])
def test_the_limit_on_members(pack, unpacked, monkeypatch):
    monkeypatch.setattr(limits, "ARCHIVE_MEMBERS", len(CLASS))
    assert unpacked(pack(CLASS)) == CLASS
    assert unpacked(pack({**CLASS, "more.txt": b"x"}))["class.zip"] == Cause.TOO_LARGE


@pytest.mark.parametrize("pack", [make_zip, make_7z])
def test_the_limit_on_a_file_does_not_bind_archives(pack, put, monkeypatch):
    monkeypatch.setattr(limits, "FILE_BYTES", 3000)
    files = {"film.mp4": os.urandom(4000), "ann.txt": b"a"}
    folder = put({"all.zip": pack({"section.zip": pack(files)}), "film.mp4": files["film.mp4"]})
    assert seen(folder) == {
        "all.zip/section.zip/film.mp4": Cause.TOO_LARGE,
        "all.zip/section.zip/ann.txt": b"a",
        "film.mp4": Cause.TOO_LARGE,
    }


def test_clutter_is_left_out_and_nothing_else(put, unpacked):
    clutter = [
        *["__MACOSX/ann/._essay.txt", "._bo.txt", "ann/.DS_Store", "Icon\r", "Thumbs.db", "ann/Desktop.ini"],
        *["ann/~$essay.docx", "~WRL0003.tmp", ".~lock.bo.odt#", "bo.txt:Zone.Identifier", "ann/.git/config"],
        *["Grades-ENG101-Essay 1-77.csv", "gc_ENG101_fullgc_2026-03-02.xls", "2026-03-02T0915_Grades-ENG101.csv"],
    ]
    work = dict.fromkeys([".hidden.txt", "grades.txt", "rainfall.csv", "ann/index.html", "git/essay.txt"], b"x")
    files = dict.fromkeys(clutter, b"x") | work
    assert seen(put(files)) == work
    assert unpacked(make_zip(files)) == work


@pytest.mark.parametrize("wrapper", ["", "download/"])
def test_an_index_page_is_dropped_only_beside_lms_names(wrapper, unpacked):
    own = f"{wrapper}11-900 - Ann Lee - Dec 5, 2026 1149 AM/index.html"
    for order in (1, -1):
        assert set(unpacked(make_tar(dict.fromkeys([f"{wrapper}index.html", own][::order], b"x")))) == {own}
    assert set(unpacked(make_zip({"index.html": b"x", "bo.txt": b"x"}))) == {"index.html", "bo.txt"}
