"""No write grows with what a player has piled up. Work is counted in SQLite's instructions, not timed."""

import re
import shutil
from collections import Counter
from contextlib import closing
from datetime import timedelta

import pytest
from sqlalchemy import event

from app.engine.game import Deal, Game
from app.engine.purpose import FREE, Purpose
from app.features.challenges import links
from app.features.clubs import store as clubs
from app.features.clubs.rows import ClubRow, MemberRow
from app.features.daily import known_deals
from app.features.learn import store as lessons
from app.features.options import store as options
from app.features.options.rows import OptionRow
from app.features.practice import store as practice
from app.features.races import lobby
from app.features.ratings import ledger
from app.features.ratings import store as ratings
from app.platform.database import batches, schema, traces
from app.platform.database.connection import Database
from app.play import aid, steps, strict
from app.play import store as game_store
from app.play.players import store as players
from app.site.account import chores, erasing, merging
from tests.records import ACCORDION, DEAL_1, DEAL_2, FIVE_PILES, StoreDriver, keep_a_mistake, moves_scoring

FEW, MANY, BATCH = 16, 64, 8


def finished(records, player, deal, when, purpose=FREE):
    saved = game_store.begin(records, player, deal, purpose, when)
    whole = Game(deal, moves_scoring(deal, None))
    saved = steps.take(records, player, saved, 0, lambda game: game.play(whole.moves[0]), when)
    return steps.take(records, player, saved, 1, lambda _: whole, when + timedelta(minutes=1))


def give_up_rated(records, player, when):
    purpose = ledger.purpose_for(records, player, ACCORDION, when)
    game = strict.begin(records, player.id, strict.draw(ACCORDION), purpose, when)
    strict.cut_short(records, player, game, when + timedelta(minutes=1))
    ledger.count(records, game.id, ([50, 52], 51))


def pile_up(records, player, rival, count, now):
    """`count` of everything. Games of today's deal begin at `now`, one a second."""
    first = finished(records, player, DEAL_1, now)
    for number in range(1, count):
        when, weeks_ago = now + timedelta(seconds=number), now - timedelta(weeks=number)
        game_store.begin(records, player, Deal.numbered(FIVE_PILES, 1), FREE, when)
        game_store.begin(records, player, DEAL_1, FREE, when)
        again = finished(records, player, DEAL_1, when)
        keep_a_mistake(records, again.id, again)
        links.take_up(records, rival, again.id, when)
        links.take_up(records, players.create(records, now)[0], first.id, when)

        known_deals.remember(records, ACCORDION, weeks_ago.date(), 100 + number)
        finished(records, player, Deal.numbered(ACCORDION, 100 + number), weeks_ago)
        aid.note_help(records, player, Deal.numbered(FIVE_PILES, 100 + number))

        players.add_device(records, player)
        club = ClubRow(
            id=f"{player.id}{number}", name="Waders", invite=f"{player.id}{number}", created_at=now
        )
        records.insert(club)  # As merges leave them.
        for seat, member in enumerate([player, rival][: 1 + number % 2]):
            records.insert(MemberRow(club_id=club.id, player_id=member.id, seat=seat, joined_at=when))

        give_up_rated(records, player, weeks_ago)
        race = lobby.create(records, player, ACCORDION, when, club_id=f"{player.id}2" if number > 1 else None)
        lobby.start(records, player, race.id, when)  # Its game stays sealed.


@pytest.fixture(scope="module")
def piles(tmp_path_factory):
    """For each size, a database's file and its site, where Wren and Vole have both piled that much up."""
    made = {}
    for count in (FEW, MANY):
        with closing(Database(f"sqlite:///{tmp_path_factory.mktemp('pile') / 'site.db'}")) as database:
            schema.migrate(database)
            site = StoreDriver(database)
            wren, vole = site.join("Wren"), site.join("Vole")
            site.write(known_deals.remember, ACCORDION, site.now.date(), 1)
            site.write(aid.note_help, vole, DEAL_1)
            site.write(pile_up, vole, wren, count, site.now - timedelta(hours=2))
            site.write(pile_up, wren, vole, count, site.now - timedelta(hours=1))
        made[count] = database.file, site
    return made


class Meter(StoreDriver):
    """Keeps the most instructions that each statement took, and the most statements that a write had."""

    def __init__(self, database, filled):
        super().__init__(database)
        self.now, self.tokens, self.most = filled.now, filled.tokens, Counter()
        self.wren, self.vole = (self.read(players.find, self.tokens[name]) for name in ("Wren", "Vole"))

    def write(self, function, *arguments):
        runs = []

        def begin_statement(_connection, _cursor, statement, *_):
            runs.append([re.sub(r"\?(, \?)+", "?", statement), 0])

        def count():
            if runs:
                runs[-1][1] += 1

        with self.database.writing() as records:
            sqlite = records.core.connection.driver_connection
            event.listen(records.core, "before_cursor_execute", begin_statement)
            sqlite.set_progress_handler(count, 1)
            try:
                answer = function(records, *arguments)
            finally:
                sqlite.set_progress_handler(None, 1)
                event.remove(records.core, "before_cursor_execute", begin_statement)
        for statement, instructions in [*runs, ("statements", len(runs))]:
            self.most[statement] = max(self.most[statement], instructions)
        return answer

    def remove(self, player_id):
        while not self.write(chores.step, player_id):
            pass


def merge(site):
    site.remove(site.begin_merge(site.wren, site.vole).leaving)


def delete(site):
    site.write(erasing.begin, site.wren, site.now)
    site.remove(site.wren.id)


def sign_others_out(site):
    while not site.write(players.forget_other_devices, site.wren, site.tokens["Wren"]):
        pass
    assert not site.write(players.has_other_devices, site.wren, [site.tokens["Wren"]])


def play(site):
    challenge = site.write(finished, site.vole, DEAL_1, site.now).finish_id
    site.write(finished, site.wren, DEAL_1, site.now, Purpose("challenge", challenge))
    site.write(finished, site.wren, Deal.numbered(FIVE_PILES, 1), site.now)
    site.write(game_store.latest, site.wren, DEAL_1)


def play_another_day_of_the_week(site):
    site.now += timedelta(days=1)
    site.write(known_deals.remember, ACCORDION, site.now.date(), 2)
    site.write(finished, site.wren, DEAL_2, site.now)


def practise(site):
    lost = site.write(finished, site.wren, DEAL_1, site.now)
    site.write(keep_a_mistake, lost.id, lost)
    site.write(aid.note_help, site.wren, site.write(practice.next_due, site.wren, site.now).game.deal)


def run_clubs(site):
    first = site.write(clubs.page_of, site.wren)
    site.write(clubs.page_of, site.wren, first.clubs[0].id)
    site.write(clubs.founded, site.wren, "Divers")
    site.write(clubs.remove, site.wren, f"{site.wren.id}1", site.vole.id)
    site.write(clubs.leave, site.wren, f"{site.wren.id}1")


def end_a_club_that_has_raced(site):
    site.write(clubs.choose_view, site.wren, f"{site.wren.id}2", aid.Aid.NONE)
    site.write(clubs.leave, site.wren, f"{site.wren.id}2")


def race(site):
    club_id = f"{site.wren.id}2"
    site.write(lobby.open_in, club_id, site.now)
    made = site.write(lobby.create, site.wren, ACCORDION, site.now, club_id)
    site.write(lobby.join, site.vole, made.id, site.now)
    site.write(lobby.start, site.wren, made.id, site.now)


def play_rated(site):
    site.write(ratings.under_way, site.wren, ACCORDION)
    for when in (site.now, site.now - timedelta(weeks=999)):
        site.write(give_up_rated, site.wren, when)


def learn(site):
    site.write(lessons.tick, site.wren, "build-a-bridge")
    site.write(aid.note_help, site.wren, Deal(FIVE_PILES, DEAL_2.deck))


@pytest.mark.parametrize(
    "work",
    [
        merge,
        delete,
        sign_others_out,
        play,
        play_another_day_of_the_week,
        practise,
        run_clubs,
        end_a_club_that_has_raced,
        race,
        play_rated,
        learn,
    ],
)
@pytest.mark.thorough
def test_a_greater_pile_makes_no_write_dearer(piles, work, tmp_path, monkeypatch):
    for module, limit in [(batches, "ROWS_AT_A_TIME"), (batches, "GAMES_AT_A_TIME"), (clubs, "MOST_CLUBS")]:
        monkeypatch.setattr(module, limit, BATCH)
    monkeypatch.setattr(traces, "_NEIGHBOURS", BATCH)
    monkeypatch.setattr(merging, "_BATCHES_WEIGHED", 1)
    most = {}
    for count, (file, filled) in piles.items():
        with closing(Database(f"sqlite:///{shutil.copy(file, tmp_path / f'{count}.db')}")) as database:
            site = Meter(database, filled)
            work(site)
            most[count] = site.most
    # Batches differ in what they happen to hold. A walk through a pile takes several instructions a row.
    grown = {
        statement: (most[FEW][statement], cost)
        for statement, cost in most[MANY].items()
        if cost > 2 * most[FEW][statement] + MANY - FEW
    }
    assert grown == {}


def test_merges_pile_up_no_options_and_leave_them_open_to_change(driver):
    wren, phone = driver.join("Wren"), driver.join("Phone")
    for player, count in [(wren, options.MOST_OPTIONS - 1), (phone, 5)]:
        driver.write(options.change, player, {f"{player.name}-{number}": True for number in range(count)})
    wren = driver.merge(wren, phone)
    assert len(driver.read(options.of, wren)) == options.MOST_OPTIONS
    driver.write(lambda records: records.insert(OptionRow(player_id=wren.id, name="older", is_on=True)))
    assert driver.write(options.change, wren, {"older": False})["older"] is False
