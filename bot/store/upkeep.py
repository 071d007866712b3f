"""Migrating, backing up and copying a database."""

import os
import sqlite3
from contextlib import closing
from datetime import UTC, datetime
from importlib.resources import files
from pathlib import Path

from alembic import command
from alembic.config import Config
from alembic.runtime.migration import MigrationContext
from alembic.script import ScriptDirectory
from sqlalchemy import URL, Connection, func, insert, select

from bot.store.engines import engine, is_sqlite
from bot.store.tables import games, metadata

MIGRATION_LOCK = 0xBA771E
ROWS_AT_A_TIME = 1_000


class Unusable(Exception):
    """The database cannot be used as it is. The message says what to do."""


def _alembic() -> Config:
    config = Config()
    config.set_main_option("script_location", str(files("migrations")).replace("%", "%%"))
    return config


def revisions() -> list[str]:
    """Newest first."""
    return [script.revision for script in ScriptDirectory.from_config(_alembic()).walk_revisions()]


def _revision(connection: Connection) -> str | None:
    current = MigrationContext.configure(connection).get_current_revision()
    if current and current not in revisions():
        raise Unusable(
            f"The database is at revision {current}, from a newer Battlewheel. It was left untouched. "
            "Upgrade Battlewheel, or restore a backup."
        )
    return current


async def revision(url: URL) -> str | None:
    reader = engine(url, writing=False)
    try:
        async with reader.connect() as connection:
            return await connection.run_sync(_revision)
    finally:
        await reader.dispose()


async def migrate(url: URL) -> None:
    migrating = engine(url)
    try:
        async with migrating.begin() as connection:
            await connection.run_sync(_upgrade, url)
    finally:
        await migrating.dispose()


def _upgrade(connection: Connection, url: URL) -> None:
    if not is_sqlite(url):
        connection.execute(select(func.pg_advisory_xact_lock(MIGRATION_LOCK)))
    current = _revision(connection)
    if current == revisions()[0]:
        return
    if current and is_sqlite(url):
        backup(url, label=f"before-{revisions()[0]}")
    config = _alembic()
    config.attributes["connection"] = connection
    command.upgrade(config, "head")
    if is_sqlite(url) and connection.exec_driver_sql("PRAGMA foreign_key_check").first():
        raise Unusable("The migration would have broken the database's references, so it was rolled back.")


def backup(url: URL, to: Path | None = None, label: str = "backup") -> Path:
    """A consistent copy of a SQLite database, also while the bot writes to it."""
    if not is_sqlite(url):
        raise Unusable("backup copies SQLite databases. For PostgreSQL, use pg_dump.")
    source = Path(url.database or "")
    to = to or source.with_name(f"{source.name}.{label}-{datetime.now(UTC):%Y%m%d-%H%M%S-%f}")
    if not source.is_file():
        raise Unusable(f"There is no database at {source}. Check database_url.")
    if to.exists():
        raise Unusable(f"{to} exists already. Name a new file.")
    with closing(sqlite3.connect(source)) as database:
        database.execute("VACUUM INTO ?", (str(to),))
    return to


async def copy(source: URL, target: URL) -> int:
    """Move everything into an empty database, whole or not at all. Returns the number of rows."""
    if is_sqlite(source) and not Path(source.database or "").is_file():  # noqa: ASYNC240
        raise Unusable(f"There is no database at {source.database}.")
    await migrate(source)
    await migrate(target)
    reader, writer, copied = engine(source), engine(target), 0
    try:
        async with reader.begin() as old, writer.begin() as new:
            if await new.scalar(select(func.count()).select_from(games)):
                raise Unusable("The target database already holds games. Copy into an empty one.")
            for table in metadata.sorted_tables:
                async for rows in (await old.stream(select(table))).mappings().partitions(ROWS_AT_A_TIME):
                    await new.execute(insert(table), [dict(row) for row in rows])
                    copied += len(rows)
    finally:
        await reader.dispose()
        await writer.dispose()
    return copied


async def examine(url: URL) -> str:
    """The database's state in a few words."""
    if is_sqlite(url):
        file = Path(url.database or "")
        if not os.access(file.parent, os.W_OK) or (file.exists() and not os.access(file, os.W_OK)):  # noqa: ASYNC240
            raise Unusable(f"The database {file} cannot be written. Check that its folder exists, and its permissions.")
        if not file.exists():  # noqa: ASYNC240
            return "not made yet; run will make it"
    current = await revision(url)
    return "up to date" if current == revisions()[0] else "reachable; run will bring it up to date"
