"""The health check."""

from fastapi import APIRouter

from app.engine.errors import Busy
from app.play.visit import CurrentVisit
from app.site.writable import check_writable

router = APIRouter()


@router.get("/healthz")
def health(visit: CurrentVisit) -> dict[str, str]:
    check_writable(visit.site.database)
    if fault := visit.site.answers.fault:
        raise Busy(fault)
    return {"status": "ok"}
