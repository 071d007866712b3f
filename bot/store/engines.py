"""Connections to SQLite or PostgreSQL, set up so that no update is lost."""

from typing import Any

import pydantic_core
from sqlalchemy import URL, Connection, Engine, create_engine, event, make_url
from sqlalchemy.ext.asyncio import AsyncEngine, create_async_engine

BUSY_SECONDS = 30
_DRIVERS = {"sqlite": "sqlite+aiosqlite", "postgresql": "postgresql+asyncpg", "postgres": "postgresql+asyncpg"}
_OPTIONS: dict[str, Any] = {
    "json_serializer": lambda value: pydantic_core.to_json(value).decode(),
    "json_deserializer": pydantic_core.from_json,
    "hide_parameters": True,  # errors are logged, and parameters hold what users wrote
    "max_overflow": 0,
    "pool_timeout": 600,
}
# Each read stands alone, which saves beginning and ending a transaction.
_READING: dict[str, Any] = {"isolation_level": "AUTOCOMMIT", "skip_autocommit_rollback": True}


def address(url: str) -> URL:
    parsed = make_url(url)
    return parsed.set(drivername=_DRIVERS.get(parsed.drivername, parsed.drivername))


def is_sqlite(url: URL) -> bool:
    return url.get_backend_name() == "sqlite"


def engine(url: URL, *, writing: bool = True) -> AsyncEngine:
    options = _OPTIONS if writing else _OPTIONS | _READING
    if not is_sqlite(url):
        return create_async_engine(url, pool_size=8, pool_pre_ping=True, **options)

    made = create_async_engine(url, connect_args={"timeout": BUSY_SECONDS, "isolation_level": None}, **options)
    # With foreign keys on, a batch migration deletes the rows that depend on a table that it rebuilds.
    _prepare(made.sync_engine, foreign_keys=False)
    if writing:  # the driver would leave changes of schema outside the transaction

        @event.listens_for(made.sync_engine, "begin")
        def begin(connection: Connection) -> None:
            connection.exec_driver_sql("BEGIN IMMEDIATE")

    return made


def blocking_engine(url: URL) -> Engine:
    """For SQLite's writing thread. The driver takes the lock at the first write, so each transaction opens with one."""
    waits = {"timeout": BUSY_SECONDS, "isolation_level": "IMMEDIATE"}
    made = create_engine(url.set(drivername="sqlite"), connect_args=waits, **_OPTIONS)
    _prepare(made, foreign_keys=True)
    return made


def _prepare(sqlite: Engine, *, foreign_keys: bool) -> None:
    @event.listens_for(sqlite, "connect")
    def prepare(connection: Any, _: object) -> None:
        for pragma in ("journal_mode=WAL", "synchronous=FULL", "secure_delete=ON", f"foreign_keys={foreign_keys}"):
            connection.execute(f"PRAGMA {pragma}")
