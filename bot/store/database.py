"""Running plain functions inside transactions."""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from typing import TypeVar
from weakref import WeakValueDictionary

from sqlalchemy import URL, Connection

from bot.store.engines import blocking_engine, engine, is_sqlite
from bot.store.memory import Memory
from bot.store.transaction import Transaction

T = TypeVar("T")


class _OneThread:
    """SQLite has one writer. A whole transaction crosses to its thread once; aiosqlite crosses thrice a statement."""

    def __init__(self, url: URL) -> None:
        self._engine, self._thread = blocking_engine(url), ThreadPoolExecutor(1, "writer")

    async def run(self, job: Callable[[Connection], T], queue: int) -> T:
        def connected() -> T:
            with self._engine.connect() as connection:
                return job(connection)

        return await asyncio.get_running_loop().run_in_executor(self._thread, connected)

    async def close(self) -> None:
        await asyncio.get_running_loop().run_in_executor(self._thread, self._engine.dispose)


class _SideBySide:
    """PostgreSQL locks by game. Each queue waits its turn here, so that a busy table cannot use up the connections."""

    def __init__(self, url: URL) -> None:
        self._engine = engine(url)
        self._queues: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()

    async def run(self, job: Callable[[Connection], T], queue: int) -> T:
        async with self._queues.setdefault(queue, asyncio.Lock()), self._engine.connect() as connection:
            return await connection.run_sync(job)

    async def close(self) -> None:
        await self._engine.dispose()


class Database:
    def __init__(self, url: URL) -> None:
        self.url, self._memory = url, Memory()
        self._reader = engine(url, writing=False)
        self._writer = _OneThread(url) if is_sqlite(url) else _SideBySide(url)

    async def read(self, work: Callable[[Transaction], T]) -> T:
        async with self._reader.connect() as connection:
            return await connection.run_sync(lambda sync: work(Transaction(sync, self._memory, writing=False)))

    async def write(self, work: Callable[[Transaction], T], queue: int = 0) -> T:
        """Writes with one `queue` happen in the order asked."""
        return await self._writer.run(partial(self._commit, work), queue)

    def _commit(self, work: Callable[[Transaction], T], connection: Connection) -> T:
        transaction = Transaction(connection, self._memory, writing=True)
        with connection.begin():
            result = work(transaction)
        transaction.committed()
        return result

    async def close(self) -> None:
        await self._writer.close()
        await self._reader.dispose()
