"""How often the course's rules of thumb win, with nothing else."""

from app.engine.coaching.rules_of_thumb import played_by
from app.engine.game import Game
from app.games.accordion import course
from app.games.five_piles import course as five_piles
from tests.games import new_game

DEALS = 5000


def main() -> None:
    for name, rules in (("accordion", course.RULES), ("five-piles", five_piles.RULES)):
        wins = 0
        for number in range(1, DEALS + 1):
            start = new_game(name, number)
            line = played_by(rules, start.position, course.good_sweepers(start.deal.deck)[0])
            wins += Game(start.deal, line).outcome.won
        print(f"{name}: {wins / DEALS:.1%} of {DEALS:,} deals", flush=True)


if __name__ == "__main__":
    main()
