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
def laptop(club):
    return club.join("Laptop")


@pytest.fixture
def phone(club):
    return club.join("Phone")


@pytest.fixture
def tiny_batches(monkeypatch):
    monkeypatch.setattr(batches, "GAMES_AT_A_TIME", 1)
    monkeypatch.setattr(batches, "ROWS_AT_A_TIME", 10)


def aid_of(club, game):
    return club.read(finishes.get, game.finish_id).aid


def test_games_on_both_devices_are_kept_and_ranked_as_one_players(club, laptop, phone):
    club.finish(laptop, 13, DEAL_1)
    club.finish(phone, 12, DEAL_2)
    club.finish(laptop, 10, DEAL_2)
    latest = club.finish(phone, 11, DEAL_1)
    assert club.merge(laptop, phone) == club.read(players.find, club.tokens["Phone"]) == laptop
    assert [club.rows_in(table) for table in (PlayerRow, GameRow, FinishRow)] == [1, 4, 4]
    assert club.read(games.latest, laptop, DEAL_1).id == latest.id
    rankings = [club.ranking(club.board(number)) for number in (1, 2, None)]
    assert rankings == [[("Laptop", 11)], [("Laptop", 10)], [("Laptop", 10)]]


def test_two_games_of_one_deal_can_both_be_played_on(club, laptop, phone):
    moves = moves_scoring(DEAL_1, 1)
    longer = club.play(laptop, club.begin(laptop), moves[:20])
    shorter = club.play(phone, club.begin(phone), moves[:2])
    club.merge(laptop, phone)
    for game in (longer, shorter):
        played_on = club.play(laptop, game, [moves[len(game.moves)]])
        assert club.read(games.latest, laptop, DEAL_1) == played_on
        assert played_on.aid == Aid.UNDO


def test_a_deal_that_was_only_opened_does_not_stand_in_front_of_a_game(club, laptop, phone):
    under_way = club.play(phone, club.begin(phone), moves_scoring(DEAL_1, 1)[:2])
    club.begin(laptop)
    club.merge(laptop, phone)
    assert club.read(games.latest, laptop, DEAL_1) == under_way


@pytest.mark.parametrize(
    ("there", "here", "kept"),
    [("Quiet Otter", "Ada", "Ada"), ("Ada", "Quiet Otter", "Ada"), ("Ada", "Bea", "Ada")],
)
def test_a_chosen_name_is_kept(club, there, here, kept):
    assert club.merge(club.join(there), club.join(here)).name == kept


@pytest.mark.parametrize("link_is_from_the_first", [True, False])
def test_a_second_try_leaves_the_boards_for_no_help(club, laptop, phone, link_is_from_the_first):
    first, second = (laptop, phone) if link_is_from_the_first else (phone, laptop)
    honest, _ = club.finish(first, 13), club.finish(second, 12, DEAL_2)
    rehearsed = club.finish(second, 1)
    club.merge(laptop, phone)
    assert [aid_of(club, game) for game in (honest, rehearsed)] == [Aid.NONE, Aid.UNDO]
    for period in ("today", "week", "all"):
        assert club.ranking(club.board(1, period, Aid.NONE)) == [("Laptop", 13)]
        assert club.ranking(club.board(None, period, Aid.NONE)) == [("Laptop", 12)]
        assert club.ranking(club.board(None, period)) == [("Laptop", 1)]


def test_help_had_on_either_device_holds_on_both(club, laptop, phone):
    club.write(aid.note_help, laptop, DEAL_1)
    club.write(aid.note_help, phone, DEAL_2)
    begun = [
        club.begin(phone, WILD_1),
        club.begin(laptop, DEAL_2),
        club.begin(laptop, Deal.numbered(FIVE_PILES, 2)),
    ]
    club.merge(laptop, phone)
    aids = [club.read(games.get, laptop, game.id).aid for game in begun]
    assert aids == [Aid.SOLVER, Aid.SOLVER, Aid.NONE]
    assert club.begin(laptop, DEAL_2).aid == Aid.SOLVER


def test_a_win_copied_from_a_helped_one_is_helped_and_an_earlier_finish_is_not(club, laptop, phone):
    earlier = club.finish(phone, 13)
    club.write(aid.note_help, laptop, DEAL_1)
    club.finish(laptop, 1)
    copied = club.finish(phone, 1)
    club.merge(laptop, phone)
    assert [aid_of(club, game) for game in (earlier, copied)] == [Aid.NONE, Aid.SOLVER]
    assert club.read(games.get, laptop, copied.id).best_score is None
    assert club.ranking() == club.ranking(club.board(1)) == [("Laptop", 13)]


@pytest.mark.parametrize("seed", range(4))
def test_a_merge_leaves_what_playing_on_one_device_would_have(club, laptop, phone, tiny_batches, seed):
    chance, alone, pairs = random.Random(seed), club.join("Alone"), []
    club.write(known_deals.remember, ACCORDION, club.now.date(), 2)
    for _ in range(7):
        deal = chance.choice([DEAL_1, DEAL_2, WILD_1, Deal.numbered(FIVE_PILES, 1)])
        moves = moves_scoring(deal, chance.choice([10, 12]) if deal.rules == ACCORDION else None)
        played = Game(deal, moves[: chance.choice([3, None, None])])
        club.now += timedelta(minutes=1)
        both = (chance.choice([laptop, phone]), alone)
        pairs.append(
            [club.step(player, club.begin(player, deal), lambda _, game=played: game) for player in both]
        )
    merged = club.merge(laptop, phone)
    for split, whole in pairs:
        one, other = club.read(games.get, merged, split.id), club.read(games.get, alone, whole.id)
        assert (one.aid, one.best_score) == (other.aid, other.best_score) or (
            one.superseded and not one.finish_id
        )
        assert not split.finish_id or aid_of(club, split) == aid_of(club, whole)
    with club.database.writing() as records:
        kept = set(records.core.execute(select(StandingRow)))
        records.exec(delete(StandingRow).filter_by(player_id=merged.id))
        theirs = finishes.among(records, [split.finish_id for split, _ in pairs if split.finish_id])
        standings.enter_all(records, theirs, club.now.date())
        assert set(records.core.execute(select(StandingRow))) == kept


def test_the_longer_history_stays_where_it_is(club, laptop, phone, tiny_batches):
    club.finish(phone)
    assert club.merge(laptop, phone) == players.Player(phone.id, "Laptop", hidden=False)


def test_an_interrupted_merge_shows_no_half_and_can_be_finished(club, laptop, phone, tiny_batches):
    played = [club.finish(player, 12, deal) for player in (laptop, phone) for deal in (DEAL_1, DEAL_2)]
    club.begin_merge(laptop, phone)
    for cookie in club.tokens.values():
        with pytest.raises(players.Merging):
            club.read(players.find, cookie)
    with pytest.raises(players.Merging):
        club.merge(laptop, club.join("Tablet"))
    assert all(club.read(finishes.get, game.finish_id) for game in played)
    chores.finish_all(club.database)
    assert club.read(players.find, club.tokens["Phone"]) == laptop
    assert all(club.read(games.get, laptop, game.id) for game in played)
    assert club.ranking() == [("Laptop", 12)]


def test_a_transfer_does_not_bring_a_hidden_players_games_back(club, laptop, phone):
    club.finish(phone)
    assert club.merge(laptop, club.write(moderation.set_hidden, phone, True)).hidden
    assert club.ranking() == []
