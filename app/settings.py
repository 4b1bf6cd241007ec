"""Settings, read from IDLE_YEAR_* environment variables."""

from ipaddress import ip_network

from platformdirs import user_data_path
from pydantic import Field, ValidationError, field_validator
from pydantic_settings import BaseSettings, SettingsConfigDict

from app.rules.errors import Unreadable, quoted

PREFIX = "IDLE_YEAR_"


def _default_database_url() -> str:
    return f"sqlite:///{user_data_path('idle-year', appauthor=False) / 'idle-year.db'}"


class Settings(BaseSettings):
    model_config = SettingsConfigDict(env_prefix=PREFIX, env_ignore_empty=True, frozen=True)

    database_url: str = Field(default_factory=_default_database_url, repr=False)
    # Multiplies every rate limit; 0 turns them off.
    rate_limit: float = Field(default=1, ge=0, allow_inf_nan=False)
    search_threads: int = Field(default=1, ge=1, le=64)
    search_seconds: float = Field(default=5, gt=0, le=60)
    # Addresses or networks, with commas between, whose X-Forwarded-* headers are believed.
    trusted_proxies: str = ""
    # With no port, no metrics are served.
    metrics_port: int | None = Field(default=None, ge=0, le=65535)
    metrics_host: str = "127.0.0.1"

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


def read_settings() -> Settings:
    """As Settings(), but refuses a bad value with a sentence that names its variable."""
    try:
        return Settings()
    except ValidationError as error:
        fault = error.errors()[0]
        variable = f"{PREFIX}{fault['loc'][0]}".upper()
        reason = fault["msg"].removeprefix("Value error, ").replace("Input should", "it should")
        raise Unreadable(f"{variable} cannot be {quoted(str(fault['input']))}: {reason}.") from None
