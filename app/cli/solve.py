"""`idle-year solve`: one deal, a range of deals, or a file of them."""

import math
import multiprocessing
import os
import re
import signal
import sys
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from multiprocessing.pool import AsyncResult

import click
from tqdm import tqdm

from app.cli.deal_files import read_deals
from app.cli.solve_report import PlayerReport, Report, as_json
from app.engine.cards import Deck
from app.engine.coaching.as_player import solve_as_player
from app.engine.deals import read_deal_number
from app.engine.errors import Unreadable, quoted
from app.engine.game import Deal
from app.engine.rule_set import RuleSet
from app.engine.solving.solver import Solution, solve
from app.games.rule_sets import RULE_SETS, find_rules
from app.games.warm_up import warm_up

Method = Callable[[Deal], Solution]

_QUEUED_PER_JOB = 256  # Enough that one slow deal does not leave the other processes idle.
_CORES = os.cpu_count() or 1
_SECONDS = click.FloatRange(0, math.inf, min_open=True, max_open=True)


@click.command(epilog="\n  ".join(["\b\nRULES is one of:", *RULE_SETS]))
@click.argument("rules")
@click.argument("numbers", metavar="[NUMBER | FIRST..LAST]", required=False)
@click.option("--cards", help='Cards in the order dealt, such as "7H 10S QD".')
@click.option("--file", metavar="PATH", help="One deal, or a list of whole decks; - is standard input.")
@click.option("--seconds", type=_SECONDS, default=10, help="The budget for each deal.")
@click.option(
    "--jobs",
    type=click.IntRange(min=1),
    default=1,
    is_flag=False,
    flag_value=_CORES,
    help="How many cores to use; all of them if no number follows.",
)
@click.option(
    "--as-player", is_flag=True, help="Play each deal once by the coach's habits, without seeing the stock."
)
@click.option("--json", is_flag=True, help="Print a line of JSON for each deal.")
def command(
    rules: str,
    numbers: str | None,
    cards: str | None,
    file: str | None,
    seconds: float,
    jobs: int,
    as_player: bool,
    json: bool,
) -> None:
    """Solve one deal or many."""
    if math.isnan(seconds):  # It passes any range.
        raise click.BadParameter("nan is not a number.", param_hint="'--seconds'")
    deals, count = _chosen_deals(find_rules(rules), numbers, cards, file)
    warm_up()  # Once, and not in each process.
    method = solve_as_player if as_player else partial(_solve, seconds=seconds)
    report = PlayerReport() if as_player else Report()
    results = _solved(deals, method, min(jobs, _CORES, count))
    if count == 1:
        print((as_json if json else report.in_full)(*next(results)))
        return
    with tqdm(total=count, unit=" deals", leave=False, disable=None) as progress:
        write = tqdm.write if sys.stdout.isatty() else print
        for place, (deal, solution) in enumerate(results, 1):
            write(as_json(deal, solution) if json else report.in_brief(deal, solution, place))
            report.add(solution)
            progress.update()
    if not json:
        print(f"\n{report.summary()}")


def _chosen_deals(
    rules: RuleSet, numbers: str | None, cards: str | None, file: str | None
) -> tuple[Iterable[Deal], int]:
    """The deals and how many there are: a range may be far too long to list."""
    if sum(source is not None for source in (numbers, cards, file)) != 1:
        raise Unreadable("Give exactly one of a deal number, a range such as 1..100, --cards or --file.")
    if numbers is not None:
        first, last = _read_range(numbers)
        return (Deal.numbered(rules, number) for number in range(first, last + 1)), last + 1 - first
    deals = [Deal.typed(rules, cards or "")] if file is None else read_deals(rules, file)
    return deals, len(deals)


def _read_range(text: str) -> tuple[int, int]:
    ends = re.split(r"\.{2,3}|…", text)
    if len(ends) > 2 or (len(ends) == 2 and not all(ends)) or re.fullmatch(r"\d+\s*[-–:]\s*\d+", text):
        raise Unreadable(f"{quoted(text)} is not a range. Write FIRST..LAST, such as 1..100.")
    first, last = read_deal_number(ends[0]), read_deal_number(ends[-1])
    if first > last:
        raise Unreadable(f"The range {first}..{last} runs backwards. Write {last}..{first}.")
    return first, last


def _solved(deals: Iterable[Deal], method: Method, jobs: int) -> Iterator[tuple[Deal, Solution]]:
    """Solves the deals in order. Jobs are processes, since checking a line in Python is most of the work."""
    if jobs == 1:
        yield from ((deal, method(deal)) for deal in deals)
        return
    queued: deque[tuple[Deal, AsyncResult[Solution]]] = deque()
    # Ctrl-C is for this process, which ends the others as it leaves the block.
    with multiprocessing.Pool(jobs, signal.signal, (signal.SIGINT, signal.SIG_IGN)) as pool:
        for deal in deals:
            queued.append((deal, pool.apply_async(_solve_deck, (deal.rules.name, deal.deck, method))))
            while queued and (queued[0][1].ready() or len(queued) >= jobs * _QUEUED_PER_JOB):
                oldest, result = queued.popleft()
                yield oldest, result.get()
        yield from ((deal, result.get()) for deal, result in queued)


def _solve_deck(rules_name: str, deck: Deck, method: Method) -> Solution:
    return method(Deal(RULE_SETS[rules_name], deck))


def _solve(deal: Deal, seconds: float) -> Solution:
    return solve(deal.rules.start(deal.deck), seconds)
