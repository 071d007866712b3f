"""The command line: run, demo, check, backup and migrate."""

import asyncio
import gc
import logging
import signal
import tomllib
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Annotated, NoReturn

import aiohttp
import discord
import typer
from pydantic import ValidationError
from pydantic_settings import SettingsError
from sqlalchemy.exc import DBAPIError

from bot.client import Battlewheel, invite_link
from bot.config import Config
from bot.store import upkeep
from bot.store.engines import address

app = typer.Typer(
    help="A Discord dice and combat bot for Exalted 2E.",
    add_completion=False,
    pretty_exceptions_enable=False,
    no_args_is_help=True,
)

_PORTAL = "Discord's developer portal, under Bot"


def _stop(message: str) -> NoReturn:
    typer.echo(message, err=True)
    raise typer.Exit(1)


def _config(*, needs_token: bool = False) -> Config:
    try:
        config = Config()
    except ValidationError as error:
        first = error.errors()[0]
        problem = (
            "there is no such setting"
            if first["type"] == "extra_forbidden"
            else first["msg"].removeprefix("Value error, ")
        )
        _stop(f"Bad setting {' '.join(map(str, first['loc'][:1]))}: {problem}. See config.example.toml.")
    except (tomllib.TOMLDecodeError, SettingsError, UnicodeError, OSError) as error:
        _stop(f"The settings could not be read: {error}. Compare config.toml with config.example.toml.")
    if needs_token and not config.token:
        _stop(f"There is no token. Set DISCORD_TOKEN to the one from {_PORTAL}, or try `battlewheel demo` without one.")
    if needs_token and not (config.token.isascii() and config.token.isprintable()):
        _stop(f"The token holds characters that no token has. Copy it again from {_PORTAL}.")
    return config


@contextmanager
def _database_trouble() -> Iterator[None]:
    try:
        yield
    except upkeep.Unusable as error:
        _stop(str(error))
    except ModuleNotFoundError:
        _stop("PostgreSQL needs its driver: pip install 'battlewheel[postgres]'")
    except Exception as error:  # each driver has errors of its own for a refused connection
        cause = error.orig if isinstance(error, DBAPIError) else error
        _stop(f"The database could not be used: {cause}. Check database_url, and that its folder or server is there.")


@contextmanager
def _discord_trouble() -> Iterator[None]:
    try:
        yield
    except discord.LoginFailure:
        _stop(f"Discord refused the token. Reset it in {_PORTAL}, and set DISCORD_TOKEN to the new one.")
    except discord.PrivilegedIntentsRequired:
        _stop(f"message_content is on, so turn on the Message Content intent in {_PORTAL}. Or turn the setting off.")
    except discord.ConnectionClosed as error:
        _stop(f"Discord closed the connection with code {error.code}. Check the token and the shard settings.")
    except (discord.HTTPException, discord.GatewayNotFound, aiohttp.ClientError, OSError) as error:
        _stop(f"Discord could not be reached ({type(error).__name__}). Check the network, and try again.")


async def _serve(config: Config) -> None:
    """Until the bot fails or is told to stop. Leaving the block finishes the work in hand."""
    stop = asyncio.Event()
    with suppress(NotImplementedError):  # Windows has no signal handlers
        for told in (signal.SIGTERM, signal.SIGINT):
            asyncio.get_running_loop().add_signal_handler(told, stop.set)
    async with Battlewheel(config) as bot:
        gc.freeze()  # so that collections pass over all that was imported
        running = asyncio.create_task(bot.start(config.token))
        running.add_done_callback(lambda _: stop.set())
        await stop.wait()
        if running.done():
            running.result()


@app.command()
def run() -> None:
    """Run the bot."""
    config = _config(needs_token=True)
    with _database_trouble():
        asyncio.run(upkeep.migrate(config.database))
    logging.basicConfig(level=config.log_level.upper(), format="%(asctime)s %(levelname)s %(name)s: %(message)s")
    logging.getLogger("alembic").setLevel(logging.WARNING)
    discord.VoiceClient.warn_nacl = discord.VoiceClient.warn_dave = False  # there is no voice here
    with _discord_trouble():
        asyncio.run(_serve(config))


@app.command()
def demo(
    abstract: Annotated[bool, typer.Option(help="Open on the Abstract Exalted scene.")] = False,
    port: Annotated[int | None, typer.Option(help="A fixed port on this machine.")] = None,
) -> None:
    """Try the bot in a simulated Discord in your browser. It needs no token."""
    try:
        from bot.demo import serve  # only the demo needs simcord
    except ModuleNotFoundError:
        _stop("The demo needs its extra: pip install 'battlewheel[demo]'")
    with suppress(KeyboardInterrupt):
        asyncio.run(serve(abstract=abstract, port=port))


async def _log_in(config: Config) -> str:
    async with discord.Client(intents=discord.Intents.none()) as client:
        await client.login(config.token)
        return f"it is {client.user}'s. Invite it with {invite_link(client)}"


@app.command()
def check() -> None:
    """Check the settings, the database and the token, and change nothing."""
    config = _config()
    typer.echo("Settings: fine.")
    with _database_trouble():
        typer.echo(f"Database: {asyncio.run(upkeep.examine(config.database))}.")
    with _discord_trouble():
        typer.echo(f"Token: {asyncio.run(_log_in(_config(needs_token=True)))}")


@app.command()
def backup(
    to: Annotated[Path | None, typer.Argument(help="The new file. By default, beside the database.")] = None,
) -> None:
    """Copy a SQLite database safely, also while the bot runs."""
    config = _config()
    with _database_trouble():
        typer.echo(f"Backed up to {upkeep.backup(config.database, to)}")


@app.command()
def migrate(
    source: Annotated[
        str, typer.Option("--from", help="Also copy everything from this database URL into the configured one.")
    ] = "",
) -> None:
    """Bring the database up to date. `run` does this by itself."""
    config = _config()
    with _database_trouble():
        if source:
            typer.echo(f"Copied {asyncio.run(upkeep.copy(address(source), config.database)):,} rows.")
        asyncio.run(upkeep.migrate(config.database))
    typer.echo(f"The database is at revision {upkeep.revisions()[0]}.")
