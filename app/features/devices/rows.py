"""Transfer and recovery links."""

from datetime import datetime

from sqlmodel import Field

from app.platform.database.rows import BaseRow


class TransferRow(BaseRow, table=True):
    """A link that lets a browser play as the player."""

    __tablename__ = "transfers"

    token_hash: str = Field(primary_key=True)
    player_id: str = Field(foreign_key="players.id", ondelete="CASCADE", index=True)
    expires_at: datetime | None  # None for a recovery link.
    salt: str | None = None  # With the cookie of the browser that made the link, it gives the token.
    used_by: str | None = None  # The hash of the `Claim.tap` that spent it.
