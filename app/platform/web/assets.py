"""Static files, under an address that changes whenever one of them does."""

import hashlib
import mimetypes
from functools import cache

from fastapi import APIRouter, Request, Response
from fastapi.staticfiles import StaticFiles
from markupsafe import Markup

from app.resources import STATIC

router = APIRouter()

_FILES = StaticFiles(directory=STATIC)

# Some systems give these files the wrong media type, and browsers then refuse them.
for _ending, _type in {".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml"}.items():
    mimetypes.add_type(_type, _ending)


def asset(path: str) -> str:
    return f"/static/{_version()}/{path}"


@cache
def icon(name: str) -> Markup:
    return Markup(f'<svg class="icon" aria-hidden="true"><use href="{asset("art/icons.svg")}#{name}"/></svg>')


def modules(*prefixes: str) -> list[str]:
    return [asset(path) for path in _paths() if path.startswith(prefixes) and path.endswith(".js")]


@router.get("/static/{version}/{path:path}")
async def static_file(request: Request, version: str, path: str) -> Response:
    response = await _FILES.get_response(path, request.scope)
    # A page from before an upgrade gets today's file, which must not be kept under yesterday's address.
    caching = "public, max-age=31536000, immutable" if version == _version() else "no-cache"
    response.headers["Cache-Control"] = caching
    # These would only add weight, since the address says when a file changes.
    for header in ("ETag", "Last-Modified", "Accept-Ranges"):
        del response.headers[header]
    return response


@cache
def _paths() -> list[str]:
    return sorted(path.relative_to(STATIC).as_posix() for path in STATIC.rglob("*") if path.is_file())


@cache
def _version() -> str:
    """One hash of all the files, so that styles and modules can name each other by relative address."""
    contents = {path: (STATIC / path).read_bytes() for path in _paths()}
    return hashlib.sha256(repr(contents).encode()).hexdigest()[:10]
