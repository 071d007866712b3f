"""The one path for every action: one transaction, the journal, the commit, and only then the reply."""

import asyncio
import logging
import secrets
from collections import deque
from collections.abc import Awaitable, Callable, Coroutine
from contextlib import suppress
from dataclasses import replace
from datetime import UTC, datetime
from typing import Any, Concatenate, ParamSpec

import aiohttp
import discord
from cachetools import TTLCache
from discord import Interaction
from sqlalchemy.exc import IntegrityError, SQLAlchemyError

from bot.actions import alarms
from bot.actions.cup import Roller
from bot.actions.outcome import Outcome, Play
from bot.actions.table import Action, Caller, Request, Table
from bot.cogs import delivery, origins
from bot.cogs.boards import Boards
from bot.render.message import LONGEST, plain, shortened
from bot.render.remarks import struck_out
from bot.render.replies import Replies, compose, glance
from bot.store.database import Database
from bot.store.transaction import Place, Transaction
from rules.refusal import Refusal

P = ParamSpec("P")
Parcels = list[dict[str, Any]]

log = logging.getLogger(__name__)

PATIENCE = 1.5  # seconds before deferring; Discord allows 3
UNDELIVERED = (discord.HTTPException, aiohttp.ClientError, OSError)
_CANNOT_POST = "I cannot post in this channel, so the board and some public lines are missing. /recap has everything."


class Repeated(Refusal):
    """This interaction, or this post, has been played already."""


class Stage:
    def __init__(
        self, client: discord.Client, database: Database, roller: Roller, clock: Callable[[], float], per_minute: int
    ) -> None:
        self.client, self.database, self.roller, self.clock = client, database, roller, clock
        self.boards = Boards(self)
        self.posted: dict[int, int] = {}  # entries' messages, on their way to the journal
        self.closing = False
        self._per_minute = per_minute
        self._recent: TTLCache[int, deque[float]] = TTLCache(100_000, 60)
        self._in_hand: set[asyncio.Task[Any]] = set()

    def request(
        self, place: Place, caller: Caller | None = None, id_: int | None = None, *, attended: bool = True
    ) -> Request:
        """With no caller it is the clock's, under an id like Discord's own."""
        now = self.clock()
        id_ = id_ or discord.utils.time_snowflake(datetime.fromtimestamp(now, UTC)) + secrets.randbits(22)
        return Request(id_, caller or Caller(None), place, int(now), attended and caller is not None)

    async def request_for(self, interaction: Interaction) -> Request:
        caller = origins.caller_of(interaction.user, interaction.permissions)
        return self.request(await origins.place_of(interaction), caller, interaction.id)

    async def play(self, request: Request, action: Action, *arguments: Any) -> Replies:
        def work(transaction: Transaction) -> Replies:
            play = Play(transaction, request, self.roller)
            replies = compose(play.run(action, arguments))
            play.record(replies.texts)
            return replies

        try:
            return await self.database.write(work, queue=request.place.homes[0])
        except (Refusal, IntegrityError):
            # A repeat either fails on its id, or is refused because of what it did the first time.
            if await self.database.read(lambda transaction: transaction.journal.get(request.id)):
                raise Repeated("That post has been rolled already.") from None
            raise

    async def view(self, request: Request, action: Action, *arguments: Any) -> Replies:
        return await self.database.read(
            lambda transaction: glance(Play(transaction, request, self.roller).run(action, arguments))
        )

    def admit(self, user: int) -> None:
        if self.closing:
            raise Refusal("I am restarting. Nothing was changed; try again in a moment.")
        now = self.clock()
        times = self._recent[user] = self._recent.get(user) or deque()
        while times and times[0] <= now - 60:
            times.popleft()
        if len(times) >= self._per_minute:
            raise Refusal(f"The limit is {self._per_minute} actions a minute. Wait a moment, and try again.")
        times.append(now)

    def start(self, work: Coroutine[Any, Any, Any]) -> asyncio.Task[Any]:
        """Work that a shutdown waits for."""
        task = asyncio.create_task(work)
        self._in_hand.add(task)
        task.add_done_callback(self._in_hand.discard)
        return task

    async def finish(self) -> None:
        self.closing = True
        while self._in_hand:
            await asyncio.wait(self._in_hand)
        await self.note_messages()

    async def note_messages(self) -> None:
        """Kept out of each action's path: losing these costs only a strike-through."""
        if noted := self.posted.copy():
            await self.database.write(lambda transaction: transaction.journal.note_messages(noted))
            self.posted = {entry: message for entry, message in self.posted.items() if entry not in noted}

    # Answering people

    async def answer(
        self, interaction: Interaction, work: Callable[[Request], Awaitable[Replies]], *, in_place: bool = False
    ) -> None:
        await self.start(self._answer(interaction, work, in_place))

    async def _answer(
        self, interaction: Interaction, work: Callable[[Request], Awaitable[Replies]], in_place: bool
    ) -> None:
        deferring: list[asyncio.Task[None]] = []
        timer = asyncio.get_running_loop().call_later(
            PATIENCE, lambda: deferring.append(self.start(delivery.defer(interaction)))
        )
        replies, public, private = None, [], []
        try:
            self.admit(interaction.user.id)
            request = await self.request_for(interaction)
            replies = await work(request)
            public = await delivery.packed(replies.public) if replies.public else []
            private = await delivery.packed(replies.private) if replies.private else []
        except Repeated:
            return
        except Exception as error:
            private = [{"content": plain(shortened(explained(error, saved=replies is not None), LONGEST // 2))}]
        finally:
            timer.cancel()
        await asyncio.gather(*deferring)
        await self._deliver(interaction, replies, public, private, in_place)
        if replies:
            await self.follow_up(request.place, replies.outcome, quiet=not delivery.may_post(interaction))

    async def _deliver(
        self, interaction: Interaction, replies: Replies | None, public: Parcels, private: Parcels, in_place: bool
    ) -> None:
        sent, may_post = None, delivery.may_post(interaction)
        try:
            if public and replies and not replies.apart:
                sent, public = await delivery.reply(interaction, public, private=False), []
            if replies and (public or replies.outcome.boards) and not may_post:
                private = [*private, {"content": _CANNOT_POST}]
            if in_place and replies and private and not interaction.response.is_done():
                await interaction.response.edit_message(content=private[0]["content"], view=private[0].get("view"))
                private = private[1:]
            await delivery.reply(interaction, private, private=True)
        except UNDELIVERED as error:
            log.warning("A reply to interaction %s was not delivered: %s", interaction.id, _brief(error))
        if public and may_post:
            sent = await self._post(interaction.channel_id or 0, public)
        if sent and replies and replies.outcome.entry and replies.outcome.undoable:
            self.posted[replies.outcome.entry] = sent

    # Speaking unasked

    async def _post(self, channel: int, parcels: Parcels) -> int | None:
        try:
            return await delivery.post(self.client, channel, parcels)
        except UNDELIVERED as error:
            log.warning("A message for channel %s was not delivered: %s", channel, _brief(error))
            return None

    async def announce(self, request: Request, action: Action, *arguments: Any) -> Outcome:
        """Play an action that no interaction asked for, and post what came of it."""
        replies = await self.play(request, action, *arguments)
        sent = replies.public and await self._post(request.place.channel, await delivery.packed(replies.public))
        if isinstance(sent, int) and replies.outcome.entry and replies.outcome.undoable:
            self.posted[replies.outcome.entry] = sent
        return replies.outcome

    async def follow_up(self, place: Place, outcome: Outcome, *, quiet: bool = False) -> None:
        """Strike out what was undone, refresh boards, and play any action that was queued for this moment."""
        while True:
            for struck in outcome.struck_out:
                if message := struck.message or self.posted.get(struck.entry):
                    text = shortened(struck_out(struck.text), LONGEST // 2)
                    with suppress(*UNDELIVERED):
                        await (
                            self.client.get_partial_messageable(struck.channel)
                            .get_partial_message(message)
                            .edit(content=text, view=None)
                        )
            for channel in outcome.boards - ({place.channel} if quiet else set()):
                self.boards.refresh(replace(place, channel=channel), repost=outcome.reposts_board)
            if not outcome.alarm or self.closing:
                return
            outcome = await self.announce(self.request(place), alarms.ring)


def _brief(error: Exception) -> str:
    """Other errors can quote the address, which holds the interaction's token."""
    return f"{error.status}, code {error.code}" if isinstance(error, discord.HTTPException) else type(error).__name__


def explained(error: Exception, *, saved: bool = False) -> str:
    if isinstance(error, Refusal):
        return str(error)
    reference = secrets.token_hex(4)
    log.error("Error %s", reference, exc_info=error)
    cause = "The database could not be used" if isinstance(error, SQLAlchemyError | OSError) else "Something went wrong"
    effect = "The action stands, and /recap shows it" if saved else "Nothing was changed"
    return f"{cause}. {effect}. If it happens again, give the bot's host this reference: {reference}"


def stage_of(interaction: Interaction) -> Stage:
    stage: Stage = interaction.client.stage  # type: ignore[attr-defined]
    return stage


async def perform(
    interaction: Interaction, action: Callable[Concatenate[Table, P], None], *arguments: P.args, **_: P.kwargs
) -> None:
    """Do something that may change the game."""
    stage = stage_of(interaction)
    await stage.answer(interaction, lambda request: stage.play(request, action, *arguments))


async def look(
    interaction: Interaction, action: Callable[Concatenate[Table, P], None], *arguments: P.args, **_: P.kwargs
) -> None:
    """Show something, privately."""
    stage = stage_of(interaction)
    await stage.answer(interaction, lambda request: stage.view(request, action, *arguments))
