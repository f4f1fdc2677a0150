"""Hashing passwords, and checking them no faster than a person mistypes."""

import unicodedata
from collections.abc import Mapping
from threading import Semaphore

from argon2 import PasswordHasher
from argon2.exceptions import VerificationError

from storage import accounts
from storage.store import Store
from textsweep.errors import TextsweepError
from textsweep.model.message import Message

SHORTEST = 10
LONGEST = 1000
PAUSE_SECONDS = 300  # the longest that wrong guesses keep anyone out

_hasher = PasswordHasher()
_hashing = Semaphore(2)  # each hash takes 64 MB


class TooManyGuessesError(TextsweepError):
    def __init__(self) -> None:
        super().__init__(Message("Too many wrong passwords. Try again in {count} minutes.", count=PAUSE_SECONDS // 60))


def hash_password(password: str) -> str:
    if not SHORTEST <= len(password) <= LONGEST:
        raise TextsweepError(
            Message("A password must have {least} to {most:d} characters.", least=SHORTEST, most=LONGEST)
        )
    with _hashing:
        return _hasher.hash(_encoded(password))


def guess_limits(name: str, address: str, known_browser: str | None) -> dict[str, int]:
    """The counters that a guess adds to, and how far each may go within the pause.

    A browser that has logged in with this password before has a counter of its own, so no stranger can lock it out.
    """
    if known_browser:
        return {f"browser {known_browser}": 5}
    name = accounts.canonical(name)
    return {f"both {address} {name}": 5, f"name {name}": 15, f"address {address}": 50}


def check_password(store: Store, name: str, password: str, limits: Mapping[str, int]) -> str | None:
    """Return the account's hash if the password fits it. An unknown name is treated the same, and takes as long."""
    with store.writing() as db:  # counted beforehand, so that guesses sent all at once gain nothing
        counts = accounts.count_guess(db, limits, PAUSE_SECONDS)
        if any(counts[counter] > most for counter, most in limits.items()):
            raise TooManyGuessesError  # which rolls back, so one address cannot use up a name's guesses
        stored = accounts.password_hash(db, name)
    with _hashing:
        if stored is None:
            _hasher.hash(_encoded(password))
            return None
        try:
            _hasher.verify(stored, _encoded(password))
        except VerificationError:
            return None
    with store.writing() as db:
        accounts.uncount_guess(db, limits)
    return stored


def _encoded(password: str) -> bytes:
    return unicodedata.normalize("NFKC", password).encode(errors="surrogatepass")
