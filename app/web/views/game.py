"""Everything that the templates of a game in play need."""

from dataclasses import replace
from datetime import timedelta

from app.analysis.endgames import RUNGS
from app.rules.cards import FULL_DECK, Deck, shown
from app.rules.position import DEAL
from app.store.attempts import Attempt
from app.web.views import ladder, lesson
from app.web.views.cards import with_spoken_suits
from app.web.views.notes import Note
from app.web.views.outcome import outcome_of
from app.web.views.table import TableView
from app.web.views.words import move_words
from app.web.visit import Visit


class GameView:
    def __init__(self, visit: Visit, attempt: Attempt, note: Note | None = None, picked: str = "") -> None:
        game = self._game = attempt.game
        self.id, self.revision = attempt.id, attempt.revision
        self.deal, self.rules, self.family = game.deal, game.deal.rules, game.deal.rules.family
        self.moves, self.can_redo = game.moves, bool(game.undone)
        self.score, self.status = game.position.score, game.status

        self.is_lesson = game.deal == lesson.DEAL
        self.sweeper = lesson.SWEEPER if self.is_lesson else ""
        self.rung = ladder.rung_of(game.deal)
        self.is_top_rung = self.rung == len(RUNGS)
        self.next_deal = f"/endgames/{self.rung}" if self.rung else f"/new/{self.rules.name}"

        guidance = lesson.note(game) if self.is_lesson else None
        self.note = note or guidance
        if note and guidance and note.tone == "refusal":
            self.note = replace(guidance, text=f"{note.text} {guidance.text}")
        shown_move = (note and note.shown_move) or (guidance and guidance.shown_move) or None
        self.table = TableView(game, playable=True, shown_move=shown_move, picked=picked)

        self.outcome = outcome_of(visit, attempt)
        ended_at = self.outcome.finish.finished_at if self.outcome else visit.now
        self.milliseconds = max(0, (ended_at - (attempt.begun_at or ended_at)) // timedelta(milliseconds=1))
        self.clock_runs = attempt.begun_at is not None and self.status == "playing"

    @property
    def verdict(self) -> str:
        if self.status == "won":
            return "You won!"
        is_good = len(self.deal.deck) == len(FULL_DECK) and self.score <= self.family.good_score
        return "A good game" if is_good else "Stuck"

    @property
    def spoken(self) -> str:
        """What a screen reader hears after each change."""
        last = (
            f"After move {len(self.moves)}, {move_words(self.moves[-1], self.family)}"
            if self.moves
            else "At the start"
        )
        if self.moves[-1:] == (DEAL,):
            last += f" {', '.join(map(shown, self._just_dealt()))}"
        ending = "" if self.status == "playing" else f" {self.verdict}"
        return with_spoken_suits(f"{last}. {self.family.counted(self.score)} left.{ending}")

    def _just_dealt(self) -> Deck:
        stock_before = self._game.position_after(len(self.moves) - 1).table.stock
        return self.deal.deck[-stock_before:][: stock_before - self.table.table.stock]
