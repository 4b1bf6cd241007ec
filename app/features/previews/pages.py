"""The pictures that links carry. Drawing one is queued and cached like a search."""

from fastapi import APIRouter, Response

from app.engine.game import Game
from app.engine.purpose import FREE
from app.engine.reason import Reason
from app.features.challenges import links
from app.features.previews import picture
from app.platform.searches.answers import Search
from app.platform.web.words import written
from app.play import addresses, finishes
from app.play import store as game_store
from app.play.visit import CurrentVisit, Visit

router = APIRouter(prefix="/preview")

_KEEP_SECONDS = 24 * 60 * 60


@router.get("/challenge/{link_id}.png")
def of_shared(visit: CurrentVisit, link_id: str) -> Response:
    """Pages put the best finish's id in this address, so that a cached picture is never out of date."""
    with visit.site.database.reading() as records:
        game, finish = links.get(records, link_id).game, finishes.find(records, link_id)
    heading = Reason("dare", finish=finish, time=finish and written().figures.clock(finish.milliseconds))
    return _picture(visit, game, heading, Reason("preview_heading", game=game))


@router.get("/{rules}/{number}.png")
def of_deal(visit: CurrentVisit, rules: str, number: str, cards: str = "") -> Response:
    deal = addresses.read_deal(rules, number, cards)
    with visit.site.database.reading() as records:
        game = game_store.unsaved(records, None, deal, FREE)
    return _picture(visit, game, Reason("preview_heading", game=game), Reason("preview_line", game=game))


def _picture(visit: Visit, game: Game, heading: Reason, line: Reason) -> Response:
    words = (written().say(reason, game.family) for reason in (heading, line))
    subject = picture.Subject(game.position_after(0).table, *words)
    search = Search(("preview", subject), lambda: picture.png(subject), _KEEP_SECONDS, needs_kernels=False)
    png = visit.answer(search)
    return Response(
        png, media_type="image/png", headers={"Cache-Control": f"public, max-age={_KEEP_SECONDS}"}
    )
