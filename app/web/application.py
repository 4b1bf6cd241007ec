"""Puts the site together."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from importlib import import_module
from pkgutil import iter_modules
from types import ModuleType

from fastapi import APIRouter, FastAPI
from fastapi.exceptions import RequestValidationError
from starlette.exceptions import HTTPException
from starlette.middleware.gzip import GZipMiddleware
from starlette.types import ASGIApp, Lifespan, Receive, Scope, Send

from app.rules.errors import Refusal
from app.store.aid import NotAgreed
from app.store.pauses import Paused
from app.web import api, assets, pages, table_form
from app.web.errors import error_response
from app.web.guard import BehindProxies, Guard, Measured
from app.web.pages import questions
from app.web.site import Site
from app.web.visit import Visits


def create_app(site: Site) -> ASGIApp:
    @asynccontextmanager
    async def lifespan(_app: FastAPI) -> AsyncIterator[None]:
        site.answers.start()
        site.caretaker.start()
        yield
        site.close()

    return for_site(create_routes(lifespan), site)


def create_routes(lifespan: Lifespan[FastAPI] | None = None) -> FastAPI:
    """Slow to build, and the same for every site: each request brings its own in a Visit."""
    app = FastAPI(
        title="Idle Year",
        version="1",
        summary="Play Accordion and Five Piles. A player is the cookie that their first request is given.",
        openapi_url="/api/v1/openapi.json",
        docs_url=None,  # FastAPI's own pages load scripts from another host.
        redoc_url=None,
        lifespan=lifespan,
        telemetry={"tracing": False, "metrics": False, "logs": False},  # Ours is in metrics.py.
    )
    for kind in (Refusal, RequestValidationError, HTTPException, Exception):
        app.add_exception_handler(kind, error_response)
    for question in (NotAgreed, Paused):
        app.add_exception_handler(question, questions.ask)
    page_routers = _routers_in(pages)
    app.router.routes[:0] = table_form.ROUTES
    for router in (*page_routers, assets.router):
        app.include_router(router, include_in_schema=False)
    for router in _routers_in(api):
        app.include_router(router)
    return app


def for_site(app: FastAPI, site: Site) -> ASGIApp:
    # Wrapped rather than added, so that the answer to a crash passes through them too.
    guarded: ASGIApp = Guard(_compressed(Visits(app, site)))
    if site.settings.metrics_port is not None:
        guarded = Measured(guarded)
    proxies = site.settings.trusted_proxies
    return BehindProxies(guarded, proxies) if proxies else guarded


def _compressed(app: ASGIApp) -> ASGIApp:
    """For speed where a move is answered, and for size where a page is fetched."""
    quick, small = (
        GZipMiddleware(app, compresslevel=level, exclude_content_types=("image/png",)) for level in (1, 6)
    )

    async def compressed(scope: Scope, receive: Receive, send: Send) -> None:
        await (quick if scope.get("method") == "POST" else small)(scope, receive, send)

    return compressed


def _routers_in(package: ModuleType) -> list[APIRouter]:
    modules = [import_module(f"{package.__name__}.{each.name}") for each in iter_modules(package.__path__)]
    return [module.router for module in modules if hasattr(module, "router")]
