"""The site's features."""

from sqlmodel import SQLModel

from app.features.analysis.feature import FEATURE as ANALYSIS
from app.features.boards.feature import FEATURE as BOARDS
from app.features.challenges.feature import FEATURE as CHALLENGES
from app.features.clubs.feature import FEATURE as CLUBS
from app.features.coach.feature import FEATURE as COACH
from app.features.daily.feature import FEATURE as DAILY
from app.features.devices.feature import FEATURE as DEVICES
from app.features.endgames.feature import FEATURE as ENDGAMES
from app.features.install.feature import FEATURE as INSTALL
from app.features.league.feature import FEATURE as LEAGUE
from app.features.learn.feature import FEATURE as LEARN
from app.features.options.feature import FEATURE as OPTIONS
from app.features.practice.feature import FEATURE as PRACTICE
from app.features.previews.feature import FEATURE as PREVIEWS
from app.features.races.feature import FEATURE as RACES
from app.features.ratings.feature import FEATURE as RATINGS
from app.features.replays.feature import FEATURE as REPLAYS
from app.features.statistics.feature import FEATURE as STATISTICS
from app.play import purposes

FEATURES = (
    ANALYSIS,
    BOARDS,
    CHALLENGES,
    CLUBS,
    COACH,
    DAILY,
    DEVICES,
    ENDGAMES,
    INSTALL,
    LEAGUE,
    LEARN,
    OPTIONS,
    PRACTICE,
    PREVIEWS,
    RACES,
    RATINGS,
    REPLAYS,
    STATISTICS,
)


SCHEMA = SQLModel.metadata  # It is whole only here, where every feature's rows have been imported.


def adopt_purposes() -> None:
    """Hands the features' purposes to the core. Whatever plays or shows games calls this first."""
    purposes.adopt(terms for feature in FEATURES for terms in feature.purposes)
