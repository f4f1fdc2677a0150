"""What a database's errors mean: whether to wait, to give up, or to try the work again."""

from sqlalchemy.exc import DataError, DBAPIError, IntegrityError, InterfaceError, OperationalError

from textsweep.errors import TextsweepError
from textsweep.model.message import Message

# The starts of SQLite's error names and of PostgreSQL's SQLSTATE codes.
_LOCKED = ("SQLITE_BUSY", "SQLITE_LOCKED", "SQLITE_PROTOCOL", "40", "55P03")
_DISCONNECTED = ("08", "53300", "57")
_PARENT_GONE = ("SQLITE_CONSTRAINT_FOREIGNKEY", "23503")
_VALUE_TOO_LARGE = ("SQLITE_TOOBIG", "54")
_DISK_ERRORS = ("SQLITE_IOERR",)


class StoreError(TextsweepError):
    """The database cannot be used until someone mends it: its disk is full, say, or its file is damaged."""

    def __init__(self, where: str, cause: str) -> None:
        super().__init__(where, cause)
        self.where, self.cause = where, cause

    def __str__(self) -> str:
        return f"Cannot use the database at {self.where}: {self.cause}"


class OutageError(StoreError):
    """The database is away or busy, so waiting may help."""


class RejectedError(TextsweepError):
    """The database is well, but refused one statement."""


class ErasedError(RejectedError):
    """The row that a new one refers to is gone."""

    def __init__(self, *_: object) -> None:  # unpickling passes the message in again
        super().__init__(Message("A course, assignment or student was erased while this work went on."))


def explain(error: DBAPIError, where: str) -> TextsweepError:
    """Turn a driver's error into ours."""
    code = getattr(error.orig, "sqlite_errorname", None) or getattr(error.orig, "sqlstate", None) or ""
    if code.startswith(_PARENT_GONE):
        return ErasedError()
    if isinstance(error, IntegrityError | DataError) or code.startswith(_VALUE_TOO_LARGE):
        # The driver's own message may quote a student's text.
        return RejectedError(f"The database refused a value ({type(error.orig).__name__}, {code}).")
    cause = str(error.orig).strip().partition("\n")[0]
    no_answer = not code and isinstance(error, OperationalError | InterfaceError)
    if no_answer or code.startswith(_LOCKED + _DISCONNECTED):
        return OutageError(where, cause)
    return StoreError(where, cause + ". Is its disk full?" * code.startswith(_DISK_ERRORS))
