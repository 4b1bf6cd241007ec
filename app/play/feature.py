"""What a feature brings to the site. Each makes one in its feature.py, and `app.site.features` lists them."""

from collections.abc import Sequence
from dataclasses import dataclass

from fastapi import APIRouter

from app.play.players.belonging import Belonging


@dataclass(frozen=True)
class Feature:
    pages: Sequence[APIRouter] = ()
    api: Sequence[APIRouter] = ()
    belongings: Sequence[Belonging] = ()
