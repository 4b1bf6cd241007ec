"""What lets a phone keep the site on its home screen."""

from fastapi import APIRouter, Response
from fastapi.responses import HTMLResponse, JSONResponse

from app.engine.sentence import Sentence
from app.platform.web import languages
from app.platform.web.assets import asset
from app.platform.web.rendering import redirect, render
from app.platform.web.words import written
from app.play.pages import page
from app.play.visit import CurrentVisit

router = APIRouter()

_ICONS = [("icon-192", 192, "any"), ("icon-512", 512, "any"), ("icon-maskable", 512, "maskable")]


@router.get("/manifest.webmanifest")
def manifest() -> Response:
    icons = [
        {"src": asset(f"art/{name}.png"), "sizes": f"{size}x{size}", "type": "image/png", "purpose": purpose}
        for name, size, purpose in _ICONS
    ]
    app = {
        "id": "/",
        "name": "Idle Year",
        "description": written().say(Sentence("Accordion and Five Piles patience.")),
        "lang": languages.current.get().tag,
        "start_url": "/welcome",
        "scope": "/",
        "display": "standalone",
        "background_color": "#23604d",
        "theme_color": "#f6f1e5",
        "icons": icons,
    }
    return JSONResponse(app, media_type="application/manifest+json")


@router.get("/welcome")
def welcome(visit: CurrentVisit) -> Response:
    """The installed app's first screen. On iOS the app has its own cookies, so it knows no player yet."""
    return redirect(visit.request, "/") if visit.player else page(visit, "install/welcome.html")


@router.get("/offline")
def offline(visit: CurrentVisit) -> Response:
    return HTMLResponse(render(visit.request, "install/offline.html"))


@router.get("/service-worker.js")
def service_worker(visit: CurrentVisit) -> Response:
    """At the root, since a worker looks after only the addresses below its own."""
    return Response(render(visit.request, "install/service-worker.js"), media_type="text/javascript")
