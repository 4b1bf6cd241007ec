"""What `idle-year solve` prints."""

import json
import math
from collections import Counter
from dataclasses import dataclass, field

from app.analysis.solver import Solution, Verdict
from app.game import Deal
from app.rules.family import Family
from app.web.words import WRITTEN

_MOVES_A_LINE = 10
_Z_95 = 1.959964


def as_json(deal: Deal, solution: Solution) -> str:
    return json.dumps(
        {
            "deal": None if deal.number is None else str(deal.number),
            "verdict": solution.verdict,
            "score": solution.score,
            "proved": solution.proved,
            "moves": solution.moves,
            "seconds": round(solution.seconds, 6),
        }
    )


def in_full(deal: Deal, solution: Solution) -> str:
    name = "typed cards" if deal.number is None else f"deal {deal.number}"
    lines = [f"{deal.rules.title}, {name}: {_outcome(deal.rules.family, solution)}"]
    for first in range(0, len(solution.moves), _MOVES_A_LINE):
        moves = "  ".join(f"{move:5}" for move in solution.moves[first : first + _MOVES_A_LINE])
        lines.append(f"{first + 1:4}. {moves}".rstrip())
    return "\n".join(lines)


def in_brief(deal: Deal, solution: Solution, place: int) -> str:
    """One line of many. Typed cards go by their place in the list."""
    name = f"Typed deal {place}" if deal.number is None else f"Deal {deal.number}"
    return f"{name}: {_outcome(deal.rules.family, solution)}"


def _outcome(family: Family, solution: Solution) -> str:
    left = f"{WRITTEN.counted(solution.score, family)} left"
    if solution.verdict == "winnable":
        return f"winnable in {len(solution.moves)} move{'' if len(solution.moves) == 1 else 's'}."
    if solution.verdict == "unknown":
        return f"unknown, as time ran out. The best found is {left}."
    return f"lost. The best {'possible' if solution.proved else 'found in the time'} is {left}."


def win_rate_interval(wins: int, unknown: int, deals: int) -> tuple[float, float]:
    """Wilson's 95% interval, widened so that it holds whichever way the unknown deals would go."""

    def limit(successes: int, side: int) -> float:
        spread = _Z_95 * math.sqrt(successes * (deals - successes) / deals + _Z_95**2 / 4)
        return min(1, max(0, (successes + _Z_95**2 / 2 + side * spread) / (deals + _Z_95**2)))

    return limit(wins, -1), limit(wins + unknown, 1)


@dataclass
class Tally:
    verdicts: Counter[Verdict] = field(default_factory=Counter)
    seconds: float = 0

    def add(self, solution: Solution) -> None:
        self.verdicts[solution.verdict] += 1
        self.seconds += solution.seconds

    def summary(self) -> str:
        deals, wins, unknown = self.verdicts.total(), self.verdicts["winnable"], self.verdicts["unknown"]
        low, high = win_rate_interval(wins, unknown, deals)
        digits = max(1, len(str(deals)) - 2)
        return (
            f"{deals:,} deals: {wins:,} winnable, {self.verdicts['lost']:,} lost, {unknown:,} unknown, "
            f"in {self.seconds:.2f} s of search.\n"
            f"Win rate {wins / deals:.{digits}%} (95% interval {low:.{digits}%} to {high:.{digits}%})."
        )
