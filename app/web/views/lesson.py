"""The guided lesson on sweepers: one short row, and a note for each move of its solution."""

from app.game import Deal, Game
from app.rules.rule_sets import RULE_SETS
from app.web.views.notes import Note, Offer

DEAL = Deal.typed(RULE_SETS["accordion"], "6H 7D TC KC KH 5H 7S 9S 3H 9C 9H 8H 9D")
SWEEPER = "9"

STEPS = {
    "KC-TC": "All four 9s lie near the right end: they are your sweepers. Leave them be, and tidy the "
    "left first. Tap K♣, then 10♣.",
    "KH-6H": "A pile can also jump to the third place on its left. Move K♥ onto 6♥.",
    "7S-7D": "Equal ranks match as well as suits. Move 7♠ onto 7♦.",
    "8H-3H": "8♥ has two moves, and one would bury 9♥. Never cover a sweeper: jump to 3♥.",
    "9S-7S": "Now sweep. Each 9 collects its own suit. Move 9♠ onto 7♠.",
    "9C-KC": "9♣ takes the last club, K♣.",
    "9H-8H": "Only hearts are left to clear, and you kept 9♥ for them. Take 8♥.",
    "9H-5H": "Keep sweeping: 5♥ is next.",
    "9H-KH": "And the last heart, K♥, three places away.",
    "9S-9H": "Only the sweepers remain, and they all match each other. Move 9♠ onto 9♥.",
    "9C-9S": "Fold 9♣ onto 9♠.",
    "9D-9C": "One move to go.",
}


def note(game: Game) -> Note | None:
    line = list(STEPS)
    for followed, move in enumerate(game.moves):
        if move != line[followed]:
            offer = Offer("Go back", "rewind", str(followed))
            return None if game.status == "won" else Note("That leaves the lesson’s path.", offer=offer)
    if game.status == "won":
        return None
    move = line[len(game.moves)]
    return Note(STEPS[move], shown_move=move)
