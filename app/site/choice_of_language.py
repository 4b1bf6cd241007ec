"""Which language a request is answered in, and the menu's form that chooses one."""

from contextlib import suppress
from typing import Annotated
from urllib.parse import parse_qs

from fastapi import APIRouter, Form, Request, Response
from fastapi.concurrency import run_in_threadpool
from starlette.datastructures import URL, MutableHeaders
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from app.engine.errors import Unreadable, quoted
from app.engine.sentence import Sentence
from app.platform.database.connection import Outage
from app.platform.web import languages
from app.platform.web.languages import ENGLISH, LANGUAGES, best_match
from app.platform.web.rendering import is_htmx, redirect
from app.play.players import cookies, stamps
from app.play.players import store as players
from app.play.running_site import Site
from app.play.visit import CurrentVisit

router = APIRouter()

_THE_SAME_FOR_ALL = ("/api/", "/static/", "/preview/", "/healthz")
_MOST_READ = 200  # Characters of a list of languages. A longer one would be slow to match.
_VARY = (b"vary", b"Accept-Language, Cookie")


@router.post("/language")
def choose(visit: CurrentVisit, language: Annotated[str, Form()]) -> Response:
    if language not in LANGUAGES:
        raise Unreadable(Sentence("%(text)s is not one of this site’s languages.", text=quoted(language)))
    with visit.writing() as (records, player):
        if player:
            players.set_language(records, player, language)
    page, site = visit.request.headers.get("referer", ""), str(visit.request.base_url)
    response = redirect(
        visit.request, str(URL(page).remove_query_params("lang")) if page.startswith(site) else "/"
    )
    response.headers.append("set-cookie", cookies.header(visit.request, cookies.LANGUAGE, language))
    return response


class InTheirLanguage:
    """Middleware that takes the first of `?lang=`, the player's choice, Accept-Language and English."""

    def __init__(self, app: ASGIApp, site: Site) -> None:
        self.app = app
        self.site = site

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http" or scope["path"].startswith(_THE_SAME_FOR_ALL):
            return await self.app(scope, receive, send)
        request = Request(scope)
        named = _named_in(scope["query_string"].decode("latin-1"))
        chosen = in_cookie = cookies.language_in(request)
        if request.method not in ("GET", "HEAD") or is_htmx(request) or stamps.FIELD in request.query_params:
            # It comes from an open page, and must match that.
            named = named or _named_in(request.headers.get("referer", "").partition("?")[2])
        elif tokens := cookies.tokens_in(request):
            with suppress(Outage):
                chosen = await run_in_threadpool(self._choice_of, tokens, in_cookie)
        accepted = request.headers.get("accept-language", "")[:_MOST_READ]
        language = best_match(named) or best_match(chosen or "") or best_match(accepted) or ENGLISH

        async def send_with_language(message: Message) -> None:
            if message["type"] == "http.response.start":
                headers = MutableHeaders(scope=message)
                headers.raw.extend([(b"content-language", language.tag.encode()), _VARY])
                if named and scope["path"] != "/language":
                    for name in {"location", "hx-redirect"} & set(headers):
                        headers[name] = str(URL(headers[name]).include_query_params(lang=language.tag))
                if chosen != in_cookie:
                    headers.append("set-cookie", cookies.header(request, cookies.LANGUAGE, chosen or ""))
            await send(message)

        before = languages.current.set(language)
        try:
            return await self.app(scope, receive, send_with_language)
        finally:
            languages.current.reset(before)

    def _choice_of(self, tokens: list[str], in_cookie: str | None) -> str | None:
        """The cookie counts only for a stranger, so that a guest's choice ends with their visit."""
        with self.site.database.reading() as records:
            player = next(iter(players.by_token(records, tokens).values()), None)
        return player.language if player else in_cookie


def _named_in(query: str) -> str:
    return parse_qs(query).get("lang", [""])[-1][:_MOST_READ] if "lang=" in query else ""
