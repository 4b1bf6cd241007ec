"""What all routers of the JSON API share: the prefix, the errors, and strict bodies."""

from collections.abc import Iterator
from contextlib import contextmanager

from fastapi import APIRouter, Depends, Request
from fastapi.exceptions import RequestValidationError
from pydantic import BaseModel, ConfigDict, Field, ValidationError

from app.engine.errors import NotFound, Unreadable

AID = Field(description="none, undo or solver")

_ERRORS = {
    403: "A write from another site",
    404: "No such thing, or another player's game",
    409: "A stale revision",
    413: "The body is too large",
    422: "Unreadable input, or an illegal move",
    429: "Too fast; see Retry-After",
    503: "The solver or the database is busy; see Retry-After",
}


class Body(BaseModel):
    """What every request's body extends, so that a field which it does not take is refused."""

    model_config = ConfigDict(extra="forbid")


class Error(BaseModel):
    error: str
    message: str = Field(description="A sentence for a person")


def new_router() -> APIRouter:
    return APIRouter(
        prefix="/api/v1",
        dependencies=[Depends(_refuse_unwanted_body)],
        responses={status: {"model": Error, "description": words} for status, words in _ERRORS.items()},
        generate_unique_id_function=lambda route: route.name,
    )


@contextmanager
def reading_the_body() -> Iterator[None]:
    """A name in the body that we do not know is 422, since 404 would blame the address."""
    try:
        yield
    except NotFound as refusal:
        raise Unreadable(refusal.why) from None


async def _refuse_unwanted_body(request: Request) -> None:
    """Refuses fields sent to a request that takes none, which FastAPI would ignore."""
    if request.scope["route"].body_field is None and (body := await request.body()):
        try:
            Body.model_validate_json(body)
        except ValidationError as error:
            faults = [fault | {"loc": ("body", *fault["loc"])} for fault in error.errors()]
            raise RequestValidationError(faults) from None
