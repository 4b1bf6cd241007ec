"""A place on a board, as a player reads it."""

from app.features.boards.store import DEEPEST_RANK


def ordinal(rank: int | None) -> str:
    if rank is None:
        return f"{DEEPEST_RANK:,}+"
    suffix = "th" if rank % 100 in (11, 12, 13) else {1: "st", 2: "nd", 3: "rd"}.get(rank % 10, "th")
    return f"{rank:,}{suffix}"
