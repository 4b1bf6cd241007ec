"""What players call a rating."""

# Each with the rating at which it begins.
LEVELS = {"Beginner": 0, "Learner": 1350, "Steady": 1500, "Strong": 1600, "Expert": 1700}


def level_of(rating: int) -> str:
    return [name for name, least in LEVELS.items() if rating >= least][-1]
