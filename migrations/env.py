"""Runs the migrations on the connection, and inside the transaction, that app.store.schema provides."""

from alembic import context

from app.store.rows import whole_schema
from app.store.schema import VERSION_TABLE

context.configure(
    connection=context.config.attributes["connection"],
    target_metadata=whole_schema(),
    version_table=VERSION_TABLE,
)
context.run_migrations()
