"""Whether a game of some cards would settle a player's league score for a day."""

from datetime import date

from app.engine.game import Deal
from app.engine.reason import Reason
from app.features.daily import dates, known_deals, store
from app.features.daily.deal_numbers import DAILY_RULES
from app.play import aid, zones
from app.play import store as game_store
from app.play.saved_game import SavedGame
from app.play.visit import Visit


def day_at_stake(visit: Visit, deal: Deal) -> date | None:
    """The day whose deal has these cards, if the player can still get a league score for it."""
    rules = next((each for each in DAILY_RULES if each.family is deal.rules.family), None)
    with visit.reading() as (records, player):
        for day in dates.current_days(visit.now):
            number = known_deals.number_of(records, rules, day) if rules else None
            if not (rules and number) or (daily := Deal.numbered(rules, number)).deck != deal.deck:
                continue
            if player and store.first_finish(records, player.id, rules, day):
                return None
            game = game_store.latest(records, player, daily) or SavedGame(daily)
            is_in_time = dates.is_in_time(
                day, game.begun_at or visit.now, game.home_zone(zones.zone_of(visit))
            )
            return day if is_in_time and aid.before_playing(records, player, daily).is_without_hints else None
    return None


def cost_of_help(visit: Visit, deal: Deal) -> Reason | None:
    day = day_at_stake(visit, deal)
    return Reason("help_costs_the_day", days_ago=(zones.today_of(visit) - day).days) if day else None
