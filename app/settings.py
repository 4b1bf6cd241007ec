"""Settings, read from IDLE_YEAR_* environment variables."""

from platformdirs import user_data_path
from pydantic import Field
from pydantic_settings import BaseSettings, SettingsConfigDict


def _default_database_url() -> str:
    return f"sqlite:///{user_data_path('idle-year', appauthor=False) / 'idle-year.db'}"


class Settings(BaseSettings):
    model_config = SettingsConfigDict(env_prefix="IDLE_YEAR_", env_ignore_empty=True, frozen=True)

    database_url: str = Field(default_factory=_default_database_url)
    # Multiplies every rate limit; 0 turns them off.
    rate_limit: float = Field(default=1, ge=0, allow_inf_nan=False)
    search_threads: int = Field(default=1, ge=1)
    search_seconds: float = Field(default=5, gt=0, le=60)
    # Addresses or networks, with commas between, whose X-Forwarded-* headers are believed.
    trusted_proxies: str = ""
