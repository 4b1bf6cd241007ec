"""Who is asking. A player is a cookie, which is set when they first do something worth storing."""

from collections.abc import Collection, Iterator
from contextlib import contextmanager
from datetime import date, datetime
from typing import Annotated, Literal, TypeVar
from urllib.parse import quote, urlsplit

from fastapi import Depends
from fastapi.concurrency import run_in_threadpool
from starlette.datastructures import MutableHeaders
from starlette.requests import Request
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from app.engine.errors import NotFound
from app.platform.database.connection import Records
from app.platform.rates import Rate, subscriber
from app.platform.searches.answers import THE_SITE, Search
from app.platform.searches.search_queue import Client
from app.platform.web.rendering import is_page_load
from app.play.players import cookies
from app.play.players import store as players
from app.play.players.store import Player
from app.play.running_site import Site

T = TypeVar("T")

_SEARCH_PATIENCE_SECONDS = 60  # Long enough for the solver's first compilation.
_MOMENT_SECONDS = 1
_ASKED_COOKIE = "idle_year_asked={}; Max-Age=30; Path={}; SameSite=Lax"


class Visit:
    def __init__(self, site: Site, request: Request) -> None:
        self.site = site
        self.request = request
        self.address = request.client.host if request.client else ""
        self.tokens = cookies.tokens_in(request)
        self.sends_cookie = False
        self.goes_by: Literal["", "date", "clock"] = (
            ""  # What the answer has used of the visitor's time zone.
        )

    @property
    def token(self) -> str | None:
        """The one that plays."""
        return self.tokens[0] if self.tokens else None

    @property
    def now(self) -> datetime:
        return self.site.clock()

    @property
    def today(self) -> date:
        """The date in UTC. `zones.today_of` gives the visitor's own."""
        return self.now.date()

    def spend(self, rate: Rate) -> None:
        self.site.rates.spend(rate, self.address)

    def answer(self, search: Search[T], patience: float | None = None, *, is_free: bool = False) -> T:
        """Has the solver answer in this visitor's turn, and at their cost. Raises Busy if it takes too long.

        A search `is_free` if the site needs it once whoever asks, such as today's deal.
        """
        answers = self.site.answers
        if patience is None:
            # A page can say that the solver is starting, and come back by itself.
            is_brief = search.needs_kernels and not answers.is_ready and is_page_load(self.request)
            patience = _MOMENT_SECONDS if is_brief else _SEARCH_PATIENCE_SECONDS
        client = THE_SITE if is_free else Client(subscriber(self.address), self.token or "")
        return answers.get(search, client, patience, self.request.receive)

    def set_cookie(self, token: str) -> None:
        """The browser's other tokens become its spares."""
        self.tokens = [token, *cookies.worth_keeping(each for each in self.tokens if each != token)]
        self.sends_cookie = True

    def drop_tokens(self, dropped: Collection[str]) -> None:
        self.tokens = cookies.worth_keeping(each for each in self.tokens if each not in dropped)
        self.sends_cookie = True

    def prefer_known_token(self) -> None:
        """The first that this database knows is the one that plays."""
        with self.site.database.reading() as records:
            if known := next(iter(players.by_token(records, self.tokens)), None):
                self.tokens.remove(known)
                self.tokens.insert(0, known)

    @contextmanager
    def reading(self) -> Iterator[tuple[Records, Player | None]]:
        with self.site.database.reading() as records:
            yield records, players.find(records, self.token)

    @contextmanager
    def writing(self) -> Iterator[tuple[Records, Player | None]]:
        with self.site.database.writing() as records:
            yield records, players.find(records, self.token, lock=True)

    @contextmanager
    def writing_as_player(self) -> Iterator[tuple[Records, Player]]:
        """Makes a stranger a player, unless the transaction fails."""
        token = self.token
        with self.writing() as (records, player):
            if player is None:
                self.spend("new players")
                player, token = players.create(records, self.now)
            yield records, player
        assert token, "a player has a token"
        self.set_cookie(token)

    @contextmanager
    def writing_for(self, player_id: str) -> Iterator[tuple[Records, Player, str]]:
        """Acts only for the player whose page the form was on, and gives their token too.

        By a second tap, or in an old tab, the browser may be playing as someone else.
        """
        with self.writing() as (records, player):
            if not (player and self.token) or player_id not in ("", player.id):
                raise NotFound("This browser no longer plays as that player, so nothing was changed.")
            yield records, player, self.token


class Visits:
    """Middleware that gives each request its Visit, and each answer the cookie that came of it."""

    def __init__(self, app: ASGIApp, site: Site) -> None:
        self.app = app
        self.site = site

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            return await self.app(scope, receive, send)
        visit = scope["visit"] = Visit(self.site, Request(scope, receive))

        async def send_with_cookie(message: Message) -> None:
            if message["type"] == "http.response.start" and visit.sends_cookie:
                for cookie in cookies.headers(visit.request, visit.tokens):
                    MutableHeaders(scope=message).append("set-cookie", cookie)
            if visit.goes_by and message.get("status") == 303 and is_page_load(visit.request):
                _say_what_was_asked(visit.request, MutableHeaders(scope=message))
            await send(message)

        try:
            return await self.app(scope, receive, send_with_cookie)
        finally:
            # Otherwise each request is a cycle, and collecting those takes an eighth of a worker's time.
            del scope["visit"]


def _say_what_was_asked(request: Request, redirect: MutableHeaders) -> None:
    """Lets the page that a redirect leads to ask afresh, if the visitor turns out to be in another zone."""
    asked = quote(f"{request.url.path}?{request.url.query}".removesuffix("?"), safe="")
    redirect.append("set-cookie", _ASKED_COOKIE.format(asked, quote(urlsplit(redirect["location"]).path)))


async def visit_of(request: Request) -> Visit:
    visit: Visit = request.scope["visit"]
    if len(visit.tokens) > 1:
        await run_in_threadpool(visit.prefer_known_token)
    return visit


CurrentVisit = Annotated[Visit, Depends(visit_of)]
