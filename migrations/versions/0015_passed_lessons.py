"""A lesson's tick is stored, where it was worked out from the lesson's games."""

import sqlalchemy as sa
from alembic import op

revision = "0015"
down_revision = "0014"

_MOVES_TO_PASS = {
    "slides-and-leaps": 5,
    "keep-sweepers-uncovered": 5,
    "keep-sweepers-back": 5,
    "clear-behind": 5,
    "build-a-bridge": 3,
    "work-out-the-ending": 7,
    "first-accordion-win": 51,
    "kings-first": 6,
    "dig-deep": 6,
    "clear-blocks": 8,
    "first-five-piles-win": 38,
}
# The quiz was ticked once one of these had been begun.
_AFTER_THE_QUIZ = list(_MOVES_TO_PASS)[1:7]


def upgrade() -> None:
    passed = op.create_table(
        "passed_lessons",
        sa.Column("player_id", sa.String, sa.ForeignKey("players.id", ondelete="CASCADE"), primary_key=True),
        sa.Column("name", sa.String, primary_key=True),
    )
    games = sa.table("games", *map(sa.column, ("player_id", "purpose", "subject", "moves", "revision")))
    is_lesson, subject, moves = games.c.purpose == "lesson", games.c.subject, games.c.moves
    op.execute(games.update().where(is_lesson, subject == "keep-leaps-open").values(subject="build-a-bridge"))
    op.execute("UPDATE mistakes SET habit = 'build-a-bridge' WHERE habit = 'keep-leaps-open'")

    made = sa.func.length(moves) - sa.func.length(sa.func.replace(moves, " ", "")) + 1
    played_through = sa.select(games.c.player_id, subject).where(
        is_lesson, made >= sa.case(_MOVES_TO_PASS, value=subject)
    )
    past_the_quiz = sa.select(games.c.player_id, sa.literal("choose-a-sweeper")).where(
        is_lesson, games.c.revision > 0, subject.in_(_AFTER_THE_QUIZ)
    )
    op.execute(passed.insert().from_select(["player_id", "name"], sa.union(played_through, past_the_quiz)))
