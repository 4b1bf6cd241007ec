"""A player may choose a language. Whether their name is their own is stored, and not told from its words."""

from itertools import product

import sqlalchemy as sa
from alembic import op

revision = "0023"
down_revision = "0022"

# The words of the names that earlier releases made up.
_ADJECTIVES = (
    "Amber Brisk Calm Candid Dapper Drowsy Eager Gentle Hazel Humble Idle Jolly Keen Lucky Mellow Merry "
    "Nimble Patient Plucky Quiet Rosy Serene Steady Sunny Tidy Velvet Wily Wistful"
)
_ANIMALS = (
    "Badger Crane Curlew Dormouse Finch Fox Hare Hedgehog Heron Kestrel Lark Lynx Magpie Marten Moth Newt "
    "Otter Owl Plover Puffin Robin Seal Sparrow Stoat Swift Tortoise Vole Wren"
)


def upgrade() -> None:
    op.add_column(
        "players", sa.Column("has_own_name", sa.Boolean(), nullable=False, server_default=sa.false())
    )
    op.add_column("players", sa.Column("language", sa.String()))
    players = sa.table("players", sa.column("name"), sa.column("has_own_name"))
    made_up = [" ".join(words) for words in product(_ADJECTIVES.split(), _ANIMALS.split())]
    op.execute(players.update().where(players.c.name.not_in(made_up)).values(has_own_name=sa.true()))
