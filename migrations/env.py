"""Runs the migrations on the connection, and inside the transaction, that the application provides."""

from alembic import context

from app.platform.database.rows import whole_schema
from app.platform.database.schema import VERSION_TABLE

context.configure(
    connection=context.config.attributes["connection"],
    target_metadata=whole_schema(),
    version_table=VERSION_TABLE,
)
context.run_migrations()
