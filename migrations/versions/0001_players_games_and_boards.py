"""Players, games and boards."""

import sqlalchemy as sa
from alembic import op

revision = "0001"
down_revision = None


def upgrade() -> None:
    op.create_table(
        "dailies",
        sa.Column("rules", sa.String(), nullable=False),
        sa.Column("day", sa.Date(), nullable=False),
        sa.Column("deal", sa.String(), nullable=False),
        sa.PrimaryKeyConstraint("rules", "day", name=op.f("pk_dailies")),
    )
    with op.batch_alter_table("dailies", schema=None) as batch_op:
        batch_op.create_index("ix_dailies_deal", ["rules", "deal"], unique=False)

    op.create_table(
        "players",
        sa.Column("id", sa.String(), nullable=False),
        sa.Column("name", sa.String(), nullable=False),
        sa.Column("hidden", sa.Boolean(), nullable=False),
        sa.Column("created_at", sa.DateTime(timezone=True), nullable=False),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_players")),
    )
    op.create_table(
        "devices",
        sa.Column("token_hash", sa.String(), nullable=False),
        sa.Column("player_id", sa.String(), nullable=False),
        sa.ForeignKeyConstraint(
            ["player_id"], ["players.id"], name=op.f("fk_devices_player_id"), ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("token_hash", name=op.f("pk_devices")),
    )
    with op.batch_alter_table("devices", schema=None) as batch_op:
        batch_op.create_index(batch_op.f("ix_devices_player_id"), ["player_id"], unique=False)

    op.create_table(
        "games",
        sa.Column("id", sa.String(), nullable=False),
        sa.Column("player_id", sa.String(), nullable=False),
        sa.Column("rules", sa.String(), nullable=False),
        sa.Column("deal", sa.String(), nullable=True),
        sa.Column("cards", sa.String(), nullable=False),
        sa.Column("moves", sa.String(), nullable=False),
        sa.Column("undone", sa.String(), nullable=False),
        sa.Column("revision", sa.Integer(), nullable=False),
        sa.Column("aid", sa.Integer(), nullable=False),
        sa.Column("plan", sa.String(), nullable=False),
        sa.Column("superseded", sa.Boolean(), nullable=False),
        sa.Column("finish_id", sa.String(), nullable=True),
        sa.Column("best_score", sa.Integer(), nullable=True),
        sa.Column("begun_at", sa.DateTime(timezone=True), nullable=True),
        sa.Column("touched_at", sa.DateTime(timezone=True), nullable=False),
        sa.ForeignKeyConstraint(
            ["player_id"], ["players.id"], name=op.f("fk_games_player_id"), ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_games")),
    )
    with op.batch_alter_table("games", schema=None) as batch_op:
        batch_op.create_index(
            "ix_games_history", ["player_id", "begun_at", "rules", "deal", "best_score"], unique=False
        )
        batch_op.create_index("ix_games_same_cards", ["player_id", "cards"], unique=False)
        batch_op.create_index(
            "ix_games_unfinished", ["player_id", "superseded", "finish_id", "touched_at"], unique=False
        )

    op.create_table(
        "helps",
        sa.Column("player_id", sa.String(), nullable=False),
        sa.Column("family", sa.String(), nullable=False),
        sa.Column("cards", sa.String(), nullable=False),
        sa.ForeignKeyConstraint(
            ["player_id"], ["players.id"], name=op.f("fk_helps_player_id"), ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("player_id", "family", "cards", name=op.f("pk_helps")),
    )
    op.create_table(
        "standings",
        sa.Column("player_id", sa.String(), nullable=False),
        sa.Column("period", sa.String(), nullable=False),
        sa.Column("rules", sa.String(), nullable=False),
        sa.Column("since", sa.Date(), nullable=False),
        sa.Column("deal", sa.String(), nullable=False),
        sa.Column("most_aid", sa.Integer(), nullable=False),
        sa.Column("score", sa.Integer(), nullable=False),
        sa.Column("aid", sa.Integer(), nullable=False),
        sa.Column("milliseconds", sa.BigInteger(), nullable=False),
        sa.Column("finished_at", sa.DateTime(timezone=True), nullable=False),
        sa.Column("finish_id", sa.String(), nullable=False),
        sa.ForeignKeyConstraint(
            ["player_id"], ["players.id"], name=op.f("fk_standings_player_id"), ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint(
            "player_id", "period", "rules", "since", "deal", "most_aid", name=op.f("pk_standings")
        ),
    )
    with op.batch_alter_table("standings", schema=None) as batch_op:
        batch_op.create_index(
            "ix_standings_ranking",
            [
                "period",
                "since",
                "rules",
                "deal",
                "most_aid",
                "score",
                "aid",
                "milliseconds",
                "finished_at",
                "finish_id",
            ],
            unique=False,
        )

    op.create_table(
        "transfers",
        sa.Column("token_hash", sa.String(), nullable=False),
        sa.Column("player_id", sa.String(), nullable=False),
        sa.Column("expires_at", sa.DateTime(timezone=True), nullable=False),
        sa.ForeignKeyConstraint(
            ["player_id"], ["players.id"], name=op.f("fk_transfers_player_id"), ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("token_hash", name=op.f("pk_transfers")),
    )
    with op.batch_alter_table("transfers", schema=None) as batch_op:
        batch_op.create_index(batch_op.f("ix_transfers_player_id"), ["player_id"], unique=False)

    op.create_table(
        "finishes",
        sa.Column("id", sa.String(), nullable=False),
        sa.Column("game_id", sa.String(), nullable=False),
        sa.Column("player_id", sa.String(), nullable=False),
        sa.Column("rules", sa.String(), nullable=False),
        sa.Column("deal", sa.String(), nullable=True),
        sa.Column("cards", sa.String(), nullable=False),
        sa.Column("moves", sa.String(), nullable=False),
        sa.Column("score", sa.Integer(), nullable=False),
        sa.Column("aid", sa.Integer(), nullable=False),
        sa.Column("begun_at", sa.DateTime(timezone=True), nullable=False),
        sa.Column("finished_at", sa.DateTime(timezone=True), nullable=False),
        sa.ForeignKeyConstraint(
            ["game_id"], ["games.id"], name=op.f("fk_finishes_game_id"), ondelete="CASCADE"
        ),
        sa.ForeignKeyConstraint(
            ["player_id"], ["players.id"], name=op.f("fk_finishes_player_id"), ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_finishes")),
    )
    with op.batch_alter_table("finishes", schema=None) as batch_op:
        batch_op.create_index(batch_op.f("ix_finishes_game_id"), ["game_id"], unique=False)
        batch_op.create_index("ix_finishes_player_deal", ["player_id", "deal"], unique=False)
