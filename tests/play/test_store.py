from dataclasses import replace
from functools import partial

import pytest

from app.engine.deals import LAST_NUMBER
from app.engine.errors import IllegalMove, NotFound
from app.engine.game import Deal, Game
from app.features.boards.rows import StandingRow
from app.features.statistics import store as statistics
from app.games.rule_sets import RULE_SETS
from app.play import aid, finishes, history
from app.play import store as games
from app.play.aid import Aid
from app.play.players import store as players
from app.play.players.rows import DeviceRow, PlayerRow
from app.play.rows import FinishRow, GameRow, HelpRow
from app.site.hooks import HOOKS
from tests.records import ACCORDION, DEAL_1, DEAL_2, FIVE_PILES, moves_scoring

OPENING = moves_scoring(DEAL_1, 1)[:3]


@pytest.fixture
def wren(club):
    return club.join("Wren")


@pytest.mark.parametrize(
    "deal", [DEAL_1, Deal.numbered(FIVE_PILES, LAST_NUMBER), Deal.typed(ACCORDION, "5S 6D 9H 5H 5C")]
)
def test_a_game_reads_back_as_it_was_saved(club, wren, deal):
    saved = club.play(wren, club.begin(wren, deal), moves_scoring(deal, None)[:2])
    saved = club.step(wren, saved, Game.undo)
    assert (saved.revision, len(saved.moves), len(saved.undone)) == (3, 1, 1)
    assert club.read(games.get, wren, saved.id) == saved
    assert club.read(games.latest, wren, deal) == saved


def test_a_game_is_only_its_players(club, wren):
    saved = club.begin(wren)
    for player, game_id in [(club.join("Vole"), saved.id), (None, saved.id), (wren, "a\0b"), (wren, "")]:
        with pytest.raises(NotFound):
            club.read(games.get, player, game_id)


def test_a_stale_or_illegal_move_changes_nothing(club, wren):
    before = club.begin(wren)
    after = club.play(wren, before, OPENING)
    with pytest.raises(games.Stale):
        club.step(wren, before, Game.undo)
    with pytest.raises(IllegalMove):
        club.step(wren, after, lambda game: game.play("AS-KD"))
    assert club.read(games.get, wren, after.id) == after


def test_a_game_has_a_limit_on_revisions(club, wren):
    worn = replace(club.play(wren, club.begin(wren), OPENING), revision=games.MOST_REVISIONS)
    with pytest.raises(IllegalMove, match="limited"):
        club.write(games.advance, HOOKS, wren, worn, worn.revision, Game.undo, club.now)


def test_a_new_game_has_the_same_cards_and_ends_the_one_before(club, wren):
    first = club.play(wren, club.begin(wren), OPENING)
    second = club.begin(wren)
    assert (second.deal, second.moves) == (first.deal, ())
    assert club.read(games.latest, wren, DEAL_1) == second
    with pytest.raises(games.Stale):
        club.step(wren, first, Game.undo)


def test_unfinished_games_of_any_purpose_are_listed_and_the_last_touched_comes_first(club, wren):
    older, newer = club.begin(wren), club.begin(wren, Deal.numbered(FIVE_PILES, 1))
    typed = club.begin(wren, Deal.typed(ACCORDION, "5S 5H"))
    club.finish(wren, deal=DEAL_2)
    older = club.play(wren, older, OPENING)
    assert club.read(history.unfinished, wren, 9) == [older, typed, newer]
    assert [club.read(history.in_hand, wren, rules) for rules in (ACCORDION, FIVE_PILES)] == [older, newer]


def test_undo_is_an_aid_that_redo_does_not_take_back(club, wren):
    saved = club.play(wren, club.begin(wren), OPENING)
    assert saved.aid == Aid.NONE
    assert club.step(wren, club.step(wren, saved, Game.undo), Game.redo).aid == Aid.UNDO


def test_restarting_before_a_move_is_no_aid(club, wren):
    club.begin(wren)
    assert club.finish(wren).aid == Aid.NONE


@pytest.mark.parametrize(
    ("deal", "is_same"),
    [
        (DEAL_1, True),
        (Deal.numbered(RULE_SETS["accordion-wild"], 1), True),
        (Deal.typed(ACCORDION, " ".join(DEAL_1.deck)), True),
        (Deal.numbered(FIVE_PILES, 1), False),
        (DEAL_2, False),
    ],
)
def test_aid_follows_the_cards_within_a_family(club, wren, deal, is_same):
    club.play(wren, club.begin(wren), OPENING)
    assert club.begin(wren, deal).aid == (Aid.UNDO if is_same else Aid.NONE)
    club.write(partial(aid.note_help, agreed=True), wren, DEAL_1)
    assert club.read(games.latest, wren, deal).aid == (Aid.SOLVER if is_same else Aid.NONE)
    assert club.begin(wren, deal).aid == (Aid.SOLVER if is_same else Aid.NONE)
    assert club.begin(club.join("Vole"), deal).aid == Aid.NONE


def test_an_game_opened_before_a_rehearsal_is_not_classic(club, wren):
    waiting = club.begin(wren)
    club.finish(wren, deal=Deal.typed(ACCORDION, " ".join(DEAL_1.deck)))
    assert club.play(wren, waiting, OPENING).aid == Aid.UNDO


def test_a_finish_never_changes(club, wren):
    saved = club.finish(wren, 12, seconds=90)
    recorded = club.read(finishes.get, saved.finish_id)
    assert (recorded.game.moves, recorded.score, recorded.milliseconds) == (saved.moves, 12, 90_000)
    club.write(aid.note_help, wren, DEAL_1)
    assert club.step(wren, saved, Game.undo).finish_id is None
    assert club.read(finishes.get, saved.finish_id) == recorded


def test_finish_undo_and_finish_again_is_one_game_and_one_row(club, wren):
    first = club.finish(wren, 12)
    second = club.step(wren, club.step(wren, first, Game.undo), Game.redo)
    assert (second.finish_id, club.rows_in(FinishRow)) == (first.finish_id, 1)
    assert club.ranking() == club.ranking(club.board(1)) == [("Wren", 12)]
    assert [(own.games, own.histogram) for own in club.read(statistics.figures, wren)] == [(1, {12: 1})]


def test_each_way_to_the_end_is_stored_once(club, wren):
    saved = club.begin(wren, Deal.typed(ACCORDION, "5S 6D 9H 5H"))
    finish_ids = []
    for move in ("5H-9H", "5H-5S") * 2:
        saved = club.play(wren, saved, [move])
        finish_ids.append(saved.finish_id)
        saved = club.step(wren, saved, Game.undo)
    assert finish_ids[:2] == finish_ids[2:]
    assert len(set(finish_ids) - {None}) == club.rows_in(FinishRow) == 2


def test_typed_cards_with_no_move_are_over_at_once(club, wren):
    saved = club.begin(wren, Deal.typed(ACCORDION, "5S 6D"))
    assert club.read(finishes.get, saved.finish_id).score == 2


def test_a_plan_survives_moves(club, wren):
    saved = club.begin(wren)
    club.write(games.keep_plan, saved, OPENING)
    club.play(wren, saved, OPENING[:1])
    assert club.read(games.get, wren, saved.id).plan == OPENING


def test_erasing_a_player_leaves_nothing(club, wren):
    club.finish(wren)
    club.write(aid.note_help, wren, DEAL_2)
    club.write(players.erase, wren)
    assert not any(
        club.rows_in(table) for table in (PlayerRow, DeviceRow, GameRow, FinishRow, HelpRow, StandingRow)
    )
