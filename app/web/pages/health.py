"""The health check."""

from fastapi import APIRouter

from app.rules.errors import Busy
from app.store.health import check_writable
from app.web.visit import CurrentVisit

router = APIRouter()


@router.get("/healthz")
def health(visit: CurrentVisit) -> dict[str, str]:
    check_writable(visit.site.database)
    if fault := visit.site.answers.fault:
        raise Busy(fault)
    return {"status": "ok"}
