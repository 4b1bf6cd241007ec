"""What `idle-year solve` prints."""

import json
import math
from collections import Counter

from app.engine.family import Family
from app.engine.game import Deal
from app.engine.solving.solver import Solution, Verdict
from app.platform.web.words import written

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
            "card_count": len(deal.deck),
        }
    )


def win_rate_interval(wins: int, unknown: int, deals: int) -> tuple[float, float]:
    """Wilson's 95% interval, widened so that it holds whichever way the unknown deals would go."""

    def limit(successes: int, side: int) -> float:
        spread = _Z_95 * math.sqrt(successes * (deals - successes) / deals + _Z_95**2 / 4)
        return min(1, max(0, (successes + _Z_95**2 / 2 + side * spread) / (deals + _Z_95**2)))

    return limit(wins, -1), limit(wins + unknown, 1)


class Report:
    """Words for each deal, and a tally of them all."""

    def __init__(self) -> None:
        self._verdicts: Counter[Verdict] = Counter()
        self._seconds = 0.0

    def add(self, solution: Solution) -> None:
        self._verdicts[solution.verdict] += 1
        self._seconds += solution.seconds

    def in_full(self, deal: Deal, solution: Solution) -> str:
        name = _plural(len(deal.deck), "typed card") if deal.number is None else f"deal {deal.number}"
        lines = [f"{deal.rules.title}, {name}: {self._outcome(deal.rules.family, solution)}"]
        for first in range(0, len(solution.moves), _MOVES_A_LINE):
            moves = "  ".join(f"{move:5}" for move in solution.moves[first : first + _MOVES_A_LINE])
            lines.append(f"{first + 1:4}. {moves}".rstrip())
        return "\n".join(lines)

    def in_brief(self, deal: Deal, solution: Solution, place: int) -> str:
        """One line of many. Typed cards go by their place in the list."""
        name = f"Typed deal {place}, {len(deal.deck)} cards" if deal.number is None else f"Deal {deal.number}"
        return f"{name}: {self._outcome(deal.rules.family, solution)}"

    def _outcome(self, family: Family, solution: Solution) -> str:
        left = f"{written().counted(solution.score, family)} left"
        if solution.verdict == "winnable":
            return f"winnable in {_moves(solution)}."
        if solution.verdict == "unknown":
            return f"unknown, as time ran out. The best found is {left}."
        return f"lost. The best {'possible' if solution.proved else 'found in the time'} is {left}."

    def summary(self) -> str:
        deals, wins, unknown = self._verdicts.total(), self._verdicts["winnable"], self._verdicts["unknown"]
        return (
            f"{deals:,} deals: {wins:,} winnable, {self._verdicts['lost']:,} lost, {unknown:,} unknown, "
            f"in {self._seconds:.2f} s of search.\n{_win_rate(wins, unknown, deals)}"
        )


class PlayerReport(Report):
    """A deal that the player does not win is one loss, and says nothing of what was possible."""

    def _outcome(self, family: Family, solution: Solution) -> str:
        if solution.verdict == "winnable":
            return f"won in {_moves(solution)}."
        return f"stuck with {written().counted(solution.score, family)} left."

    def summary(self) -> str:
        deals, wins = self._verdicts.total(), self._verdicts["winnable"]
        return (
            f"{deals:,} deals: {wins:,} won, in {self._seconds:.2f} s of play.\n{_win_rate(wins, 0, deals)}"
        )


def _moves(solution: Solution) -> str:
    return _plural(len(solution.moves), "move")


def _plural(count: int, thing: str) -> str:
    return f"{count:,} {thing}{'' if count == 1 else 's'}"


def _win_rate(wins: int, unknown: int, deals: int) -> str:
    low, high = win_rate_interval(wins, unknown, deals)
    digits = max(1, len(str(deals)) - 2)
    return f"Win rate {wins / deals:.{digits}%} (95% interval {low:.{digits}%} to {high:.{digits}%})."
