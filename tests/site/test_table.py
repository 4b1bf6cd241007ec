"""The table's page and its form, with htmx and without."""

import re

import pytest

from tests.games import careless_game, new_game
from tests.visitor import free_cards, score_of, stored, words_of

ROW = "/play/accordion/custom?cards=5S+6D+9H+5H"


def test_both_moves_of_a_card_are_offered(visitor):
    table = visitor.get(ROW)
    assert 'data-card="5H" data-targets="9H 5S"' in table.text

    picked = visitor.get(f"{ROW}&pick=5H")
    assert 'name="move" value="5H-9H"' in picked.text
    assert 'name="move" value="5H-5S"' in picked.text


def test_a_refused_move_says_why_and_stores_nothing(site, visitor):
    table = visitor.press(visitor.get(ROW), move="9H-6D")

    assert (table.status_code, score_of(table)) == (422, 4)
    assert "9♥ and 6♦ share neither suit nor rank" in words_of(table)
    assert stored(site) == [0, 0]
    assert not visitor.cookies


@pytest.mark.parametrize("moves_before", [0, 1])
def test_a_stale_tab_is_shown_the_current_table(visitor, moves_before):
    old = visitor.get("/play/five-piles/1")
    for _ in range(moves_before):
        old = visitor.press(old, move="deal")
    current = visitor.press(old, move="deal")

    answer = visitor.press(old, move="deal")
    assert (answer.status_code, free_cards(answer)) == (409, free_cards(current))
    assert visitor.press(answer, move="deal").status_code == 200


def test_restart_gives_the_same_cards_and_ends_the_other_tabs_game(visitor):
    fresh = visitor.get("/play/five-piles/1")
    old = visitor.press(fresh, move="deal")

    assert free_cards(visitor.press(old, do="restart")) == free_cards(fresh)
    assert visitor.press(old, move="deal").status_code == 409


def test_a_stale_tab_cannot_restart_the_live_game(visitor):
    old = visitor.press(visitor.get("/play/five-piles/1"), move="deal")
    live = visitor.press(old, move="deal")

    answer = visitor.press(old, do="restart")
    assert (answer.status_code, free_cards(answer)) == (409, free_cards(live))


def test_a_screen_reader_hears_the_cards_that_were_dealt(visitor):
    table = visitor.get("/play/five-piles/1")
    for _ in range(10):
        table = visitor.press(table, move="deal")
    assert "After move 10, Deal. Turned up: 2 of hearts, 6 of hearts. 52 cards left." in words_of(table)


def test_only_an_unsaved_table_names_its_deal(visitor):
    unsaved = visitor.get("/play/five-piles/987654321")
    assert 'name="deal" value="987654321"' in unsaved.text
    assert "987654321" not in visitor.press(unsaved, move="deal").text

    forms = re.findall(
        "<form.*?</form>|hx-get=\\S+", visitor.get("/play/five-piles/987654321").text, re.DOTALL
    )
    assert forms and not [form for form in forms if "987654321" in form]


def test_a_saved_game_has_a_page_for_its_player_alone(visitor, friend):
    state = visitor.play(visitor.start("five-piles", deal="1"), "deal")
    table = visitor.get(f"/game/{state['id']}")

    assert free_cards(table) == free_cards(visitor.get("/play/five-piles/1"))
    assert friend.get(f"/game/{state['id']}").status_code == 404
    assert friend.post("/table/move", data={"game": state["id"], "move": "deal"}).status_code == 404


@pytest.mark.parametrize("button", ["pause", "hint"])
def test_a_game_that_was_given_up_does_not_pass_a_press_to_the_next(visitor, button):
    old = visitor.press(visitor.get("/play/five-piles/1"), move="deal")
    live = visitor.press(visitor.press(old, do="restart"), move="deal")

    answer = visitor.press(old, do=button, agreed="yes")
    assert (answer.status_code, free_cards(answer)) == (409, free_cards(live))


def test_finish_undo_finish_is_one_game_and_one_row(site, visitor):
    game = careless_game("accordion", 5)
    visitor.finish(game)
    table = visitor.press(visitor.get("/play/accordion/5"), do="undo")
    assert 'data-status="playing"' in table.text
    visitor.press(table, move=game.moves[-1])

    assert "No move left" in words_of(visitor.get("/play/accordion/5"))
    assert stored(site) == [1, 1]
    assert [entry["aid"] for entry in visitor.board(deal="5")] == ["none"]


def test_a_link_gives_a_friend_move_zero_and_the_score_to_beat(visitor, friend, clock):
    game = careless_game("accordion", 5)
    state = visitor.play(visitor.start(deal="5"), game.moves[0])
    clock.advance(minutes=3)
    visitor.play(state, *game.moves[1:])
    own = visitor.play(visitor.start(deal="5"), game.moves[0])

    table = friend.get("/play/accordion/5")
    assert free_cards(table) == list(game.deal.deck)
    assert f"best so far {game.position.score}" in words_of(table)
    assert '<meta property="og:title" content="Accordion · Deal 5">' in table.text
    assert f"on these cards is {game.position.score} piles" in table.text
    friend.press(table, move=game.moves[0])
    assert visitor.state(own) == own


def test_play_resumes_a_numbered_game_only(visitor):
    visitor.press(visitor.get("/play/accordion/5"), move=new_game("accordion", 5).position.moves[0])
    visitor.press(visitor.get(f"{ROW}+2H"), move="5H-9H")

    assert visitor.get("/play/accordion").headers["location"] == "/play/accordion/5"
    home = words_of(visitor.get("/"))
    assert "Deal 5 · 51 piles" in home and "Your own cards · 4 piles" in home


def test_other_spellings_lead_to_the_one_address(visitor):
    assert visitor.get("/play/Five_Piles/01,234").headers["location"] == "/play/five-piles/1234"
    assert visitor.get("/choose?rules=accordion&deal=%23617").headers["location"] == "/play/accordion/617"
    assert visitor.get("/choose?cards=5s,6♦%0A9H+5h").headers["location"] == ROW


def test_mistyped_cards_are_kept_for_mending(visitor):
    page = visitor.get("/choose", params={"cards": "AS 3D 4D 5D <b>1H 2C"})

    assert page.status_code == 422
    assert "Card 5, “<b>1H”, is not a card" in words_of(page)
    assert ">AS 3D 4D 5D &lt;b&gt;1H 2C</textarea>" in page.text


def test_a_name_stays_text(visitor, friend):
    state = visitor.finish(careless_game("accordion", 5))
    visitor.put("/api/v1/me", json={"name": '"><script>{{7*7}}'})
    for address in ("/play/accordion/5", "/leaderboard", "/me", f"/replay/{state['finish']}"):
        for page in (visitor.get(address), friend.get(address)):
            assert "<script>{{" not in page.text
    assert '"><script>{{7*7}}' in words_of(friend.get("/leaderboard/accordion/5"))


def test_a_row_with_no_move_is_over_at_once(site, visitor):
    assert "You won!" in words_of(visitor.get("/play/accordion/custom?cards=AS"))
    assert "2 piles left" in words_of(visitor.get("/play/accordion/custom?cards=AS+2H"))
    assert stored(site) == [0, 0]
