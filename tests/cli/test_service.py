import json
import re
from contextlib import closing

from storage.store import Store
from tests.support.classes import essay, make_class, paragraph, planted_pairs
from tests.support.product import counted_pairs
from tests.support.school import School
from textsweep.model.review import Review
from textsweep_app.services.reports import last_sweep, review_pair


def test_an_assignment_from_its_first_files_to_its_erasure(product):
    product.write(make_class(12))
    product.write({"upload.txt": essay("late", paragraph("class shared 0"))}, under=".")
    assert "12 new" in product.run("add", "eng/2027/one", "class").stdout
    assert "no finished sweep" in product.run("report", "eng/2027/one", status=1).stderr
    assert "No scheduler is running" in product.run("sweep", "eng/2027/one", "--no-style").stderr
    assert "2 pairs" in product.run("sweep", "eng/2027/one", "--local", "--no-style").stdout

    assert "Replaced: s0005" in product.run("add", "eng/2027/one", "upload.txt", "--student", "s0005").stdout
    assert "2 new since the last sweep" in product.run("sweep", "eng/2027/one", "--local", "--no-style").stdout
    (state,) = json.loads(product.run("status", "--json").stdout)["assignments"]
    assert (state["submissions"], state["sweep"]["summary"]["groups"]) == (12, 1)
    assert 'textsweep_backlog_jobs{stage="read"} 0' in product.run("status", "--prometheus").stdout

    assert "--yes" in product.run("forget", "--student", "s0005", status=2).stderr
    product.run("forget", "eng", "--student", "s0005", "--yes")
    product.run("report", "eng/2027/one")
    assert counted_pairs(product.results()) == planted_pairs(12)
    product.run("forget", "eng", "--yes")
    assert "no course named 'eng'" in product.run("sweep", "eng/2027/one", status=1).stderr


def test_a_schedule_is_set_listed_and_removed(product):
    product.write(make_class(2), under="inbox")
    assert (
        "time zone"
        in product.run("schedule", "set", "eng/one", "0 2 * * *", "--zone=Mars", "--inbox=inbox", status=1).stderr
    )
    product.run("schedule", "set", "eng/one", "0 2 * * *", "--zone", "Asia/Shanghai", "--inbox", "inbox")
    assert "02:00+08:00" in product.run("schedule", "list").stdout
    product.run("schedule", "remove", "eng/one")
    assert "no schedules" in product.run("schedule", "list").stdout


def test_forget_lists_what_it_erases_and_points_out_notes(product):
    shared = paragraph("shared")
    product.write(
        {f"{name}_assignsubmission_file_1.txt": essay(name, shared) for name in ("Cy Diaz_1", "Al_2", "Bo_3")}
    )
    product.write({"Cy Diaz_9_assignsubmission_file_1.txt": essay("namesake")}, under="other")
    product.run("add", "eng/one", "class")
    product.run("add", "bio/one", "other")
    product.run("sweep", "eng/one", "--local", "--no-style")
    with closing(Store.in_file(product.folder / "home/textsweep.db")) as store:
        sweep = last_sweep(store, School(store, product.folder).assignment("eng/one"))
        review_pair(store, sweep, ("Al_2", "Bo_3"), Review("confirmed", "Both had it from diaz."))

    assert "several students" in product.run("forget", "--student", "Cy Diaz", "--yes", status=1).stderr
    assert "eng/one: Cy Diaz (id Cy Diaz_1)" in product.run("forget", "--id", "Cy Diaz_1", status=2).stdout
    told = product.run("forget", "--id", "Cy Diaz_1", "--yes").stdout
    assert re.search(r"To keep.*bio/one.*Erased 1 submission.*notes.*Al_2 ~ Bo_3", told, re.DOTALL)


def test_add_refuses_an_empty_folder_of_templates_as_the_upload_does(product):
    product.write({"ann.txt": "Some words."})
    (product.folder / "none").mkdir()
    assert "no files to add in none" in product.run("add", "eng/one", "class", "--template", "none", status=1).stderr
    assert "eng/one" not in product.run("status").stdout
