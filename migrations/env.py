"""Runs the migrations on the connection, and inside the transaction, that the application provides.

The `alembic` command provides none. It then works on an empty database in memory, which is brought up to date
first, so `alembic revision --autogenerate -m "What changes."` needs no setting and touches no site.
"""

from typing import Literal

from alembic import context
from alembic.operations import MigrationScript, Operations
from alembic.runtime.migration import MigrationContext
from sqlalchemy import Connection, TypeDecorator, create_engine

from app.platform.database.schema import VERSION_TABLE
from app.site.features import SCHEMA


def _scratch_database() -> Connection:
    connection = create_engine("sqlite://").connect()
    options = {"target_metadata": SCHEMA, "version_table": VERSION_TABLE}
    migrating = MigrationContext.configure(connection, opts=options)
    with Operations.context(migrating):
        for script in reversed(list(context.script.walk_revisions())):
            script.module.upgrade()
    migrating.stamp(context.script, "head")
    return connection


def _give_the_next_number(_context: object, _revision: object, scripts: list[MigrationScript]) -> None:
    scripts[0].rev_id = f"{int(context.script.get_current_head() or 0) + 1:04}"


def _as_plain_type(kind: str, item: object, _context: object) -> str | Literal[False]:
    """Writes SQLModel's types as those that they wrap, so that a migration does not depend on it."""
    return f"sa.{item.impl_instance!r}" if kind == "type" and isinstance(item, TypeDecorator) else False


context.configure(
    connection=context.config.attributes.get("connection") or _scratch_database(),
    target_metadata=SCHEMA,
    version_table=VERSION_TABLE,
    process_revision_directives=_give_the_next_number,
    render_item=_as_plain_type,
)
context.run_migrations()
