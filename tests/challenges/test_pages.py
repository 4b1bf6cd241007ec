import re

import pytest

from app.engine.game import Game
from app.features.challenges import links, pages
from app.play.players import store as players
from app.play.players.cookies import COOKIE
from app.site.account import moderation
from tests.games import careless_game, new_game
from tests.visitor import free_cards, score_of, stored, words_of

GAMES = sorted(
    (careless_game("accordion", 6, seed) for seed in range(12)), key=lambda game: game.outcome.score
)
BETTER, MIDDLING, WORSE = GAMES[0], GAMES[6], GAMES[-1]


def scores(*games):
    return " to ".join(str(game.outcome.score) for game in games)


def send(sender, game, name="Wren"):
    sender.put("/api/v1/me", json={"name": name})
    return f"/challenge/{sender.finish(game)['id']}"


def shared_by(table):
    """What the header's Share gives."""
    own = re.search(r'id="own-link" value="([^"]+)"', table.text)
    return (own or re.search(r'id="share".* value="([^"]+)"', table.text))[1]


def news_of(visitor):
    found = re.search(r"almost nobody wins one\. (.*?) ?See ", words_of(visitor.get("/")))
    return found[1].strip() if found else ""


def player_of(driver, visitor):
    return driver.read(players.find, visitor.cookies[COOKIE])


def reply(taker, challenge, moves, name="Lark"):
    taker.put("/api/v1/me", json={"name": name})
    table = taker.get(challenge)
    table = taker.press(table, move=moves[0])
    if not moves[1:]:
        return table
    taker.hurry(taker.state({"id": shared_by(table).rpartition("/")[2]}), *moves[1:])
    return taker.get(challenge)


def comparison(page):
    return re.search(r'href="(/challenge/\w+/against/\w+)"', page.text)[1]


def test_a_link_shows_who_and_what_to_beat_on_the_untouched_deal(site, visitor, friend):
    table = friend.get(send(visitor, BETTER, name="<b>山雀</b>"))

    assert f"Beat <b>山雀</b> {BETTER.outcome.score} piles" in words_of(table)
    assert "<b>山雀" not in table.text
    assert (free_cards(table), score_of(table)) == (list(BETTER.deal.deck), 52)
    assert "/replay/" not in table.text
    assert (stored(site), bool(friend.cookies)) == ([1, 1], False)


def test_what_a_chat_shows_owns_up_to_speed_and_to_hints(visitor, friend):
    assert "piles left, too fast for a person." in friend.get(send(visitor, BETTER)).text
    visitor.coach(visitor.start(deal="7"), "hint")
    assert "piles left, with hints." in friend.get(send(visitor, careless_game("accordion", 7))).text


def test_a_link_shows_nothing_of_the_stock(visitor, friend):
    game = careless_game("five-piles", 1)
    challenge = send(visitor, game)
    for page in (friend.get(challenge), visitor.get(challenge)):
        assert set(re.findall(r'id="c(\w\w)"', page.text)) == Game(game.deal).position.table.face_up


def test_share_gives_one_link_from_the_first_move_to_the_result(visitor, friend):
    visitor.put("/api/v1/me", json={"name": "Wren"})
    state = visitor.start(deal="6")
    link = f"/challenge/{state['id']}"
    assert shared_by(visitor.get("/play/accordion/6")) == "/play/accordion/6"
    assert friend.get(link).status_code == 404

    state = visitor.play(state, WORSE.moves[0])
    assert shared_by(visitor.get("/play/accordion/6")) == link
    table = friend.get(link)
    assert "Beat Wren They have not finished" in words_of(table)
    assert (free_cards(table), shared_by(table)) == (list(WORSE.deal.deck), "/play/accordion/6")
    assert "Wren has not finished yet" in words_of(reply(friend, link, BETTER.moves))
    assert f"Lark leads with {BETTER.outcome.score} piles" in words_of(visitor.get("/friends"))

    visitor.hurry(state, *WORSE.moves[1:])
    result = visitor.get("/play/accordion/6")
    assert shared_by(result) == link and f'href="{link}" data-share' in result.text
    assert f"Lark beat you, {scores(BETTER, WORSE)}." in words_of(result)


def test_share_sends_the_players_own_game_after_a_puzzle_from_a_link(visitor, friend):
    def first_move(player, address):
        table = player.open(address)
        card, target = re.search(r'data-card="(\w+)"[^>]* data-targets="(\w\w)', table.text).groups()
        return player.press(table, move=f"{card}-{target}")

    sent = shared_by(first_move(visitor, "/daily/puzzle"))
    own = shared_by(first_move(friend, sent))
    assert own == f"/challenge/{friend.get('/api/v1/games').json()['games'][0]['id']}" != sent
    assert shared_by(friend.get(sent)) == own
    assert "Daily puzzle" in words_of(friend.get("/friends"))


def test_every_page_says_the_same_of_who_leads(visitor, friend):
    link = send(visitor, WORSE)
    assert "Nobody yet" in words_of(visitor.get(link))

    reply(friend, link, BETTER.moves[:1])
    assert "Lark has not finished yet" in words_of(visitor.get(link))
    listed = f"Wren leads with {WORSE.outcome.score} piles. Accordion · Deal 6 · sent to you · 11 Mar 2026"
    assert listed in words_of(friend.get("/friends"))

    address = comparison(reply(friend, link, BETTER.moves[1:]))
    for player, verdict in ((friend, "You beat Wren"), (visitor, "Lark beat you")):
        assert verdict in words_of(player.get(address))
        for page in (link, "/play/accordion/6", "/friends", "/me/challenges"):
            words = words_of(player.get(page))
            assert f"{verdict}, {scores(BETTER, WORSE)}" in words and "challenge" not in words.lower(), page


def test_two_who_send_each_other_a_deal_have_one_winner_by_their_best(visitor, friend, clock):
    wrens = send(visitor, WORSE)
    larks = shared_by(reply(friend, wrens, MIDDLING.moves))
    visitor.post(larks)
    clock.advance(minutes=1)
    visitor.finish(BETTER)

    assert news_of(friend) == f"Wren beat you, {scores(BETTER, MIDDLING)}."
    for player, verdict, times in ((visitor, "You beat Lark", 0), (friend, "Wren beat you", 2)):
        listed, result = (words_of(player.get(page)) for page in ("/friends", "/play/accordion/6"))
        assert (listed.count(verdict), listed.count("beat you"), result.count(verdict)) == (2, times, 1)


def test_a_deal_is_listed_once_however_often_it_is_shared(visitor, friend):
    def listed():
        return re.findall("Nobody has played it yet|Lark [a-z]+", words_of(visitor.get("/friends")))

    first, second = send(visitor, WORSE), send(visitor, MIDDLING)
    assert listed() == []
    for link in (first, first, second):
        visitor.post(link)
    assert listed() == ["Nobody has played it yet"]

    reply(friend, second, BETTER.moves)
    for player in (visitor, friend):
        player.post(first)
    assert listed() == ["Lark beat"]


def test_the_home_page_has_what_is_new_since_the_player_last_looked(visitor, friend, clock):
    def news_after(act):
        clock.advance(minutes=1)
        act()
        news = news_of(visitor)
        assert news_of(visitor) == news
        visitor.get("/friends")
        assert news_of(visitor) == ""
        return news

    link = send(visitor, MIDDLING)
    assert news_after(lambda: visitor.post(link)) == ""
    assert news_after(lambda: reply(friend, link, WORSE.moves[:1], "Sam")) == "Sam is playing your deal."
    assert news_after(lambda: friend.finish(BETTER)) == f"Sam beat you, {scores(BETTER, MIDDLING)}."
    assert news_after(lambda: friend.finish(WORSE)) == news_of(friend) == ""


def test_tries_that_did_no_better_hide_no_news(visitor, new_visitor, clock):
    link, takers = send(visitor, WORSE), [new_visitor() for _ in range(4)]
    for number, taker in enumerate(takers):
        clock.advance(minutes=1)
        reply(taker, link, MIDDLING.moves, f"Taker{number}")
    visitor.get("/friends")
    clock.advance(minutes=1)
    for taker, game in zip(takers, (BETTER, WORSE, WORSE, WORSE), strict=True):
        taker.finish(game)
    assert news_of(visitor) == f"Taker0 beat you, {scores(BETTER, WORSE)}."


def test_a_merge_ends_a_match_between_the_two_and_keeps_what_they_shared(
    visitor, friend, new_visitor, driver
):
    phone, taken = new_visitor(), send(visitor, WORSE)
    visitor.post(send(visitor, careless_game("accordion", 7)))
    reply(friend, taken, BETTER.moves)
    reply(phone, taken, MIDDLING.moves, "Phone")
    driver.merge(player_of(driver, phone), player_of(driver, visitor))

    listed = re.findall(
        r"(Nobody has|Lark beat you, \d+ to \d+).*? Deal (\d)", words_of(phone.get("/friends"))
    )
    assert sorted(listed) == [(f"Lark beat you, {scores(BETTER, MIDDLING)}", "6"), ("Nobody has", "7")]


def test_a_hidden_taker_is_shown_to_nobody(visitor, friend, driver):
    link = send(visitor, WORSE)
    reply(friend, link, BETTER.moves)
    driver.write(moderation.set_hidden, player_of(driver, friend), True)
    assert not any("Lark" in visitor.get(page).text for page in ("/", "/friends", link))


def test_a_rated_game_is_shared_as_a_plain_deal_and_only_once_it_is_over(visitor, friend):
    game = visitor.start(rated=True)
    game, link = visitor.play(game, game["legal_moves"][0]), f"/challenge/{game['id']}"
    assert "data-share" not in visitor.get(f"/game/{game['id']}").text
    assert [friend.get(link).status_code, friend.get(f"/preview{link}.png").status_code] == [404, 404]

    number = visitor.step(game, "resign").json()["deal"]
    reply(friend, link, game["moves"])
    assert f"Accordion · Deal {number} · sent to you" in words_of(friend.get("/friends"))


def test_the_page_of_friends_starts_a_race_or_a_club_and_lists_them(visitor):
    empty = visitor.get("/friends").text
    assert 'action="/race"' in empty and 'href="/clubs#start"' in empty and not visitor.cookies
    race = visitor.post("/race", data={"rules": "five-piles"}).headers["location"]
    club = visitor.post("/api/v1/clubs", json={"name": "Waders"}).json()

    page = visitor.get("/friends")
    assert f'href="{race}/standings"' in page.text and f'href="/clubs/{club["id"]}"' in page.text
    assert "Not started yet Five Piles · 1 player · 11 Mar 2026" in words_of(page)


def test_a_reply_is_ranked_as_free_play_is(visitor, friend):
    reply(friend, send(visitor, WORSE), BETTER.moves)

    assert [(entry["name"], entry["aid"]) for entry in friend.board()] == [("Lark", "none"), ("Wren", "none")]
    assert "Games 1" in words_of(friend.get("/me"))


def test_a_reply_with_a_daily_deal_counts_for_the_day(visitor, friend):
    daily = careless_game("accordion", int(visitor.get("/api/v1/daily/accordion").json()["deal"]))
    reply(friend, send(visitor, daily), daily.moves)

    assert "Lark" in words_of(visitor.get("/leaderboard/accordion/daily/2026-03-11"))
    assert "You drew with Lark" in words_of(visitor.get("/friends"))


def test_a_link_to_a_past_daily_says_that_it_is_too_late_to_count(visitor, friend, clock):
    daily = careless_game("accordion", int(visitor.get("/api/v1/daily/accordion").json()["deal"]))
    challenge = send(visitor, daily)
    clock.advance(days=1)
    assert "This is yesterday’s deal. It is too late to count." in words_of(friend.get(challenge))


def test_a_player_with_a_game_of_the_cards_is_asked_before_it_is_a_reply(visitor, friend):
    friend.finish(BETTER)
    challenge = send(visitor, WORSE)

    asked = friend.get(challenge)
    assert free_cards(asked) == list(BETTER.deal.deck)
    assert "Nobody yet" in words_of(visitor.get(challenge))
    friend.post(challenge)
    assert "You beat Wren" in words_of(friend.post(challenge, follow_redirects=True))
    assert words_of(visitor.get(challenge)).count("beat you") == 1


def test_a_link_named_with_another_deal_is_not_taken_up(visitor, friend):
    challenge = send(visitor, WORSE)
    table = friend.get(f"/play/accordion/1?for=challenge:{challenge.rpartition('/')[2]}")

    assert score_of(friend.press(table, move=new_game("accordion", 1).position.moves[0])) == 51
    assert "Nobody yet" in words_of(visitor.get(challenge))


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
    assert not re.search(r'class="(card|named) |differ from|/replay/', before.text)
    assert viewer.start(deal="6")["aid"] == "undo"

    after = viewer.agree(f"{address}?moves=yes")
    assert "Your games differ from move 4" in words_of(after)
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


def test_a_game_with_hints_does_not_win(visitor, friend):
    challenge = send(visitor, WORSE)
    friend.agree(f"/replay/{visitor.board()[0]['finish']}")

    result = words_of(reply(friend, challenge, BETTER.moves))
    assert f"Wren beat you, {scores(WORSE, BETTER)}, because you had hints." in result


def test_an_answer_is_one_new_deal_that_the_rival_then_finds(visitor, friend, clock):
    address = comparison(reply(friend, send(visitor, BETTER), WORSE.moves))
    new_deal, again = (friend.post(f"{address}/answer").headers["location"] for _ in range(2))
    assert new_deal == again
    assert "your friend finds it under Friends" in friend.get(new_deal).text
    assert "sent you a new deal" not in visitor.get("/friends").text

    clock.advance(minutes=1)
    answer = friend.finish(careless_game("accordion", int(new_deal.rpartition("/")[2])))
    assert news_of(visitor).endswith("They have sent you a new deal.")
    assert f'href="/challenge/{answer["id"]}">They have sent you a new deal' in visitor.get("/friends").text


def test_a_link_goes_with_its_sender(visitor, friend):
    challenge = send(visitor, WORSE)
    reply(friend, challenge, BETTER.moves)
    assert [taken["as"] for taken in friend.get("/me/export").json()["challenges"]] == ["taker"]
    visitor.post("/me/delete")

    assert friend.get(challenge).status_code == 404
    assert "Wren" not in friend.get("/friends").text
    assert [entry["name"] for entry in friend.board()] == ["Lark"]


def test_a_worse_second_try_changes_no_verdict(visitor, friend):
    reply(friend, send(visitor, MIDDLING), BETTER.moves)
    friend.finish(WORSE)

    result = friend.get("/play/accordion/6")
    assert f"You beat Wren, {scores(BETTER, MIDDLING)}. Your best try is the one that counts." in words_of(
        result
    )
    for address in ("/friends", comparison(result)):
        assert "You beat Wren" in words_of(friend.get(address))


def test_every_match_is_reached_from_the_page_of_friends(visitor, site, monkeypatch):
    monkeypatch.setattr(pages, "_MATCHES_A_PAGE", 4)
    link = send(visitor, WORSE)
    with site.database.writing() as records:
        for number in range(10):  # All in the same instant.
            taker = players.rename(records, players.create(records, site.clock())[0], f"Taker{number}")
            links.take_up(records, taker, link.rpartition("/")[2], site.clock())

    page, seen = visitor.get("/friends"), []
    while more := re.search(r'href="(/me/challenges[^"]*)"', page.text):
        page = visitor.get(more[1])
        seen += re.findall(r"Taker(\d)", page.text)
    assert sorted(seen) == list("0123456789")
    assert "These are the latest of 10." in words_of(visitor.get(link))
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
