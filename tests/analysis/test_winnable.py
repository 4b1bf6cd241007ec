import time

from app.analysis.pool import SearchPool
from app.analysis.solver import is_winnable
from app.analysis.winnable import WinnableDeals, shipped_numbers
from app.rules.deals import numbered_deck


def wins(rules, number):
    return is_winnable(rules.start(numbered_deck(number)), 60)


def test_every_shipped_deal_is_winnable(rules):
    numbers = shipped_numbers()[rules.name]
    assert len(set(numbers)) == 200
    assert all(wins(rules, number) for number in numbers)


def test_before_the_solver_is_ready_shipped_deals_serve_and_take_no_place_in_the_pool(rules):
    pool = SearchPool(threads=1, waiting=0)
    deals = WinnableDeals(pool)
    taken = {deals.take(rules) for _ in range(30)}
    assert len(taken) > 15
    assert taken <= set(shipped_numbers()[rules.name])
    assert pool.submit(print).cancel()


def test_an_idle_pool_supplies_fresh_deals(rules):
    pool = SearchPool(threads=1, waiting=0)
    pool.start()
    deals, give_up = WinnableDeals(pool), time.monotonic() + 120
    while (number := deals.take(rules)) in shipped_numbers()[rules.name]:
        assert time.monotonic() < give_up
        time.sleep(0.01)
    pool.close()
    assert wins(rules, number)
