"""`idle-year solve`: one deal, a range of deals, or a file of them."""

import argparse
import math
import multiprocessing
import os
import re
import signal
import sys
from collections import deque
from collections.abc import Iterable, Iterator
from multiprocessing.pool import AsyncResult

from tqdm import tqdm

from app.analysis.solver import Solution, solve, warm_up
from app.cli.deal_files import read_deals
from app.cli.solve_report import Tally, as_json, in_brief, in_full
from app.game import Deal
from app.rules.cards import Deck
from app.rules.deals import read_deal_number
from app.rules.errors import Unreadable, quoted
from app.rules.rule_sets import RULE_SETS, RuleSet, find_rules

_QUEUED_PER_JOB = 256  # Enough that one slow deal does not leave the other processes idle.


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.usage = "%(prog)s RULES (NUMBER | FIRST..LAST | --cards TEXT | --file PATH) [options]"
    parser.add_argument("rules", metavar="RULES", help=", ".join(RULE_SETS))
    numbers = parser.add_argument("numbers", metavar="NUMBER | FIRST..LAST", help="a deal number, or a range")
    numbers.required = False  # With nargs="?", it could not come after an option.
    parser.add_argument("--cards", metavar="TEXT", help='cards in the order dealt, such as "7H 10S QD"')
    parser.add_argument("--file", metavar="PATH", help="one deal, or one deal a line; - is standard input")
    parser.add_argument("--seconds", type=_seconds, default=10, help="the budget for each deal (default: 10)")
    parser.add_argument(
        "--jobs",
        type=_jobs,
        nargs="?",
        const=_cores(),
        default=1,
        help="how many cores to use; all of them if no number follows (default: 1)",
    )
    parser.add_argument("--json", action="store_true", help="print a line of JSON for each deal")


def run(args: argparse.Namespace) -> int:
    deals, count = _chosen_deals(find_rules(args.rules), args)
    warm_up()  # Once, and not in each process.
    results = _solved(deals, args.seconds, min(args.jobs, _cores(), count))
    if count == 1:
        print((as_json if args.json else in_full)(*next(results)))
        return 0
    tally = Tally()
    with tqdm(total=count, unit=" deals", leave=False, disable=None) as progress:
        write = tqdm.write if sys.stdout.isatty() else print
        for place, (deal, solution) in enumerate(results, 1):
            write(as_json(deal, solution) if args.json else in_brief(deal, solution, place))
            tally.add(solution)
            progress.update()
    if not args.json:
        print(f"\n{tally.summary()}")
    return 0


def _chosen_deals(rules: RuleSet, args: argparse.Namespace) -> tuple[Iterable[Deal], int]:
    """The deals and how many there are: a range may be far too long to list."""
    if sum(source is not None for source in (args.numbers, args.cards, args.file)) != 1:
        raise Unreadable("Give exactly one of a deal number, a range such as 1..100, --cards or --file.")
    if args.numbers is not None:
        first, last = _read_range(args.numbers)
        return (Deal.numbered(rules, number) for number in range(first, last + 1)), last + 1 - first
    deals = [Deal.typed(rules, args.cards)] if args.file is None else read_deals(rules, args.file)
    return deals, len(deals)


def _read_range(text: str) -> tuple[int, int]:
    ends = re.split(r"\.{2,3}|…", text)
    if len(ends) > 2 or (len(ends) == 2 and not all(ends)) or re.fullmatch(r"\d+\s*[-–:]\s*\d+", text):
        raise Unreadable(f"{quoted(text)} is not a range. Write FIRST..LAST, such as 1..100.")
    first, last = read_deal_number(ends[0]), read_deal_number(ends[-1])
    if first > last:
        raise Unreadable(f"The range {first}..{last} runs backwards. Write {last}..{first}.")
    return first, last


def _solved(deals: Iterable[Deal], seconds: float, jobs: int) -> Iterator[tuple[Deal, Solution]]:
    """In order. Processes, not threads: checking a line in Python takes longer than finding it."""
    if jobs == 1:
        yield from ((deal, solve(deal.rules.start(deal.deck), seconds)) for deal in deals)
        return
    queued: deque[tuple[Deal, AsyncResult[Solution]]] = deque()
    # Ctrl-C is for this process, which ends the others as it leaves the block.
    with multiprocessing.Pool(jobs, signal.signal, (signal.SIGINT, signal.SIG_IGN)) as pool:
        for deal in deals:
            queued.append((deal, pool.apply_async(_solve_deck, (deal.rules.name, deal.deck, seconds))))
            while queued and (queued[0][1].ready() or len(queued) >= jobs * _QUEUED_PER_JOB):
                oldest, result = queued.popleft()
                yield oldest, result.get()
        yield from ((deal, result.get()) for deal, result in queued)


def _solve_deck(rules_name: str, deck: Deck, seconds: float) -> Solution:
    return solve(RULE_SETS[rules_name].start(deck), seconds)


def _cores() -> int:
    return os.cpu_count() or 1


def _seconds(text: str) -> float:
    try:
        seconds = float(text)
    except ValueError:
        seconds = math.nan
    if not 0 < seconds < math.inf:
        raise argparse.ArgumentTypeError(f"{quoted(text)} is not a number of seconds above 0, such as 2.5")
    return seconds


def _jobs(text: str) -> int:
    if not text.isdecimal() or int(text) < 1:
        raise argparse.ArgumentTypeError(f"{quoted(text)} is not a whole number of cores, 1 or more")
    return int(text)
