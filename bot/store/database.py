"""Connections to SQLite or PostgreSQL, set up so that no update is lost."""

import asyncio
from collections.abc import Callable
from typing import Any, TypeVar
from weakref import WeakValueDictionary

import pydantic_core
from cachetools import LRUCache
from sqlalchemy import URL, Connection, event, make_url
from sqlalchemy.ext.asyncio import AsyncEngine, create_async_engine

from bot.store.transaction import Snapshot, Transaction

T = TypeVar("T")

RECORDS_IN_MEMORY = 8_000
BUSY_SECONDS = 30
_DRIVERS = {"sqlite": "sqlite+aiosqlite", "postgresql": "postgresql+asyncpg", "postgres": "postgresql+asyncpg"}


def address(url: str) -> URL:
    parsed = make_url(url)
    return parsed.set(drivername=_DRIVERS.get(parsed.drivername, parsed.drivername))


def is_sqlite(url: URL) -> bool:
    return url.get_backend_name() == "sqlite"


def engine(url: URL, *, writing: bool = True, migrating: bool = False) -> AsyncEngine:
    options: dict[str, Any] = {
        "json_serializer": lambda value: pydantic_core.to_json(value).decode(),
        "json_deserializer": pydantic_core.from_json,
        "hide_parameters": True,  # errors are logged, and parameters hold what users wrote
    }
    if not writing:  # each read stands alone, which saves beginning and ending a transaction
        options |= {"isolation_level": "AUTOCOMMIT", "skip_autocommit_rollback": True}
    if not is_sqlite(url):
        return create_async_engine(url, pool_size=8, max_overflow=0, pool_timeout=600, pool_pre_ping=True, **options)

    # One writer. The driver begins, and takes the lock, at the first write, so every transaction opens with one.
    made = create_async_engine(
        url,
        pool_size=1 if writing else 4,
        max_overflow=0,
        pool_timeout=600,
        pool_reset_on_return=None,
        connect_args={"timeout": BUSY_SECONDS, "isolation_level": None if migrating else "IMMEDIATE"},
        **options,
    )

    @event.listens_for(made.sync_engine, "connect")
    def prepare(connection: Any, _: object) -> None:
        # With foreign keys on, a batch migration deletes the rows that depend on a table that it rebuilds.
        for pragma in ("journal_mode=WAL", "synchronous=FULL", "secure_delete=ON", f"foreign_keys={not migrating}"):
            connection.execute(f"PRAGMA {pragma}")

    if migrating:  # the driver would leave changes of schema outside the transaction

        @event.listens_for(made.sync_engine, "begin")
        def begin(connection: Connection) -> None:
            connection.exec_driver_sql("BEGIN IMMEDIATE")

    return made


def _weight(snapshot: Snapshot) -> int:
    """Roughly its records. A game too large for the cache counts as all of it."""
    game = snapshot.game
    saved = sum(len(encounter.npcs) for encounter in game.encounters.values())
    return min(RECORDS_IN_MEMORY, 2 + len(game.characters) + len(game.waiting) + saved)


class Database:
    """Runs plain functions inside transactions. Games stay in memory, and are checked by version on each use."""

    def __init__(self, url: URL) -> None:
        self.url = url
        self._writer, self._reader = engine(url), engine(url, writing=False)
        self._known: LRUCache[int, Snapshot] = LRUCache(RECORDS_IN_MEMORY, _weight)
        self._queues: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()

    async def read(self, work: Callable[[Transaction], T]) -> T:
        async with self._reader.connect() as connection:
            return await connection.run_sync(lambda sync: work(Transaction(sync, self._known, writing=False)))

    async def write(self, work: Callable[[Transaction], T], queue: int = 0) -> T:
        """Writes with one `queue` wait their turn here, so that a busy table cannot use up the connections."""
        lock = self._queues.setdefault(0 if is_sqlite(self.url) else queue, asyncio.Lock())
        async with lock, self._writer.connect() as connection:
            return await connection.run_sync(self._commit, work)

    def _commit(self, connection: Connection, work: Callable[[Transaction], T]) -> T:
        transaction = Transaction(connection, self._known, writing=True)
        with connection.begin():
            result = work(transaction)
        transaction.committed()
        return result

    async def close(self) -> None:
        await self._writer.dispose()
        await self._reader.dispose()
