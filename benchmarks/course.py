"""How often the course's rules win with nothing else, and how often a mistake's reason names its cards."""

import random
from argparse import ArgumentParser
from collections import Counter

from app.engine.coaching.mistakes import review_by_chance
from app.engine.coaching.rules_of_thumb import RulesOfThumb, allowed
from app.engine.game import Game
from app.games.accordion import course as accordion
from app.games.five_piles import course as five_piles
from tests.games import new_game

RULES: dict[str, RulesOfThumb] = {"accordion": accordion.RULES, "five-piles": five_piles.RULES}
FORGETS = 0.15
ALWAYS_KEPT = 3  # To break one of the first rules is a gross mistake, and too easy to explain.


def played(name: str, number: int, forgets: float = 0) -> Game:
    """By the course's rules. Each of the later ones is forgotten at that share of the moves."""
    start, dice = new_game(name, number), random.Random(number)
    sweeper = accordion.good_sweepers(start.deal.deck)[0] if name == "accordion" else None
    position, line = start.position, []
    while position.moves:
        remembered = [
            rule for at, rule in enumerate(RULES[name]) if at < ALWAYS_KEPT or dice.random() >= forgets
        ]
        line.append(allowed(remembered, position, sweeper or "")[0])
        position = position.after(line[-1])
    return Game(start.deal, tuple(line), strategy=sweeper)


def wins(name: str, deals: int) -> str:
    won = sum(played(name, number).outcome.won for number in range(1, deals + 1))
    return f"wins {won / deals:.1%} of {deals:,} deals"


def reasons(name: str, deals: int) -> str:
    games = (played(name, number, FORGETS) for number in range(1, deals + 1))
    reviews = filter(None, (review_by_chance(game) for game in games))
    found = [mistake.reason for review in reviews for mistake in review.mistakes]
    shown = sum(bool(reason.cards and reason.line) for reason in found)
    kinds = ", ".join(f"{code} {count}" for code, count in Counter(each.code for each in found).most_common())
    return f"{shown} of {len(found)} reasons have cards and a line ({kinds})"


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("what", choices=["wins", "reasons"])
    parser.add_argument("--deals", type=int, required=True)
    options = parser.parse_args()
    for name in RULES:
        print(f"{name}: {(wins if options.what == 'wins' else reasons)(name, options.deals)}", flush=True)


if __name__ == "__main__":
    main()
