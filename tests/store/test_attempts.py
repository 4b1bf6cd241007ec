from dataclasses import replace

import pytest

from app.game import Deal, Game
from app.rules.deals import LAST_NUMBER
from app.rules.errors import IllegalMove, NotFound
from app.rules.rule_sets import RULE_SETS
from app.store import attempts, finishes, players, statistics
from app.store.tables import DEVICES, FINISHES, GAMES, HELPS, PLAYERS, STANDINGS, Aid
from tests.store.club import ACCORDION, DEAL_1, DEAL_2, FIVE_PILES, moves_scoring

OPENING = moves_scoring(DEAL_1, 1)[:3]


@pytest.fixture
def wren(club):
    return club.join("Wren")


@pytest.mark.parametrize(
    "deal", [DEAL_1, Deal.numbered(FIVE_PILES, LAST_NUMBER), Deal.typed(ACCORDION, "5S 6D 9H 5H 5C")]
)
def test_a_game_reads_back_as_it_was_saved(club, wren, deal):
    attempt = club.play(wren, club.begin(wren, deal), moves_scoring(deal, None)[:2])
    attempt = club.step(wren, attempt, Game.undo)
    assert (attempt.revision, len(attempt.game.moves), len(attempt.game.undone)) == (3, 1, 1)
    assert club.read(attempts.get, wren, attempt.id) == attempt
    assert club.read(attempts.latest, wren, deal) == attempt


def test_a_game_is_only_its_players(club, wren):
    attempt = club.begin(wren)
    for player, game_id in [(club.join("Vole"), attempt.id), (None, attempt.id), (wren, "a\0b"), (wren, "")]:
        with pytest.raises(NotFound):
            club.read(attempts.get, player, game_id)


def test_a_stale_or_illegal_move_changes_nothing(club, wren):
    before = club.begin(wren)
    after = club.play(wren, before, OPENING)
    with pytest.raises(attempts.Stale):
        club.step(wren, before, Game.undo)
    with pytest.raises(IllegalMove):
        club.step(wren, after, lambda game: game.play("AS-KD"))
    assert club.read(attempts.get, wren, after.id) == after


def test_a_game_has_a_limit_on_revisions(club, wren):
    worn = replace(club.play(wren, club.begin(wren), OPENING), revision=attempts.MOST_REVISIONS)
    with pytest.raises(IllegalMove, match="limited"):
        club.write(attempts.advance, wren, worn, worn.revision, Game.undo, club.now)


def test_a_new_attempt_has_the_same_cards_and_ends_the_one_before(club, wren):
    first = club.play(wren, club.begin(wren), OPENING)
    second = club.begin(wren)
    assert second.game == Game(first.game.deal)
    assert club.read(attempts.latest, wren, DEAL_1) == second
    with pytest.raises(attempts.Stale):
        club.step(wren, first, Game.undo)


def test_unfinished_games_are_numbered_and_the_last_touched_comes_first(club, wren):
    older, newer = club.begin(wren), club.begin(wren, Deal.numbered(FIVE_PILES, 1))
    club.begin(wren, Deal.typed(ACCORDION, "5S 5H"))
    club.finish(wren, deal=DEAL_2)
    older = club.play(wren, older, OPENING)
    assert club.read(attempts.unfinished, wren, 9) == [older, newer]
    assert club.read(attempts.unfinished, wren, 9, FIVE_PILES) == [newer]


def test_only_attempts_with_a_move_were_played(club, wren):
    club.begin(wren)
    first, second = club.finish(wren), club.finish(wren, deal=DEAL_2)
    assert club.read(attempts.played, wren) == [second, first]
    assert club.read(attempts.played, wren, 1) == [second]


def test_undo_is_an_aid_that_redo_does_not_take_back(club, wren):
    attempt = club.play(wren, club.begin(wren), OPENING)
    assert attempt.aid == Aid.NONE
    assert club.step(wren, club.step(wren, attempt, Game.undo), Game.redo).aid == Aid.UNDO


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
    club.write(attempts.note_help, wren, DEAL_1)
    assert club.read(attempts.latest, wren, deal).aid == (Aid.SOLVER if is_same else Aid.NONE)
    assert club.begin(wren, deal).aid == (Aid.SOLVER if is_same else Aid.NONE)
    assert club.begin(club.join("Vole"), deal).aid == Aid.NONE


def test_an_attempt_opened_before_a_rehearsal_is_not_classic(club, wren):
    waiting = club.begin(wren)
    club.finish(wren, deal=Deal.typed(ACCORDION, " ".join(DEAL_1.deck)))
    assert club.play(wren, waiting, OPENING).aid == Aid.UNDO


def test_a_finish_never_changes(club, wren):
    attempt = club.finish(wren, 12, seconds=90)
    recorded, name = club.read(finishes.get, attempt.finish_id)
    assert (recorded.game, recorded.score, recorded.milliseconds, name) == (attempt.game, 12, 90_000, "Wren")
    club.write(attempts.note_help, wren, DEAL_1)
    assert club.step(wren, attempt, Game.undo).finish_id is None
    assert club.read(finishes.get, attempt.finish_id) == (recorded, "Wren")


def test_finish_undo_and_finish_again_is_one_game_and_one_row(club, wren):
    first = club.finish(wren, 12)
    second = club.step(wren, club.step(wren, first, Game.undo), Game.redo)
    assert second.finish_id not in (None, first.finish_id)
    assert club.ranking() == club.ranking(club.board(1)) == [("Wren", 12)]
    assert [(record.games, record.scores) for record in club.read(statistics.records, wren)] == [(1, [12])]


def test_typed_cards_with_no_move_are_over_at_once(club, wren):
    attempt = club.begin(wren, Deal.typed(ACCORDION, "5S 6D"))
    assert club.read(finishes.get, attempt.finish_id)[0].score == 2


def test_a_plan_survives_moves(club, wren):
    attempt = club.begin(wren)
    club.write(attempts.keep_plan, attempt, OPENING)
    club.play(wren, attempt, OPENING[:1])
    assert club.read(attempts.get, wren, attempt.id).plan == OPENING


def test_typed_wins_count_by_size_unless_the_solver_helped(club, wren):
    helped = Deal.typed(ACCORDION, "AS 2S 3S 4S")
    club.write(attempts.note_help, wren, helped)
    for deal in (helped, Deal.typed(ACCORDION, "AS 2S 3S"), Deal.typed(ACCORDION, "AS 2S 3S 4S 9H"), DEAL_1):
        club.finish(wren, 1 if deal == DEAL_1 else None, deal)
    assert club.read(finishes.typed_sizes_won, wren.id, ACCORDION) == {3}


def test_erasing_a_player_leaves_nothing(club, wren):
    club.finish(wren)
    club.write(attempts.note_help, wren, DEAL_2)
    club.write(players.erase, wren)
    assert not any(club.rows_in(table) for table in (PLAYERS, DEVICES, GAMES, FINISHES, HELPS, STANDINGS))
