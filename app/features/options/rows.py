"""The menu's options, as each player has set them. A choice of colour has a row for each colour."""

from sqlmodel import Field

from app.platform.database.rows import BaseRow


class OptionRow(BaseRow, table=True):
    __tablename__ = "options"

    player_id: str = Field(foreign_key="players.id", ondelete="CASCADE", primary_key=True)
    name: str = Field(primary_key=True)
    is_on: bool
