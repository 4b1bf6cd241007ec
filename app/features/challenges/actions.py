"""Taking up a challenge, and what comes of it."""

from app.engine.game import Deal
from app.features.challenges import store
from app.features.challenges.store import TakenChallenge
from app.platform.database.rows import could_be_id
from app.play import actions as game_actions
from app.play import asking_name, finishes
from app.play.finishes import Finish
from app.play.visit import Visit


def could_be_challenge(deal: Deal, finish_id: str) -> bool:
    """Whether it is one, and of this deal, is settled when the game is saved."""
    return could_be_id(finish_id)


def take_up(visit: Visit, finish_id: str, typed_name: str) -> Finish:
    with asking_name.writing_as(visit, typed_name) as (records, player):
        challenge = finishes.get(records, finish_id)
        store.take_up(records, player, challenge, visit.now)
    return challenge


def comparison(visit: Visit, challenge_id: str, reply_id: str) -> TakenChallenge:
    with visit.reading() as (records, player):
        return store.between(records, player, challenge_id, reply_id)


def answer(visit: Visit, taken: TakenChallenge) -> Deal:
    """A new deal, whose finish the rival will find as a challenge."""
    rules = taken.challenge.rules
    deal = game_actions.new_deal(visit, rules, winnable=rules.hides_cards)
    assert deal.number, "a new deal is numbered"
    with visit.writing() as (records, player):
        return store.answer(records, player, taken, deal.number, visit.now)
