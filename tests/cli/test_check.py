import os
import pty
import signal
import sqlite3
import subprocess
from contextlib import closing, suppress
from pathlib import Path

import pytest

from tests.reading.makers import zipped
from tests.support.classes import essay, make_class, paragraph, planted_pairs
from tests.support.product import counted_pairs
from tests.support.servers import free_port, until

EXAMPLES = Path(__file__).parents[2] / "examples"
COPIED = paragraph("copied")


def test_the_examples_give_a_ranked_summary_and_a_report(product):
    done = product.run("check", EXAMPLES)
    results = product.results()
    assert len(results["submissions"]) == len(list(EXAMPLES.iterdir()))
    assert len(results["groups"]) == 1
    assert sum(bool(each["flags"]) for each in results["submissions"]) == 1
    assert f"{len(counted_pairs(results))} pairs with shared passages" in done.stdout
    assert all((product.folder / "textsweep-report" / name).exists() for name in ("index.html", "students.csv"))


def test_bad_files_are_listed_and_the_rest_is_checked(product):
    bad = {"empty.txt": "", "binary.txt": bytes(range(256)) * 9, "cut.pdf": b"%PDF-1.7\n"}
    product.write({"ann.txt": essay("ann", COPIED), "bo\x1b[2J.txt": essay("bo", COPIED), **bad})
    done = product.run("check", "class", "--no-style")
    results = product.results()
    assert len(counted_pairs(results)) == 1
    assert {entry["file"] for entry in results["not_checked"]} == set(bad)
    assert sum(each["similarity"] is None for each in results["submissions"]) == 3
    assert "empty.txt" in done.stdout
    assert "\x1b" not in done.stdout


def test_a_second_run_follows_the_folder_and_keeps_nothing_that_left_it(product):
    folder = product.write({"ann.txt": essay("ann", COPIED), "bo.txt": essay("bo", COPIED), "cy.txt": essay("cy")})
    product.write({"eve.txt": essay("cy")}, under="class/2025")
    product.run("check", "class", "--archive", "class/2025", "--out", "class/report", "--no-style")
    assert counted_pairs(product.results("class/report")) == [("ann", "bo"), ("cy", "eve")]
    (folder / "bo.txt").unlink()
    (folder / "2025/eve.txt").unlink()
    product.run("check", "class", "--out", "class/report", "--no-style")
    product.run("check", "class", "--out", "fresh", "--no-style", "--jobs", 1)
    assert product.results("class/report") == product.results("fresh")
    with closing(sqlite3.connect(folder / "report.textsweep.db")) as db:
        assert db.execute("SELECT count(*) FROM document").fetchone() == (2,)


def test_a_template_or_archive_inside_the_class_is_no_student(product):
    product.write(
        {"ann.txt": essay("ann", COPIED), "prompt.txt": COPIED, "2025.zip": zipped({"eve.txt": essay("eve")})}
    )
    product.run("check", "class", "--template=class/prompt.txt", "--archive=class/2025.zip", "--no-style")
    assert [each["author"] for each in product.results()["submissions"]] == ["ann"]


def test_an_anonymous_summary_names_nobody(product):
    product.write({"Ann Lee.txt": essay("ann", COPIED), "Bo Chan.txt": essay("bo", COPIED)})
    summary = product.run("check", "class", "--anonymize", "--no-style").stdout
    assert ("Student 1" in summary, "Lee" in summary) == (True, False)


def test_an_interrupted_run_goes_on_where_it_stopped(product):
    product.write(make_class(600))

    def query(sql):
        with closing(sqlite3.connect(f"file:{product.folder}/textsweep-report.textsweep.db?mode=ro", uri=True)) as db:
            return db.execute(sql).fetchall()

    done = "SELECT id, finished FROM job WHERE state = 'done'"
    process = product.start("check", "class")
    finished = until(lambda: query(done), ignoring=sqlite3.Error)
    os.killpg(process.pid, signal.SIGINT)
    assert process.wait(60) == 130
    assert "Traceback" not in process.log.read_text()
    product.run("check", "class")
    assert set(finished) < set(query(done))
    assert query("SELECT id FROM sweep") == [(1,)]
    assert counted_pairs(product.results()) == planted_pairs(600)


def test_a_terminal_shows_progress(product):
    product.write(make_class(10))
    ours, theirs = pty.openpty()
    command = [*product.command, "check", "class", "--no-style"]
    environment = {**product.environment, "TQDM_NCOLS": "80", "TQDM_NROWS": "24"}
    subprocess.run(command, cwd=product.folder, env=environment, stderr=theirs, stdout=subprocess.DEVNULL, check=True)
    os.close(theirs)
    shown = b""
    with suppress(OSError):
        while chunk := os.read(ours, 4096):
            shown += chunk
    os.close(ours)
    assert b"positioning" in shown


@pytest.mark.parametrize(
    ("arguments", "settings", "status", "message"),
    [
        (["gone"], {}, 2, "'gone' does not exist"),
        (["class", "--out", "class"], {}, 2, "folder of its own"),
        (["class", "--out", "class/ann.txt/report"], {}, 1, "ann.txt"),
        (["class", "--archive", "class/"], {}, 2, "own archive"),
        (["nothing"], {}, 1, "no files to check"),
        (["class", "--name-pattern", "("], {}, 1, "regular expression"),
        (["class"], {"lease_seconds": "soon"}, 1, "TEXTSWEEP_LEASE_SECONDS"),
        (["class"], {"database_url": "postgresql://127.0.0.1:{port}/school"}, 1, "Cannot use the database"),
        (["class", "--queue"], {"broker_url": "redis://:hush@127.0.0.1:{port}"}, 1, "Cannot reach Redis"),
        (["class", "--queue"], {}, 1, "TEXTSWEEP_BROKER_URL"),
    ],
)
def test_work_that_cannot_be_done_gets_a_message(product, arguments, settings, status, message):
    product.write({"ann.txt": essay("ann")})
    (product.folder / "nothing").mkdir()
    product.set(**{name: value.format(port=free_port()) for name, value in settings.items()})
    done = product.run("check", *arguments, status=status)
    assert message in done.stderr
    assert "hush" not in done.stderr


def test_the_names_in_blackboards_receipts_are_masked(product):
    files = {}
    for login, name in {"q7731": "Zyx Madeup", "q7732": "Wren Nobody"}.items():
        attempt = f"Essay 1_{login}_attempt_2026-03-02-09-15-00"
        files[f"{attempt}_essay.txt"] = essay(login, f"{COPIED} So says {name} today.")
        files[f"{attempt}.txt"] = f"Name: {name} ({login})\n\nSubmission Field:\n\nComments:\n\nFiles:\n"
    product.write({"download.zip": zipped(files)}, under=".")
    product.run("check", "download.zip", "--anonymize", "--no-style")
    pages = "".join(page.read_text() for page in (product.folder / "textsweep-report").rglob("*.html"))
    assert ("So says" in pages, "Madeup" in pages, "Wren" in pages) == (True, False, False)
