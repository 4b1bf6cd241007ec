"""The site's features. Each is the FEATURE of `app/features/<name>/feature.py`."""

from importlib import import_module
from pkgutil import iter_modules

from sqlmodel import SQLModel

from app import features
from app.play.feature import Feature, adopt

# Hooks run in the order of the names. `league` relies on that, since it reads what `daily` has written.
_NAMES = sorted(folder.name for folder in iter_modules(features.__path__))
FEATURES: list[Feature] = [import_module(f"app.features.{name}.feature").FEATURE for name in _NAMES]
SCHEMA = SQLModel.metadata  # It is whole only here, where every feature's rows have been imported.

adopt(FEATURES)
