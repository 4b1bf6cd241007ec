import pytest

from app.engine.errors import IllegalMove, Unreadable
from app.engine.game import Deal, Game
from app.games.rule_sets import RULE_SETS
from tests.words import refused

START = Game(Deal.typed(RULE_SETS["accordion"], "5S 6S 9H 5H"))


def test_status_follows_the_position():
    assert START.outcome.status == "playing"
    assert START.play("5H-9H").play("6S-5S").outcome.status == "stuck"
    assert Game(Deal.typed(RULE_SETS["accordion"], "5S 5H")).play("5H-5S").outcome.status == "won"


def test_moves_are_recorded_in_one_spelling():
    assert Game(Deal.numbered(RULE_SETS["five-piles"], 1)).play("j♦ 2♦").moves == ("2D-JD",)


def test_unreadable_and_illegal_moves_are_told_apart():
    with pytest.raises(Unreadable):
        START.play("nonsense")
    with pytest.raises(IllegalMove):
        START.play("9H-6S")


def test_undo_and_redo_retrace_the_game():
    game = START.play("5H-9H").play("6S-5S")
    assert game.undo().undo().position == START.position
    assert game.undo().undo().redo().redo() == game
    assert game.undo(0) == game.undo().undo()


def test_playing_the_undone_move_keeps_the_rest_to_redo_and_another_drops_it():
    undone = START.play("5H-9H").play("6S-5S").undo(0)
    assert undone.play("5H-9H").undone == ("6S-5S",)
    assert undone.play("5H-5S").undone == ()


def test_there_is_nothing_to_undo_or_redo_at_the_start():
    with refused(IllegalMove, "nothing to undo"):
        START.undo()
    with refused(IllegalMove, "nothing to redo"):
        START.redo()


@pytest.mark.parametrize("move_count", [-1, 1, 2])
def test_rewinding_must_go_back_within_the_game(move_count):
    with pytest.raises(IllegalMove):
        START.play("5H-9H").undo(move_count)


def test_typed_cards_play_as_their_numbered_deal():
    numbered = Deal.numbered(RULE_SETS["five-piles"], 617)
    typed = Deal.typed(numbered.rules, " ".join(numbered.deck))
    assert (numbered.number, typed.number) == (617, None)
    assert Game(typed).position == Game(numbered).position


def marked_twice():
    return START.play("5H-9H").with_strategy("5").with_strategy("T").play("6S-5S").with_strategy("9")


def test_each_move_keeps_the_strategy_that_it_was_made_under():
    assert [marked_twice().at(made).strategy for made in range(3)] == [None, "T", "9"]


def test_a_move_that_is_made_again_is_under_the_latest_strategy():
    game = marked_twice().undo().redo()
    assert [game.at(made).strategy for made in range(3)] == [None, "9", "9"]


def test_past_strategies_are_read_back_from_their_text():
    game = marked_twice()
    assert game.past_strategies_text == "1-.2-T"
    assert Game(game.deal, game.moves, strategy="9").with_past_strategies("1-.2-T") == game
    assert START.with_past_strategies(START.past_strategies_text) == START


@pytest.mark.parametrize("text", ["T", "1", "-1-T", "1-Z", "1-T-2", "1-T..", "9999-T"])
def test_past_strategies_that_cannot_be_read_are_refused(text):
    with pytest.raises(Unreadable):
        marked_twice().with_past_strategies(text)
