"""Accounts, their courses, and the logins and tokens that stand for them."""

import secrets
import unicodedata
from collections import defaultdict
from collections.abc import Collection
from dataclasses import dataclass

from sqlalchemy import ColumnElement, Connection, delete, insert, select, update

from storage.account_tables import access, account, guess, login, secret, token
from storage.courses import NotFoundError
from storage.sql import Now, among, insert_new, insert_rows
from textsweep.digests import digest_of
from textsweep.errors import TextsweepError
from textsweep.model.message import Message

NAME_LENGTH = 100
_TOKEN_PREFIX = "textsweep_"  # so that people and secret scanners know a token when they see one


@dataclass(frozen=True, slots=True)
class Account:
    id: int
    name: str
    is_admin: bool
    course_ids: frozenset[int]

    def may_see(self, course_id: int) -> bool:
        return self.is_admin or course_id in self.course_ids


@dataclass(frozen=True, slots=True)
class Token:
    id: int
    account: str
    label: str
    created: float


def canonical(name: str) -> str:
    """An account's name in the one form that is stored, whatever its case and whatever keyboard typed it."""
    return unicodedata.normalize("NFKC", name).strip().lower()


def add(db: Connection, name: str, password_hash: str, *, is_admin: bool) -> Account:
    name = canonical(name)
    _check_length(name, Message("An account's name"))
    values = {"name": name, "password_hash": password_hash, "is_admin": is_admin}
    if db.scalar(insert_new(db, account).values(values).returning(account.c.id)) is None:
        raise TextsweepError(Message("There is already an account named {name}.", name=repr(name)))
    return get(db, name)


def get(db: Connection, name: str) -> Account:
    for found in _accounts(db, account.c.name == canonical(name)) if name.isprintable() else ():
        return found
    raise NotFoundError(f"There is no account named {name!r}.")


def all_accounts(db: Connection) -> list[Account]:
    return _accounts(db)


def remove(db: Connection, account_id: int) -> None:
    db.execute(delete(account).where(account.c.id == account_id))


def password_hash(db: Connection, name: str) -> str | None:
    found: str | None = db.scalar(select(account.c.password_hash).where(account.c.name == canonical(name)))
    return found


def set_password(db: Connection, account_id: int, new_hash: str) -> None:
    """Store a new password's hash, and end the account's logins."""
    db.execute(update(account).where(account.c.id == account_id).values(password_hash=new_hash))
    db.execute(delete(login).where(login.c.account_id == account_id))


def set_rights(db: Connection, account_id: int, course_ids: Collection[int], *, is_admin: bool) -> None:
    db.execute(update(account).where(account.c.id == account_id).values(is_admin=is_admin))
    db.execute(delete(access).where(access.c.account_id == account_id))
    insert_rows(db, access, [{"account_id": account_id, "course_id": number} for number in course_ids])


def start_login(db: Connection, name: str, checked_hash: str, key: str, seconds: float) -> bool:
    """Store a login. False if the password was changed, or the account removed, while it was being checked."""
    unchanged = account.c.name == canonical(name), account.c.password_hash == checked_hash
    account_id = db.scalar(select(account.c.id).where(*unchanged).with_for_update())
    if account_id is not None:
        db.execute(delete(login).where(login.c.expires < Now()))
        db.execute(insert(login).values(digest=digest_of(key), account_id=account_id, expires=Now() + seconds))
    return account_id is not None


def end_login(db: Connection, key: str) -> None:
    db.execute(delete(login).where(login.c.digest == digest_of(key)))


def by_login(db: Connection, key: str) -> Account | None:
    holder = select(login.c.account_id).where(login.c.digest == digest_of(key), login.c.expires > Now())
    return next(iter(_accounts(db, account.c.id.in_(holder))), None)


def add_token(db: Connection, account_id: int, label: str) -> str:
    """Make an API token and return it. Only its digest is stored."""
    _check_length(label, Message("A token's label"))
    value = _TOKEN_PREFIX + secrets.token_urlsafe()
    db.execute(insert(token).values(digest=digest_of(value), account_id=account_id, label=label, created=Now()))
    return value


def tokens(db: Connection, account_id: int | None = None) -> list[Token]:
    """The tokens of one account, or of all."""
    query = select(token.c.id, account.c.name, token.c.label, token.c.created).join(account).order_by(token.c.id)
    return [Token(*row) for row in db.execute(query.where(account.c.id == account_id) if account_id else query)]


def revoke_token(db: Connection, token_id: int, account_id: int | None = None) -> None:
    if token_id not in {each.id for each in tokens(db, account_id)}:
        raise NotFoundError(Message("There is no such token."))
    db.execute(delete(token).where(token.c.id == token_id))


def by_token(db: Connection, value: str) -> Account | None:
    holder = select(token.c.account_id).where(token.c.digest == digest_of(value))
    return next(iter(_accounts(db, account.c.id.in_(holder))), None)


def count_guess(db: Connection, counters: Collection[str], seconds: float) -> dict[str, int]:
    """Add one to each counter, and give their values. A counter starts again `seconds` after its first guess."""
    db.execute(delete(guess).where(guess.c.expires < Now()))
    counts = {}
    for counter in sorted(counters):
        digest = digest_of(counter)
        db.execute(insert_new(db, guess).values(digest=digest, tries=0, expires=Now() + seconds))
        added = update(guess).where(guess.c.digest == digest).values(tries=guess.c.tries + 1)
        counts[counter] = db.scalar(added.returning(guess.c.tries)) or 1
    return counts


def uncount_guess(db: Connection, counters: Collection[str]) -> None:
    counted = among(db, guess.c.digest, [digest_of(counter) for counter in counters])
    db.execute(update(guess).where(counted).values(tries=guess.c.tries - 1))


def cookie_secret(db: Connection) -> str:
    """The key that signs cookies. It is made at first use, and every server on this store shares it."""
    insert_rows(db, secret, [{"purpose": "cookies", "value": secrets.token_urlsafe()}])
    return str(db.scalar(select(secret.c.value).where(secret.c.purpose == "cookies")))


def _accounts(db: Connection, *conditions: ColumnElement[bool]) -> list[Account]:
    columns = select(account.c.id, account.c.name, account.c.is_admin, access.c.course_id)
    courses: dict[tuple[int, str, bool], set[int]] = defaultdict(set)
    for row in db.execute(columns.outerjoin(access).where(*conditions).order_by(account.c.name)):
        courses[row.id, row.name, row.is_admin].update(filter(None, [row.course_id]))
    return [Account(*key, frozenset(ids)) for key, ids in courses.items()]


def _check_length(text: str, subject: Message) -> None:
    if not text.strip() or not text.isprintable() or len(text) > NAME_LENGTH:
        raise TextsweepError(
            Message("{subject} must have 1 to {most} printable characters.", subject=subject, most=NAME_LENGTH)
        )
