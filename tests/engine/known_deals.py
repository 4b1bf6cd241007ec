"""Deals whose answers were worked out elsewhere."""

# Accordion deals found by Filip Jander (github.com/fileep/accordion-solitaire).
HARD_TO_WIN = (
    "6C 8S 2H 4S QD KC 5H 9S 8D 3S 6D 4C 2D KH TS 4H QC 5D JS TD 6S 4D 5S KD QS 2C "
    "3H TH AS JC AC JD AD 9H 8C 9C 6H 3D 7H JH 8H 9D KS 2S QH 7C TC 7D 7S AH 3C 5C"
)
LOST_BY_FEWEST_PILES = {
    45: (
        "2H 8C 9C 7C 6S 7D KS JH 4C 3D AS 9D 9H TC 6H TD QD 3S 7S 5C 8H AC TS 4D 5S KC "
        "6C JS QH AD 4H 5D 2S 8D QS 6D 3H JC TH 2D AH 3C KH 8S JD 2C 5H 9S 7H 4S KD QC"
    ),
    35: (
        "AC 8D 5C AS 4H 7S 6H 8C QS JD 4S 6D KC 2S TH 9S 8H 7H 5D 7C JS QC 5S 3H AD TC "
        "7D 6S 9D KS 2D 6C JH 9C AH 3C QH JC KH TS KD 3S 8S 4C 2H 9H QD 5H 3D 4D 2C TD"
    ),
    2: (
        "9C AS 6H 4D TH 9S 5H JS 4C JD 2C QH AC 5C KD KS TD 6S 3D 7S 8H JC KH QC 6D QS "
        "7H 2S TC 8D 3C 4S 9H 5S 7C 3S QD JH 2H KC 7D TS AH 9D 2D 8C 6C AD 5D 8S 3H 4H"
    ),
}
SLOW_TO_PROVE_LOST = (
    "JD 2H KS 9S JS 8S QH 7C 6D 5C 9H 4H 8H AC 2D QS 5D 7S 4C 7H QC AD 8D 9C 2S 3H "
    "TS 5H QD JH 4D 6H KC 5S KD 4S 3C 8C AH 7D AS 6S TC KH 9D TH 3S TD 2C JC 6C 3D"
)

# The fewest cards left in Five Piles deals 1, 2, 3 and so on, by a separate exhaustive search.
FIVE_PILES_BEST = (36, 26, 14, 10, 28, 16, 34, 24, 30, 0, 0, 12, 28, 24, 36, 26, 26, 30, 0, 32)
