"""Every table that refers to players takes part, whoever adds it."""

import json
from datetime import UTC, date, datetime
from functools import partial

import pytest
from sqlalchemy import Boolean, Date, Float, Integer, func, select, true
from sqlmodel import update

from app.engine.errors import NotFound
from app.features.daily import known_deals
from app.features.devices import store as transfers
from app.platform.database import batches
from app.play import finishes
from app.play.caretaker import Caretaker
from app.play.players import store as players
from app.play.players.belonging import Exported
from app.play.rows import FinishRow
from app.site.account import chores, erasing, export, moderation
from app.site.account.belongings import BELONGINGS, PLAYER_COLUMNS
from app.site.features import SCHEMA
from tests.records import ACCORDION, DEAL_2
from tests.servers import wait_until


def rows_of(driver, player):
    with driver.database.reading() as records:
        return {
            str(column): records.core.scalar(select(func.count()).where(column == player.id))
            for column in PLAYER_COLUMNS
        }


def with_a_row_everywhere(driver, name):
    """A real daily, and a made-up row in each table that playing it did not fill."""
    player = driver.join(name)
    driver.write(known_deals.remember, ACCORDION, driver.now.date(), 1)
    driver.finish(player, 12)
    with driver.database.writing() as records:
        for column in reversed(PLAYER_COLUMNS):
            if not records.core.execute(select(column).where(column == player.id)).first():
                others = [c.name for c in PLAYER_COLUMNS if c.table is column.table and c is not column]
                rivals = {name: players.create(records, driver.now)[0].id for name in others}
                made_up_row(records, column.table, player, **rivals)
    return player


def made_up_row(records, table, player, **given):
    row = {column.name: made_up_value(records, column, player) for column in table.columns} | given
    records.core.execute(table.insert(), row)
    return row


def made_up_value(records, column, player):
    for key in column.foreign_keys:
        parent = key.column.table
        if parent.name == "players":
            return player.id
        theirs = parent.c.player_id == player.id if "player_id" in parent.c else true()
        found = records.core.scalar(select(key.column).where(theirs))
        return found or made_up_row(records, parent, player)[key.column.name]
    if column.name in ("rules", "family"):
        return "accordion"
    if column.name == "is_removed":  # A race ends when nobody is left in it.
        return False
    if column.name == "seat":
        return records.core.scalar(select(func.count()).select_from(column.table))
    if "DATETIME" in str(column.type):
        return datetime(2026, 3, 2, tzinfo=UTC)
    values = {Boolean: True, Integer: 1, Float: 1.0, Date: date(2026, 3, 2)}
    plain = (value for kind, value in values.items() if isinstance(column.type, kind))
    return next(plain, player.id)


def test_every_table_that_refers_to_players_says_how_it_takes_part():
    said = sorted(belonging.table.name for belonging in BELONGINGS)
    assert said == sorted({column.table.name for column in PLAYER_COLUMNS}), "See each feature.py."
    exports = [belonging.export for belonging in BELONGINGS]
    keys = ["name", *(export.key for export in exports if isinstance(export, Exported))]
    assert len(set(keys)) == len(keys)
    assert all(export.because for export in exports if not isinstance(export, Exported))


def test_every_column_for_a_player_is_an_indexed_foreign_key_that_lets_them_go():
    named = {str(c) for table in SCHEMA.sorted_tables for c in table.c if c.name.endswith("player_id")}
    assert named <= {str(column) for column in PLAYER_COLUMNS}
    for column in PLAYER_COLUMNS:
        assert all(key.ondelete in ("CASCADE", "SET NULL") for key in column.foreign_keys), column
        indexes = [column.table.primary_key, *column.table.indexes]
        assert any(index.columns[0] is column for index in indexes), column


def test_a_merge_hands_over_every_table(driver):
    laptop, phone = driver.join("Laptop"), with_a_row_everywhere(driver, "Phone")
    assert all(rows_of(driver, phone).values())
    assert [
        column for column, count in rows_of(driver, driver.merge(laptop, phone)).items() if not count
    ] == []


def test_a_merge_copes_with_rows_that_both_players_have(driver):
    laptop, phone = (with_a_row_everywhere(driver, name) for name in ("Laptop", "Phone"))
    assert all(rows_of(driver, driver.merge(laptop, phone)).values())
    assert not any(rows_of(driver, phone).values())


def test_the_export_has_every_list_even_for_a_stranger(driver):
    wren = driver.join('山雀 "')
    driver.finish(wren)
    keys = {belonging.export.key for belonging in BELONGINGS if isinstance(belonging.export, Exported)}
    for player, name, games in [(wren, wren.name, 1), (None, None, 0)]:
        exported = json.loads(
            driver.read(lambda records, player=player: "".join(export.pieces(records, player)))
        )
        assert (exported.keys(), exported["name"], len(exported["games"])) == (
            {"name", "language", *keys},
            name,
            games,
        )


def test_the_export_times_a_finish_as_the_boards_do(driver):
    wren = driver.join("Wren")
    saved = driver.finish(wren, seconds=90)
    driver.write(lambda records: records.exec(update(FinishRow).values(paused_milliseconds=1500)))
    [game] = json.loads(driver.read(lambda records: "".join(export.pieces(records, wren))))["games"]
    assert (
        1000 * game["finishes"][0]["seconds"]
        == driver.read(finishes.get, saved.finish_id).milliseconds
        == 88_500
    )


def test_a_deletion_is_whole_to_others_at_once_and_can_be_finished_later(driver, monkeypatch):
    monkeypatch.setattr(batches, "ROWS_AT_A_TIME", 1)
    wren, vole = (with_a_row_everywhere(driver, name) for name in ("Wren", "Vole"))
    game = driver.finish(wren, 10, DEAL_2)
    voles = rows_of(driver, vole)
    link = driver.write(transfers.issue, wren, driver.now, None, "recovery")
    driver.write(erasing.begin, wren, driver.now)
    assert not driver.write(chores.step, wren.id)

    assert driver.rows_in(FinishRow) == 3
    assert driver.ranking() == [("Vole", 12)]
    assert driver.read(players.find, driver.tokens["Wren"]) is None
    assert wren.id not in [row.id for row, _ in driver.read(moderation.search, "", 99)]
    for look, *arguments in [
        (finishes.get, game.finish_id),
        (transfers.owner, transfers.Claim(link), driver.now),
        (moderation.identify, wren.id),
    ]:
        with pytest.raises(NotFound):
            driver.read(look, *arguments)

    caretaker = Caretaker([partial(chores.finish_all, driver.database)], 60)
    wait_until(lambda: not chores.unfinished(driver.database))
    caretaker.close()
    assert not any(rows_of(driver, wren).values())
    assert rows_of(driver, vole) == voles
