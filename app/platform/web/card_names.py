"""The name of each card, for a screen reader. Each is whole, since in many languages its words must agree."""

from functools import cache

from app.engine.cards import Card
from app.platform.web.languages import Language


@cache
def card_names(language: Language) -> dict[Card, str]:
    _ = language.translations.gettext
    # fmt: off
    return {
        "AC": _("ace of clubs"), "AD": _("ace of diamonds"),
        "AH": _("ace of hearts"), "AS": _("ace of spades"),
        "2C": _("2 of clubs"), "2D": _("2 of diamonds"),
        "2H": _("2 of hearts"), "2S": _("2 of spades"),
        "3C": _("3 of clubs"), "3D": _("3 of diamonds"),
        "3H": _("3 of hearts"), "3S": _("3 of spades"),
        "4C": _("4 of clubs"), "4D": _("4 of diamonds"),
        "4H": _("4 of hearts"), "4S": _("4 of spades"),
        "5C": _("5 of clubs"), "5D": _("5 of diamonds"),
        "5H": _("5 of hearts"), "5S": _("5 of spades"),
        "6C": _("6 of clubs"), "6D": _("6 of diamonds"),
        "6H": _("6 of hearts"), "6S": _("6 of spades"),
        "7C": _("7 of clubs"), "7D": _("7 of diamonds"),
        "7H": _("7 of hearts"), "7S": _("7 of spades"),
        "8C": _("8 of clubs"), "8D": _("8 of diamonds"),
        "8H": _("8 of hearts"), "8S": _("8 of spades"),
        "9C": _("9 of clubs"), "9D": _("9 of diamonds"),
        "9H": _("9 of hearts"), "9S": _("9 of spades"),
        "TC": _("10 of clubs"), "TD": _("10 of diamonds"),
        "TH": _("10 of hearts"), "TS": _("10 of spades"),
        "JC": _("jack of clubs"), "JD": _("jack of diamonds"),
        "JH": _("jack of hearts"), "JS": _("jack of spades"),
        "QC": _("queen of clubs"), "QD": _("queen of diamonds"),
        "QH": _("queen of hearts"), "QS": _("queen of spades"),
        "KC": _("king of clubs"), "KD": _("king of diamonds"),
        "KH": _("king of hearts"), "KS": _("king of spades"),
    }
    # fmt: on
