"""The solver's speed and memory, on one core: python -m benchmarks.solver --help"""

import argparse
import os
import platform
import random
import re
from collections import Counter
from collections.abc import Sequence
from pathlib import Path
from time import perf_counter

import numpy as np

from app.engine.coaching.review import review
from app.engine.game import Deal, Game
from app.engine.rule_set import RuleSet
from app.engine.solving.solver import Solution, solve
from app.games.rule_sets import RULE_SETS
from app.games.warm_up import warm_up
from benchmarks.solver_memory import search_megabytes, worker_megabytes
from benchmarks.solver_peer import TIME_LIMIT, peer_seconds

ACCORDION, FIVE_PILES = RULE_SETS["accordion"], RULE_SETS["five-piles"]
SECONDS = 10
REVIEW_SECONDS = 2


def spread(seconds: Sequence[float]) -> str:
    median, p99, worst = np.percentile(seconds, [50, 99, 100]) * 1000
    return f"median {median:.3f} ms, p99 {p99:.2f} ms, worst {worst:.1f} ms"


def solved(deal: Deal, seconds: float = SECONDS) -> Solution:
    return solve(deal.rules.start(deal.deck), seconds)


def consecutive_deals(rules: RuleSet, count: int) -> None:
    verdicts: Counter[str] = Counter()
    proved, searches, calls = 0, [], []
    for number in range(1, count + 1):
        deal, started = Deal.numbered(rules, number), perf_counter()
        solution = solved(deal)
        calls.append(perf_counter() - started)
        searches.append(solution.seconds)
        verdicts[solution.verdict] += 1
        proved += solution.proved
    print(f"{rules.name} 1..{count}: {dict(verdicts)}, {proved} best scores proved")
    print(f"  search: {spread(searches)}\n  with the rules' check of the line: {spread(calls)}")


def against_peer(binary: Path, count: int) -> None:
    """In alternate batches, so that a change in the machine's load falls on both."""
    ours: list[float] = []
    theirs: list[float] = []
    for first in range(1, count + 1, 50):
        deals = [Deal.numbered(ACCORDION, number) for number in range(first, min(first + 50, count + 1))]
        ours += [solved(deal).seconds for deal in deals]
        theirs += [peer_seconds(binary, deal.deck) for deal in deals]
    median, late = np.median(theirs), sum(seconds >= TIME_LIMIT for seconds in theirs)
    print(
        f"accordion 1..{count}: Solvitaire's median {median * 1000:.0f} ms, {late} cut off at {TIME_LIMIT} s"
    )
    print(f"  ours: {spread(ours)}")
    print(f"  its median is {median / np.median(ours):,.0f} times ours", end=" ")
    print(f"and {median / np.percentile(ours, 99):,.0f} times our p99")


def cases(rules: RuleSet, path: Path) -> list[tuple[Deal, dict[str, int]]]:
    """A deal on each line, with what is known of it in a comment, such as `# best=2 reachable=79426`."""
    return [
        (Deal.typed(rules, line), {name: int(value) for name, value in re.findall(r"(\w+)=(\d+)", line)})
        for line in path.read_text().splitlines()
        if line.partition("#")[0].strip()
    ]


def known_cases(rules: RuleSet, path: Path) -> None:
    seconds, wrong = [], 0
    print(f"{path.name}:")
    for deal, known in cases(rules, path):
        solution = solved(deal, 60)
        seconds.append(solution.seconds)
        wrong += not solution.proved or solution.score != known.get("best", rules.family.winning_score)
        if "reachable" in known:
            print(f"  {known['reachable']:10,} positions: best {solution.score} in {solution.seconds:.3f} s")
    print(f"  {len(seconds) - wrong} of {len(seconds)} proved at the known score; {spread(seconds)}")


def reviews(rules: RuleSet, count: int) -> None:
    chance, seconds, proved = random.Random(1), [], 0
    for number in range(1, count + 1):
        game = Game(Deal.numbered(rules, number))
        while game.position.moves:
            game = game.play(chance.choice(game.position.moves))
        started = perf_counter()
        result = review(game, REVIEW_SECONDS)
        seconds.append(perf_counter() - started)
        proved += result.proved and seconds[-1] <= REVIEW_SECONDS
    print(f"{rules.name}, {count} random games: {proved} proved within {REVIEW_SECONDS} s; {spread(seconds)}")


def memory(lost: Path) -> None:
    deal, _ = max(cases(ACCORDION, lost), key=lambda case: case[1].get("reachable", 0))
    print(f"peak memory of a search: {search_megabytes(deal.deck):.0f} MB")
    print(f"peak memory of a worker: {worker_megabytes(deal.deck):.0f} MB")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "--deals", type=int, default=10_000, help="of each game; a tenth as many of a variant"
    )
    parser.add_argument("--reviews", type=int, default=200, help="games of each rule set")
    parser.add_argument("--hard", type=Path, help="winnable Accordion deals, one a line")
    parser.add_argument("--lost", type=Path, help="lost Accordion deals; the largest also measures memory")
    parser.add_argument("--five-piles", type=Path, help="Five Piles deals with their best scores")
    parser.add_argument("--peer", type=Path, help="a Solvitaire binary")
    parser.add_argument("--peer-deals", type=int, default=1000, help="each takes it over half a second")
    args = parser.parse_args()

    print(f"Python {platform.python_version()}, load {os.getloadavg()[0]:.2f} before the run\n")
    warm_up()
    for rules in RULE_SETS.values():
        consecutive_deals(rules, max(1, args.deals // 10) if rules.is_house_rule else args.deals)
    for rules, path in ((ACCORDION, args.hard), (ACCORDION, args.lost), (FIVE_PILES, args.five_piles)):
        if path:
            known_cases(rules, path)
    for rules in RULE_SETS.values():
        reviews(rules, args.reviews)
    if args.peer:
        against_peer(args.peer, args.peer_deals)
    if args.lost:
        memory(args.lost)


if __name__ == "__main__":
    main()
