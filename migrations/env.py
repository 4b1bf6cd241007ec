"""Runs the migrations on the connection, and inside the transaction, that the application provides."""

from alembic import context

from app.platform.database.schema import VERSION_TABLE
from app.site.features import SCHEMA

context.configure(
    connection=context.config.attributes["connection"],
    target_metadata=SCHEMA,
    version_table=VERSION_TABLE,
)
context.run_migrations()
