"""Puts the site together."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from fastapi import FastAPI
from fastapi.exceptions import RequestValidationError
from starlette.exceptions import HTTPException
from starlette.middleware.gzip import GZipMiddleware
from starlette.types import ASGIApp

from app.rules.errors import Refusal
from app.web import assets
from app.web.api import routes as api
from app.web.errors import error_response
from app.web.guard import BehindProxies, Guard
from app.web.pages import boards, daily, deals, front, learn, me, play, replays, review, transfer
from app.web.site import Site
from app.web.visit import Visits


def create_app(site: Site) -> ASGIApp:
    @asynccontextmanager
    async def lifespan(_app: FastAPI) -> AsyncIterator[None]:
        site.pool.start()
        yield
        site.close()

    app = FastAPI(
        title="Idle Year",
        version="1",
        summary="Play Accordion and Five Piles. A player is the cookie that their first request is given.",
        openapi_url="/api/v1/openapi.json",
        docs_url=None,  # FastAPI's own pages load scripts from another host.
        redoc_url=None,
        lifespan=lifespan,
    )
    for kind in (Refusal, RequestValidationError, HTTPException, Exception):
        app.add_exception_handler(kind, error_response)
    # Routes are tried in order, so moves come first.
    for module in (play, assets, front, deals, boards, daily, learn, replays, review, me, transfer):
        app.include_router(module.router, include_in_schema=False)
    app.include_router(api.router)

    # Wrapped rather than added, so that the answer to a crash passes through them too.
    guarded = Guard(GZipMiddleware(Visits(app, site), compresslevel=4))
    proxies = site.settings.trusted_proxies
    return BehindProxies(guarded, proxies) if proxies else guarded
