"""What a deal is called."""

from app.game import Deal
from app.web.views import ladder, lesson


def names_of(deal: Deal) -> tuple[str, str]:
    """What kind of game it is, and which one."""
    if deal == lesson.DEAL:
        return "Sweepers", "a guided lesson"
    if rung := ladder.rung_of(deal):
        return "Endgame", f"rung {rung}"
    return deal.rules.title, f"deal {deal.number}" if deal.number else "typed cards"
