"""What Accordion's model players count in a row, and how much each count weighs."""

import json
from functools import cache
from pathlib import Path
from typing import NamedTuple

ENDING = 8  # Piles that a person can work out exactly.
WEIGHTS_FILE = Path(__file__).with_name("weights.json")


class Habits(NamedTuple):
    """A count for each habit, or its weight."""

    sweepers: int  # Those still on top of a pile.
    places_behind: int  # Piles to the right of each sweeper, added up.
    unswept: int  # Cards whose suit has no sweeper left.
    coverable: int  # Of the first three piles, those that a move can cover.
    leaps: int  # Moves of three places. This and the next two count only cards that are not sweepers.
    slides: int  # Moves of one place.
    near_leaps: int  # Matches that are one place too far apart for a leap.
    sweeps: int  # Sweepers that can slide onto another rank.


@cache
def weights() -> Habits:
    return Habits(**json.loads(WEIGHTS_FILE.read_bytes()))
