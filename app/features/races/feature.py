import secrets
from dataclasses import replace
from ipaddress import ip_address

from app.features.races import actions, api, live, pages, parts, store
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


def _is_loopback(host: str) -> bool:
    """Whether only this machine can open a link to that host."""
    try:
        address = ip_address(host)
    except ValueError:
        return host.split(".")[-1] == "localhost"
    return address.is_loopback or address.is_unspecified


FEATURE = Feature(
    pages=[pages.router],
    api=[api.router],
    purposes=[RACE],
    belongings=[SEATS],
    parts=parts.PARTS,
    polls={
        "/race/{race_id}/strip": live.of_strip,
        "/race/{race_id}/live": live.of_page,
        "/race/mine/banner": live.of_banner,
    },
    chores=[Chore(actions.prune)],
    template_globals={"new_press": lambda: secrets.token_hex(16), "is_loopback": _is_loopback},
)
