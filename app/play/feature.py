"""What a feature brings to the site. Each makes one in its feature.py, and `app.site.features` lists them."""

from collections.abc import Awaitable, Callable, Mapping, Sequence
from dataclasses import dataclass, field

from fastapi import APIRouter, Request, Response

from app.play.players.belonging import Belonging
from app.play.purposes import Terms
from app.play.table_view import Button, TablePage


@dataclass(frozen=True)
class Feature:
    pages: Sequence[APIRouter] = ()
    api: Sequence[APIRouter] = ()
    buttons: Mapping[str, Button] = field(default_factory=dict)  # Of the table, posted to /table/<name>.
    tables: Mapping[str, TablePage] = field(default_factory=dict)  # Pages that are the table, by their paths.
    # Addresses that open pages keep asking for. They are tried early, and read their own parameters.
    polls: Mapping[str, Callable[[Request], Awaitable[Response]]] = field(default_factory=dict)
    purposes: Sequence[Terms] = ()
    belongings: Sequence[Belonging] = ()
    words: Sequence[str] = ()  # Templates whose macros are the sentences for its Reasons.
    template_globals: Mapping[str, object] = field(default_factory=dict)
    template_filters: Mapping[str, Callable[..., str]] = field(default_factory=dict)
