"""The lessons that players have passed."""

from sqlmodel import Field

from app.platform.database.rows import BaseRow


class PassedLessonRow(BaseRow, table=True):
    __tablename__ = "passed_lessons"

    player_id: str = Field(foreign_key="players.id", ondelete="CASCADE", primary_key=True)
    name: str = Field(primary_key=True)
