"""Downloading and deleting a player's data."""

import json
from datetime import datetime

from fastapi import APIRouter, Response

from app.web.actions import account
from app.web.rendering import page, redirect
from app.web.visit import CurrentVisit

router = APIRouter(prefix="/me")


@router.get("/export")
def export(visit: CurrentVisit) -> Response:
    text = json.dumps(account.export(visit), ensure_ascii=False, default=datetime.isoformat)
    headers = {"Content-Disposition": f'attachment; filename="idle-year-{visit.today}.json"'}
    return Response(text, media_type="application/json", headers=headers)


@router.get("/delete")
def ask_to_delete(visit: CurrentVisit) -> Response:
    return page(visit.request, "delete.html")


@router.post("/delete")
def delete(visit: CurrentVisit) -> Response:
    account.erase(visit)
    return redirect(visit.request, "/me?done=delete")
