"""The habits that the course teaches, and the reasons that belong to each."""

from app.engine.reason import Reason

REASONS_BY_HABIT: dict[str, tuple[str, ...]] = {
    # Accordion.
    "choose-a-sweeper": ("no_sweeper_left",),
    "keep-sweepers-uncovered": ("spares_sweeper", "leaves_sweepers", "gives_up_sweeper", "covered_sweeper"),
    "keep-sweepers-back": ("sweeper_slides", "sweeper_must_leap", "sweeper_leaps", "sweeper_leapt"),
    "clear-behind": ("clears_behind", "left_behind"),
    "keep-leaps-open": (
        "opens_leap",
        "keeps_leaps",
        "closed_leaps",
        "fewer_moves",
        "dead_end",
        "runs_dry",
        "narrows",
    ),
    "keep-first-coverable": ("covers_first", "opens_first", "shut_front"),
    # Five Piles.
    "kings-first": ("king",),
    "clear-blocks": ("clears_block", "left_block", "choked_pile"),
    "dig-deep": ("longer_pile", "uncovers_pair", "shorter_pile"),
    "pair-before-dealing": ("takes_pair", "nothing_to_pair", "dealt_over_pair"),
    "hold-a-pair": ("holds_for_block", "holds_lone_cards", "holds_pair", "spent_pair"),
    "count-cards": ("last_partners", "turns_reserve", "wrong_partner"),
    # Both.
    "work-out-the-ending": ("ending_wins", "ending_saves", "missed_ending"),
}
# These come from the solver, or from a house rule that the course does not cover.
REASONS_WITH_NO_HABIT = ("sees_stock", "best_line", "folds_furthest", "must_deal", "fills_gap")

_HABITS = {code: habit for habit, codes in REASONS_BY_HABIT.items() for code in codes}


def habit_of(reason: Reason) -> str | None:
    return _HABITS.get(reason.code)
