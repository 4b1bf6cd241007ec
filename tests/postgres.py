"""Throwaway databases on the PostgreSQL server that TEST_POSTGRES_URL names, if it names one."""

import os
import secrets
from collections.abc import Iterator
from contextlib import contextmanager

from sqlalchemy import Connection, NullPool, create_engine

from app.platform.database.location import read_url

POSTGRES_SERVER = os.environ.get("TEST_POSTGRES_URL", "")


def administrator() -> Connection:
    return create_engine(
        read_url(POSTGRES_SERVER), isolation_level="AUTOCOMMIT", poolclass=NullPool
    ).connect()


@contextmanager
def scratch_database(template: str = "template0") -> Iterator[str]:
    url = read_url(POSTGRES_SERVER).set(database=f"idle_year_test_{secrets.token_hex(6)}")
    with administrator() as connection:
        connection.exec_driver_sql(f"CREATE DATABASE {url.database} TEMPLATE {template}")
        try:
            yield url.set(drivername="postgresql").render_as_string(hide_password=False)
        finally:
            connection.exec_driver_sql(f"DROP DATABASE {url.database} WITH (FORCE)")
