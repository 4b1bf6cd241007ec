"""Static files, under an address that changes whenever one of them does."""

import hashlib
import mimetypes
from functools import cache

from fastapi import APIRouter, HTTPException, Response
from markupsafe import Markup

from app.resources import STATIC

router = APIRouter()

# Some systems' tables get these wrong, and browsers then refuse the file.
_MEDIA_TYPES = {"js": "text/javascript", "css": "text/css", "svg": "image/svg+xml"}


def asset(path: str) -> str:
    return f"/static/{_version()}/{path}"


@cache
def icon(name: str) -> Markup:
    return Markup(f'<svg class="icon" aria-hidden="true"><use href="{asset("art/icons.svg")}#{name}"/></svg>')


def modules(*prefixes: str) -> list[str]:
    return [asset(path) for path in _files() if path.startswith(prefixes) and path.endswith(".js")]


@router.get("/static/{version}/{path:path}")
async def static_file(version: str, path: str) -> Response:
    if path not in _files():
        raise HTTPException(404)
    # A page from before an upgrade gets today's file, which must not be kept under yesterday's address.
    caching = "public, max-age=31536000, immutable" if version == _version() else "no-cache"
    media_type = _MEDIA_TYPES.get(path.rpartition(".")[2]) or mimetypes.guess_type(path)[0] or "text/plain"
    return Response(_files()[path], media_type=media_type, headers={"Cache-Control": caching})


@cache
def _files() -> dict[str, bytes]:
    paths = sorted(path for path in STATIC.rglob("*") if path.is_file())
    return {path.relative_to(STATIC).as_posix(): path.read_bytes() for path in paths}


@cache
def _version() -> str:
    """One version for all, so that styles and modules can name each other by relative address."""
    return hashlib.sha256(repr(_files()).encode()).hexdigest()[:10]
