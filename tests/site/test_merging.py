import random
from datetime import timedelta

import pytest
from sqlmodel import delete, select

from app.engine.game import Deal, Game
from app.features.boards import standings
from app.features.boards.rows import StandingRow
from app.features.daily import known_deals
from app.games.rule_sets import RULE_SETS
from app.platform.database import batches
from app.play import aid, finishes
from app.play import store as games
from app.play.aid import Aid
from app.play.players import store as players
from app.play.players.rows import PlayerRow
from app.play.rows import FinishRow, GameRow
from app.site.account import chores, moderation
from tests.records import ACCORDION, DEAL_1, DEAL_2, FIVE_PILES, moves_scoring

WILD_1 = Deal.numbered(RULE_SETS["accordion-wild"], 1)


@pytest.fixture
def laptop(driver):
    return driver.join("Laptop")


@pytest.fixture
def phone(driver):
    return driver.join("Phone")


@pytest.fixture
def tiny_batches(monkeypatch):
    monkeypatch.setattr(batches, "GAMES_AT_A_TIME", 1)
    monkeypatch.setattr(batches, "ROWS_AT_A_TIME", 10)


def aid_of(driver, game):
    return driver.read(finishes.get, game.finish_id).aid


def test_games_on_both_devices_are_kept_and_ranked_as_one_players(driver, laptop, phone):
    driver.finish(laptop, 13, DEAL_1)
    driver.finish(phone, 12, DEAL_2)
    driver.finish(laptop, 10, DEAL_2)
    latest = driver.finish(phone, 11, DEAL_1)
    assert driver.merge(laptop, phone) == driver.read(players.find, driver.tokens["Phone"]) == laptop
    assert [driver.rows_in(table) for table in (PlayerRow, GameRow, FinishRow)] == [1, 4, 4]
    assert driver.read(games.latest, laptop, DEAL_1).id == latest.id
    rankings = [driver.ranking(driver.board(number)) for number in (1, 2, None)]
    assert rankings == [[("Laptop", 11)], [("Laptop", 10)], [("Laptop", 10)]]


def test_two_games_of_one_deal_can_both_be_played_on(driver, laptop, phone):
    moves = moves_scoring(DEAL_1, 1)
    longer = driver.play(laptop, driver.begin(laptop), moves[:20])
    shorter = driver.play(phone, driver.begin(phone), moves[:2])
    driver.merge(laptop, phone)
    for game in (longer, shorter):
        played_on = driver.play(laptop, game, [moves[len(game.moves)]])
        assert driver.read(games.latest, laptop, DEAL_1) == played_on
        assert played_on.aid == Aid.UNDO


def test_a_deal_that_was_only_opened_does_not_stand_in_front_of_a_game(driver, laptop, phone):
    under_way = driver.play(phone, driver.begin(phone), moves_scoring(DEAL_1, 1)[:2])
    driver.begin(laptop)
    driver.merge(laptop, phone)
    assert driver.read(games.latest, laptop, DEAL_1) == under_way


@pytest.mark.parametrize(
    ("there", "here", "kept"),
    [("Quiet Otter", "Ada", "Ada"), ("Ada", "Quiet Otter", "Ada"), ("Ada", "Bea", "Ada")],
)
def test_a_chosen_name_is_kept(driver, there, here, kept):
    assert driver.merge(driver.join(there), driver.join(here)).name == kept


@pytest.mark.parametrize("link_is_from_the_first", [True, False])
def test_a_second_try_leaves_the_boards_for_no_help(driver, laptop, phone, link_is_from_the_first):
    first, second = (laptop, phone) if link_is_from_the_first else (phone, laptop)
    honest, _ = driver.finish(first, 13), driver.finish(second, 12, DEAL_2)
    rehearsed = driver.finish(second, 1)
    driver.merge(laptop, phone)
    assert [aid_of(driver, game) for game in (honest, rehearsed)] == [Aid.NONE, Aid.UNDO]
    for period in ("today", "week", "all"):
        assert driver.ranking(driver.board(1, period, Aid.NONE)) == [("Laptop", 13)]
        assert driver.ranking(driver.board(None, period, Aid.NONE)) == [("Laptop", 12)]
        assert driver.ranking(driver.board(None, period)) == [("Laptop", 1)]


def test_help_had_on_either_device_holds_on_both(driver, laptop, phone):
    driver.write(aid.note_help, laptop, DEAL_1)
    driver.write(aid.note_help, phone, DEAL_2)
    begun = [
        driver.begin(phone, WILD_1),
        driver.begin(laptop, DEAL_2),
        driver.begin(laptop, Deal.numbered(FIVE_PILES, 2)),
    ]
    driver.merge(laptop, phone)
    aids = [driver.read(games.get, laptop, game.id).aid for game in begun]
    assert aids == [Aid.SOLVER, Aid.SOLVER, Aid.NONE]
    assert driver.begin(laptop, DEAL_2).aid == Aid.SOLVER


def test_a_win_copied_from_a_helped_one_is_helped_and_an_earlier_finish_is_not(driver, laptop, phone):
    earlier = driver.finish(phone, 13)
    driver.write(aid.note_help, laptop, DEAL_1)
    driver.finish(laptop, 1)
    copied = driver.finish(phone, 1)
    driver.merge(laptop, phone)
    assert [aid_of(driver, game) for game in (earlier, copied)] == [Aid.NONE, Aid.SOLVER]
    assert driver.read(games.get, laptop, copied.id).best_score is None
    assert driver.ranking() == driver.ranking(driver.board(1)) == [("Laptop", 13)]


@pytest.mark.parametrize("seed", range(4))
def test_a_merge_leaves_what_playing_on_one_device_would_have(driver, laptop, phone, tiny_batches, seed):
    chance, alone, pairs = random.Random(seed), driver.join("Alone"), []
    driver.write(known_deals.remember, ACCORDION, driver.now.date(), 2)
    for _ in range(7):
        deal = chance.choice([DEAL_1, DEAL_2, WILD_1, Deal.numbered(FIVE_PILES, 1)])
        moves = moves_scoring(deal, chance.choice([10, 12]) if deal.rules == ACCORDION else None)
        played = Game(deal, moves[: chance.choice([3, None, None])])
        driver.now += timedelta(minutes=1)
        both = (chance.choice([laptop, phone]), alone)
        pairs.append(
            [driver.step(player, driver.begin(player, deal), lambda _, game=played: game) for player in both]
        )
    merged = driver.merge(laptop, phone)
    for split, whole in pairs:
        one, other = driver.read(games.get, merged, split.id), driver.read(games.get, alone, whole.id)
        assert (one.aid, one.best_score) == (other.aid, other.best_score) or (
            one.superseded and not one.finish_id
        )
        assert not split.finish_id or aid_of(driver, split) == aid_of(driver, whole)
    with driver.database.writing() as records:
        kept = set(records.core.execute(select(StandingRow)))
        records.exec(delete(StandingRow).filter_by(player_id=merged.id))
        theirs = finishes.among(records, [split.finish_id for split, _ in pairs if split.finish_id])
        standings.enter_all(records, theirs, driver.now.date())
        assert set(records.core.execute(select(StandingRow))) == kept


def test_the_longer_history_stays_where_it_is(driver, laptop, phone, tiny_batches):
    driver.finish(phone)
    assert driver.merge(laptop, phone) == players.Player(phone.id, "Laptop", hidden=False)


def test_an_interrupted_merge_shows_no_half_and_can_be_finished(driver, laptop, phone, tiny_batches):
    played = [driver.finish(player, 12, deal) for player in (laptop, phone) for deal in (DEAL_1, DEAL_2)]
    driver.begin_merge(laptop, phone)
    for cookie in driver.tokens.values():
        with pytest.raises(players.Merging):
            driver.read(players.find, cookie)
    with pytest.raises(players.Merging):
        driver.merge(laptop, driver.join("Tablet"))
    assert all(driver.read(finishes.get, game.finish_id) for game in played)
    chores.finish_all(driver.database)
    assert driver.read(players.find, driver.tokens["Phone"]) == laptop
    assert all(driver.read(games.get, laptop, game.id) for game in played)
    assert driver.ranking() == [("Laptop", 12)]


def test_a_transfer_does_not_bring_a_hidden_players_games_back(driver, laptop, phone):
    driver.finish(phone)
    assert driver.merge(laptop, driver.write(moderation.set_hidden, phone, True)).hidden
    assert driver.ranking() == []
