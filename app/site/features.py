"""The site's features. Each is the FEATURE of `app/features/<name>/feature.py`."""

from importlib import import_module

from sqlmodel import SQLModel

from app.play.feature import Feature, adopt

# Their hooks run in this order, so `league` comes after `daily`, whose rows it reads.
_NAMES = (
    "analysis",
    "boards",
    "challenges",
    "clubs",
    "coach",
    "daily",
    "devices",
    "endgames",
    "install",
    "league",
    "learn",
    "options",
    "practice",
    "previews",
    "races",
    "ratings",
    "replays",
    "statistics",
)
FEATURES: list[Feature] = [import_module(f"app.features.{name}.feature").FEATURE for name in _NAMES]
SCHEMA = SQLModel.metadata  # It is whole only here, where every feature's rows have been imported.

adopt(FEATURES)
