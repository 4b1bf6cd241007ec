"""Practice has the mistakes of the reviews that the player saw."""

import re
from dataclasses import replace

import pytest

from app.engine.coaching.mistakes import review_by_chance
from app.features.practice import store as practice
from tests.analysis.test_review import move_blamed, review_of
from tests.coach.test_sweeper import mark
from tests.games import careless_game
from tests.visitor import words_of
from tests.waiting import waited_for

LOST = careless_game("accordion", 159)


def kept(visitor):
    return sorted(mistake["move"] for mistake in visitor.get("/me/export").json()["mistakes"])


def blamed(game):
    return [mistake.move for mistake in review_by_chance(game).mistakes]


def answer(visitor, address, move=""):
    return words_of(visitor.post(address, data={"move": move}, follow_redirects=True))


def test_a_missed_position_comes_back_until_it_is_learnt(visitor, friend, clock):
    mistakes = review_by_chance(LOST).mistakes
    review_of(visitor, LOST)
    assert f"{len(mistakes)} position" in words_of(visitor.get("/puzzles"))

    position = visitor.post("/practice", follow_redirects=True)
    address = position.url.path
    assert f"At move {mistakes[0].move} of one of your games" in words_of(position)
    assert friend.get(address).status_code == 404
    assert visitor.post(address, data={"move": "AS-AS"}).status_code == 422

    assert "There is a better move" in answer(visitor, address, mistakes[0].played)
    answer(visitor, address, mistakes[0].better)  # Seen just now, so it does not count.
    for wait in practice.WAITS:
        assert visitor.post("/practice").headers["location"] != address
        clock.now += wait
        assert visitor.post("/practice").headers["location"] == address
        assert "Yes, that is a good move" in answer(visitor, address, mistakes[0].better)
    clock.advance(days=400)
    assert visitor.post("/practice").headers["location"] != address


def test_it_gets_each_reviews_mistakes_once_also_after_undo_and_a_second_loss(visitor):
    state = visitor.finish(LOST)
    assert "Practise<" not in visitor.get("/puzzles").text and kept(visitor) == []
    visitor.agree(f"/review/{state['id']}")
    for _ in range(2):
        assert "Practise these" in waited_for(visitor, f"/review/{state['id']}").text
    assert kept(visitor) == sorted(blamed(LOST))

    fork = min(blamed(LOST))
    second = LOST.undo(fork)
    while second.position.moves:
        second = second.play(second.position.moves[0])
    visitor.hurry(visitor.step(state, "undo", to=fork).json(), *second.moves[fork:])
    waited_for(visitor, f"/review/{state['id']}")
    new = [
        move
        for move in blamed(second)
        if second.moves[:move] != LOST.moves[:move] or move not in blamed(LOST)
    ]
    assert new and kept(visitor) == sorted(blamed(LOST) + new)


@pytest.mark.sqlite_only
def test_a_review_of_a_game_under_way_offers_no_practice(visitor):
    state = visitor.hurry(visitor.start(deal="159"), *LOST.moves[:-1])
    visitor.agree(f"/review/{state['id']}")
    review = waited_for(visitor, f"/review/{state['id']}")
    assert move_blamed(review) and "Practise these" not in review.text and kept(visitor) == []


@pytest.mark.parametrize("rank", ["T", None])
@pytest.mark.sqlite_only
def test_practice_blames_what_the_review_blamed_and_for_the_same_reason(visitor, rank):
    lost = careless_game("accordion", 267508681)
    state = visitor.hurry(mark(visitor, visitor.start(deal="267508681"), rank).json(), *lost.moves)
    told = visitor.coach(state, "review")["mistakes"]
    assert move_blamed(waited_for(visitor, f"/review/{state['id']}")) == told[0]["move"]

    for mistake, found in zip(told, review_by_chance(replace(lost, strategy=rank)).mistakes, strict=True):
        position = visitor.post("/practice", follow_redirects=True)
        assert f"At move {mistake['move']} " in words_of(position)
        assert set(re.findall(r'class="card \w r(\w)[^"]* striped', position.text)) == {found.strategy}
        assert "keep the striped" in words_of(position)
        shown = answer(visitor, position.url.path, mistake["played"])
        assert "There is a better move" in shown and mistake["reason"]["message"] in shown
        assert "Yes, that is a good move" in answer(visitor, position.url.path, mistake["better"])
