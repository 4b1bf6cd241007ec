from app.features.statistics import rows  # noqa: F401
from app.play.feature import Feature

FEATURE = Feature()
