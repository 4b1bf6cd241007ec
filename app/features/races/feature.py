import secrets
from dataclasses import replace

from app.features.races import actions, api, live, pages, store
from app.features.races.rows import RacerRow
from app.play.feature import Feature
from app.play.players.belonging import Belonging, Exported
from app.play.purposes import strict_terms
from app.play.running_site import Chore

SEATS = Belonging(
    RacerRow,
    Exported("races", store.exported),
    after_erasing=lambda records, seats: store.end_empty(records, [seat.race_id for seat in seats]),
)

RACE = replace(strict_terms("race", "races/purpose.html"), page="races/table.html")

FEATURE = Feature(
    pages=[pages.router],
    api=[api.router],
    purposes=[RACE],
    belongings=[SEATS],
    polls={"/race/{race_id}/strip": live.of_strip, "/race/{race_id}/live": live.of_page},
    chores=[Chore(actions.prune)],
    template_globals={"new_press": lambda: secrets.token_hex(16)},
)
