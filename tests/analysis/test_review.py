"""The review, as a player meets it."""

import re
from dataclasses import replace
from datetime import timedelta
from itertools import count

import pytest

from app.engine.coaching.hints import hint
from app.engine.coaching.mistakes import review_by_chance
from app.engine.coaching.model_player import player_at
from app.engine.solving.solver import solve
from app.site.account import pruning
from tests.games import best_game, careless_game, new_game
from tests.visitor import score_of, words_of
from tests.waiting import waited_for

LOST = careless_game("accordion", 159)


def review_of(visitor, game, query=""):
    state = visitor.finish(game)
    visitor.agree(f"/review/{state['id']}")
    return state, waited_for(visitor, f"/review/{state['id']}{query}")


def play_on(visitor, review, **changes):
    fields = dict(re.findall(r'form="play-on" name="(\w+)" value="([^"]*)"', review.text))
    return visitor.post(f"{review.url.path}/play-on", data=fields | changes, follow_redirects=True)


def test_a_restarted_game_is_played_on_from_after_its_successor_is_pruned(site, visitor):
    _, review = review_of(visitor, LOST)
    visitor.start(deal=str(LOST.deal.number))
    tomorrow = site.clock() + timedelta(days=1)
    pruning.prune(site.database, tomorrow, tomorrow, dry_run=False)
    review = waited_for(visitor, review.url.path)

    assert "later game" not in review.text
    assert score_of(play_on(visitor, review, at=3)) == 49


def test_a_review_shows_each_mistake_on_the_cards(visitor):
    mistakes = review_by_chance(LOST).mistakes
    state, _ = review_of(visitor, LOST)
    for number, mistake in enumerate(mistakes, 1):
        review = waited_for(visitor, f"/review/{state['id']}?moment={number}")
        shown = review.text

        assert re.search(f"Move {mistake.move} (cost you most|was costly)", words_of(review))
        assert f'data-score="{53 - mistake.move}"' in shown
        assert set(re.findall(r'data-card="(\w+)"[^>]* class="[^"]* better', shown)) == set(
            mistake.better.split("-")
        )
    assert mistakes and review.text.count('width=".8"') == len(LOST.moves) + 1


def test_a_five_piles_deal_that_could_not_be_won_is_called_so(visitor):
    _, review = review_of(visitor, careless_game("five-piles", 3))
    assert "No play could win this deal" in words_of(review)
    assert "its best score is 14 cards" in words_of(review)


def test_a_review_is_kept_after_playing_on_and_a_double_tap_does_no_harm(visitor):
    state, review = review_of(visitor, LOST)
    first = review_by_chance(LOST).mistakes[0]
    for _ in range(2):
        table = play_on(visitor, review)
        assert (table.url.path, score_of(table)) == ("/play/accordion/159", 53 - first.move)
        assert f'name="move" value="{first.better}" data-key="p">Play it' in table.text
        assert re.search(f'r{first.strategy}[^"]* striped', table.text)
    assert "Play it" not in visitor.get(table.url).text
    visitor.press(table, move=first.better)

    kept = waited_for(visitor, f"/review/{state['id']}")
    assert f"Move {first.move} cost you most" in words_of(kept)
    assert "Earlier game Before you played on" in words_of(kept)
    now = visitor.press(visitor.get(table.url), do="review").headers["hx-redirect"]
    assert "Earlier game" not in words_of(waited_for(visitor, now))
    assert score_of(play_on(visitor, kept, at=len(LOST.moves) - 1)) == LOST.outcome.score + 1


def test_a_stale_review_rewinds_nothing(visitor):
    state, review = review_of(visitor, LOST)
    won = visitor.play(
        visitor.step(visitor.state(state), "undo", to=0).json(), *best_game("accordion", 159).moves
    )

    assert play_on(visitor, review).status_code == 409
    assert visitor.state(state) == won


@pytest.mark.sqlite_only
def test_a_won_game_is_offered_a_review_that_blames_nothing_on_it(visitor):
    wins = (best_game("accordion", number) for number in count(1))
    won = next(game for game in wins if review_by_chance(game).mistakes)  # The solver takes risks.
    state, review = review_of(visitor, won)
    assert "was a risk" in words_of(review) and "cost" not in words_of(review)
    assert 'id="review"' in visitor.get(f"/play/accordion/{won.deal.number}").text
    assert f"/review/{state['id']}" in visitor.get("/me").text


@pytest.mark.sqlite_only
def test_traditional_blames_no_hint(visitor):
    game = new_game("accordion-traditional", 2)
    best = solve(game.position, 30).score
    while game.position.moves:
        game = game.play(hint(game, (), 30, peek=False).move)
    assert game.outcome.score > best

    words = words_of(review_of(visitor, game)[1])
    assert "No proved mistake" in words and "that is no blame" in words and "Better:" not in words


@pytest.mark.sqlite_only
def test_the_review_and_practice_agree_by_the_marked_sweeper(visitor):
    lost = careless_game("accordion", 267508681)
    worst = review_by_chance(replace(lost, strategy="T")).mistakes[0]
    state = visitor.start(deal="267508681")
    visitor.put(f"/api/v1/games/{state['id']}/sweeper", json={"sweeper": "T"})
    visitor.play(state, *lost.moves)
    visitor.get("/practice")

    position = visitor.post("/practice", follow_redirects=True)
    assert f"At move {worst.move} " in words_of(position) and 'data-marked="T"' in position.text
    verdict = visitor.post(position.url.path, data={"move": worst.better}, follow_redirects=True)
    assert re.search("The best move|That will do", verdict.text)
    told = visitor.coach(state, "review")["mistakes"][0]
    assert (told["move"], told["better"]) == (worst.move, worst.better)
    assert f"Move {worst.move} cost you most" in words_of(waited_for(visitor, f"/review/{state['id']}"))


@pytest.mark.sqlite_only
def test_with_no_sweeper_marked_practice_gives_a_covering_move_the_reviews_chance(visitor):
    lost = careless_game("accordion", 2)
    worst = review_by_chance(lost).mistakes[0]
    assert worst.after > review_by_chance(replace(lost, strategy=worst.strategy)).chances[worst.move]
    visitor.finish(lost)
    visitor.get("/practice")

    position = visitor.post("/practice", follow_redirects=True)
    assert "The striped aces are the sweepers" in words_of(position)
    verdict = words_of(visitor.post(position.url.path, follow_redirects=True))
    assert float(re.search(r"against ([\d.]+)%", verdict)[1]) == pytest.approx(100 * worst.after, abs=0.5)


@pytest.mark.sqlite_only
def test_a_five_piles_result_is_measured_against_par_and_not_against_a_win(visitor):
    state = visitor.finish(careless_game("five-piles", 1))
    par = visitor.get("/api/v1/deals/five-piles/1").json()["par"]
    words = words_of(waited_for(visitor, f"/table/summary?game={state['id']}"))
    assert f"Par on these cards is {par} cards, so this is {state['score'] - par} over par." in words
    assert "won" not in words


@pytest.mark.sqlite_only
def test_a_loss_with_no_mistake_names_a_better_sweeper(visitor):
    start = new_game("accordion", 7002)
    game = replace(start, moves=player_at(start.with_strategy("T")).line())
    state = visitor.finish(game)
    visitor.put(f"/api/v1/games/{state['id']}/sweeper", json={"sweeper": "T"})
    visitor.agree(f"/review/{state['id']}")
    words = words_of(waited_for(visitor, f"/review/{state['id']}"))
    assert re.search(r"With the tens as sweepers, the chance of a win began at 0%. With the twos", words)
    assert review_by_chance(replace(game, strategy="2")).bad_start is None
