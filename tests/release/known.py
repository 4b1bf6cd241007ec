"""Names and cards whose meaning never changes."""

RULE_SETS = (
    "accordion",
    "accordion-traditional",
    "accordion-long-reach",
    "accordion-wild",
    "five-piles",
    "five-piles-gaps",
)

# The two examples of docs/solver.md.
WINNABLE_ROW = "9H 5H 5D 2D TD"
WINNING_LINE = ("5H-9H", "5D-5H", "2D-5D", "TD-2D")
LOST_ROW = "5S 6D 9H 5H"

# 2H-9H wins this row. 2D-2H leaves two piles that do not match.
FORKED_ROW = "9H 2H 2D"

# Found by Filip Jander (github.com/fileep/accordion-solitaire). Its proof visits 19 million positions.
SLOW_TO_PROVE_LOST = (
    "JD 2H KS 9S JS 8S QH 7C 6D 5C 9H 4H 8H AC 2D QS 5D 7S 4C 7H QC AD 8D 9C 2S 3H "
    "TS 5H QD JH 4D 6H KC 5S KD 4S 3C 8C AH 7D AS 6S TC KH 9D TH 3S TD 2C JC 6C 3D"
)

# As PySolFC (commit 7a3d146a) deals them.
PYSOL_DEALS = {
    1: (
        "JD 2D 9H JC 5D 7H 7C 5H KD KC 9S 5S AD QC KH 3H 2S KS 9D QD JS AS AH 3C 4C 5C "
        "TS QH 4H AC 4D 7S 3S TD 4S TH 8H 2C JH 7D 6D 8S 8D QS 6C 3D 8C TC 6S 9C 2H 6H"
    ),
    617: (
        "7D AD 5C 3S 5S 8C 2D AH TD 7S QD AC 6D 8H AS KH TH QC 3H 9D 6S 8D 3D TC KD 5H "
        "9S 3C 8S 7H 4D JS 4C QS 9C 9H 7C 6H 2C 2S 4S TS 2H 5D JC 6C JH QH JD KS KC 4H"
    ),
    31_999: (
        "JD JH AD QH KH 6S 6D JC AC TH AS 8H 9D 2H 8D 6H AH 7H 7C 5D 7S 6C QC JS 9C 3D "
        "5C 4C 2S 8S 3C 7D 5H 8C 4H TD TS 3H 4S KC TC 4D 9S 2C KD 9H KS 5S QS 2D QD 3S"
    ),
    32_000: (
        "7S 4D JS 8D 6D 3H 3D TH JC 3C 2C 5S 9D AC 9C 2S 4H 6S 8S 9S TS 9H KD QD 6H 7D "
        "5H QS AD QH TC 4C AH JD 4S JH TD 3S 7H 8C 6C 2H 2D 5D KS QC KH 5C 7C 8H KC AS"
    ),
    4_294_967_296: (
        "6C 9S AC 4H KH 3S KS 8S 7C TH 2D 6D AS 2S 4D KD 7H 5C 5H JS 5S JC 3H 6H QS 2H "
        "7D 9D JD 4S 8C AH JH 4C 5D QD 3C 2C 6S AD 9H TC 8D TS TD QC 9C 8H 7S QH 3D KC"
    ),
    9_007_199_254_740_993: (
        "6S 5S 6C 7C 9C TC 5D QC 5H KH 6H KS 2C 3C 8C AD QS 4C 8D KC QD 6D 4H JH 7D TS "
        "2D 9D 7H KD 5C AC 3H 3S AS 2H AH JS 4D 4S TD TH QH JC 8S 3D JD 9H 8H 7S 9S 2S"
    ),
    100_000_000_000_000_000_000: (
        "AC 2H 4H 9H QH 8H JH KH TD 9C QC 7H 4S JS QS 7C 5C KS 9S AS JC 8D 5D 7D KD AH "
        "3D 9D 4C AD JD 3H 3S 7S 3C 5S 2C TC 2D 2S TH 6D 6S 6C 5H KC 8S 6H QD TS 4D 8C"
    ),
}
