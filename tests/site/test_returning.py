"""Daily deals, endgames, replays and a player's data."""

import re
from datetime import UTC, datetime

from app.engine.game import Deal, Game
from app.engine.solving.solver import solve
from app.games.rule_sets import RULE_SETS
from tests.games import careless_game
from tests.visitor import free_cards, stored, words_of


def daily_game(visitor, **query):
    deal = visitor.get("/api/v1/daily/accordion", params=query).json()["deal"]
    return careless_game("accordion", int(deal))


def test_the_daily_page_and_api_agree(visitor):
    assert visitor.get("/api/v1/daily/accordion").json()["date"] == "2026-03-11"
    table = visitor.open("/daily/accordion")

    assert table.url.path == "/daily/accordion/2026-03-11"
    assert free_cards(table) == list(daily_game(visitor).deal.deck)
    assert visitor.get("/api/v1/daily/accordion?date=2026-03-13").status_code == 404


def test_a_daily_begun_before_midnight_counts_for_that_day(visitor, clock):
    clock.now = datetime(2026, 3, 11, 23, 58, tzinfo=UTC)
    game = daily_game(visitor)
    state = visitor.play(visitor.start(deal=str(game.deal.number)), game.moves[0])
    clock.advance(minutes=7)
    visitor.hurry(state, *game.moves[1:])

    assert "1st of 1 in the day’s results. Daily streak: 1" in words_of(
        visitor.get("/daily/accordion/2026-03-11")
    )
    assert "7:00" in words_of(visitor.get("/leaderboard/accordion/daily/2026-03-11"))
    visitor.finish(daily_game(visitor))
    assert "2-day streak" in words_of(visitor.get("/daily"))


def test_a_past_day_can_be_played_but_does_not_count(visitor):
    visitor.finish(daily_game(visitor, date="2026-03-10"))

    assert "Begun too late" in words_of(visitor.get("/daily/accordion/2026-03-10"))
    assert "first place" not in (board := visitor.get("/leaderboard/accordion/daily/2026-03-10").text)
    assert 'class="empty' in board
    assert "-day streak" not in visitor.get("/daily").text


def level_reached(visitor):
    return int(re.search(r'/endgames/(\d+)"[^>]* aria-current', visitor.get("/puzzles").text)[1])


def test_winning_an_endgame_climbs_the_ladder_even_with_a_hint(visitor):
    assert level_reached(visitor) == 1
    table = visitor.open("/endgames/1")
    game = Game(Deal.typed(RULE_SETS["accordion"], table.url.params["cards"]))
    table = visitor.press(table, do="hint")
    for move in solve(game.position, 30).moves:
        table = visitor.press(table, move=move)

    assert 'href="/endgames/2" rel="nofollow">Next level' in table.text
    assert level_reached(visitor) == 2


def test_a_typed_row_of_a_rungs_length_is_no_endgame(visitor):
    table = visitor.get("/play/accordion/custom?cards=AS+2S+3S+4S+5S+6S")
    assert "<h1>Accordion</h1>" in table.text
    for move in ("6S-5S", "6S-4S", "6S-3S", "6S-2S", "6S-AS"):
        table = visitor.press(table, move=move)

    assert "You won!" in table.text
    assert level_reached(visitor) == 1


def test_watching_anothers_replay_asks_first_and_sets_aid(visitor, friend):
    game = careless_game("accordion", 6)
    state = visitor.finish(game)
    address = f"/replay/{state['finish']}"

    assert visitor.get(address).text.count('<template class="frame">') == len(game.moves) + 1
    assert visitor.state(state)["aid"] == "none"
    asked = friend.get(address)
    assert ("Show me" in asked.text, free_cards(asked)) == (True, [])
    assert "<template" in friend.agree(asked).text
    assert friend.start(deal="6")["aid"] == "solver"
    assert friend.get(f"{address}?at=99").status_code == 404


def transfer_link(visitor):
    return re.search(
        r'value="(http://idle.test/transfer#[\w-]+)"',
        visitor.post("/me/transfer", follow_redirects=True).text,
    )[1]


def test_a_transfer_asks_first_keeps_both_devices_games_and_works_once(visitor, friend, new_visitor):
    first, second = visitor.start(deal="1"), friend.start(deal="2")
    link = transfer_link(visitor)

    assert "are kept, and join the others" in words_of(friend.post("/transfer", data={"link": link}))
    assert friend.get(f"/api/v1/games/{first['id']}").status_code == 404
    friend.post("/transfer", data={"link": link, "agreed": "yes"})
    for device in (visitor, friend):
        assert [device.state(first), device.state(second)] == [first, second]
    assert new_visitor().post("/transfer", data={"link": link, "agreed": "yes"}).status_code == 404


def test_a_transfer_keeps_a_game_under_way_before_an_untouched_one(visitor, friend, clock):
    under_way = friend.play(friend.start("five-piles", deal="1"), "deal")
    clock.advance(minutes=1)
    visitor.start("five-piles", deal="1")
    friend.post("/transfer", data={"link": transfer_link(visitor), "agreed": "yes"})

    assert visitor.play(under_way, "deal")["revision"] == 2


def test_a_transfer_link_expires(visitor, friend, clock):
    visitor.start()
    link = transfer_link(visitor)
    clock.advance(minutes=11)

    refused = friend.post("/transfer", data={"link": link, "agreed": "yes"})
    assert (refused.status_code, "has expired" in refused.text, bool(friend.cookies)) == (404, True, False)


def test_the_download_holds_every_game_and_finish(visitor):
    state = visitor.finish(careless_game("accordion", 6))
    game = careless_game("accordion", 6, seed=2)
    visitor.hurry(visitor.step(state, "undo", to=0).json(), *game.moves)
    visitor.play(visitor.start(cards="5S 6D 9H 5H 2H"), "2H-5H")

    games = {game["deal"]: game for game in visitor.get("/me/export").json()["games"]}
    assert (games[None]["cards"], games[None]["moves"]) == ("5S 6D 9H 5H 2H", ["2H-5H"])
    assert [finish["aid"] for finish in games["6"]["finishes"]] == ["none", "undo"]
    assert games["6"]["moves"] == list(game.moves)
    assert "cards" not in games["6"]


def test_deleting_takes_everything_and_only_that(site, visitor, friend):
    state = visitor.finish(careless_game("accordion", 6))
    friend.finish(careless_game("accordion", 7))
    visitor.post("/me/delete", follow_redirects=True)

    assert not visitor.cookies
    assert stored(site) == [1, 1]
    assert [entry["deal"] for entry in friend.board()] == ["7"]
    assert friend.get(f"/replay/{state['finish']}").status_code == 404
