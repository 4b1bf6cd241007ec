"""Each reason is checked against the rules alone, on positions of careless and of careful play."""

import random
from functools import cache, reduce
from itertools import chain

import pytest

from app.engine.cards import value_of
from app.engine.coaching.analysis import analyse
from app.engine.coaching.model_player import player_at
from app.engine.game import Deal, Game
from app.engine.position import move_ends
from app.games.accordion.sweep import Sweep
from app.games.five_piles.reasons import against_proved
from app.games.rule_sets import RULE_SETS
from app.platform.web.words import written
from tests.engine.plain import best_score
from tests.games import new_game


def after(position, line):
    return reduce(lambda so_far, move: so_far.after(move), line, position)


class Facts:
    """A method for each code, which says whether its sentence is true."""

    def __init__(self, position, move, better, sweeper):
        self.before, self.move, self.after = position, move, position.after(move)
        self.better, self.sweeper = better, sweeper
        self.card, self.target = move_ends(move)

    def no_short_reason(self, cards):
        return not cards

    no_short_reason_for = no_short_reason


class AccordionFacts(Facts):
    def reach(self, position, move):
        source, target = map(position.tops.index, move_ends(move))
        return source - target

    def safe(self, position):
        spare = (move for move in position.moves if move[3] != self.sweeper)
        return [move for move in spare if move[0] != self.sweeper or self.reach(position, move) == 1]

    def depth(self, position, card):
        return sum(top[0] == self.sweeper for top in position.tops[: position.tops.index(card)])

    def is_stranded(self, card, position=None):
        return card[0] != self.sweeper and self.depth(position or self.before, card) > 0

    def clears(self, position, move, card):
        following = position.after(move)
        if card not in following.tops:
            return True
        return (
            move[:2] == card
            and move[3] != self.sweeper
            and self.depth(following, card) < self.depth(position, card)
        )

    def shows(self, line, card, first):
        return line[0] == first and self.clears(after(self.before, line[:-1]), line[-1], card)

    def has_way_out(self, position, card, moves):
        return moves > 0 and any(
            self.clears(position, move, card) or self.has_way_out(position.after(move), card, moves - 1)
            for move in self.safe(position)
        )

    def longest_safe_run(self, position):
        return max(
            (1 + self.longest_safe_run(position.after(move)) for move in self.safe(position)), default=0
        )

    def passed(self):
        tops = self.before.tops
        return tops[tops.index(self.target) + 1 : tops.index(self.card)]

    def no_sweeper_left(self, cards, gone, rank):
        return gone == self.sweeper not in [top[0] for top in self.before.tops] and cards[0][0] == rank

    def changes_sweeper(self, cards, rank):
        is_on_top = rank in [top[0] for top in self.after.tops]
        return cards == (self.target,) and self.target[0] == self.sweeper != rank and is_on_top

    def gives_up_sweeper(self, cards, is_forced):
        return (
            cards == (self.target,)
            and self.target[0] == self.sweeper
            and is_forced != bool(self.safe(self.before))
        )

    def collects_stranded(self, cards, line):
        is_sweep = self.card[0] == self.sweeper and not self.passed()
        return cards == (self.target, self.card) and is_sweep and self.is_stranded(self.target)

    def clears_in_time(self, cards, line):
        return self.shows(line, cards[0], self.move)

    def leaps_clear(self, cards, line):
        return self.shows(line, self.card, self.move) and set(cards[1:]) <= set(self.passed())

    def opens_the_way(self, cards, line):
        return self.shows(line, cards[0], self.move) and len(line) > 1

    def builds_bridge(self, cards, line):
        return self.opens_the_way(cards, line) and self.is_stranded(cards[0]) and line[-1][:2] == cards[0]

    def covers_first(self, cards, line):
        return cards == (self.target,) == self.before.tops[:1]

    def opens_move(self, cards, line):
        return line[0] == self.move and line[1] not in self.before.moves

    def keeps_move(self, cards, line):
        return line[0] == self.move and line[1] in self.before.moves

    def ending_wins(self, cards, line, left):
        return line[0] == self.move and after(self.before, line).is_won and left == self.before.score

    def ending_saves(self, cards, line):
        return after(self.before, line).tops == cards and len(cards) == best_score(self.before) > 1

    def covered_sweeper(self, cards, line):
        return (
            cards[0] == self.target
            and cards[0][0] == self.sweeper != self.better[3]
            and cards[-1][1] == cards[0][1]
        )

    def sweeper_leapt(self, cards, line):
        return cards[0][0] == self.sweeper and all(
            self.depth(self.after, card) > self.depth(self.before, card) for card in cards[1:]
        )

    def shut_in(self, cards, line):
        return self.shows(line, cards[0], self.better) and not self.has_way_out(self.after, cards[0], 3)

    def left_stranded(self, cards, line):
        return self.shut_in(cards, line) and self.is_stranded(cards[0], self.after)

    def shut_first(self, cards, line):
        return self.shut_in(cards, line) and cards == self.after.tops[:1]

    def left_over(self, cards):
        return cards[0] in self.after.tops and cards[0][0] != self.sweeper

    def runs_out(self, cards, line):
        return line[0] == self.move and self.longest_safe_run(self.after) == len(line) - 1

    def wrong_order(self, cards, line):
        return line == (self.better, self.move) and self.better not in self.after.moves

    def spoils_move(self, cards, line):
        return line[0] == self.better and line[1] in set(self.before.moves) - set(self.after.moves)

    def spoils_run(self, cards, line):
        return line[0] == self.better not in self.after.moves and line[1] not in self.before.moves

    def dead_end(self, cards, line):
        return not self.after.moves

    def missed_ending(self, cards, line, best):
        return after(self.before, line).score == best < len(cards) == best_score(self.after)

    def never_moves(self, cards, line, is_first):
        @cache
        def is_idle(row):
            return all(cards[0] not in move and is_idle(row.after(move)) for move in row.moves)

        return is_idle(self.after) and is_first == (cards == self.after.tops[:1])

    def left_unmatched(self, cards, line, card):
        return not any(self.after.rules.match(card, top) for top in self.after.tops if top != card)

    def broke_link(self, cards, line, cut_off, rest):
        others = set(self.after.tops) - set(cards[1:])
        return others and not any(self.after.rules.match(card, top) for card in cards[1:] for top in others)

    def covered_a_collector(self, cards, line, swept):
        return cards == (self.target,) and sum(move[:2] == self.target for move in line) == swept


class FivePilesFacts(Facts):
    @property
    def taken(self):
        return set(self.after.discards) - set(self.before.discards)

    def pile(self, card):
        return next((pile for pile in self.before.piles if card in pile), (card,))

    def is_pair(self, cards):
        return sum(map(value_of, cards)) == 13 and self.pile(cards[0]) != self.pile(cards[1])

    def is_free_pair(self, cards):
        return "-".join(cards) in self.before.moves

    def is_block(self, cards):
        pile = self.pile(cards[0])
        return sum(map(value_of, cards)) == 13 and cards[1] in pile[: pile.index(cards[0])]

    def is_choked(self, position, cards):
        left = chain(*position.piles, position.stock)
        kin = [card for card in left if value_of(card) in (value_of(cards[0]), 13 - value_of(cards[0]))]
        return set(cards) <= set(self.pile(cards[0])) and len(cards) > len(kin) - len(cards)

    def discards(self, line, cards):
        return set(cards) <= set(after(self.before, line).discards)

    def to_come(self, cards):
        return sum(value_of(card) + value_of(other) == 13 for card in cards for other in self.before.stock)

    def ending_wins(self, cards, line, left, score):
        return (left, score) == (self.before.score, best_score(self.after))

    ending_saves = ending_wins

    def missed_ending(self, cards, line, best, score):
        return best_score(self.before.after(self.better)) == best < score == best_score(self.after)

    def king(self, cards, line):
        return self.move[0] == "K"

    def clears_block(self, cards, line):
        return self.is_block(cards) and cards[0] in self.taken

    def left_block(self, cards, line):
        return self.is_block(cards) and cards[0] not in self.taken and self.discards(line, cards[:1])

    def shorter_pile(self, cards, line):
        return self.is_longer(*cards) and cards[1] in self.taken

    def is_longer(self, card, other):
        return card[0] == other[0] and len(self.pile(card)) > len(self.pile(other))

    def uncovers_pair(self, cards, line):
        return "-".join(cards) in set(self.after.moves) - set(self.before.moves)

    def takes_pair(self, cards, line):
        return set(cards[:2]) == self.taken and all(self.pile(card)[-1] in self.taken for card in cards[2:])

    def nothing_to_pair(self, cards):
        return not any("-" in move for move in self.before.moves)

    def turns_reserve(self, cards):
        return len(self.after.reserve) == len(self.before.stock) == 2

    def holds_pair(self, cards, line=()):
        is_buried = cards[2] not in self.before.free_cards
        return (
            self.is_free_pair(cards[:2])
            and is_buried
            and any(self.is_pair((card, cards[2])) for card in cards[:2])
        )

    def holds_for_stock(self, cards, to_come, line=()):
        return self.is_free_pair(cards) and to_come == self.to_come(cards) > 0

    spent_pair, spent_early = holds_pair, holds_for_stock

    def holds_for_block(self, cards):
        return self.is_choked(self.before.after("-".join(cards[:2])), cards[2:])

    def holds_lone_cards(self, cards):
        return self.holds_pair(cards) and all(len(self.pile(card)) == 1 for card in cards[:2])

    def dealt_over_king(self, cards, line):
        return self.move == "deal" and cards[0] in self.before.moves

    def dealt_over_pair(self, cards, line):
        return self.move == "deal" and self.is_free_pair(cards)

    def dealt_too_soon(self, cards, line):
        return self.move == "deal" and not self.is_free_pair(cards) and self.discards(line, cards)

    def wrong_partner(self, cards, line):
        beneath = all(card in self.pile(cards[1]) for card in cards[2:])
        return (
            cards[0] in self.taken
            and cards[1] not in self.taken
            and self.discards(line, cards[:2])
            and beneath
        )

    def dug_less(self, cards, line):
        return (
            self.wrong_partner(cards[:2], line)
            and self.discards(line, cards)
            and not set(cards[2:]) & self.taken
        )

    def choked_pile(self, cards, line):
        return self.is_choked(self.after, cards)

    def buried(self, cards, line):
        left = chain(*self.after.piles, self.after.stock, self.after.reserve)
        partners = {card for card in left if value_of(card) + value_of(cards[0]) == 13}
        return partners == set(cards[1:]) and all(self.is_block((card, cards[0])) for card in partners)


def games_under_way(rules, deals):
    """Mostly the player's own moves, so that some games reach an ending that can be won."""
    for number in range(1, deals + 1):
        game, dice = new_game(rules, number), random.Random(number)
        while game.position.moves:
            if dice.random() < (0.1 if len(game.position.moves) > 10 else 0.5):
                yield game
            is_careful = dice.random() < (0.97 if number % 2 else 0.85)
            game = game.play(player_at(game).line()[0] if is_careful else dice.choice(game.position.moves))


def checked(facts, game):
    """What is said of each move, once it is found true."""
    analysis, position = analyse(game), game.position
    for judged in analysis.moves:
        reason, where = judged.reason, (game.deal.number, game.moves, judged)
        claim = getattr(facts(position, judged.move, judged.best, analysis.strategy), reason.code)
        assert claim(**reason.about), where
        assert set(reason.cards) <= position.table.face_up, where
        assert after(position, reason.line).table.stock == position.table.stock, where
        assert written().say(reason, game.family).endswith(".")
        assert analysis.of(judged.best).is_good, where
        if reason.code in ("spoils_move", "keeps_move") and reason.line[1] in position.moves:
            assert analysis.of(reason.line[1]).is_good, where
        yield judged


@pytest.mark.parametrize(
    ("rules", "facts", "deals", "kinds"),
    [
        ("accordion", AccordionFacts, 4, 18),
        ("accordion-long-reach", AccordionFacts, 1, 8),
        ("accordion-wild", AccordionFacts, 1, 8),
        ("five-piles", FivePilesFacts, 20, 12),
    ],
)
def test_what_is_said_of_any_move_is_true(rules, facts, deals, kinds):
    said = [judged for game in games_under_way(rules, deals) for judged in checked(facts, game)]
    assert len({judged.reason.code for judged in said}) >= kinds


def test_a_stranded_card_is_named_with_the_line_that_would_have_freed_it():
    cards = "JH 9S 5D 3S 4H AC 3D 3H 3C 5C"
    game = Game(Deal.typed(RULE_SETS["accordion"], cards))
    [reason] = [judged.reason for judged in checked(AccordionFacts, game) if judged.move == "3C-AC"]
    assert (reason.cards, reason.line) == (("5C",), ("3H-4H", "5C-AC"))
    assert written().say(reason, game.family) == (
        "After this, 5♣ is hard to clear, and may be left at the end. "
        "If you start with 3♥ onto 4♥, it can jump onto A♣ in 2 moves."
    )


def test_a_move_among_sweepers_clears_no_stranded_pile():
    row = Sweep(Game(Deal.typed(RULE_SETS["accordion"], "7H 7S 7D")).position, "7")
    assert [row.depth(move) for move in row.position.moves] == [0, 0]


def test_a_pair_under_a_king_is_not_called_one_that_could_be_taken():
    rules = RULE_SETS["five-piles"]
    cards = "2H QC 3H 4H 5H AS KD 6H 6S 6D 7H 7S"
    game = Game(Deal(rules, tuple(cards.split())), ("deal",))
    reason = against_proved(game.position, "deal", ("KD", "AS-QC"))
    said = "Before dealing, you could discard K♦, then A♠ with Q♣."
    assert written().say(reason, game.family) == said
