"""Settings, from TEXTSWEEP_* variables."""

from pathlib import Path
from typing import Annotated, TypeVar

from platformdirs import user_data_path
from pydantic import Field, SecretStr, ValidationError
from pydantic_settings import BaseSettings, SettingsConfigDict

from storage.store import sqlite_url
from textsweep.errors import TextsweepError

S = TypeVar("S", bound=BaseSettings)


class Settings(BaseSettings):
    model_config = SettingsConfigDict(env_prefix="TEXTSWEEP_", env_ignore_empty=True, frozen=True)

    home: Path = user_data_path("textsweep", appauthor=False)
    database_url: Annotated[str | None, Field(repr=False)] = None
    broker_url: Annotated[str | None, Field(repr=False, pattern=r"^(rediss?|redis\+socket)://")] = None
    lease_seconds: Annotated[float, Field(ge=2, le=86_400)] = 300
    webhook_url: Annotated[str | None, Field(repr=False, pattern=r"^https?://")] = None
    flower_login: Annotated[SecretStr | None, Field(description="user:password")] = None
    flower_url: str = "http://127.0.0.1:5555"  # where browsers find Flower

    @property
    def service_database_url(self) -> str:
        return self.database_url or sqlite_url(self.home / "textsweep.db")

    @property
    def private_broker_socket(self) -> Path:
        """Where the redis-server of `textsweep up` listens."""
        return self.home.absolute() / "redis.sock"

    @property
    def service_broker_url(self) -> str:
        return self.broker_url or f"redis+socket://{self.private_broker_socket}"

    @property
    def time_limit(self) -> float:
        """A job is stopped before its lease ends, so that only a lost worker's lease ever runs out."""
        return 0.9 * self.lease_seconds


def load_settings() -> Settings:
    return from_environment(Settings)


def from_environment(kind: type[S]) -> S:
    try:
        return kind()
    except ValidationError as error:
        faults = (f"TEXTSWEEP_{str(fault['loc'][0]).upper()}: {fault['msg']}." for fault in error.errors())
        raise TextsweepError(" ".join(faults)) from None
