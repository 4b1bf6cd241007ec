"""Turns whatever went wrong into a status and a sentence: as JSON, as a page, or as text for a script."""

from dataclasses import dataclass, field
from http import HTTPStatus
from typing import Any

from fastapi.exceptions import RequestValidationError
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect, Request
from starlette.responses import HTMLResponse, JSONResponse, PlainTextResponse, Response

from app.engine.errors import NotFound, Refusal, Unreadable, quoted
from app.engine.sentence import Sentence
from app.platform.rates import TooFast
from app.platform.searches.answers import WarmingUp
from app.platform.web.rendering import is_htmx, is_page_load, render
from app.platform.web.words import Voice, drawn, written

_STATUSES = {
    "not_found": 404,
    "stale": 409,
    "strict": 409,
    "other_player": 409,
    "rate_limited": 429,
    "busy": 503,
    "unavailable": 503,
}
_CODES = {403: "cross_site", 404: NotFound.code, 405: "method_not_allowed", 413: "too_large"}
_MESSAGES = {
    404: Sentence("There is nothing at this address."),
    405: Sentence("This address does not take that kind of request."),
}
_RETRY_SECONDS = 2


@dataclass(frozen=True)
class Problem:
    status: int
    code: str
    message: str
    headers: dict[str, str] = field(default_factory=dict)


def problem_of(error: Exception, voice: Voice | None = None) -> Problem:
    voice = voice or written()
    match error:
        case Refusal():
            status = _STATUSES.get(error.code, 422)
            seconds = error.retry_after if isinstance(error, TooFast) else _RETRY_SECONDS
            headers = {"Retry-After": str(seconds)} if status in (429, 503) else {}
            return Problem(status, error.code, voice.explain(error), headers)
        case ClientDisconnect():  # Only the metrics hear of it. The number is nginx's.
            return Problem(499, Refusal.code, "The connection was closed.")
        case RequestValidationError():
            return Problem(422, Unreadable.code, voice.say(_explained(error.errors()[0])))
        case HTTPException(status_code=HTTPStatus.BAD_REQUEST):
            return Problem(422, Unreadable.code, voice.say(Sentence("That request cannot be read.")))
        case HTTPException(status_code=status):
            message = voice.say(_MESSAGES.get(status, error.detail))
            return Problem(status, _CODES.get(status, Refusal.code), message, dict(error.headers or {}))
    return Problem(
        500, "server_error", voice.say(Sentence("Something went wrong on our side. Your games are safe."))
    )


def error_response(request: Request, error: Exception) -> Response:
    problem = problem_of(error)
    if request.scope["path"].startswith(("/api/", "/healthz")):
        body = {"error": problem.code, "message": problem.message}
        return JSONResponse(body, problem.status, problem.headers)
    if is_htmx(request):
        return PlainTextResponse(problem.message, problem.status, problem.headers | {"HX-Reswap": "none"})
    if isinstance(error, WarmingUp) and is_page_load(request):
        headers = problem.headers | {"Refresh": str(_RETRY_SECONDS)}
        return HTMLResponse(render(request, "site/warming_up.html"), problem.status, headers)
    html = render(request, "site/error.html", problem=problem_of(error, drawn()))
    return HTMLResponse(html, problem.status, problem.headers)


def _explained(fault: dict[str, Any]) -> str:
    if fault["type"] == "json_invalid":
        return f"The body is not valid JSON: {fault['ctx']['error']}."
    if len(fault["loc"]) < 2:
        return "The body must be a JSON object, sent as application/json."
    name = quoted(str(fault["loc"][1]))
    if fault["type"] == "missing":
        return Sentence("%(field)s is missing.", field=name)
    if fault["type"] == "extra_forbidden":
        return f"{name} is not something that this request takes."
    # Translators: %(detail)s is a technical remark, in English.
    return Sentence("%(field)s cannot be read. %(detail)s.", field=name, detail=fault["msg"])
