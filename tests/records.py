"""Plays real games into a database, by a clock that the test sets."""

import random
from datetime import UTC, datetime, timedelta
from functools import cache, partial

from sqlalchemy import func, select

from app.engine.coaching.mistakes import Mistake
from app.engine.game import Deal, Game
from app.engine.purpose import FREE
from app.engine.reason import Reason
from app.features.boards import store as boards
from app.features.boards.store import Board
from app.features.devices import store as transfers
from app.features.practice import store as practice
from app.games.rule_sets import RULE_SETS
from app.play import steps
from app.play import store as game_store
from app.play.aid import Aid
from app.play.players import store as players
from app.site.account import chores, merging

ACCORDION = RULE_SETS["accordion"]
FIVE_PILES = RULE_SETS["five-piles"]
MADE_UP_NAME = "Quiet Otter"
DEAL_1, DEAL_2 = Deal.numbered(ACCORDION, 1), Deal.numbered(ACCORDION, 2)
WEDNESDAY_NOON = datetime(2026, 3, 4, 12, tzinfo=UTC)

_WINS = {
    DEAL_1: "5S-9S 4S-7S 3D-8D 3D-7D 4H-QH AC-5C 6H-2H 9C-8C TC-9C AC-AH QD-9D 4S-TS TH-TD JH-TH 8H-JH 3D-3S "
    "6S-QS 8S-8H 4C-3C 6S-8S TC-2C 6D-3D 4C-AC 6C-TC 4D-4C 7H-9H 7C-7H 5D-2D 4D-QD 4S-AS 4H-4D 4H-3H KS-KH "
    "4S-4H 2S-4S JS-2S KS-5S 6D-AD 5D-JD 6C-QC 6S-JS 5H-5D KC-7C KS-KD 6S-KS 6C-JC 6D-6S 6C-KC 6H-5H 6D-6C "
    "6D-6H",
    DEAL_2: "3D-3H KH-7H 5H-KH TS-TC 7D-8D TD-6D AH-8H JH-TH 2S-TS 9D-5D AC-7C 6C-9C 2D-TD 9S-6S 6C-6H JC-6C "
    "JC-JS 8S-8C 9D-2D 9D-JD 3S-2S 2C-KC JC-5C 9D-KD JC-3C 4D-9D 9H-4H 2H-9H 5S-5H 7D-3D 5S-3S AS-5S AS-9S "
    "AD-7D JH-2H 4C-JC 4C-2C QH-QS AH-JH KS-8S 4S-KS QH-QC 4S-4D 4S-4C QH-QD AS-4S AH-AC AH-QH AD-AH AS-AD "
    "7S-AS",
}


@cache
def moves_scoring(deal, score):
    """A whole game that ends with that score; with any score, for None."""
    if score == 1 and deal in _WINS:
        return tuple(_WINS[deal].split())
    chance = random.Random(0)
    while True:
        position, moves = Game(deal).position, []
        while position.moves:
            moves.append(chance.choice(position.moves))
            position = position.after(moves[-1])
        if score in (None, position.score):
            return tuple(moves)


def keep_a_mistake(records, game_id, game):
    """For practice, as if the review of that finished game had blamed its first move."""
    mistake = Mistake(1, game.moves[0], "", 0.5, 0, Reason("best_line"), None, 1)
    [row] = practice.unkept(records, game_id, game, [mistake])
    records.insert(row)


class StoreDriver:
    """Acts on a database as the site would, with no requests."""

    def __init__(self, database):
        self.database = database
        self.now = WEDNESDAY_NOON
        self.tokens = {}

    def read(self, function, *arguments):
        with self.database.reading() as records:
            return function(records, *arguments)

    def write(self, function, *arguments):
        with self.database.writing() as records:
            return function(records, *arguments)

    def rows_in(self, table):
        with self.database.reading() as records:
            return records.core.scalar(select(func.count()).select_from(table))

    def join(self, name):
        self.now += timedelta(seconds=1)
        player, self.tokens[name] = self.write(players.create, self.now)
        return self.write(partial(players.rename, is_own=name != MADE_UP_NAME), player, name)

    def begin_merge(self, owner, here):
        """`here` says yes to a link of the owner's."""
        link = self.write(transfers.issue, owner, self.now)
        cookie = self.write(players.add_device, here)
        return self.write(transfers.redeem, transfers.Claim(link, cookie), self.now, merging.begin)

    def merge(self, owner, here):
        arrival = self.begin_merge(owner, here)
        chores.finish(self.database, arrival.leaving)
        return self.read(players.find, arrival.cookie)

    def begin(self, player, deal=DEAL_1):
        self.now += timedelta(seconds=1)
        return self.write(game_store.begin, player, deal, FREE, self.now)

    def step(self, player, saved, step):
        with self.database.writing() as records:
            stored = game_store.get(records, player, saved.id)
            return steps.take(records, player, stored, saved.revision, step, self.now)

    def play(self, player, saved, moves, seconds=60):
        """The last move comes `seconds` after the others."""
        with self.database.writing() as records:
            saved = game_store.get(records, player, saved.id)
            for number, move in enumerate(moves, 1):
                if number == len(moves):
                    self.now += timedelta(seconds=seconds)
                step = lambda game, move=move: game.play(move)  # noqa: E731
                saved = steps.take(records, player, saved, saved.revision, step, self.now)
        return saved

    def finish(self, player, score=None, deal=DEAL_1, seconds=60):
        return self.play(player, self.begin(player, deal), moves_scoring(deal, score), seconds)

    def board(self, number=None, period="all", most_aid=Aid.UNDO, rules=ACCORDION):
        return Board.current(rules, number, period, most_aid, self.now.date())

    def ranking(self, board=None):
        return [(entry.name, entry.score) for entry in self.read(boards.top, board or self.board(), 100)]
