"""Databases of a given size: other games and a long history around the table that is timed."""

import sqlite3
from contextlib import closing

from bot.store.engines import address
from tests.club import CRANE, OGRE, SWAN
from tests.payloads import CHANNEL, GUILD, ONE, STORYTELLER, TWO


async def cast(wire, where=None):
    tough = f"health {' '.join('0' * 90)}"
    await wire.slash(ONE, "character new", name="Swan", type="solar", traits=f"{SWAN}, {tough}", where=where)
    await wire.slash(TWO, "character new", name="Crane", type="terrestrial", traits=f"{CRANE}, {tough}", where=where)
    await wire.slash(STORYTELLER, "npc new", name="Ogre", type="mortal", traits=f"{OGRE}, {tough}", where=where)


async def seed(wire, *, games, entries, characters):
    """Play a little through the bot, then copy what that stored."""
    await wire.start()
    await cast(wire)
    for _ in range(5):
        await wire.slash(ONE, "roll", dice="dex+melee")
        await wire.slash(ONE, "attack", target="Ogre", with_="1")
    await wire.kill()
    with closing(sqlite3.connect(address(wire.database).database)) as database, database:
        database.execute(
            "CREATE TEMP TABLE n AS WITH RECURSIVE c(n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM c LIMIT ?) "
            "SELECT n FROM c",
            (entries,),
        )
        database.execute("INSERT INTO games SELECT n, ?, 1, NULL FROM n WHERE n < ?", (None, games))
        database.execute(
            "INSERT INTO records SELECT n, shelf, key, body, NULL FROM n, records WHERE n < ? AND game = ?",
            (games, GUILD),
        )
        database.execute(
            "INSERT INTO records SELECT game, shelf, 'copy-' || n, "
            "json_set(body, '$.key', 'copy-' || n, '$.name', 'Soldier ' || n), NULL "
            "FROM n, records WHERE n <= ? AND game = ? AND json_extract(body, '$.name') = 'Ogre'",
            (characters - 3, GUILD),
        )
        database.execute(
            "CREATE TEMP TABLE played AS SELECT row_number() OVER () % 10 AS turn, * FROM journal "
            "WHERE action IN ('rolls.roll', 'attacks.attack')"
        )
        database.execute(
            "INSERT INTO journal SELECT n, game, n, ?, at, user, user_name, action, request, texts, faces, "
            "tally, changes, n, open, dice, undoable, undone, message FROM n JOIN played ON turn = n % 10",
            (CHANNEL,),
        )
    await wire.start()
