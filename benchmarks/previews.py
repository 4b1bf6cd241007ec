"""The CPU time and size of a link's picture."""

import time
from statistics import median

from app.engine.game import Deal, Game
from app.engine.rule_set import RuleSet
from app.features.previews import picture
from app.games.rule_sets import classic_rule_sets
from benchmarks.sites import print_conditions

DEALS = 30


def draw(rules: RuleSet, number: int) -> tuple[float, int]:
    """Milliseconds and bytes."""
    table = Game(Deal.numbered(rules, number)).position.table
    started = time.thread_time()
    png = picture.png(picture.Subject(table, f"{rules.title}, deal {number}", "Play these cards."))
    return (time.thread_time() - started) * 1000, len(png)


def main() -> None:
    print_conditions()
    print(f"The first, which draws every face: {draw(classic_rule_sets()[0], DEALS + 1)[0]:.0f} ms")
    for rules in classic_rule_sets():
        times, sizes = zip(*(draw(rules, number) for number in range(1, DEALS + 1)), strict=True)
        print(f"{rules.title}: median {median(times):.0f} ms, at most {max(sizes) // 1000} KB")


if __name__ == "__main__":
    main()
