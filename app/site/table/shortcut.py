"""Middleware that hands a press straight to its button, which needs none of FastAPI's layers."""

from collections.abc import Collection

from fastapi import FastAPI
from starlette.exceptions import HTTPException
from starlette.responses import Response
from starlette.routing import Route
from starlette.types import Receive, Scope, Send

from app.engine.errors import Refusal
from app.platform.web.errors import error_response


class Shortcut:
    def __init__(self, app: FastAPI, buttons: Collection[str]) -> None:
        self.app = app
        self._routes = {
            route.path: route
            for route in app.routes
            if isinstance(route, Route) and route.path.removeprefix("/table/") in buttons
        }

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        route = self._routes.get(scope["path"]) if scope.get("method") == "POST" else None
        if route is None:
            return await self.app(scope, receive, send)
        scope["route"], request = route, scope["visit"].request
        try:
            answer: Response = await route.endpoint(request)
        except (Refusal, HTTPException) as refusal:
            answer = error_response(request, refusal)
        except Exception as fault:
            await error_response(request, fault)(scope, receive, send)
            raise  # For the server to log.
        return await answer(scope, receive, send)
