"""The review, as a player meets it."""

import re
from dataclasses import replace
from datetime import timedelta
from itertools import count

import pytest

from app.engine.coaching.hints import hint
from app.engine.coaching.mistakes import review_by_chance
from app.engine.coaching.model_player import player_at
from app.engine.coaching.rules_of_thumb import played_by
from app.engine.solving.solver import solve
from app.games.accordion.course import RULES
from app.platform.web.words import written
from app.site.account import pruning
from tests.analysis.test_board import chances_at, press
from tests.coach.test_sweeper import mark
from tests.games import best_game, careless_game, first_listed, new_game
from tests.visitor import free_cards, score_of, words_of
from tests.waiting import waited_for

LOST = careless_game("accordion", 159)


def review_of(visitor, game, query=""):
    state = visitor.finish(game)
    visitor.agree(f"/review/{state['id']}")
    return state, waited_for(visitor, f"/review/{state['id']}{query}")


def move_blamed(review):
    return int(re.search(r'<li aria-current="true">.*?Move (\d+):', review.text, re.DOTALL)[1])


def summary_of(review):
    return re.search(r'<ol class="mistakes.*?</ol>', review.text, re.DOTALL)[0]


def a_ten_covered_at_move_15():
    """Move 5 covers a nine. After move 15 it follows the course, with the nines."""
    moves = "8C-8D JD-3D 9C-8C 5S-AS 9C-9D JD-QD 9H-2H JD-JC 8S-5S 8S-4S 9H-9C 8S-6S TS-7S TS-8S TH-TS"
    game = replace(new_game("accordion", 267508681), moves=tuple(moves.split()))
    return replace(game, moves=game.moves + played_by(RULES, game.position, "9"))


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

        assert f"This cost about {written().counted(round(mistake.cost), LOST.family)} " in words_of(review)
        assert move_blamed(review) == mistake.move
        assert f'data-score="{53 - mistake.move}"' in shown
        assert set(re.findall(r'data-card="(\w+)"[^>]* class="[^"]* better', shown)) == set(
            mistake.better.split("-")
        )
    assert mistakes


@pytest.mark.sqlite_only
def test_a_review_opens_on_one_moment_and_keeps_its_labelled_figures_a_tap_away(visitor):
    _, review = review_of(visitor, LOST)
    assert re.search(r"You played: \S+ onto \S+\. .* Better: \S+ onto \S+\.", words_of(review))
    assert "Try again from here" in review.text
    assert 'id="graph"' not in review.text and 'class="dock"' in review.text

    figures = press(visitor, review, "Figures")
    assert 'class="chances"' not in review.text and 'class="chances"' in figures.text
    assert figures.text.count('width=".8"') == len(LOST.moves) + 1 and 'class="dock figures"' in figures.text
    assert "Expected score, move by move" in words_of(figures)
    assert "How a good player ends after each move" in words_of(chances_at(visitor, figures))


@pytest.mark.sqlite_only
def test_sixteen_piles_on_deal_617_get_a_mistake_in_piles(visitor):
    game = first_listed("accordion", 617)
    assert game.outcome.score == 16
    assert re.search(r"This cost about \d+ piles", words_of(review_of(visitor, game)[1]))


@pytest.mark.sqlite_only
def test_a_five_piles_mistake_is_counted_in_cards(visitor):
    _, review = review_of(visitor, careless_game("five-piles", 79))
    assert re.search(r"This cost about \d+ cards", words_of(review))


def test_each_move_is_judged_by_the_rank_that_was_marked_when_it_was_made(visitor):
    game = a_ten_covered_at_move_15()
    state = mark(visitor, visitor.start(deal="267508681"), "T").json()
    state = mark(visitor, visitor.hurry(state, *game.moves[:15]), "9").json()
    state = visitor.hurry(state, *game.moves[15:])

    blamed = {each["move"]: each["reason"]["message"] for each in visitor.coach(state, "review")["mistakes"]}
    assert "the tens" in blamed[15] and 5 not in blamed
    assert 5 in [each.move for each in review_by_chance(replace(game, strategy="9")).mistakes]
    review = waited_for(visitor, f"/review/{state['id']}?at=14")
    assert "Kept uncovered, the tens" in words_of(review) and 'data-marked="T"' in review.text

    play_on(visitor, review, at=2)
    mark(visitor, state, "K")
    earlier = waited_for(visitor, f"/review/{state['id']}?at=14")
    assert "Earlier review" in earlier.text and summary_of(earlier) == summary_of(review)
    assert "Kept uncovered, the tens" in words_of(earlier)


@pytest.mark.sqlite_only
def test_an_earlier_review_asks_before_it_deals_unseen_stock(visitor):
    game = careless_game("five-piles", 79)
    state = visitor.hurry(visitor.start("five-piles", deal="79"), *game.moves[:6])
    visitor.agree(f"/review/{state['id']}")
    play_on(visitor, waited_for(visitor, f"/review/{state['id']}?at=0"))

    earlier = waited_for(visitor, f"/review/{state['id']}?of=kept&at=6")
    assert "Look into the stock?" in earlier.text
    assert set(free_cards(earlier)) <= game.position_after(0).table.face_up


def test_a_five_piles_deal_that_could_not_be_won_is_called_so(visitor):
    _, review = review_of(visitor, careless_game("five-piles", 3))
    assert "No play could win this deal" in words_of(review)
    assert "Perfect play could still leave 14 cards" in words_of(review)


def test_a_review_is_kept_after_playing_on_and_a_double_tap_does_no_harm(visitor):
    state, review = review_of(visitor, LOST)
    first = review_by_chance(LOST).mistakes[0]
    for _ in range(2):
        table = play_on(visitor, review)
        assert (table.url.path, score_of(table)) == ("/play/accordion/159", 53 - first.move)
        assert f'name="move" value="{first.better}" data-key="p">Play it' in table.text
        assert not re.search(r'class="[^"]* striped', table.text)  # The player has marked no rank.
    assert "Play it" not in visitor.get(table.url).text
    visitor.press(table, move=first.better)

    kept = waited_for(visitor, f"/review/{state['id']}")
    assert move_blamed(kept) == first.move
    assert "Earlier review Before you tried again" in words_of(kept)
    now = visitor.press(visitor.get(table.url), do="review").headers["hx-redirect"]
    assert "Earlier review" not in words_of(waited_for(visitor, now))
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
    assert "could not prove any move wrong" in words and "You could not know that" in words
    assert "Better:" not in words


@pytest.mark.sqlite_only
def test_a_loss_with_no_mistake_names_a_better_sweeper(visitor):
    start = new_game("accordion", 7002)
    game = replace(start, moves=player_at(start.with_strategy("T")).line())
    state = visitor.hurry(mark(visitor, visitor.start(deal="7002"), "T").json(), *game.moves)
    visitor.agree(f"/review/{state['id']}")
    words = words_of(waited_for(visitor, f"/review/{state['id']}"))
    assert "The twos were a better rank to keep uncovered than the tens." in words
    assert review_by_chance(replace(game, strategy="2")).bad_start is None
