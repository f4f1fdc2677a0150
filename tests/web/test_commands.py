"""`textsweep user`, `token` and `serve`."""

import socket

import pytest
from click.testing import CliRunner

from tests.web.served import PASSWORD
from textsweep_app.cli.main import textsweep


@pytest.fixture
def run(app, monkeypatch):
    """Gives what a command printed, or its refusal."""
    monkeypatch.setattr("textsweep_app.services.connection.connect", lambda: (app.store, app.settings))

    def invoke(line, typed=None):
        result = CliRunner().invoke(textsweep, line, input=typed)
        return str(result.exception) if result.exit_code == 1 else result.stdout or result.stderr

    return invoke


def test_an_accounts_life(app, run):
    assert run("user add Nia history poetry", f"\ufeff{PASSWORD}\r\n") == "nia: instructor of history, poetry\n"
    nia = app.person("nia")
    assert run("user revoke nia history") == "nia: instructor of poetry\n"
    assert nia.get("/courses/1").status_code == 404
    assert run("user grant nia --admin") == "nia: administrator\n"
    assert run("user grant nia physics") == "nia: administrator\n"
    assert run("user revoke nia --admin") == "nia: instructor of physics, poetry\n"
    assert run("user list").splitlines()[::3] == ["ines: instructor of history", "root: administrator"]

    run("user passwd nia", " another one, with spaces \n")
    assert not nia.is_logged_in()
    assert nia.log_in("nia", " another one, with spaces ").status_code == 303
    program = app.stranger(authorization=f"Bearer {run('token add nia').strip()}")
    assert program.get("/api/courses").is_success
    run("user remove nia")
    assert (nia.is_logged_in(), program.get("/api/courses").status_code) == (False, 401)


def test_a_token_is_listed_without_its_value_and_revoked(app, run):
    token = run("token add ines --label Moodle").strip()
    assert run("token list").startswith("1: Moodle, for ines, made 20")
    assert run("token list otto") == "There are no tokens.\n"
    assert run("token revoke 1") == "Revoked token 1.\n"
    assert app.stranger(authorization=f"Bearer {token}").get("/api/courses").status_code == 401


def test_wrong_calls_change_nothing(app, run):
    before = app.rows()
    for line, typed, answer in [
        ("user add nia", "", "A password must have 10 to"),
        ("user add nia", "длинный пароль".encode("cp1251"), "must be in UTF-8"),
        ("user add INES", PASSWORD, "already an account named 'ines'"),
        ("user add nia a/b", PASSWORD, "cannot name a course"),
        ("user add ' '", PASSWORD, "name must have 1 to"),
        ("user passwd nobody", PASSWORD, "no account named 'nobody'"),
        ("user grant ines", None, "Give at least one COURSE"),
        ("user revoke ines poetry", None, "no course named 'poetry'"),
        (f"token revoke {2**70}", None, "no such token"),
    ]:
        assert answer in run(line, typed)
    assert app.rows() == before


def test_serve_names_a_port_that_is_taken_and_a_wrong_setting(product):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        assert f"Cannot listen on 127.0.0.1, port {port}" in product.run("serve", "--port", port, status=1).stderr
        assert "TEXTSWEEP_UPLOAD_MB" in product.set(upload_mb="2 GB").run("serve", "--port", port, status=1).stderr
