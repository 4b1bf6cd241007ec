import pytest

from app.game import Deal
from app.rules.errors import NotFound
from app.rules.rule_sets import RULE_SETS
from app.store import aid, finishes, games, moderation, players, transfers
from app.store.aid import Aid
from app.store.rows.players import PlayerRow
from tests.store.club import DEAL_1, DEAL_2, FIVE_PILES


@pytest.fixture
def laptop(club):
    return club.join("Laptop")


@pytest.fixture
def phone(club):
    return club.join("Phone")


def carry(club, player, here):
    link = club.write(transfers.issue, player, club.now)
    return club.read(players.find, club.write(transfers.redeem, link, here, club.now))


def test_a_link_works_once_and_looking_does_not_use_it(club, laptop):
    link = club.write(transfers.issue, laptop, club.now)
    assert club.read(transfers.owner, link, club.now) == laptop
    token = club.write(transfers.redeem, link, None, club.now)
    assert club.read(players.find, token) == club.read(players.find, club.tokens["Laptop"]) == laptop
    with pytest.raises(NotFound):
        club.write(transfers.redeem, link, None, club.now)


def test_a_link_expires_and_is_replaced_by_the_next(club, laptop):
    earlier, link = (club.write(transfers.issue, laptop, club.now) for _ in range(2))
    for token, when in [(earlier, club.now), (link, club.now + transfers.LIFETIME), ("\0\ud800", club.now)]:
        with pytest.raises(NotFound):
            club.write(transfers.redeem, token, None, when)


def test_opening_ones_own_link_loses_nothing(club, laptop):
    saved = club.finish(laptop)
    assert carry(club, laptop, laptop) == laptop
    assert club.read(games.played, laptop) == [saved]


def test_games_on_both_devices_are_kept_and_ranked_as_one_players(club, laptop, phone):
    club.finish(laptop, 13, DEAL_1)
    club.finish(phone, 12, DEAL_2)
    club.finish(laptop, 10, DEAL_2)
    latest = club.finish(phone, 11, DEAL_1)
    assert carry(club, laptop, phone) == club.read(players.find, club.tokens["Phone"]) == laptop
    assert club.rows_in(PlayerRow) == 1
    assert len(club.read(games.played, laptop)) == len(club.read(finishes.all_of, laptop.id)) == 4
    assert club.read(games.latest, laptop, DEAL_1) == latest
    rankings = [club.ranking(club.board(number)) for number in (1, 2, None)]
    assert rankings == [[("Laptop", 11)], [("Laptop", 10)], [("Laptop", 10)]]


def test_help_had_on_either_device_holds_on_both(club, laptop, phone):
    club.write(aid.note_help, laptop, DEAL_1)
    club.write(aid.note_help, phone, DEAL_2)
    begun = [
        club.begin(phone, Deal.numbered(RULE_SETS["accordion-wild"], 1)),
        club.begin(laptop, DEAL_2),
        club.begin(laptop, Deal.numbered(FIVE_PILES, 2)),
    ]
    carry(club, laptop, phone)
    aids = [club.read(games.get, laptop, game.id).aid for game in begun]
    assert aids == [Aid.SOLVER, Aid.SOLVER, Aid.NONE]
    assert club.begin(laptop, DEAL_2).aid == Aid.SOLVER


def test_a_transfer_does_not_bring_a_hidden_players_games_back(club, laptop, phone):
    club.finish(phone)
    assert carry(club, laptop, club.write(moderation.set_hidden, phone, True)).hidden
    assert club.ranking() == []
