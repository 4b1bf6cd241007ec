"""A link can name a game that has no finish yet, and a player's news starts when they last looked."""

from datetime import UTC, datetime

import sqlalchemy as sa
from alembic import op

revision = "0021"
down_revision = "0020"

_TIME = sa.DateTime(timezone=True)


def _reference(name: str, to: str, primary_key: bool = False) -> sa.Column[str]:
    key = sa.ForeignKey(to, ondelete="CASCADE")
    return sa.Column(name, sa.String(), key, nullable=False, primary_key=primary_key)


def upgrade() -> None:
    op.create_table(
        "takers",
        sa.Column("link_id", sa.String(), primary_key=True),
        _reference("taker_id", "players.id", primary_key=True),
        _reference("sender_id", "players.id"),
        _reference("game_id", "games.id"),
        sa.Column("rules", sa.String(), nullable=False),
        sa.Column("cards", sa.String(), nullable=False),
        sa.Column("taken_at", _TIME, nullable=False),
        sa.Column("senders_answer", sa.String()),
        sa.Column("takers_answer", sa.String()),
    )
    op.execute(
        "INSERT INTO takers SELECT finish_id, taker_id, sender_id, game_id, rules, cards, touched_at,"
        " senders_answer, takers_answer FROM duels JOIN finishes ON finishes.id = finish_id"
    )
    op.drop_table("duels")
    op.create_index("ix_takers_sent", "takers", ["sender_id", "taken_at"])
    op.create_index("ix_takers_taken", "takers", ["taker_id", "taken_at"])
    op.create_index("ix_takers_sent_cards", "takers", ["sender_id", "cards", "taken_at"])
    op.create_index("ix_takers_taken_cards", "takers", ["taker_id", "cards", "sender_id"])
    op.create_index("ix_takers_game_id", "takers", ["game_id"])

    op.create_table(
        "looks",
        _reference("player_id", "players.id", primary_key=True),
        sa.Column("looked_at", _TIME, nullable=False),
    )
    everyone = "SELECT sender_id AS id FROM takers UNION SELECT taker_id FROM takers"
    looked = sa.text(f"INSERT INTO looks SELECT id, :now FROM ({everyone}) AS everyone")
    op.execute(looked.bindparams(sa.bindparam("now", datetime.now(UTC), type_=_TIME)))
