"""Each reason is checked against the rules alone, on positions of careless and of careful play."""

import random
from itertools import chain

import pytest

from app.engine.cards import value_of
from app.engine.coaching.model_player import PractisedPlayer, player_at
from app.engine.position import move_ends
from app.platform.web.words import WRITTEN
from tests.engine.plain import best_score
from tests.games import new_game


class AccordionFacts:
    """A method for each code, which says whether its sentence is true."""

    def __init__(self, position, move, better, sweeper):
        self.before, self.after, self.sweeper = position, position.after(move), sweeper
        self.best, self.better = better and position.after(better), better
        self.card, self.target = move_ends(move)
        self.tops = position.tops

    def safe(self, position, leaps_only=False):
        for card, target in map(move_ends, position.moves):
            is_leap = position.tops.index(card) - position.tops.index(target) > 1
            if target[0] != self.sweeper and (card[0] != self.sweeper if is_leap else not leaps_only):
                yield card, target

    def leaps(self, position):
        return list(self.safe(position, leaps_only=True))

    def behind(self, position, card):
        return len(position.tops) - position.tops.index(card)

    def can_cover(self, position, card):
        return any(move.endswith(card) for move in position.moves)

    def no_sweeper_left(self, cards, gone, rank):
        return gone == self.sweeper and gone not in [top[0] for top in self.tops] and cards[0][0] == rank

    def spares_sweeper(self, cards):
        return (
            f"{self.card}-{cards[0]}" in self.before.moves and cards[0][0] == self.sweeper != self.target[0]
        )

    def leaves_sweepers(self, cards):
        return all(self.behind(self.before, c) == self.behind(self.after, c) for c in cards)

    def gives_up_sweeper(self, cards):
        return cards == (self.target,) and self.target[0] == self.sweeper

    covered_sweeper = gives_up_sweeper

    def sweeper_slides(self, cards):
        stays = self.behind(self.before, self.card) == self.behind(self.after, self.card)
        return stays and self.card[0] == self.sweeper

    def sweeper_leapt(self, cards, target=None):
        leaves = self.behind(self.before, self.card) < self.behind(self.after, self.card)
        return leaves and self.card[0] == self.sweeper

    sweeper_leaps = sweeper_leapt

    def sweeper_must_leap(self, cards):
        return self.sweeper_leapt(cards) and sum(move[3] != self.sweeper for move in self.before.moves) == 1

    def clears_behind(self, cards):
        return all(
            c[0] == self.sweeper and self.behind(self.after, c) < self.behind(self.before, c) for c in cards
        )

    def left_behind(self, cards, card):
        return self.better.startswith(card) and all(
            self.behind(self.best, c) < self.behind(self.before, c) for c in cards
        )

    def opens_leap(self, cards, leaps):
        return cards in self.leaps(self.after) and cards not in self.leaps(self.before)

    def keeps_leaps(self, cards, leaps):
        return leaps == len(self.leaps(self.after)) > 0

    def closed_leaps(self, cards, left, kept):
        return len(self.leaps(self.after)) == left < kept == len(self.leaps(self.best))

    def fewer_moves(self, cards, left, kept):
        return len([*self.safe(self.after)]) == left < kept == len([*self.safe(self.best)])

    def covers_first(self, cards):
        return self.target == self.tops[0]

    def opens_first(self, cards):
        return self.can_cover(self.after, self.tops[0]) and not self.can_cover(self.before, self.tops[0])

    def shut_front(self, cards):
        (card,) = cards
        return card in self.after.tops[:4] and self.can_cover(self.best, card) > self.can_cover(
            self.after, card
        )

    def dead_end(self, cards):
        return not self.after.moves

    def runs_dry(self, cards, left, kept):
        return best_score(self.after) <= left if self.after.score < 12 else kept < left

    def narrows(self, cards):
        return len(self.leaps(self.after)) >= len(self.leaps(self.best)) and self.target in cards

    def ending_wins(self, cards, left, score):
        return (left, score) == (self.before.score, best_score(self.after))

    ending_saves = ending_wins

    def missed_ending(self, cards, left, score):
        return best_score(self.best) == self.before.family.winning_score < score == best_score(self.after)


class FivePilesFacts:
    def __init__(self, position, move, better, sweeper):
        self.before, self.after, self.move = position, position.after(move), move
        self.best, self.better = better and position.after(better), better
        self.taken = set(self.after.discards) - set(position.discards)

    ending_wins = ending_saves = AccordionFacts.ending_wins
    missed_ending = AccordionFacts.missed_ending

    def pile(self, card):
        return next(pile for pile in self.before.piles if card in pile)

    def is_pair(self, cards):
        return sum(map(value_of, cards)) == 13 and self.pile(cards[0]) != self.pile(cards[1])

    def is_block(self, cards):
        pile = self.pile(cards[0])
        return sum(map(value_of, cards)) == 13 and cards[1] in pile[: pile.index(cards[0])]

    def to_come(self, cards):
        return sum(value_of(card) + value_of(other) == 13 for card in cards for other in self.before.stock)

    def king(self, cards):
        return self.move[0] == "K"

    def clears_block(self, cards):
        return self.is_block(cards) and cards[0] in self.taken

    def left_block(self, cards):
        return self.is_block(cards) and cards[0] not in self.taken

    def longer_pile(self, cards):
        return self.is_longer(*cards) and cards[0] in self.taken

    def shorter_pile(self, cards):
        return self.is_longer(*cards) and cards[1] in self.taken

    def is_longer(self, card, other):
        return card[0] == other[0] and len(self.pile(card)) > len(self.pile(other))

    def uncovers_pair(self, cards):
        return "-".join(cards) in set(self.after.moves) - set(self.before.moves)

    def takes_pair(self, cards):
        return set(cards) == self.taken and len(self.before.stock) > 2

    def nothing_to_pair(self, cards):
        return not any("-" in move for move in self.before.moves)

    def last_partners(self, cards):
        return cards[0] in self.taken and not self.to_come(cards)

    def turns_reserve(self, cards):
        return len(self.after.reserve) == len(self.before.stock) == 2

    def holds_pair(self, cards, to_come):
        return "-".join(cards) in self.before.moves and to_come == self.to_come(cards)

    spent_pair = holds_pair

    def holds_for_block(self, cards):
        return self.is_pair(cards[:2]) and set(cards[2:]) <= set(self.pile(cards[2]))

    def holds_lone_cards(self, cards):
        return self.is_pair(cards[:2]) and all(len(self.pile(card)) == 1 for card in cards[:2])

    def dealt_over_pair(self, cards):
        return self.move == "deal" and self.is_pair(cards)

    def wrong_partner(self, cards):
        return self.is_pair(cards) and cards[0] in self.taken and cards[1] not in self.taken

    def choked_pile(self, cards):
        left = chain(*self.after.piles, self.after.stock)
        kin = [card for card in left if value_of(card) in (value_of(cards[0]), 13 - value_of(cards[0]))]
        return set(cards) <= set(self.pile(cards[0])) and len(cards) > len(kin) - len(cards)


def games_under_way(rules, deals):
    """Mostly the player's own moves, so that some games reach an ending that can be won."""
    for number in range(1, deals + 1):
        game, dice = new_game(rules, number), random.Random(number)
        while game.position.moves:
            yield game
            is_careful = dice.random() < (0.97 if number % 2 else 0.6)
            game = game.play(player_at(game).line()[0] if is_careful else dice.choice(game.position.moves))


def check(facts, game, reason):
    assert getattr(facts, reason.code)(**reason.about), (game.deal.number, game.moves, reason)
    assert set(reason.about["cards"]) <= game.position.table.face_up
    assert game.coach.habit_of(reason)
    assert WRITTEN.say(reason, game.family).endswith(".")


CASES = [
    ("accordion", AccordionFacts, 12, 12),
    ("accordion-long-reach", AccordionFacts, 2, 8),
    ("accordion-wild", AccordionFacts, 2, 8),
    ("five-piles", FivePilesFacts, 60, 10),
]


@pytest.mark.parametrize(("rules", "facts", "deals", "kinds"), CASES)
def test_what_is_said_for_any_move_is_true(rules, facts, deals, kinds):
    said = set()
    for game in games_under_way(rules, deals):
        player = player_at(game)
        for move in game.position.moves:
            check(facts(game.position, move, None, player.strategy), game, reason := player.reason_for(move))
            said.add(reason.code)
    assert len(said) >= kinds


@pytest.mark.parametrize(
    ("rules", "facts", "deals"), [("accordion", AccordionFacts, 3), ("five-piles", FivePilesFacts, 25)]
)
def test_what_is_said_against_a_bad_move_is_true(rules, facts, deals):
    said = set()
    for game in games_under_way(rules, deals):
        player = player_at(game)
        assert isinstance(player, PractisedPlayer)
        if len(game.position.moves) == 1 or not player.chance():
            continue
        best = player.chance_after(player.ranked_moves()[0])
        for move in player.ranked_moves()[1:][-3:]:
            if not player.is_nearly(player.chance_after(move), best):
                better, reason = player.improve_on(move)
                check(facts(game.position, move, better, player.strategy), game, reason)
                said.add(reason.code)
    assert len(said) >= 5


@pytest.mark.parametrize("name", ["accordion", "five-piles"])
def test_every_reason_has_a_sentence_and_every_habit_a_name(name):
    game = new_game(name, 1)
    words, habits = WRITTEN.face(game.family), game.coach.reasons_by_habit
    assert [code for code in chain(*habits.values()) if not hasattr(words, code)] == []
    assert all(words.habit_to_learn(habit) for habit in habits)
