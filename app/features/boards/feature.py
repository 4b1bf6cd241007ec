from app.features.boards import api, pages, parts, standings
from app.features.boards.addresses import board_address
from app.features.boards.rows import StandingRow
from app.features.boards.store import DEEPEST_RANK
from app.play.feature import Feature
from app.play.players.belonging import Belonging, NotExported

BELONGINGS = [Belonging(StandingRow, NotExported("An index of finishes."), hand_over=standings.hand_over)]

FEATURE = Feature(
    template_globals={"board_address": board_address, "DEEPEST_RANK": DEEPEST_RANK},
    belongings=BELONGINGS,
    pages=[pages.router],
    parts=parts.PARTS,
    on_finish=standings.enter,
    api=[api.router],
)
