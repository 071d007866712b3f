"""Drive the real process over loopback, beside a do-nothing bot, and print the figures as Markdown.

`python -m benchmarks tables` runs one part: tables, load, memory or peers.
"""

import asyncio
import re
import sys
import time
from contextlib import asynccontextmanager
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from benchmarks import peers
from benchmarks.seeding import cast, seed
from benchmarks.tour import Tour
from tests.payloads import GUILD, ONE, STORYTELLER
from tests.wire import ROOT, Wire

ROUNDS, TABLES, BURST, LONG_RUN = 9, 50, 500, 50_000
SIZES = {
    "small": {"games": 100, "entries": 20_000, "characters": 8, "combatants": 8},
    "small, 10 × the history": {"games": 1_000, "entries": 200_000, "characters": 8, "combatants": 8},
    "large": {"games": 1_000, "entries": 200_000, "characters": 1_900, "combatants": 100},  # 2,000 with the fight's
}


@asynccontextmanager
async def stand_in(module="bot", **options):
    # Not in the system's temporary folder, which may be memory, where a commit would cost nothing.
    with TemporaryDirectory(dir=ROOT, prefix=".bench-") as folder:
        async with Wire(Path(folder), f"sqlite:///{folder}/bench.db", module, **options) as wire:
            yield wire
            assert not wire.faults, wire.faults
            assert "ERROR" not in wire.log.read_text(), wire.log.read_text()


async def no_op(yardstick):
    reply = await yardstick.slash(ONE, "noop", text="dex+melee")
    return reply.answered_at - reply.sent_at


async def tables(yardstick):
    columns, steady, heavy = {}, {}, set()
    for label, size in SIZES.items():
        async with stand_in() as wire:
            await seed(wire, games=size["games"], entries=size["entries"], characters=size["characters"])
            tour = Tour(wire, size["combatants"], lambda: no_op(yardstick))
            for _ in range(ROUNDS):
                await tour.round()
            baseline, steady[label] = tour.baseline, await repeated(wire, yardstick)
            untimed = {f"/{name}" for name in leaves(wire.commands.values())} - tour.times.keys()
            assert not untimed, untimed
            columns[label] = {name: median(times) / median(baseline) for name, times in tour.times.items()}
            heavy |= tour.heavy
            print(f"The no-op took {median(baseline) * 1000:.2f} ms beside the {label} table.")
    print_table("Repeated", steady, steady["small"])
    small, longer, large = columns.values()
    print_table("One at a time", columns, sorted(large, key=lambda name: (name in heavy, -large[name])), heavy)
    growth = [longer[name] / small[name] for name in small if name not in heavy]
    print(f"\nTen times the games and history: {median(growth):.2f} × at the median, {max(growth):.2f} × at worst.")


def print_table(title, columns, names, heavy=()):
    print(f"\n| {title} | {' | '.join(columns)} |\n|---|{'---:|' * len(columns)}")
    for name in names:
        figures = " | ".join(f"{column[name]:.1f}" for column in columns.values())
        print(f"| {name}{' (file)' if name in heavy else ''} | {figures} |")


async def repeated(wire, yardstick):
    """The commonest inputs, in alternating blocks with the no-op."""
    await wire.slash(STORYTELLER, "fight start", who="party, Ogre x6")
    inputs = {
        "no-op": lambda n: yardstick.slash(ONE, "noop", text="dex+melee"),
        "/roll": lambda n: wire.slash(ONE, "roll", dice=f"dex+melee +{n % 7}"),
        "/attack": lambda n: wire.slash(STORYTELLER, "attack", target=f"Ogre {n % 6 + 1}", as_="Swan"),
        "autocomplete of a roll": lambda n: wire.complete(ONE, "roll", dice=f"dex+melee {n % 7}m"),
        "autocomplete of a name": lambda n: wire.complete(ONE, "attack", target="ogre"[: n % 5]),
    }
    times = {name: [] for name in inputs}
    for _ in range(8):
        for name, send in inputs.items():
            replies = [await send(n) for n in range(30)]
            assert not any(reply.private or not reply.text for reply in replies), name
            times[name] += [reply.answered_at - reply.sent_at for reply in replies]
    baseline = median(times.pop("no-op"))
    return {name: median(each) / baseline for name, each in times.items()}


def leaves(commands):
    for command in commands:
        inner = [option for option in command.get("options", []) if option["type"] == 1]
        if command.get("type", 1) == 1:
            yield from [f"{command['name']} {each['name']}" for each in inner] or [command["name"]]


def places():
    return [{"guild": GUILD + 1000 * n, "channel": GUILD + 1000 * n + 1} for n in range(TABLES)]


async def mix(wire, where, count):
    """Rolls and attacks by turns. The blows are too weak to end the fight."""
    for n in range(count):
        if n % 2:
            reply = await wire.slash(STORYTELLER, "attack", target="Ogre 1", as_="Swan", with_="punch -3", where=where)
        else:
            reply = await wire.slash(ONE, "roll", dice="dex+melee", where=where)
        assert not reply.private, reply.text


@asynccontextmanager
async def fifty_tables():
    async with stand_in(servers=[where["guild"] for where in places()]) as wire:
        await wire.start()
        for where in places():
            await cast(wire, where)
            await wire.slash(STORYTELLER, "fight start", who="party, Ogre x6", where=where)
        yield wire


async def rate(work, count):
    start = time.perf_counter()
    await asyncio.gather(*(work(where, count) for where in places()))
    return TABLES * count / (time.perf_counter() - start)


async def load(yardstick):
    async def idle(where, count):
        for _ in range(count):
            await no_op(yardstick)

    async with fifty_tables() as wire:
        shares = [
            await rate(lambda where, count: mix(wire, where, count), 30) / await rate(idle, 100) for _ in range(3)
        ]
        print(f"\nRolls and attacks from {TABLES} tables at once: {median(shares):.0%} of the no-op's rate.")
        spend = wire.invocation("track", {"change": "-1m"})
        burst = [await wire.send(2, ONE, spend, **where) for _ in range(BURST // TABLES) for where in places()]
        await wire.until(lambda: len(wire.shown("personal motes")) == BURST)
        slowest = max(each.acknowledged_at - each.sent_at for each in burst)
        print(f"A burst of {BURST} commands: all applied, the last acknowledged after {slowest:.2f} s.")


async def memory(_):
    async with fifty_tables() as wire:
        sizes = []
        for _ in range(5):
            await rate(lambda where, count: mix(wire, where, count), LONG_RUN // 5 // TABLES)
            wire.forget_replies()
            status = await asyncio.to_thread(Path(f"/proc/{wire.processes[0].pid}/status").read_text)
            sizes.append(int(re.search(r"VmRSS:\s*(\d+)", status)[1]) / 1024)
        print(f"\nMemory after each {LONG_RUN // 5:,} actions: {', '.join(f'{size:.0f}' for size in sizes)} MiB.")


async def against_peers(_):
    print(f"\nParse, roll and render 20 dice: {peers.rolls():.1f} × as fast as d20.")
    print(
        f"Odds through to damage: {peers.odds(25):.0f} × as fast as icepool at 25 dice, {peers.odds(200):.0f} × at 200."
    )
    print(f"A text sheet of 1 MiB takes at most {peers.reader_growth():.1f} × as long as one of 100 KiB.")


async def main(wanted):
    parts = {"tables": tables, "load": load, "memory": memory, "peers": against_peers}
    async with stand_in("benchmarks.noop") as yardstick:
        await yardstick.start()
        for name in wanted or parts:
            await parts[name](yardstick)


asyncio.run(main(sys.argv[1:]))
