from dataclasses import replace

import pytest

from app.engine.deals import LAST_NUMBER
from app.engine.errors import IllegalMove, NotFound, Stale
from app.engine.game import Deal, Game
from app.features.boards.rows import StandingRow
from app.features.statistics import store as statistics
from app.games.rule_sets import RULE_SETS
from app.play import aid, finishes, history, steps
from app.play import store as game_store
from app.play.aid import Aid
from app.play.players import store as players
from app.play.players.rows import DeviceRow, PlayerRow
from app.play.rows import FinishRow, GameRow, HelpRow
from tests.records import ACCORDION, DEAL_1, DEAL_2, FIVE_PILES, moves_scoring

OPENING = moves_scoring(DEAL_1, 1)[:3]


@pytest.fixture
def wren(driver):
    return driver.join("Wren")


@pytest.mark.parametrize(
    "deal", [DEAL_1, Deal.numbered(FIVE_PILES, LAST_NUMBER), Deal.typed(ACCORDION, "5S 6D 9H 5H 5C")]
)
def test_a_game_reads_back_as_it_was_saved(driver, wren, deal):
    saved = driver.play(wren, driver.begin(wren, deal), moves_scoring(deal, None)[:2])
    saved = driver.step(wren, saved, Game.undo)
    assert (saved.revision, len(saved.moves), len(saved.undone)) == (3, 1, 1)
    assert driver.read(game_store.get, wren, saved.id) == saved
    assert driver.read(game_store.latest, wren, deal) == saved


def test_a_game_is_only_its_players(driver, wren):
    saved = driver.begin(wren)
    for player, game_id in [(driver.join("Vole"), saved.id), (None, saved.id), (wren, "a\0b"), (wren, "")]:
        with pytest.raises(NotFound):
            driver.read(game_store.get, player, game_id)


def test_a_stale_or_illegal_move_changes_nothing(driver, wren):
    before = driver.begin(wren)
    after = driver.play(wren, before, OPENING)
    with pytest.raises(Stale):
        driver.step(wren, before, Game.undo)
    with pytest.raises(IllegalMove):
        driver.step(wren, after, lambda game: game.play("AS-KD"))
    assert driver.read(game_store.get, wren, after.id) == after


def test_a_game_has_a_limit_on_revisions(driver, wren):
    worn = replace(driver.play(wren, driver.begin(wren), OPENING), revision=steps.MOST_REVISIONS)
    with pytest.raises(IllegalMove, match="limited"):
        driver.write(steps.take, wren, worn, worn.revision, Game.undo, driver.now)


def test_a_new_game_has_the_same_cards_and_ends_the_one_before(driver, wren):
    first = driver.play(wren, driver.begin(wren), OPENING)
    second = driver.begin(wren)
    assert (second.deal, second.moves) == (first.deal, ())
    assert driver.read(game_store.latest, wren, DEAL_1) == second
    with pytest.raises(Stale):
        driver.step(wren, first, Game.undo)


def test_unfinished_games_of_any_purpose_are_listed_and_the_last_touched_comes_first(driver, wren):
    older, newer = driver.begin(wren), driver.begin(wren, Deal.numbered(FIVE_PILES, 1))
    typed = driver.begin(wren, Deal.typed(ACCORDION, "5S 5H"))
    driver.finish(wren, deal=DEAL_2)
    older = driver.play(wren, older, OPENING)
    assert driver.read(history.unfinished, wren, 9) == [older, typed, newer]
    assert [driver.read(history.to_resume, wren, rules) for rules in (ACCORDION, FIVE_PILES)] == [
        older,
        newer,
    ]


def test_undo_is_an_aid_that_redo_does_not_take_back(driver, wren):
    saved = driver.play(wren, driver.begin(wren), OPENING)
    assert saved.aid == Aid.NONE
    assert driver.step(wren, driver.step(wren, saved, Game.undo), Game.redo).aid == Aid.UNDO


def test_restarting_before_a_move_is_no_aid(driver, wren):
    driver.begin(wren)
    assert driver.finish(wren).aid == Aid.NONE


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
def test_aid_follows_the_cards_within_a_family(driver, wren, deal, is_same):
    driver.play(wren, driver.begin(wren), OPENING)
    assert driver.begin(wren, deal).aid == (Aid.UNDO if is_same else Aid.NONE)
    driver.write(aid.note_help, wren, DEAL_1)
    assert driver.read(game_store.latest, wren, deal).aid == (Aid.SOLVER if is_same else Aid.NONE)
    assert driver.begin(wren, deal).aid == (Aid.SOLVER if is_same else Aid.NONE)
    assert driver.begin(driver.join("Vole"), deal).aid == Aid.NONE


def test_an_game_opened_before_a_rehearsal_is_not_classic(driver, wren):
    waiting = driver.begin(wren)
    driver.finish(wren, deal=Deal.typed(ACCORDION, " ".join(DEAL_1.deck)))
    assert driver.play(wren, waiting, OPENING).aid == Aid.UNDO


def test_a_finish_never_changes(driver, wren):
    saved = driver.finish(wren, 12, seconds=90)
    recorded = driver.read(finishes.get, saved.finish_id)
    assert (recorded.game.moves, recorded.score, recorded.milliseconds) == (saved.moves, 12, 90_000)
    driver.write(aid.note_help, wren, DEAL_1)
    assert driver.step(wren, saved, Game.undo).finish_id is None
    assert driver.read(finishes.get, saved.finish_id) == recorded


def test_finish_undo_and_finish_again_is_one_game_and_one_row(driver, wren):
    first = driver.finish(wren, 12)
    second = driver.step(wren, driver.step(wren, first, Game.undo), Game.redo)
    assert (second.finish_id, driver.rows_in(FinishRow)) == (first.finish_id, 1)
    assert driver.ranking() == driver.ranking(driver.board(1)) == [("Wren", 12)]
    assert [(own.games, own.histogram) for own in driver.read(statistics.figures, wren)] == [(1, {12: 1})]


def test_each_way_to_the_end_is_stored_once(driver, wren):
    saved = driver.begin(wren, Deal.typed(ACCORDION, "5S 6D 9H 5H"))
    finish_ids = []
    for move in ("5H-9H", "5H-5S") * 2:
        saved = driver.play(wren, saved, [move])
        finish_ids.append(saved.finish_id)
        saved = driver.step(wren, saved, Game.undo)
    assert finish_ids[:2] == finish_ids[2:]
    assert len(set(finish_ids) - {None}) == driver.rows_in(FinishRow) == 2


def test_typed_cards_with_no_move_are_over_at_once(driver, wren):
    saved = driver.begin(wren, Deal.typed(ACCORDION, "5S 6D"))
    assert driver.read(finishes.get, saved.finish_id).score == 2


def test_a_plan_survives_moves(driver, wren):
    saved = driver.begin(wren)
    driver.write(game_store.save, saved, replace(saved, plan=OPENING), driver.now)
    driver.play(wren, saved, OPENING[:1])
    assert driver.read(game_store.get, wren, saved.id).plan == OPENING


def test_erasing_a_player_leaves_nothing(driver, wren):
    driver.finish(wren)
    driver.write(aid.note_help, wren, DEAL_2)
    driver.write(players.erase, wren)
    assert not any(
        driver.rows_in(table) for table in (PlayerRow, DeviceRow, GameRow, FinishRow, HelpRow, StandingRow)
    )
