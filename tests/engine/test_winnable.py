from app.engine.deals import numbered_deck
from app.engine.shipped_deals import shipped_numbers
from app.engine.solving.solver import is_winnable
from app.games.winnable import WinnableDeals


def wins(rules, number):
    return is_winnable(rules.start(numbered_deck(number, rules.family.deck)), 60)


def test_every_shipped_deal_is_winnable(rules):
    numbers = shipped_numbers(rules)
    assert len(set(numbers)) == 200
    assert all(wins(rules, number) for number in numbers)


def test_shipped_deals_serve_until_fresh_ones_are_found(rules):
    deals = WinnableDeals()
    taken = {deals.take(rules) for _ in range(30)}
    assert len(taken) > 15
    assert taken <= set(shipped_numbers(rules))

    while deals.is_low(rules):
        deals.refill(rules)
    assert (number := deals.take(rules)) not in shipped_numbers(rules)
    assert wins(rules, number)
