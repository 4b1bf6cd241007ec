"""The tokens that a browser holds. The first says who is playing, and most browsers have no other.

A token that another replaces is kept as a spare, since it may be the only way back to its games. It may
be a friend's, or one that only another database knows.
"""

import re
from collections.abc import Iterable, Iterator

from starlette.requests import Request

from app.platform.web.languages import LANGUAGES

COOKIE = "idle_year"
SPARES = "idle_year_spares"
LINKS = "idle_year_links"  # Short hashes of the links by which players have signed in here.
# A stranger's choice, or a copy of the player's, which spares each move a query.
LANGUAGE = "idle_year_language"
MOST_TOKENS = 32
_MOST_LINKS = 16

_SECONDS = 400 * 24 * 60 * 60  # The longest that browsers allow. Each new game renews it.
_TOKEN = re.compile(r"[\w-]{43}", re.ASCII)


def tokens_in(request: Request) -> list[str]:
    """The browser's tokens, the one that played last first."""
    cookies = request.cookies
    tokens = [cookies[COOKIE]] if COOKIE in cookies else []
    return tokens + worth_keeping(cookies[SPARES].split(".")) if SPARES in cookies else tokens


def worth_keeping(tokens: Iterable[str]) -> list[str]:
    """The well-formed tokens, once each. If there are too many, it keeps the newest and the oldest."""
    kept = [token for token in dict.fromkeys(tokens) if _TOKEN.fullmatch(token)]
    del kept[MOST_TOKENS // 2 : -MOST_TOKENS // 2]
    return kept


def links_in(request: Request) -> list[str]:
    return re.findall("[0-9a-f]{16}", request.cookies.get(LINKS, ""))


def language_in(request: Request) -> str | None:
    tag = request.cookies.get(LANGUAGE)
    return tag if tag in LANGUAGES else None


def headers(request: Request, tokens: list[str], links: list[str]) -> Iterator[str]:
    """The values of Set-Cookie that leave the browser with these tokens and links."""
    if links != links_in(request):
        yield header(request, LINKS, ".".join(links[-_MOST_LINKS:]))
    yield header(request, COOKIE, tokens[0] if tokens else "")
    if not tokens and LANGUAGE in request.cookies:
        yield header(request, LANGUAGE, "")
    if len(tokens) > 1 or SPARES in request.cookies:
        yield header(request, SPARES, ".".join(tokens[1:]))


def header(request: Request, name: str, value: str) -> str:
    cookie = f"{name}={value}; Max-Age={_SECONDS if value else 0}; Path=/; HttpOnly; SameSite=Lax"
    return f"{cookie}; Secure" if request.scope["scheme"] == "https" else cookie
