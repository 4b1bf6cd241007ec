"""Plays Accordion by chance, to measure how forgiving a row is."""

from app.engine.kernels.compiler import WORDS, Words, count_bits, kernel, lowest_bit, mixed
from app.games.accordion.kernels.row import RULES, Rules, after, dealt, load, movers


@kernel(f"int64({WORDS}, {RULES}, int64)")
def random_wins(root: Words, rules: Rules, games: int) -> int:
    """How many of the games are won when every legal move is as likely as any other."""
    wins = draws = 0
    for _ in range(games):
        row = dealt(load(root, 0), rules)
        while movers(row, rules) != (0, 0, 0):
            legal = movers(row, rules)
            draws += 1
            choices = count_bits(legal[0]) + count_bits(legal[1]) + count_bits(legal[2])
            choice, kind = (mixed(mixed(draws)) & 0xFFFFFFFF) * choices >> 32, 0
            while choice >= count_bits(legal[kind]):
                choice -= count_bits(legal[kind])
                kind += 1
            sources = legal[kind]
            for _ in range(choice):
                sources &= sources - 1
            row = dealt(after(row, lowest_bit(sources), rules[kind]), rules)
        wins += row.size == 1
    return wins
