"""Lets a player's win rates be counted without reading their finishes."""

from sqlalchemy import inspect
from sqlmodel import Index

from app.play.rows import FinishRow

_COLUMNS = ("player_id", "rules", "aid", "game_id", "score", "deal")

Index("ix_finishes_by_aid", *(inspect(FinishRow).c[name] for name in _COLUMNS))
