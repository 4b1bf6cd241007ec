import re

import pytest

from app.engine.game import Game
from app.features.challenges import pages, store
from app.play import finishes
from app.play.players import store as players
from tests.games import careless_game, new_game
from tests.visitor import free_cards, score_of, stored, words_of

GAMES = sorted(
    (careless_game("accordion", 6, seed) for seed in range(12)), key=lambda game: game.outcome.score
)
BETTER, WORSE = GAMES[0], GAMES[-1]


def send(sender, game, name="Wren"):
    sender.put("/api/v1/me", json={"name": name})
    return f"/challenge/{sender.finish(game)['finish']}"


def reply(taker, challenge, moves, name="Lark"):
    taker.put("/api/v1/me", json={"name": name})
    table = taker.get(challenge)
    for move in moves:
        table = taker.press(table, move=move)
    return table


def comparison(page):
    return re.search(r'href="(/challenge/\w+/against/\w+)"', page.text)[1]


def test_a_challenge_shows_who_and_what_to_beat_on_the_untouched_deal(site, visitor, friend):
    table = friend.get(send(visitor, BETTER, name="<b>山雀</b>"))

    assert f"Beat <b>山雀</b> {BETTER.outcome.score} piles" in words_of(table)
    assert "<b>山雀" not in table.text
    assert (free_cards(table), score_of(table)) == (list(BETTER.deal.deck), 52)
    assert "/replay/" not in table.text
    assert (stored(site), bool(friend.cookies)) == ([1, 1], False)


def test_what_a_chat_shows_owns_up_to_a_programs_pace_and_to_the_solver(visitor, friend):
    assert "piles left, at a program" in friend.get(send(visitor, BETTER)).text
    visitor.coach(visitor.start(deal="6"), "hint")
    assert "piles left, with hints." in friend.get(send(visitor, WORSE)).text


def test_a_challenge_shows_nothing_of_the_stock(visitor, friend):
    game = careless_game("five-piles", 1)
    challenge = send(visitor, game)
    for page in (friend.get(challenge), visitor.get(challenge)):
        assert set(re.findall(r'id="c(\w\w)"', page.text)) == Game(game.deal).position.table.face_up


def test_the_sender_sees_who_took_it_up_and_how_it_went(visitor, friend):
    challenge = send(visitor, WORSE)
    assert "No one yet" in words_of(visitor.get(challenge))

    reply(friend, challenge, BETTER.moves[:1])
    assert "Lark is playing" in words_of(visitor.get(challenge))
    assert "Your turn against Wren" in words_of(friend.get("/me"))

    result = reply(friend, challenge, BETTER.moves[1:])
    assert f"You beat Wren: your {BETTER.outcome.score} to their {WORSE.outcome.score}" in words_of(result)
    for address in (challenge, "/me"):
        assert "Lark beat you" in words_of(visitor.get(address))


def test_a_reply_is_ranked_as_free_play_is(visitor, friend):
    reply(friend, send(visitor, WORSE), BETTER.moves)

    assert [(entry["name"], entry["aid"]) for entry in friend.board()] == [("Lark", "none"), ("Wren", "none")]
    assert "Games 1" in words_of(friend.get("/me"))


def test_a_reply_with_a_daily_deal_counts_for_the_day(visitor, friend):
    daily = careless_game("accordion", int(visitor.get("/api/v1/daily/accordion").json()["deal"]))
    reply(friend, send(visitor, daily), daily.moves)

    assert "Lark" in words_of(visitor.get("/leaderboard/accordion/daily/2026-03-11"))
    assert "A dead heat with Lark" in words_of(visitor.get("/me"))


def test_a_challenge_on_a_past_daily_says_that_it_is_too_late_to_count(visitor, friend, clock):
    daily = careless_game("accordion", int(visitor.get("/api/v1/daily/accordion").json()["deal"]))
    challenge = send(visitor, daily)
    clock.advance(days=1)
    assert "This is yesterday’s deal. It is too late to count." in words_of(friend.get(challenge))


def test_a_player_with_a_game_of_the_cards_is_asked_before_it_is_a_reply(visitor, friend):
    friend.finish(BETTER)
    challenge = send(visitor, WORSE)

    asked = friend.get(challenge)
    assert free_cards(asked) == list(BETTER.deal.deck)
    assert "No one yet" in words_of(visitor.get(challenge))
    friend.post(challenge)
    assert "You beat Wren" in words_of(friend.post(challenge, follow_redirects=True))
    assert words_of(visitor.get(challenge)).count("beat you") == 1


def test_a_challenge_named_with_another_deal_is_not_taken_up(visitor, friend):
    challenge = send(visitor, WORSE)
    table = friend.get(f"/play/accordion/1?for=challenge:{challenge.rpartition('/')[2]}")

    assert score_of(friend.press(table, move=new_game("accordion", 1).position.moves[0])) == 51
    assert "No one yet" in words_of(visitor.get(challenge))


@pytest.mark.parametrize("viewer_name", ["sender", "taker"])
def test_the_moves_are_compared_only_once_that_is_recorded_as_help(visitor, friend, viewer_name):
    shared = Game(BETTER.deal, BETTER.moves[:3])
    other = shared.play(next(move for move in shared.position.moves if move != BETTER.moves[3]))
    while other.position.moves:
        other = other.play(other.position.moves[0])
    address = comparison(reply(friend, send(visitor, BETTER), other.moves))
    viewer, rival = (visitor, friend) if viewer_name == "sender" else (friend, visitor)

    before = viewer.get(address)
    assert f"{other.outcome.score} piles" in words_of(before)
    assert not re.search(r'class="(card|named) |You parted|/replay/', before.text)
    assert viewer.start(deal="6")["aid"] == "undo"

    after = viewer.agree(f"{address}?moves=yes")
    assert "You parted at move 4" in words_of(after)
    assert free_cards(after) == [pile[-1] for pile in shared.position.table.piles]
    assert after.text.count("<li><span") == len(BETTER.moves) + len(other.moves) - 6
    assert (viewer.start(deal="6")["aid"], rival.start(deal="6")["aid"]) == ("solver", "undo")
    assert [entry["aid"] for entry in viewer.board()] == ["none", "none"]


def test_only_its_two_players_see_a_comparison(visitor, friend, new_visitor):
    challenge = send(visitor, WORSE)
    address = comparison(reply(friend, challenge, BETTER.moves))
    other = new_visitor()
    unrelated = f"{challenge}/against/{other.finish(BETTER)['finish']}"
    other_deal = f"{challenge}/against/{friend.finish(careless_game('accordion', 2))['finish']}"

    refused = (
        other.get(address),
        other.post(f"{address}/answer"),
        other.get(unrelated),
        visitor.get(other_deal),
    )
    assert [response.status_code for response in refused] == [404] * 4


def test_the_solver_does_not_win_a_challenge(visitor, friend):
    challenge = send(visitor, WORSE)
    friend.agree(challenge.replace("challenge", "replay"))

    assert "Wren beat you" in words_of(reply(friend, challenge, BETTER.moves))


def test_an_answer_is_one_new_deal_that_the_rival_then_finds(visitor, friend):
    address = comparison(reply(friend, send(visitor, BETTER), WORSE.moves))
    new_deal, again = (friend.post(f"{address}/answer").headers["location"] for _ in range(2))
    assert new_deal == again
    assert "your rival gets it as a challenge" in friend.get(new_deal).text
    assert "They answered" not in visitor.get("/me").text

    answer = friend.finish(careless_game("accordion", int(new_deal.rpartition("/")[2])))
    assert f'href="/challenge/{answer["finish"]}">They answered' in visitor.get("/me").text


def test_a_challenge_goes_with_its_sender(visitor, friend):
    challenge = send(visitor, WORSE)
    reply(friend, challenge, BETTER.moves)
    assert [taken["as"] for taken in friend.get("/me/export").json()["challenges"]] == ["taker"]
    visitor.post("/me/delete")

    assert friend.get(challenge).status_code == 404
    assert "Wren" not in friend.get("/me").text
    assert [entry["name"] for entry in friend.board()] == ["Lark"]


def test_a_worse_second_try_changes_no_verdict(visitor, friend):
    middling = GAMES[len(GAMES) // 2]
    reply(friend, send(visitor, middling), BETTER.moves)
    friend.finish(WORSE)
    scores = f"your {BETTER.outcome.score} to their {middling.outcome.score}"

    result = friend.get("/play/accordion/6")
    assert f"You beat Wren, by your best try: {scores}" in words_of(result)
    for address in ("/me", comparison(result)):
        assert "You beat Wren" in words_of(friend.get(address))


def test_an_answer_that_was_taken_up_stays_the_same_after_a_better_try(visitor, friend):
    address = comparison(reply(friend, send(visitor, BETTER), WORSE.moves))
    number = int(friend.post(f"{address}/answer").headers["location"].rpartition("/")[2])
    tries = sorted((careless_game("accordion", number, n) for n in range(20)), key=lambda g: g.outcome.score)
    answer = f"/challenge/{friend.finish(tries[-1])['finish']}"
    reply(visitor, answer, tries[0].moves[:1], name="Wren")
    friend.finish(tries[0])

    assert f'href="{answer}">They answered' in visitor.get("/me").text


def test_every_challenge_is_reached_from_my_page(visitor, site, monkeypatch):
    monkeypatch.setattr(pages, "_TAKERS_LISTED", 3)
    challenge = send(visitor, WORSE)
    with site.database.writing() as records:
        finish = finishes.get(records, challenge.rpartition("/")[2])
        for number in range(7):  # All in the same instant.
            taker = players.rename(records, players.create(records, site.clock())[0], f"Taker{number}")
            store.take_up(records, taker, finish, site.clock())

    page, seen = visitor.get("/me"), []
    assert f'href="{challenge}">Your Accordion challenge' in page.text
    while more := re.search(r'href="(/me/challenges[^"]*)"', page.text):
        page = visitor.get(more[1])
        seen += re.findall(r"Taker(\d)", page.text)
    assert sorted(seen) == list("0123456")
    assert visitor.get("/me/challenges?after=%00.x").status_code == 200


def test_only_a_player_with_a_made_up_name_is_asked_for_one(visitor, friend):
    challenge = send(visitor, WORSE)
    assert "data-asks-name" not in visitor.get(challenge).text
    assert "data-asks-name" in friend.get(challenge).text
    friend.finish(BETTER)
    assert 'name="player_name"' in friend.get(challenge).text

    friend.post(challenge, data={"player_name": "Lark"})
    assert "Lark beat you" in words_of(visitor.get(challenge))
    assert "Bring your games here" in friend.get("/me").text
