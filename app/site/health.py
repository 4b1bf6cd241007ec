"""The health check."""

import secrets
from datetime import UTC, datetime

from fastapi import APIRouter
from sqlalchemy import false
from sqlmodel import delete, update

from app.engine.errors import Busy
from app.platform.database.connection import Database
from app.play.players.rows import PlayerRow
from app.play.rows import GameRow
from app.play.visit import CurrentVisit

router = APIRouter()

# More than a last move writes: a full disk often still has room for a page or two.
_BALLAST = "x" * 128 * 1024


@router.get("/healthz")
def health(visit: CurrentVisit) -> dict[str, str]:
    _check_writable(visit.site.database)
    if fault := visit.site.answers.fault:
        raise Busy(fault)
    return {"status": "ok"}


def _check_writable(database: Database) -> None:
    """Raises Outage unless a move could be saved. It takes a move's locks and writes, but keeps nothing."""
    probe = PlayerRow(id=secrets.token_hex(), name=_BALLAST, hidden=False, created_at=datetime.now(UTC))
    with database.writing() as records:
        records.exec(update(GameRow).where(false()).values(revision=0))
        records.insert(probe)
        records.exec(delete(PlayerRow).filter_by(id=probe.id))
