"""The analysis board, driven by its own form."""

import html
import re

import pytest

from app.engine.coaching.analysis import analyse
from app.engine.coaching.course import idea_broken
from app.engine.coaching.mistakes import review_by_chance
from app.engine.game import Game
from app.platform.web.words import written
from tests.games import careless_game, new_game
from tests.visitor import free_cards, score_of, stored, words_of
from tests.waiting import waited_for

pytestmark = pytest.mark.sqlite_only

ROW = "/analysis/accordion/custom?cards=5S+6D+9H+5H"
LOST = careless_game("accordion", 159)


def step(visitor, board, htmx=True, **fields):
    place = html.unescape(re.search(r'id="place" name="place" value="([^"]*)"', board.text)[1])
    path = address_of(board).partition("?")[0]
    headers = {"HX-Request": "true"} if htmx else {}
    return visitor.post(path, data={"place": place} | fields, headers=headers, follow_redirects=True)


def review_of(visitor, state, query=""):
    visitor.agree(f"/review/{state['id']}")
    return waited_for(visitor, f"/review/{state['id']}{query}")


def press(visitor, board, label):
    place = re.search(rf'name="place" value="([^"]*)"[^>]*>(<svg.*?</svg>)?{label}', board.text)[1]
    return step(visitor, board, place=html.unescape(place))


def address_of(board):
    return html.unescape(re.search(r'data-address="([^"]*)"', board.text)[1])


def chances_at(visitor, board):
    path, _, query = address_of(board).partition("?")
    return visitor.get(f"{path}/chances?{query}").raise_for_status()


def cards_in(text):
    return set(re.findall(r"(?:\b|\bc|\bp)([A2-9TJQK][CDHS])\b", text))


def test_it_asks_before_it_counts_as_aid_and_then_stores_no_game(site, visitor):
    for asked in (visitor.get(ROW), visitor.get(ROW.replace("?", "/chances?"))):
        assert "Show me" in asked.text and not free_cards(asked)
    assert stored(site) == [0, 0]

    step(visitor, visitor.agree(ROW), move="5H-9H")
    assert stored(site) == [1, 0]
    assert visitor.start(cards="5S 6D 9H 5H")["aid"] == "solver"


@pytest.mark.parametrize("htmx", [True, False])
def test_the_address_follows_the_position_back_and_forth(visitor, friend, htmx):
    start = visitor.agree(ROW)
    moved = step(visitor, start, htmx, move="5H-9H")
    assert address_of(moved) == f"{ROW}&moves=5H-9H"
    assert free_cards(friend.agree(address_of(moved))) == free_cards(moved) == ["5S", "6D", "5H"]

    back = step(visitor, moved, htmx, do="back")
    assert free_cards(back) == free_cards(start)
    assert address_of(step(visitor, back, htmx, do="forward")) == address_of(moved)


def test_an_illegal_move_is_explained_and_changes_nothing(visitor):
    refused = step(visitor, visitor.agree(ROW), move="6D-5S")
    assert (refused.status_code, address_of(refused)) == (422, ROW)
    assert re.search(r'id="note" class="refusal"[^>]*>\S', refused.text)


@pytest.mark.parametrize(
    "query",
    [
        "moves=6D-5S",
        "moves=<b>",
        "ahead=KS",
        "played=deal",
        "point=9.5H-9H",
        "strategy=Z",
        "played=5H-9H&past=<b>",
    ],
)
def test_a_bad_address_is_refused_in_words(visitor, query):
    visitor.agree(ROW)
    answer = visitor.get(f"{ROW}&{query}")
    assert answer.status_code == 422 and "<b>" not in answer.text


def test_typed_cards_lead_to_the_board_or_back_to_their_form(visitor):
    assert visitor.get("/analysis?cards=5s 6d 9h 5h").headers["location"] == ROW
    assert 'aria-invalid="true"' in visitor.open("/analysis?cards=5s 5s").text


@pytest.mark.parametrize("rules", ["accordion", "five-piles"])
def test_the_page_and_the_api_give_every_move_the_same_figures(visitor, rules):
    whole = careless_game(rules, 159)
    state, game = visitor.finish(whole), Game(whole.deal, whole.moves[:4])
    answer = visitor.post(f"/api/v1/games/{state['id']}/analysis", json={"at": 4}).json()
    moves, chances = zip(*((each["move"], each["chance"]) for each in answer["moves"]), strict=True)
    assert sorted(moves) == sorted(game.position.moves) and list(chances) == sorted(chances, reverse=True)
    found = analyse(game)
    assert (answer["chance"], visitor.state(state)["aid"]) == (found.chance, "solver")
    assert answer["expected"] == found.expected
    assert all(each["expected"] == found.of(each["move"]).expected for each in answer["moves"])

    listed = chances_at(visitor, visitor.get(f"/analysis/{rules}/159?moves={'+'.join(game.moves)}"))
    shown = re.findall(
        r'name="move" value="([^"]+)".*?<b>(.+?) <small>\w+, wins (.+?)<', listed.text, re.DOTALL
    )
    assert {move: (expected, html.unescape(chance)) for move, expected, chance in shown} == {
        each["move"]: (f"{each['expected']:.1f}", written().figures.percent(each["chance"]))
        for each in answer["moves"]
    }


def test_a_good_move_is_explained_by_the_course_or_called_an_exception(visitor):
    visitor.agree("/analysis/accordion/159")
    game = new_game("accordion", 159).with_strategy("6")
    good = [judged.move for judged in analyse(game).moves if judged.is_good]
    said = {}
    for move in good:
        words = words_of(visitor.get(f"/analysis/accordion/159/chances?strategy=6&played={move}"))
        is_exception = re.search(r"This is an exception to “[^”]+”\. \w[^.]+\.", words)
        said[bool(idea_broken(game, move, "6"))] = words
        assert bool(is_exception) == bool(idea_broken(game, move, "6"))
    assert "Work from the right" in said[False] and True in said


def test_the_api_lists_moves_that_have_no_chance_and_refuses_a_move_that_was_not_made(visitor):
    state = visitor.start("five-piles-gaps", deal="1")
    for at in (-1, 1):
        assert visitor.post(f"/api/v1/games/{state['id']}/analysis", json={"at": at}).status_code == 422
    assert visitor.state(state)["aid"] == "none"
    answer = visitor.coach(state, "analysis")
    assert (answer["chance"], [each["move"] for each in answer["moves"]]) == (None, state["legal_moves"])


def test_an_analysis_is_the_same_whatever_the_order_of_the_stock(visitor):
    deck = new_game("five-piles", 1).deal.deck
    one, other = (visitor.start("five-piles", cards=list(cards)) for cards in (deck, deck[:5] + deck[:4:-1]))
    assert visitor.coach(one, "analysis") == visitor.coach(other, "analysis")


def test_perfect_play_is_told_on_asking_and_its_line_wins(visitor):
    board = visitor.agree(f"/analysis/accordion/159?moves={LOST.moves[0]}")
    assert "can be won" not in board.text
    board = press(visitor, step(visitor, board, do="solve"), "Show me")
    for _ in range(50):
        board = step(visitor, board, do="forward")
    assert "These moves win" in board.text


def test_a_line_that_is_tried_in_a_review_leads_back_to_the_game(visitor):
    review = review_of(visitor, visitor.finish(LOST), "?at=3")
    other = next(move for move in LOST.position_after(3).moves if move != LOST.moves[3])
    tried = step(visitor, review, move=other)
    assert "Try again from here" in review.text and "Try again from here" not in tried.text
    assert address_of(press(visitor, tried, "Back to your game")) == address_of(review)
    assert address_of(step(visitor, review, do="forward")) == address_of(step(visitor, review, at=4))


def test_forward_retraces_a_line_that_was_tried_in_a_review(visitor):
    board = review_of(visitor, visitor.finish(LOST), "?at=3")
    first = next(move for move in LOST.position_after(3).moves if move != LOST.moves[3])
    second = LOST.position_after(3).after(first).moves[0]
    board = tried = step(visitor, step(visitor, board, move=first), move=second)
    for way in ("back", "back", "forward", "forward"):
        board = step(visitor, board, do=way)
    assert address_of(board) == address_of(tried)


def test_a_reasons_line_is_stepped_through_with_its_cards_marked(visitor):
    game = careless_game("five-piles", 79)
    number, mistake = next(
        each for each in enumerate(review_by_chance(game).mistakes, 1) if each[1].reason.line[1:]
    )
    review = review_of(visitor, visitor.finish(game), f"?moment={number}")
    noted = re.findall(r'id="c(\w\w)"[^>]* class="[^"]* noted', review.text)
    assert set(noted) == set(mistake.reason.cards) != set()

    board, line = press(visitor, review, "Show me"), mistake.reason.line
    blame = written().say(mistake.reason, game.family)
    for made in range(1, len(line) + 1):
        assert f"{made} of {len(line)}" in board.text
        assert blame in words_of(review) and blame not in words_of(board)  # It was about another position.
        assert score_of(board) == Game(game.deal, game.moves[: mistake.move - 1] + line[:made]).outcome.score
        board = step(visitor, board, do="forward")
    assert address_of(press(visitor, board, "Back to your game")) == address_of(review)


def test_a_friend_sees_a_shared_review_but_cannot_play_on_in_it(visitor, friend):
    review = review_of(visitor, visitor.finish(LOST))
    shared = friend.agree(address_of(review))
    assert free_cards(shared) == free_cards(review)
    assert "cost most" in words_of(shared) and "play-on" not in shared.text


def test_a_replay_leads_to_the_board_only_for_those_who_may_watch(visitor, friend):
    address = f"/replay/{visitor.finish(LOST)['finish']}?at=5&analyse=yes"
    assert "Show me" in friend.get(address).text
    assert score_of(visitor.agree(address)) == 47


@pytest.mark.parametrize("rules", ["five-piles", "accordion-traditional"])
def test_a_review_during_a_game_shows_nothing_of_the_stock_until_asked(visitor, friend, rules):
    state = visitor.play(visitor.start(rules, deal="3"), "deal")
    game = new_game(rules, 3).play("deal")
    review = review_of(visitor, state)
    assert not cards_in(review.text + chances_at(visitor, review).text) & set(game.unseen)
    assert not re.search("Perfect play|No play could|See the", review.text)

    further = careless_game(rules, 3)
    link = friend.agree(f"/analysis/{rules}/3?moves={'+'.join(further.moves)}")
    for stopped in (visitor.get(address_of(link)), step(visitor, review, move="deal")):
        assert "Look into the stock?" in stopped.text
        assert not set(free_cards(stopped)) & set(game.unseen)
    assert set(free_cards(press(visitor, stopped, "Show it"))) & set(game.unseen)
