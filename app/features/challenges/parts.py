"""What shared deals show on pages that several features share."""

from contextlib import suppress

from app.features.challenges import store
from app.platform.database.connection import Outage
from app.platform.rates import TooFast
from app.play.feature import Part
from app.play.finishes import Finish
from app.play.visit import Visit

_A_FEW, _LATEST = 3, 8


def _news(visit: Visit) -> dict[str, object] | None:
    with visit.reading() as (records, player):
        matches = store.news(records, player, _A_FEW) if player else []
    return {"matches": matches} if matches else None


def _latest(visit: Visit) -> dict[str, object]:
    """Lists new results first, and notes that the player has now seen them."""
    now = visit.now  # What happens while this reads is left as news.
    with visit.reading() as (records, player):
        listed = store.page_of(records, player, _LATEST)
        news = store.news(records, player, _LATEST) if player else []
    if news:
        with suppress(Outage, TooFast), visit.writing_as_player() as (records, player):
            store.note_look(records, player, now)
    matches = news + [match for match in listed.matches if match not in news]
    return {"matches": matches, "has_more": listed.next_after is not None}


def _verdicts(visit: Visit, finish: Finish) -> dict[str, object] | None:
    with visit.reading() as (records, player):
        matches = store.on_cards(records, player, finish.game.deal, _A_FEW) if player else []
    return {"matches": matches, "finish": finish, "player": player} if matches else None


PARTS = [
    Part("home news", "challenges/news.html", _news),
    Part("friends", "challenges/latest.html", _latest, order=10),
    Part("score", "challenges/verdicts.html", _verdicts, order=10),
]
