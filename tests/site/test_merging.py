import pytest

from app.engine.game import Deal
from app.games.rule_sets import RULE_SETS
from app.platform.database import batches
from app.play import aid, finishes
from app.play import store as game_store
from app.play.aid import Aid
from app.play.players import store as players
from app.play.players.rows import PlayerRow
from app.play.rows import FinishRow, GameRow
from app.site.account import chores, moderation
from tests.records import DEAL_1, DEAL_2, FIVE_PILES, moves_scoring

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
    assert driver.read(game_store.latest, laptop, DEAL_1).id == latest.id
    rankings = [driver.ranking(driver.board(number)) for number in (1, 2, None)]
    assert rankings == [[("Laptop", 11)], [("Laptop", 10)], [("Laptop", 10)]]


def test_two_games_of_one_deal_can_both_be_played_on(driver, laptop, phone):
    moves = moves_scoring(DEAL_1, 1)
    longer = driver.play(laptop, driver.begin(laptop), moves[:20])
    shorter = driver.play(phone, driver.begin(phone), moves[:2])
    driver.merge(laptop, phone)
    for game, expected in ((longer, Aid.NONE), (shorter, Aid.UNDO)):
        played_on = driver.play(laptop, game, [moves[len(game.moves)]])
        assert driver.read(game_store.latest, laptop, DEAL_1) == played_on
        assert played_on.aid == expected


def test_a_deal_that_was_only_opened_does_not_stand_in_front_of_a_game(driver, laptop, phone):
    under_way = driver.play(phone, driver.begin(phone), moves_scoring(DEAL_1, 1)[:2])
    driver.begin(laptop)
    driver.merge(laptop, phone)
    assert driver.read(game_store.latest, laptop, DEAL_1) == under_way


@pytest.mark.parametrize(
    ("there", "here", "kept"),
    [("Quiet Otter", "Ada", "Ada"), ("Ada", "Quiet Otter", "Ada"), ("Ada", "Bea", "Ada")],
)
def test_a_chosen_name_is_kept(driver, there, here, kept):
    assert driver.merge(driver.join(there), driver.join(here)).name == kept


def test_help_had_on_either_device_holds_on_both(driver, laptop, phone):
    driver.write(aid.note_help, laptop, DEAL_1)
    driver.write(aid.note_help, phone, DEAL_2)
    begun = [
        driver.begin(phone, WILD_1),
        driver.begin(laptop, DEAL_2),
        driver.begin(laptop, Deal.numbered(FIVE_PILES, 2)),
    ]
    driver.merge(laptop, phone)
    aids = [driver.read(game_store.get, laptop, game.id).aid for game in begun]
    assert aids == [Aid.SOLVER, Aid.SOLVER, Aid.NONE]
    assert driver.begin(laptop, DEAL_2).aid == Aid.SOLVER


@pytest.mark.parametrize("link_is_from_the_first", [True, False])
def test_a_merge_changes_no_finish_and_counts_for_later_ones(driver, laptop, phone, link_is_from_the_first):
    first, second = (laptop, phone) if link_is_from_the_first else (phone, laptop)
    driver.finish(first, 13)
    driver.write(aid.note_help, first, DEAL_2)
    finished = [driver.finish(second, 1), driver.finish(second, 12, DEAL_2)]
    under_way = driver.play(second, driver.begin(second, WILD_1), moves_scoring(WILD_1, None)[:1])

    merged = driver.merge(laptop, phone)

    assert [aid_of(driver, game) for game in finished] == [Aid.NONE, Aid.NONE]
    assert driver.ranking(driver.board(most_aid=Aid.NONE)) == [("Laptop", 1)]
    assert driver.read(game_store.get, merged, under_way.id).aid == Aid.UNDO
    assert [aid_of(driver, driver.finish(merged, 12, deal)) for deal in (DEAL_1, DEAL_2)] == [
        Aid.UNDO,
        Aid.SOLVER,
    ]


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
    assert all(driver.read(game_store.get, laptop, game.id) for game in played)
    assert driver.ranking() == [("Laptop", 12)]


def test_a_transfer_does_not_bring_a_hidden_players_games_back(driver, laptop, phone):
    driver.finish(phone)
    assert driver.merge(laptop, driver.write(moderation.set_hidden, phone, True)).hidden
    assert driver.ranking() == []
