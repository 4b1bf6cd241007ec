from datetime import timedelta

import pytest

from app.engine.game import Deal, Game
from app.features.devices import store as transfers
from app.play import aid
from app.play import store as games
from app.play.players import store as players
from app.play.players.rows import PlayerRow
from app.play.rows import GameRow
from app.site.account import moderation, pruning
from app.site.account.belongings import BELONGINGS
from tests.records import ACCORDION, DEAL_1, DEAL_2, moves_scoring
from tests.site.test_belongings import made_up_row

NAMELESS = "Quiet Otter"


def prune(club, dry_run=False):
    return pruning.prune(
        club.database, club.now + timedelta(hours=1), club.now + timedelta(days=1), dry_run=dry_run
    )


def test_a_dry_run_counts_what_a_real_one_removes(club, monkeypatch):
    monkeypatch.setattr(pruning, "_ROWS_TO_A_PAGE", 2)
    for _ in range(3):
        visitor = club.join(NAMELESS)
        club.begin(visitor)
    club.write(transfers.issue, visitor, club.now)
    club.begin(club.join("Named"))
    assert prune(club, dry_run=True) == (4, 3)
    assert [club.rows_in(table) for table in (GameRow, PlayerRow)] == [4, 4]
    assert prune(club) == (4, 3)
    assert [club.rows_in(table) for table in (GameRow, PlayerRow)] == [0, 1]


def test_an_empty_player_with_many_devices_is_removed_too(club):
    crowded, _ = club.join(NAMELESS), club.join(NAMELESS)
    club.write(lambda records: [players.add_device(records, crowded) for _ in range(20)])
    assert prune(club) == (0, 2)
    assert club.rows_in(PlayerRow) == 0


def test_what_is_recent_is_spared(club):
    old, cut_off = club.join(NAMELESS), club.now + timedelta(days=1)
    club.now += timedelta(days=2)
    club.begin(old)
    club.join(NAMELESS)
    assert pruning.prune(club.database, cut_off, club.now, dry_run=False) == (0, 0)


def test_a_finish_without_a_move_and_a_game_undone_to_its_start_are_spared(club):
    stuck = club.begin(club.join(NAMELESS), Deal.typed(ACCORDION, "AS 2H"))
    assert stuck.finish_id and not stuck.revision
    player = club.join(NAMELESS)
    club.step(player, club.play(player, club.begin(player), moves_scoring(DEAL_1, 1)[:1]), Game.undo)
    assert prune(club) == (0, 0)


def test_a_recovery_link_help_or_being_hidden_spares_a_player(club):
    club.write(transfers.issue, club.join(NAMELESS), club.now, None, "recovery")
    club.write(aid.note_help, club.join(NAMELESS), DEAL_2)
    club.write(moderation.set_hidden, club.join(NAMELESS), True)
    assert prune(club) == (0, 0)


def test_a_row_of_worth_in_any_table_spares_a_player(club):
    worthy = [belonging.table for belonging in BELONGINGS if belonging.is_of_worth is True]
    assert "members" in [table.name for table in worthy]
    for table in worthy:
        club.write(made_up_row, table, club.join(NAMELESS))
    assert prune(club).players == 0


@pytest.mark.parametrize("pages_before_return", [0, 1])
def test_one_who_comes_back_meanwhile_loses_nothing(club, monkeypatch, pages_before_return):
    player, pages, seen = club.join(NAMELESS), pruning._pages, []
    club.begin(player)

    def overtaken(*arguments):
        for page in pages(*arguments):
            if len(seen) == pages_before_return:
                game = club.read(games.latest, player, DEAL_1) or club.begin(player)
                club.play(player, game, moves_scoring(DEAL_1, 1)[:1])
            seen.append(page)
            yield page

    monkeypatch.setattr(pruning, "_pages", overtaken)
    prune(club)
    assert club.read(players.find, club.tokens[NAMELESS]) == player
    assert club.read(games.latest, player, DEAL_1).revision == 1
