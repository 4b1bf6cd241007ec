"""What boards and My page say of a game."""

import re
from collections import Counter

import pytest

from app.features.statistics import histogram
from app.games.rule_sets import RULE_SETS
from app.play import finishes
from app.play.players import namesakes
from app.site.account import moderation
from tests.games import best_game, careless_game
from tests.visitor import words_of

GAME = careless_game("accordion", 6)


def finish_in(visitor, clock, game, **span):
    state = visitor.play(visitor.start(game.deal.rules.name, deal=str(game.deal.number)), game.moves[0])
    clock.advance(**span)
    return visitor.hurry(state, *game.moves[1:])


def finish_with_undo(visitor, game):
    state = visitor.play(visitor.start(game.deal.rules.name, deal=str(game.deal.number)), game.moves[0])
    return visitor.hurry(visitor.step(state, "undo").json(), *game.moves)


@pytest.mark.parametrize(("milliseconds", "is_too_fast"), [(9_999, True), (10_000, False)])
def test_more_than_four_moves_a_second_is_too_fast(milliseconds, is_too_fast):
    assert finishes.is_too_fast(40, milliseconds) == is_too_fast


def test_the_folded_list_is_short_but_keeps_the_viewers_own_game(new_visitor, clock, monkeypatch):
    monkeypatch.setattr("app.features.boards.actions._FOLDED_ROWS", 1)
    robots = [new_visitor() for _ in range(3)]
    games = [finish_in(robot, clock, GAME, seconds=1)["finish"] for robot in robots]
    folded = robots[-1].get("/leaderboard/accordion").text.split('<details class="folded"')[1]
    assert [finish in folded for finish in games] == [True, False, True]


def test_pages_fold_too_fast_a_finish_away_and_the_api_keeps_its_place(visitor, friend, clock):
    won = best_game("accordion", 6)
    quick, slow = finish_in(visitor, clock, won, seconds=2), finish_in(friend, clock, GAME, minutes=3)

    assert [entry["finish"] for entry in visitor.board()] == [quick["finish"], slow["finish"]]
    for address in ("/leaderboard", "/leaderboard/accordion", "/leaderboard/accordion/6"):
        shown, folded = friend.get(address).text.split('<details class="folded">')
        assert (slow["finish"] in shown, quick["finish"] in shown) == (True, False)
        assert re.search(r'"own"[^>]*>\s*<td>1<', shown)
        assert quick["finish"] in folded and "1 game too fast for a person" in folded
    assert '<details class="folded" open>' in visitor.get("/leaderboard").text
    table = words_of(friend.get("/play/accordion/6"))
    assert "You are 1st" in table and f"best so far {slow['score']}" in table
    assert "too fast to be ranked" in words_of(visitor.get("/play/accordion/6"))
    for page in (friend.agree(f"/replay/{quick['finish']}"), friend.get(f"/challenge/{quick['finish']}")):
        assert "too fast" in page.text


@pytest.mark.parametrize("early", [0, 1])
def test_the_database_draws_the_line_of_too_fast_in_the_same_place(visitor, friend, clock, early):
    finish_in(visitor, clock, GAME, milliseconds=250 * len(GAME.moves) - early)
    assert ("best so far" in friend.get("/play/accordion/6").text) != early


def todays(visitor):
    return careless_game("accordion", int(visitor.get("/api/v1/daily/accordion").json()["deal"]))


def test_the_home_page_has_the_best_few_on_todays_deal(visitor, friend, clock):
    real, other = (finish_in(visitor, clock, game, minutes=3) for game in (todays(visitor), GAME))
    quick = friend.finish(todays(friend))
    home = friend.get("/").text
    assert [state["finish"] in home for state in (real, other, quick)] == [True, False, False]
    clock.advance(days=1)
    assert real["finish"] not in friend.get("/").text


def test_the_leaderboard_has_todays_deal_above_any_deal(visitor, friend, clock):
    daily, other = (
        finish_in(visitor, clock, todays(visitor), minutes=3),
        finish_in(friend, clock, GAME, minutes=3),
    )
    today, any_deal = friend.get("/leaderboard").text.split("<h2>Any deal</h2>")
    assert "<h2>Today’s deal</h2>" in today
    assert [state["finish"] in part for part in (today, any_deal) for state in (daily, other)] == [
        True,
        False,
        True,
        True,
    ]


def test_one_deals_board_has_no_filters_but_its_address_keeps_them(visitor, friend, clock):
    finish = finish_with_undo(visitor, GAME)["finish"]
    clock.advance(days=1)
    assert 'class="filters"' in friend.get("/leaderboard/accordion").text
    for query, is_shown in [
        ("", True),
        ("?aid=none", False),
        ("?period=today", False),
        ("?period=week", True),
    ]:
        page = friend.get(f"/leaderboard/accordion/6{query}").text
        assert (finish in page, 'class="filters"' in page) == (is_shown, False), query


def test_only_names_that_read_the_same_are_tagged():
    tags = namesakes.tags({"a": "Sam", "b": "ＳＡＭ", "c": "Sa\u200bm", "d": "Samuel"})
    assert (sorted(tags), len(set(tags.values()))) == (["a", "b", "c"], 3)
    assert namesakes.tags({"a": "Kim", "e": "Kim"})["a"] == tags["a"]


def test_a_board_tells_namesakes_apart_and_the_api_keeps_their_names(visitor, friend):
    for player in (visitor, friend):
        player.put("/api/v1/me", json={"name": "Sam"})
        player.finish(GAME)

    assert len(set(re.findall(r"Sam #\w{4}", words_of(visitor.get("/leaderboard/accordion"))))) == 2
    assert [entry["name"] for entry in visitor.board()] == ["Sam", "Sam"]


def test_a_second_try_has_retries(visitor):
    visitor.play(visitor.start(deal="6"), GAME.moves[0])
    state = visitor.finish(GAME)

    for address in ("/leaderboard/accordion", f"/replay/{state['finish']}", "/me"):
        assert re.search(r"(·|\(you\)) with retries", words_of(visitor.get(address)))
    assert visitor.board()[0]["aid"] == "undo"


def test_no_cards_left_is_cleared(visitor, friend):
    game = next(game for game in (best_game("five-piles", n) for n in range(1, 60)) if game.outcome.won)
    address = f"/replay/{visitor.finish(game)['finish']}"

    assert "Cleared, by" in words_of(visitor.get(address))
    assert "0 cards" not in friend.get(address).text


def test_a_hidden_player_is_on_no_board_but_sees_their_own_figures(site, visitor, friend):
    visitor.put("/api/v1/me", json={"name": "Wren"})
    state = visitor.finish(todays(visitor))
    before = words_of(visitor.get("/me"))
    with site.database.writing() as records:
        moderation.set_hidden(records, moderation.identify(records, "Wren"), True)

    assert "1-day streak" in before
    assert words_of(visitor.get("/me")) == before
    assert friend.board() == []
    assert "Wren" not in friend.get("/leaderboard").text
    assert "Wren" not in friend.get(f"/challenge/{state['finish']}").text


def test_recent_games_agrees_with_the_board_after_an_undo(visitor):
    state = visitor.finish(GAME)
    visitor.step(state, "undo", to=3)
    recent = visitor.get("/me").text.split("Recent games")[1]

    assert f"<b>{visitor.board()[0]['score']} piles</b>" in recent
    assert ("unaided" in recent, "retries" in recent) == (True, False)
    assert f"/replay/{state['finish']}" in recent
    assert "Resume" in recent


def test_every_game_can_be_paged_to_even_as_more_are_played(visitor, clock):
    for number in range(1, 36):
        visitor.play(visitor.start("five-piles", deal=str(number)), "deal")
        clock.advance(seconds=number % 2)  # Some begin at the same moment.
    first = visitor.get("/me/games")
    visitor.play(visitor.start("five-piles", deal="99"), "deal")
    second = visitor.get(re.search(r'href="([^"]+)" rel="next"', first.text)[1])

    numbers = [int(number) for number in re.findall(r"Deal (\d+)</bdi>", first.text + second.text)]
    assert (sorted(numbers), numbers[-1]) == (list(range(1, 36)), 1)
    assert 'rel="next"' not in second.text
    assert 'href="/me/games"' in visitor.get("/me").text


def test_my_page_counts_every_win_with_the_unaided_ones_beside_them(visitor):
    visitor.finish(best_game("accordion", 1))
    visitor.finish(GAME)
    finish_with_undo(visitor, best_game("accordion", 2))

    assert "Games 3 Wins 2 Unaided wins 1" in words_of(visitor.get("/me"))


def test_the_histogram_keeps_wins_apart_and_loses_no_game():
    bars = histogram.bars(Counter({1: 2, 2: 1, 4: 3, 19: 1}), RULE_SETS["accordion"].family)
    assert [bar.label for bar in bars] == ["Won", "2–5", "6–9", "10–13", "14–17", "18–21"]
    assert [bar.games for bar in bars] == [2, 4, 0, 0, 0, 1]
