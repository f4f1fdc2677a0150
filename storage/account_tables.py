"""The tables of the web app's accounts. No password, login key or token is stored, only its hash."""

from sqlalchemy import Double
from sqlmodel import Field

from storage.tables import Base, part_of, table_of, typed


class AccountRow(Base, table=True):
    __tablename__ = "account"
    __table_args__ = ({"sqlite_autoincrement": True},)  # a form that names a removed account must not reach a new one
    id: int = Field(primary_key=True)
    name: str = Field(unique=True)
    password_hash: str
    is_admin: bool


class AccessRow(Base, table=True):
    """An instructor's course."""

    __tablename__ = "course_access"
    account_id: int = part_of("account", key=True, index=False)
    course_id: int = part_of("course", key=True)


class LoginRow(Base, table=True):
    __tablename__ = "login"
    digest: str = Field(primary_key=True)
    account_id: int = part_of("account")
    expires: float = typed(Double)


class TokenRow(Base, table=True):
    __tablename__ = "token"
    __table_args__ = ({"sqlite_autoincrement": True},)
    id: int = Field(primary_key=True)
    digest: str = Field(unique=True)
    account_id: int = part_of("account")
    label: str
    created: float = typed(Double)


class GuessRow(Base, table=True):
    """How many wrong passwords came lately from one address or browser, or for one name."""

    __tablename__ = "guess"
    digest: str = Field(primary_key=True)
    tries: int
    expires: float = typed(Double)


class SecretRow(Base, table=True):
    __tablename__ = "secret"
    purpose: str = Field(primary_key=True)
    value: str


account = table_of(AccountRow)
access = table_of(AccessRow)
login = table_of(LoginRow)
token = table_of(TokenRow)
guess = table_of(GuessRow)
secret = table_of(SecretRow)
