"""Static files, under an address that changes whenever one of them does."""

import hashlib
import mimetypes
from functools import cache

from fastapi import Request
from fastapi.staticfiles import StaticFiles
from markupsafe import Markup
from starlette.types import ASGIApp
from starlette_compress import CompressMiddleware

from app.resources import STATIC

CARD_MASKS = [f"art/{name}.svg" for name in ("ranks", "club", "diamond", "heart", "spade")]

_FILES = StaticFiles(directory=STATIC)

# Some systems give these files the wrong media type, and browsers then refuse them.
for _ending, _type in {".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml"}.items():
    mimetypes.add_type(_type, _ending)


def asset(path: str) -> str:
    return f"/static/{_version()}/{path}"


@cache
def icon(name: str) -> Markup:
    return Markup(f'<svg class="icon" aria-hidden="true"><use href="{asset("art/icons.svg")}#{name}"/></svg>')


@cache
def run_module(path: str) -> Markup:
    """Has built/site.js, which holds every module, run this one once the page is read."""
    return Markup(f'<template data-module="{path}"></template>')


async def static_file(request: Request) -> ASGIApp:
    version, path = request.path_params["version"], request.path_params["path"]
    response = await _FILES.get_response(path, request.scope)
    # A page from before an upgrade gets today's file, which must not be kept under yesterday's address.
    caching = "public, max-age=31536000, immutable" if version == _version() else "no-cache"
    response.headers["Cache-Control"] = caching
    # These would only add weight, since the address says when a file changes.
    for header in ("ETag", "Last-Modified", "Accept-Ranges"):
        del response.headers[header]
    # A browser fetches a file only once, so it is worth more time to compress than a move's answer is.
    return CompressMiddleware(response, zstd=False, brotli_quality=6, gzip_level=6)


@cache
def _version() -> str:
    """One hash of all the files, so that styles and modules can name each other by relative address."""
    files = sorted(path for path in STATIC.rglob("*") if path.is_file())
    contents = {path.relative_to(STATIC).as_posix(): path.read_bytes() for path in files}
    return hashlib.sha256(repr(contents).encode()).hexdigest()[:10]
