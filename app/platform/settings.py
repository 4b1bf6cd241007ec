"""Settings, read from IDLE_YEAR_* environment variables."""

import os
import re
from difflib import get_close_matches
from ipaddress import ip_network

from platformdirs import user_data_path
from pydantic import Field, ValidationError, field_validator, model_validator
from pydantic_settings import BaseSettings, SettingsConfigDict

from app.engine.errors import Unreadable, quoted

PREFIX = "IDLE_YEAR_"

# Kubernetes makes such variables for each service. They begin as ours do if its name begins with idle-year.
_SERVICE_NAME = re.compile(r".*_(SERVICE_(HOST|PORT(_\w+)?)|PORT_\d+_(TCP|UDP|SCTP)(_PROTO|_PORT|_ADDR)?)")
_SERVICE_ADDRESS = re.compile(r"(tcp|udp|sctp)://")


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
        """An empty variable counts as unset, except that an empty list of proxies trusts nobody."""
        return {name: value for name, value in values.items() if value != "" or name == "trusted_proxies"}

    @field_validator("metrics_port", mode="before")
    @classmethod
    def _ignore_kubernetes(cls, port: object) -> object:
        """Kubernetes sets this very variable for a service that is called idle-year-metrics."""
        return None if _SERVICE_ADDRESS.match(str(port)) else port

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


def refuse_unknown_variables() -> None:
    """A misspelt name would otherwise leave its setting at the default, such as the wrong database."""
    known = [name.upper() for name in Settings.model_fields]
    for name, value in os.environ.items():
        setting = name.upper().removeprefix(PREFIX)
        is_service = _SERVICE_NAME.fullmatch(name) or (
            name.endswith("_PORT") and _SERVICE_ADDRESS.match(value)
        )
        if name.upper().startswith(PREFIX) and setting not in known and not is_service:
            meant = get_close_matches(setting, known, n=1)
            advice = f"Did you mean {PREFIX}{meant[0]}?" if meant else "Correct it or unset it."
            raise Unreadable(f"{name} is not a setting. {advice}")


def read_settings() -> Settings:
    """As Settings(), but refuses a bad value with a sentence that names its variable."""
    try:
        return Settings()
    except ValidationError as error:
        fault = error.errors()[0]
        variable = f"{PREFIX}{fault['loc'][0]}".upper()
        reason = fault["msg"].removeprefix("Value error, ").replace("Input should", "it should")
        raise Unreadable(f"{variable} cannot be {quoted(str(fault['input']))}: {reason}.") from None
