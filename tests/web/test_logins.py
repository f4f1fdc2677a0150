from concurrent.futures import ThreadPoolExecutor

import pytest

from storage import account_tables, accounts
from tests.web.served import PASSWORD, Served
from textsweep_app.services import passwords

NEW = "новый пароль 新密码"


def expire(app, table):
    with app.store.writing() as db:
        db.execute(table.update().values(expires=0))


def address(number):
    """As a proxy on this host reports it."""
    return {"x-forwarded-for": f"192.0.2.{number}"}


def test_a_name_is_the_same_in_any_case_and_a_wrong_one_looks_like_a_wrong_password(any_app):
    visitor = any_app.stranger()
    wrong, unknown = visitor.log_in("ines", "not the password"), visitor.log_in("inez")
    assert (wrong.status_code, wrong.text) == (403, unknown.text.replace("inez", "ines"))
    assert not visitor.is_logged_in()
    assert visitor.log_in(" Ｉnes ").status_code == 303
    assert visitor.is_logged_in()


def test_cookies_are_closed_to_scripts_and_other_sites_and_secure_under_https(app):
    plain = app.stranger().log_in("ines").headers.get_list("set-cookie")
    assert len(plain) == 2
    assert all("HttpOnly" in cookie and "SameSite=lax" in cookie and "Secure" not in cookie for cookie in plain)
    proxied = app.stranger(**{"x-forwarded-proto": "https"}).get("/login").headers
    assert proxied["set-cookie"].startswith("__Host-")
    assert "Secure" in proxied["set-cookie"]
    assert "strict-transport-security" in proxied


def test_a_cookie_from_before_the_login_or_an_altered_one_opens_nothing(app):
    visitor, planted, altered = app.stranger(), app.stranger(), app.stranger()
    visitor.get("/login")
    planted.cookies.update(dict(visitor.cookies))
    visitor.log_in("ines")
    altered.cookies.update({name: value[:-4] + "AAAA" for name, value in visitor.cookies.items()})
    assert [each.is_logged_in() for each in (visitor, planted, altered)] == [True, False, False]


def test_a_login_ends_on_the_server(any_app):
    endings = [
        lambda ines: ines.submit("/account/logout"),
        lambda _: expire(any_app, account_tables.login),
        lambda ines: ines.submit("/account/password", current=PASSWORD, password=PASSWORD, again=PASSWORD),
        lambda _: any_app.person("root").submit("/accounts/2/password", password=PASSWORD),
        lambda _: any_app.person("root").submit("/accounts/2/remove"),
    ]
    for end in endings:
        ines, copy = any_app.person("ines"), any_app.stranger()
        copy.cookies.update(dict(ines.cookies))
        assert copy.is_logged_in()
        end(ines)
        assert not copy.is_logged_in()


def test_a_password_that_changed_while_it_was_checked_starts_no_login(any_app):
    with any_app.store.writing() as db:
        checked = accounts.password_hash(db, "ines")
        accounts.set_password(db, accounts.get(db, "ines").id, passwords.hash_password(NEW))
        assert not accounts.start_login(db, "ines", checked, "key", 60)
        assert accounts.by_login(db, "key") is None


def test_a_login_holds_on_another_server_of_the_same_store(app, tmp_path, monkeypatch):
    monkeypatch.setattr("tests.web.served.COURSES", {})
    with Served(app.store, tmp_path) as second:
        visitor = second.stranger()
        visitor.cookies.update(dict(app.person("ines").cookies))
        assert visitor.is_logged_in()


def test_changing_ones_password_needs_the_old_one_and_keeps_this_login(app):
    ines = app.person("ines")
    for current, password, again, answer in [
        ("not the password", NEW, NEW, "The current password is wrong."),
        (PASSWORD, NEW, NEW + "!", "The two new passwords differ."),
        (PASSWORD, "short", "short", "A password must have 10 to"),
        (PASSWORD, NEW, NEW, "The password is changed"),
    ]:
        assert answer in ines.told("/account/password", current=current, password=password, again=again)
    assert app.stranger().log_in("ines").status_code == 403
    assert app.stranger().log_in("ines", NEW.replace("й", "и\u0306")).status_code == 303


def test_guesses_sent_all_at_once_are_cut_off_until_the_pause_is_over(any_app):
    guesser = any_app.stranger()
    form = {"csrf": guesser.csrf(), "name": "ines"}
    with ThreadPoolExecutor(12) as threads:
        answers = threads.map(lambda n: guesser.post("/login", data={**form, "password": f"guess {n}"}), range(12))
    assert sorted(answer.status_code for answer in answers) == [403] * 5 + [429] * 7
    assert guesser.log_in("ines").status_code == 429
    assert guesser.log_in("otto").status_code == 303
    assert any_app.stranger(**address(1)).log_in("ines").status_code == 303
    expire(any_app, account_tables.guess)
    assert guesser.log_in("ines").status_code == 303


def test_guesses_from_many_addresses_are_cut_off_but_not_the_owners_browser(app):
    ines, otto = app.person("ines"), app.person("otto")
    statuses = [app.stranger(**address(n)).log_in("ines", "a guess").status_code for n in range(16)]
    assert statuses == [403] * 15 + [429]
    assert otto.log_in("ines").status_code == 429
    assert ines.log_in("ines").status_code == 303
    app.person("root").submit("/accounts/2/password", password=NEW)
    assert ines.log_in("ines", "a guess").status_code == 429  # knowing an earlier password buys no guesses


def test_one_address_cannot_try_many_names_and_right_passwords_are_not_counted(app):
    assert {app.stranger().log_in("ines").status_code for _ in range(6)} == {303}
    guesser = app.stranger()
    assert [guesser.log_in(f"name {n}").status_code for n in range(51)] == [403] * 50 + [429]


def test_a_login_leads_back_to_the_page_that_was_asked_for_and_never_elsewhere(app):
    visitor = app.stranger()
    assert 'name="next" value="/operations"' in visitor.get("/operations", follow_redirects=True).text
    assert visitor.log_in("ines", next="/operations").headers["location"] == "/operations"
    for target in ["//example.org", "/\\example.org", "https://example.org", "/\t/example.org", "/a\r\nX: y", "x"]:
        assert visitor.log_in("ines", next=target).headers["location"] == "/"


@pytest.mark.parametrize("name", ["ines", "root"])
def test_a_token_is_shown_once_stored_hashed_and_revoked_by_its_owner_or_an_administrator(app, name):
    ines = app.person("ines")
    token = ines.submit("/account/add-token", label="Moodle").text.split('id="token">')[1].split("<")[0]
    program = app.stranger(authorization=f"bearer {token}")
    assert [course["name"] for course in program.get("/api/courses").json()] == ["history"]
    assert not program.is_logged_in()
    assert token not in ines.get("/account").text + str(app.rows())
    assert PASSWORD not in str(app.rows())
    base = {"ines": "/account", "root": "/accounts/2"}[name]
    assert "The token is revoked." in app.person(name).told(f"{base}/revoke-token", token=1)
    assert program.get("/api/courses").status_code == 401
