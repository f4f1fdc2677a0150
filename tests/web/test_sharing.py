"""What one course's instructors see of another course that is shared with theirs."""

import re
from html import unescape

import pytest

from scheduler.start import start_sweep
from tests.support.classes import essay, paragraph
from tests.support.school import pairs
from tests.web.served import ESSAY

COPIED, QUOTED = paragraph("copied"), f'As Lee writes, "{paragraph("quoted", 4)}"'
HIDDEN = "\u200b".join(paragraph("disguised", 1))
SECRETS = ["Xochitl", "Yucatan", "diary", "medical", "Quoter", "counselling", "invisible"]


@pytest.fixture
def base(app):
    physics = {
        "Gus Dummy/lab.txt": f"Xochitl. {HIDDEN}\n\n{essay('gus', COPIED)}Yucatan.",
        "Gus Dummy/diary.txt": essay("private"),
        "Gus Dummy/medical.txt": "",
        "Hal Quoter/lab.txt": essay("hal", QUOTED),
    }
    app.assignment("physics/lab", physics)
    app.assignment("physics/counselling", {"Ivy Sample.txt": essay("ivy")})
    app.school.share("physics", "history")
    base = app.assignment(files={"ann.txt": essay("ann", COPIED), "bo.txt": essay("bo", QUOTED)})
    app.school.sweep(ESSAY)
    return base


def everything(app, base):
    """All that the history instructor can fetch of the report."""
    ines = app.person("ines")
    index = ines.get(f"{base}/report/index.html").text
    paths = [f"{base}/report/{page}" for page in set(re.findall(r"pages/[\w-]+\.html", index))]
    paths += [
        f"{root}{base}/report/{file}" for root in ("", "/api") for file in ("results.json", "pairs.csv", "students.csv")
    ]
    return unescape(index + "".join(ines.get(path).raise_for_status().text for path in paths))


def test_only_the_passages_of_another_course_are_shown(app, base):
    seen = everything(app, base)
    assert [secret for secret in SECRETS if secret in seen] == []
    assert "Gus Dummy" in seen
    assert COPIED in seen
    assert paragraph("gus ending")[:30] in seen
    assert paragraph("gus ending")[100:130] not in seen


def test_stopping_takes_effect_at_once_and_can_be_taken_back(app, base):
    root = app.person("root")
    assert re.search(r"Shared with.*history.*ines", app.person("otto").get("/courses/2").text, re.DOTALL)
    assert "Gus" in everything(app, base)
    root.told("/courses/1/unshare", source="physics")
    assert not re.search("Gus|physics", everything(app, base))
    assert app.program("ines").get(f"/api{base}").json()["sweeps"][0]["summary"]["pairs"] == 0
    assert "Shared with" not in app.person("otto").get("/courses/2").text
    root.told("/courses/1/share", source="physics")
    assert "Gus" in everything(app, base)


def test_a_sweep_that_is_under_way_does_not_bring_the_other_course_back(app, base):
    sweep = start_sweep(app.store, app.school.assignment(ESSAY))
    app.school.share("physics", "history", shared=False)
    app.school.finish(sweep)
    assert pairs(app.school.report(ESSAY)) == []
