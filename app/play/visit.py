"""Who is asking. A player is a cookie, which is set when they first do something worth storing."""

from collections.abc import Collection, Iterator, Mapping
from contextlib import contextmanager
from datetime import date, datetime
from typing import Annotated, Literal, Self, TypeVar
from urllib.parse import quote, urlsplit

from fastapi import Depends
from fastapi.concurrency import run_in_threadpool
from starlette.datastructures import MutableHeaders
from starlette.requests import Request
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from app.platform.database.connection import Records
from app.platform.rates import subscriber
from app.platform.searches.answers import THE_SITE, Search
from app.platform.searches.search_queue import Client
from app.platform.web.rendering import is_page_load
from app.play import limits
from app.play.players import cookies, presses, stamps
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
        self.links = cookies.links_in(request)
        self.sends_cookie = False
        self.drawn_for = ""  # The stamp of the page that sent the request.
        self.press = ""  # The mark of the request's press, until it has been acted on.
        self.goes_by: Literal["", "date", "clock"] = ""  # What the answer has used of the time zone.

    @property
    def token(self) -> str | None:
        """The token of whoever is playing in this browser."""
        return self.tokens[0] if self.tokens else None

    @property
    def now(self) -> datetime:
        return self.site.clock()

    @property
    def today(self) -> date:
        """The date in UTC. `zones.today_of` gives the visitor's own."""
        return self.now.date()

    @property
    def player(self) -> Player | None:
        if self.token is None:
            return None
        with self.reading() as (_, player):
            return player

    @property
    def stamp(self) -> str:
        """For a page that is drawn now."""
        return stamps.of_player(self.token) if self.player else stamps.of_stranger(self.links)

    def stamped(self, path: str) -> str:
        """The address of a page that is for this player alone, even when Back returns to it."""
        return f"{path}?{stamps.FIELD}={self.stamp}"

    async def admit(self, form: Mapping[str, object]) -> Self:
        """Settles who plays, and refuses a request from a page that was drawn for anyone else."""
        if len(self.tokens) > 1:
            await run_in_threadpool(self._prefer_known_token)
        self.press = presses.read(str(form.get("press", "")))
        self.drawn_for = str(form.get(stamps.FIELD) or self.request.query_params.get(stamps.FIELD, ""))
        needs_stamp = self.request.method != "GET" and not self.request.scope["path"].startswith("/api/")
        if self.drawn_for or needs_stamp:
            own = stamps.of_player(self.token), stamps.of_stranger(self.links)
            if not self.drawn_for or self.drawn_for not in own:
                raise stamps.OtherPlayer
        return self

    def answer(self, search: Search[T], patience: float | None = None, *, is_free: bool = False) -> T:
        """Has the solver answer in this visitor's turn, and at their cost. Raises Busy if it takes too long.

        A search `is_free` if the site needs it only once for everyone, such as the search for today's deal.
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

    def note_link(self, secret: str) -> None:
        """Remembers that this browser has signed in by a link, which its history may hold."""
        self.links.append(players.mark_of(secret))
        self.sends_cookie = True

    def drop_tokens(self, dropped: Collection[str]) -> None:
        self.tokens = cookies.worth_keeping(each for each in self.tokens if each not in dropped)
        self.sends_cookie = True

    def _prefer_known_token(self) -> None:
        """Moves to the front the first token that this database knows, so that its player plays."""
        with self.site.database.reading() as records:
            if known := next(iter(players.by_token(records, self.tokens)), None):
                self.tokens.remove(known)
                self.tokens.insert(0, known)

    @contextmanager
    def reading(self) -> Iterator[tuple[Records, Player | None]]:
        with self.site.database.reading() as records:
            yield records, self._find(records, lock=False)

    @contextmanager
    def storing(self) -> Iterator[Records]:
        """A transaction whose new rows count against the visitor's limits. It locks no player."""
        with self.site.database.writing() as records, limits.counting(records, self.site.rates, self.address):
            yield records

    @contextmanager
    def writing(self) -> Iterator[tuple[Records, Player | None]]:
        """A transaction with the player locked. Raises Repeated if this press has been acted on."""
        with self.storing() as records:
            player = self._find(records, lock=True)
            if player:
                presses.require_new(player, self.press)
                presses.remember(records, [(player, self.press)])
            yield records, player
        self.press = ""

    @contextmanager
    def writing_as_player(self) -> Iterator[tuple[Records, Player]]:
        """As `writing`, but makes a stranger a player, unless the transaction fails."""
        token, is_repeat = self.token, False
        with self.writing() as (records, player):
            if player is None:
                player, token = players.create(
                    records, self.now, self.press, cookies.language_in(self.request)
                )
                is_repeat = bool(player.presses)  # The answer that was lost had their cookie in it.
                presses.remember(records, [] if is_repeat else [(player, self.press)])
            if not is_repeat:
                yield records, player
        assert token, "a player has a token"
        self.set_cookie(token)
        if is_repeat:
            raise presses.Repeated

    @contextmanager
    def writing_for_player(self) -> Iterator[tuple[Records, Player, str]]:
        """As `writing`, for what a stranger cannot do. It gives the player's token too."""
        with self.writing() as (records, player):
            if not (player and self.token):
                raise stamps.OtherPlayer
            yield records, player, self.token

    def _find(self, records: Records, *, lock: bool) -> Player | None:
        player = players.find(records, self.token, lock=lock)
        if player is None and self.token and self.drawn_for == stamps.of_player(self.token):
            raise stamps.OtherPlayer  # They were signed out or deleted from another device.
        return player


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
                for cookie in cookies.headers(visit.request, visit.tokens, visit.links):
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
    """The redirect depended on the time zone, so the next page may have to ask for this address again."""
    asked = quote(f"{request.url.path}?{request.url.query}".removesuffix("?"), safe="")
    redirect.append("set-cookie", _ASKED_COOKIE.format(asked, quote(urlsplit(redirect["location"]).path)))


async def visit_of(request: Request) -> Visit:
    visit: Visit = request.scope["visit"]
    return await visit.admit(await request.form() if request.method == "POST" else {})


CurrentVisit = Annotated[Visit, Depends(visit_of)]
