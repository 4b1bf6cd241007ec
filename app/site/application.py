"""Puts the site together."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from functools import partial

from fastapi import FastAPI
from fastapi.exceptions import RequestValidationError
from starlette.exceptions import HTTPException
from starlette.routing import Route
from starlette.types import ASGIApp, Lifespan
from starlette_compress import CompressMiddleware

from app.engine.errors import Refusal
from app.platform.web import assets
from app.platform.web.errors import error_response
from app.platform.web.guard import BehindProxies, Guard
from app.platform.web.rendering import redirect
from app.play import deadlines
from app.play.consent import Question
from app.play.feature import Feature
from app.play.running_site import Chore, Site
from app.play.visit import Visits
from app.site import choice_of_language, health, home, my_page, questions
from app.site.account import arrival, chores
from app.site.account import pages as account
from app.site.choice_of_language import InTheirLanguage
from app.site.features import FEATURES
from app.site.table import api as table_api
from app.site.table import deals, routes
from app.site.table import pages as table
from app.site.table.shortcut import Shortcut
from app.site.templates import prepare_templates

_MODULES_WITH_PAGES = (home, health, my_page, deals, table, account, arrival, questions, choice_of_language)
_OWN = Feature(
    pages=[each.router for each in _MODULES_WITH_PAGES],
    api=[table_api.router, my_page.api],
    buttons=routes.BUTTONS,
    redirects={"/how-to-play": "/how-to-play/accordion", "/favicon.ico": assets.asset("art/logo.svg")},
    chores=[
        Chore(lambda site, should_stop: chores.finish_all(site.database, should_stop)),
        Chore(deadlines.catch_up_all),
    ],
)
_ALL = (_OWN, *FEATURES)


def create_app(site: Site) -> ASGIApp:
    @asynccontextmanager
    async def lifespan(_app: FastAPI) -> AsyncIterator[None]:
        site.answers.start()
        site.start_chores([chore for each in _ALL for chore in each.chores])
        yield
        site.close()

    return for_site(create_routes(lifespan), site)


def create_routes(lifespan: Lifespan[FastAPI] | None = None) -> FastAPI:
    """Builds the routes, which is slow. They can serve any Site, since each request's Visit names its own."""
    prepare_templates()
    app = FastAPI(
        title="Idle Year",
        version="1",
        summary="Play Accordion and Five Piles. A player is the cookie that their first write is given.",
        openapi_url="/api/v1/openapi.json",
        docs_url=None,  # FastAPI's own pages load scripts from another host.
        redoc_url=None,
        lifespan=lifespan,
        telemetry={"tracing": False, "metrics": False, "logs": False},  # Ours is in metrics.py.
    )
    for kind in (Refusal, RequestValidationError, HTTPException, Exception):
        app.add_exception_handler(kind, error_response)
    app.add_exception_handler(Question, questions.ask)
    # These are tried first, and by the application itself: an included router would match each of them twice.
    app.router.routes[:0] = [
        *(routes.of_button(name, button) for each in _ALL for name, button in each.buttons.items()),
        Route("/static/{version}/{path:path}", assets.static_file),
        *(Route(path, poll) for each in _ALL for path, poll in each.polls.items()),
        *(routes.of_page(path, shown) for each in _ALL for path, shown in each.tables.items()),
        *(Route(path, partial(redirect, address=to)) for each in _ALL for path, to in each.redirects.items()),
    ]
    for router in (router for each in _ALL for router in each.pages):
        app.include_router(router, include_in_schema=False)
    for router in (router for each in _ALL for router in each.api):
        app.include_router(router)
    return app


def for_site(app: FastAPI, site: Site) -> ASGIApp:
    # Wrapped rather than added, so that the answer to a crash passes through them too.
    compressed = CompressMiddleware(
        Visits(Shortcut(app, [name for each in _ALL for name in each.buttons]), site), zstd_level=1
    )
    guarded = Guard(compressed, has_metrics=site.settings.metrics_port is not None)
    return BehindProxies(InTheirLanguage(guarded, site), site.settings.trusted_proxies)
