"""Runs the migrations on the connection, and inside the transaction, that app.store.schema provides."""

from alembic import context

from app.store.schema import VERSION_TABLE
from app.store.tables import PLAYERS

context.configure(
    connection=context.config.attributes["connection"],
    target_metadata=PLAYERS.metadata,
    version_table=VERSION_TABLE,
)
context.run_migrations()
