"""Keeps a reviewed game after "Try again from here"."""

from sqlmodel import Field

from app.platform.database.rows import BaseRow


class KeptReviewRow(BaseRow, table=True):
    """A game's moves as they were reviewed, before the player went back and played on."""

    __tablename__ = "kept_reviews"

    game_id: str = Field(foreign_key="games.id", ondelete="CASCADE", primary_key=True)
    moves: str
    strategy: str | None
    past_strategies: str = Field(sa_column_kwargs={"server_default": ""})
