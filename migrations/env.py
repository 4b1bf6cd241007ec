"""Runs the migrations on the connection, and inside the transaction, that app.store.schema provides."""

from alembic import context

from app.store.tables import PLAYERS

context.configure(
    connection=context.config.attributes["connection"], target_metadata=PLAYERS.metadata, render_as_batch=True
)
context.run_migrations()
