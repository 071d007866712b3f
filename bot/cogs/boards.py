"""Keeping each fight's pinned board current, in the background, with bursts of changes merged."""

import asyncio
import logging
from contextlib import suppress
from typing import TYPE_CHECKING, Any

import discord
from cachetools import TTLCache

from bot.actions import running, watches
from bot.actions.table import Caller
from bot.cogs import delivery
from bot.store.transaction import Place

if TYPE_CHECKING:
    from bot.cogs.stage import Stage

log = logging.getLogger(__name__)

ARCHIVED, TOO_MANY_EDITS = 50083, 30046
NOBODY = Caller(0)


class Boards:
    pause = 2.0  # Discord allows about three edits in six seconds on an old message

    def __init__(self, stage: "Stage") -> None:
        self._stage = stage
        self._stale: dict[int, bool] = {}  # by channel: whether to repost
        self._keeping: set[int] = set()
        self._edited: TTLCache[int, float] = TTLCache(100_000, 60)
        # Refused requests count toward a ban, so a refusal is not tried again soon.
        self._barred: TTLCache[tuple[str, int], bool] = TTLCache(100_000, 600)

    def refresh(self, place: Place, *, repost: bool) -> None:
        if ("post", place.channel) in self._barred and not repost:
            return
        self._stale[place.channel] = repost or self._stale.get(place.channel, False)
        if place.channel not in self._keeping:
            self._keeping.add(place.channel)
            self._stage.start(self._keep(place))

    async def _keep(self, place: Place) -> None:
        loop, channel = asyncio.get_running_loop(), place.channel
        try:
            while channel in self._stale:
                if (wait := self._edited.get(channel, -self.pause) + self.pause - loop.time()) > 0:
                    await asyncio.sleep(wait)
                await self._update(place, repost=self._stale.pop(channel))
                self._edited[channel] = loop.time()
        except discord.Forbidden:
            self._barred["post", channel] = True
            log.warning("No permission to keep the board in channel %s", channel)
        except Exception as error:
            log.warning("The board in channel %s was not updated: %s", channel, type(error).__name__)
        finally:
            self._keeping.discard(channel)

    async def _update(self, place: Place, *, repost: bool) -> None:
        stage = self._stage
        replies = await stage.view(stage.request(place, NOBODY), running.pinned_board)
        channel = stage.client.get_partial_messageable(place.channel)
        old = channel.get_partial_message(replies.outcome.board) if replies.outcome.board else None
        parcels = (
            await delivery.packed(replies.private, may_attach=False)
            if replies.private and replies.private.lines
            else []
        )
        if old and parcels and not repost and await _edited(old, parcels[0]):
            return
        new = await delivery.post(stage.client, place.channel, parcels)
        if old or new:
            await stage.play(stage.request(place), watches.note_board, new)
        if old:
            await self.take_down(place.channel, old.id)
        if new and ("pin", place.channel) not in self._barred:
            await self._pin(channel, new)

    async def take_down(self, channel: int, board: int) -> None:
        with suppress(*delivery.UNDELIVERED):
            await self._stage.client.get_partial_messageable(channel).get_partial_message(board).delete()

    async def _pin(self, channel: discord.PartialMessageable, message: int) -> None:
        try:
            await channel.get_partial_message(message).pin()
        except discord.HTTPException:  # no permission, or the pins are full
            self._barred["pin", channel.id] = True
            await channel.send(
                "-# I could not pin the board. It stays current all the same, and /fight board brings it down here."
            )


async def _edited(board: discord.PartialMessage, parcel: dict[str, Any]) -> bool:
    """False if it takes a new message. Sending one also reopens an archived thread."""
    try:
        await board.edit(content=parcel["content"], view=parcel.get("view"))
    except discord.HTTPException as error:
        if not isinstance(error, discord.NotFound) and error.code not in (ARCHIVED, TOO_MANY_EDITS):
            raise
        return False
    return True
