"""What the site does for any rule set. A subclass names one in its `rules` fixture."""

import re
from itertools import count

import pytest

from app.engine.game import Game
from app.engine.solving.solver import solve
from tests.games import careless_game, new_game
from tests.visitor import free_cards, score_of, words_of
from tests.waiting import waited_for


def thrown_away(rules):
    """A game that could have been won, and was not."""
    games = (careless_game(rules, number) for number in count(1))
    lost = (game for game in games if game.moves and not game.outcome.won)
    return next(game for game in lost if solve(game.position_after(0), 30).verdict == "winnable")


def address_of(game):
    return f"/play/{game.deal.rules.name}/{game.deal.number}"


class EveryGame:
    def test_its_pages_open(self, visitor, rules):
        for kind in ("play", "new", "how-to-play", "leaderboard"):
            assert visitor.open(f"/{kind}/{rules}").status_code == 200
        for address in ("/choose", "/leaderboard"):
            assert rules in visitor.open(address).text
        assert visitor.get("/").status_code == 200

    @pytest.mark.parametrize("htmx", [True, False])
    def test_a_whole_game_at_the_table(self, visitor, rules, htmx):
        game = thrown_away(rules)
        table = visitor.get(address_of(game))
        for made, move in enumerate(game.moves, 1):
            table = visitor.press(table, htmx, move=move)
            seen = game.position_after(made).table
            assert free_cards(table) == [*(pile[-1] for pile in seen.piles if pile), *seen.reserve]

        assert score_of(table) == game.outcome.score
        assert ("<html" in table.text) != htmx
        assert "on this deal’s leaderboard" in words_of(table)
        assert 'data-status="stuck"' in visitor.get(address_of(game)).text
        assert game.deal.rules.title in words_of(visitor.get("/me"))

    def test_a_whole_game_through_the_api_reaches_its_board(self, visitor, rules):
        game = thrown_away(rules)
        state = visitor.play(visitor.start(rules, deal=str(game.deal.number)), *game.moves)

        assert (state["status"], state["score"], state["legal_moves"]) == (*game.outcome, [])
        (entry,) = visitor.board(rules, deal=state["deal"])
        assert (entry["rank"], entry["score"], entry["finish"]) == (1, state["score"], state["finish"])
        assert f"/replay/{state['finish']}" in visitor.get(f"/leaderboard/{rules}").text

    @pytest.mark.sqlite_only
    def test_no_answer_holds_a_card_that_is_out_of_sight(self, visitor, rules):
        game = thrown_away(rules)
        answers = str(visitor.start(rules, deal=str(game.deal.number))) + visitor.get(address_of(game)).text

        shown = set(re.findall(r"(?:\b|\bc|\bp)([A2-9TJQK][CDHS])\b", answers))
        assert shown == game.position_after(0).table.face_up

    @pytest.mark.sqlite_only
    def test_a_refused_move_is_explained_in_its_own_words(self, visitor, rules):
        game = thrown_away(rules)
        state = visitor.start(rules, deal=str(game.deal.number))
        onto_itself = "-".join(state["piles"][0][-1:] * 2)
        refused = visitor.step(state, move=onto_itself).json()
        table = visitor.press(visitor.get(address_of(game)), move=onto_itself)

        assert (refused["error"], table.status_code) == ("illegal_move", 422)
        assert refused["message"].endswith(".") and refused["message"] in words_of(table)

    def test_undo_and_redo(self, visitor, rules):
        game = thrown_away(rules)
        finished = visitor.finish(game)

        undone = visitor.step(finished, "undo").json()
        assert (undone["moves"], undone["status"], undone["aid"]) == (
            list(game.moves[:-1]),
            "playing",
            "undo",
        )
        table = visitor.press(visitor.get(address_of(game)), do="redo")
        assert score_of(table) == game.outcome.score
        assert score_of(visitor.press(table, do="undo", to=0)) == game.position_after(0).score

    def test_hints_alone_win_and_the_win_is_ranked_apart(self, visitor, rules):
        state = visitor.start(rules, winnable=True)
        table = visitor.press(visitor.get(f"/play/{rules}/{state['deal']}"), do="hint", agreed="yes")
        assert re.search(r'id="note" class="coach"[^>]*>\s*\S', table.text)
        while state["status"] == "playing":
            hint = visitor.coach(state, "hint")
            assert hint["verdict"] == "winnable"
            state = visitor.play(state, hint["move"])

        assert (state["status"], state["aid"], visitor.coach(state, "hint")["move"]) == (
            "won",
            "solver",
            None,
        )
        assert (len(visitor.board(rules)), len(visitor.board(rules, aid="solver"))) == (0, 1)
        assert "You won!" in visitor.get(f"/play/{rules}/{state['deal']}").text

    @pytest.mark.sqlite_only
    def test_a_review_proves_where_the_game_was_lost(self, visitor, rules):
        game = thrown_away(rules)
        state = visitor.finish(game)
        review = visitor.coach(state, "review")

        kept = game.moves[: review["turning_point"] - 1]
        assert review["proved"] and Game(game.deal, (*kept, *review["line"])).outcome.won
        assert visitor.coach(state, "chances") == {"verdict": "lost", "last_winnable": len(kept)}
        assert f"until move {review['turning_point']} (" in words_of(
            waited_for(visitor, f"/review/{state['id']}")
        )

    @pytest.mark.sqlite_only
    def test_a_replay_has_every_position(self, visitor, rules):
        game = thrown_away(rules)
        replay = visitor.get(f"/replay/{visitor.finish(game)['finish']}")

        scores = [game.position_after(made).score for made in range(len(game.moves) + 1)]
        assert list(map(int, re.findall(r'data-score="(\d+)"', replay.text)))[1:] == scores

    def test_typed_cards_play_as_their_numbered_deal(self, visitor, rules):
        game = new_game(rules, 5)
        typed, numbered = visitor.start(rules, cards=list(game.deal.deck)), visitor.start(rules, deal="5")
        assert (typed["deal"], typed["piles"]) == (None, numbered["piles"])
