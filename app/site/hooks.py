"""What the features do when a game begins or ends, in order. `Hooks` says when each list is run."""

from app.features.boards import standings
from app.features.challenges import store as challenges
from app.features.daily import known_deals
from app.features.daily import store as daily
from app.features.daily.actions import recognise
from app.features.league import store as league
from app.features.races import actions as races
from app.features.ratings import ledger, scoring
from app.play import strict
from app.play.hooks import Hooks
from app.site.account import chores

HOOKS = Hooks(
    before_begin=[recognise],
    on_begin=[challenges.at_beginning],
    purpose_of_deal=[known_deals.purpose_of],
    on_finish=[daily.enter, league.enter, standings.enter],
    on_strict_end=[ledger.enter],
    chores=[
        lambda site, should_stop: chores.finish_all(site.database, should_stop),
        strict.catch_up_all,
        scoring.catch_up_all,
        races.prune,
    ],
)
