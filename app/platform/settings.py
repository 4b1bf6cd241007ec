"""Settings, read from IDLE_YEAR_* environment variables."""

import os
from difflib import get_close_matches
from ipaddress import ip_network

from platformdirs import user_data_path
from pydantic import Field, ValidationError, field_validator, model_validator
from pydantic_settings import BaseSettings, SettingsConfigDict

from app.engine.errors import Unreadable, quoted

PREFIX = "IDLE_YEAR_"


def _default_database_url() -> str:
    return f"sqlite:///{user_data_path('idle-year', appauthor=False) / 'idle-year.db'}"


class Settings(BaseSettings):
    model_config = SettingsConfigDict(env_prefix=PREFIX, frozen=True)

    database_url: str = Field(default_factory=_default_database_url, repr=False)
    # Multiplies every rate limit; 0 turns them off.
    rate_limit: float = Field(default=1, ge=0, allow_inf_nan=False)
    search_threads: int = Field(default=1, ge=1, le=64)
    search_seconds: float = Field(default=5, gt=0, le=60)
    # Addresses or networks, with commas between, whose X-Forwarded-* headers are believed.
    trusted_proxies: str = "127.0.0.0/8,::1"
    # With no port, no metrics are served.
    metrics_port: int | None = Field(default=None, ge=0, le=65535)
    metrics_host: str = "127.0.0.1"

    @model_validator(mode="before")
    @classmethod
    def _default_the_empty(cls, values: dict[str, object]) -> dict[str, object]:
        """An empty variable is as good as none, except that it is a list of no proxies."""
        return {name: value for name, value in values.items() if value != "" or name == "trusted_proxies"}

    @field_validator("trusted_proxies")
    @classmethod
    def _read_networks(cls, text: str) -> str:
        networks = text.replace(",", " ").split()
        for network in networks:
            try:
                ip_network(network)
            except ValueError:
                raise ValueError(
                    f"{quoted(network)} is not an address or a network, such as 127.0.0.1 or 10.0.0.0/8"
                ) from None
        return ",".join(networks)


VARIABLES = [f"{PREFIX}{name}".upper() for name in Settings.model_fields]


def unknown_variables() -> list[str]:
    return [name for name in os.environ if name.startswith(PREFIX) and name.upper() not in VARIABLES]


def read_settings() -> Settings:
    """As Settings(), but refuses a bad value or a misspelt name with a sentence that names its variable."""
    unset = [name.removeprefix(PREFIX) for name in VARIABLES if name not in os.environ]
    for name in unknown_variables():
        # Only near misses: Kubernetes, for one, adds variables of its own that begin as ours do.
        if meant := get_close_matches(name.removeprefix(PREFIX), unset, n=1, cutoff=0.8):
            raise Unreadable(f"{name} is not a setting. Did you mean {PREFIX}{meant[0]}?")
    try:
        return Settings()
    except ValidationError as error:
        fault = error.errors()[0]
        variable = f"{PREFIX}{fault['loc'][0]}".upper()
        reason = fault["msg"].removeprefix("Value error, ").replace("Input should", "it should")
        raise Unreadable(f"{variable} cannot be {quoted(str(fault['input']))}: {reason}.") from None
