"""However sloppy the hand and slow the link, the server gets the moves that were meant, and no others."""

import json
from collections import Counter
from pathlib import Path

from tests.browser.sloppy_hands import SloppyHand, meant

RULES = ("accordion", "accordion-long-reach", "accordion-traditional", "five-piles", "five-piles-gaps")
GAMES = [(rules, number) for rules in RULES for number in (*range(1, 8), 19, 617)]
HANDS = 1000


def test_only_what_was_meant_is_played(page):
    games = [{"moves": moves, "layouts": layouts} for moves, layouts in (meant(*game) for game in GAMES)]
    hands, slips = [], Counter()
    for seed in range(HANDS):
        game = seed % len(GAMES)
        hand = SloppyHand(*GAMES[game], seed)
        slips += hand.slips
        link = {"isOneTap": hand.is_one_tap, "latency": hand.latency}
        hands.append({"seed": seed, "game": game, "touches": hand.touches, **link})

    page.goto("/play/accordion/1")
    folder = page.get_attribute('script[src$="built/site.js"]', "src").replace("built/site.js", "table")
    script = Path(__file__).with_name("play_hands.js").read_text()
    wrong = page.evaluate(script, [folder, json.dumps({"games": games, "hands": hands}, default=vars)])

    assert not wrong, f"{len(wrong)} hands, such as {wrong[:3]}"  # noqa: S101  It reads no page.
    assert min(slips.values()) > 50, slips  # noqa: S101
