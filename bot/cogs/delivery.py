"""Sending rendered messages to Discord. Nothing private ever falls back to a public route."""

import asyncio
import io
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from typing import Any

import aiohttp
import discord
from discord import ButtonStyle, Interaction

from bot.actions.events import Offer
from bot.render.message import LONGEST, File, Message, length, shortened
from bot.render.remarks import unstyled

Parcels = list[dict[str, Any]]  # the arguments of each send

UNDELIVERED = (discord.HTTPException, aiohttp.ClientError, OSError)
PREFIX = "bw"
ROWS, ROW_WIDTH = 5, 5
PHONE_WIDTH, PADDING = 44, 4  # of a row of buttons, and of each, in letters
_PROMINENT = {"answer", "open", "save", "join", "begin", "break"}
# One thread, because Matplotlib is not safe to share.
_WORKSHOP = ThreadPoolExecutor(1, "files")


def custom_id(verb: str, argument: str = "") -> str:
    return f"{PREFIX}:{verb}:{argument}"


def _rows(offers: list[Offer], most: int) -> list[list[Offer]]:
    """Rows that do not wrap on a phone; or, if that takes too many, full ones."""
    rows: list[list[Offer]] = []
    for offer in offers:
        if rows and sum(len(each.label) + PADDING for each in (*rows[-1], offer)) <= PHONE_WIDTH:
            rows[-1].append(offer)
        else:
            rows.append([offer])
    if len(rows) > most or any(len(row) > ROW_WIDTH for row in rows):
        return [offers[n : n + ROW_WIDTH] for n in range(0, len(offers), ROW_WIDTH)][:most]
    return rows


def _view(message: Message) -> discord.ui.View:
    view = discord.ui.View(timeout=None)
    for menu in message.menus:
        options = [
            discord.SelectOption(
                label=label, value=value, description=shortened(text, 100) or None, default=value == menu.chosen
            )
            for label, value, text in menu.options[:25]
        ]
        view.add_item(
            discord.ui.Select(custom_id=custom_id(menu.verb, menu.argument), placeholder=menu.prompt, options=options)
        )
    offers = list({(offer.verb, offer.argument): offer for offer in message.offers}.values())
    for n, row in enumerate(_rows(offers, ROWS - len(message.menus))):
        for offer in row:
            style = ButtonStyle.primary if offer.verb in _PROMINENT and not n else ButtonStyle.secondary
            view.add_item(
                discord.ui.Button(
                    style=ButtonStyle.danger if offer.verb.startswith("delete") else style,
                    label=shortened(offer.label, 40),
                    custom_id=custom_id(offer.verb, offer.argument),
                    row=len(message.menus) + n,
                )
            )
    # A stopped view is not kept in memory. `bot.cogs.controls` answers every click by its id, restarts and all.
    view.stop()
    return view


async def packed(message: Message, *, may_attach: bool = True) -> Parcels:
    """One parcel, or several if it quotes long prose."""
    content, cut = message.fitted()
    files = [*message.files, *([File("in-full.txt", lambda: unstyled(message.text()).encode())] if cut else [])]
    pings = [discord.Object(user) for user in dict.fromkeys(message.pings)][:100]
    last: dict[str, Any] = {"content": content}
    if pings:
        last["allowed_mentions"] = discord.AllowedMentions(everyone=False, roles=False, users=pings, replied_user=False)
    if message.offers or message.menus:
        last["view"] = _view(message)
    if files and may_attach:
        last["files"] = [await _made(file) for file in files]

    pages = [""]
    for part in filter(None, [*message.prose.split("\n"), content and f"\n{content}"]):
        if length(pages[-1]) + length(part) + 1 > LONGEST and pages[-1]:
            pages.append("")
        pages[-1] += f"\n{part}" if pages[-1] else part.lstrip("\n")
    return [*({"content": page} for page in pages[:-1]), last | {"content": pages[-1]}]


async def _made(file: File) -> discord.File:
    data = await asyncio.get_running_loop().run_in_executor(_WORKSHOP, file.make)
    return discord.File(io.BytesIO(data), file.name, description=shortened(file.description, 1024) or None)


async def reply(interaction: Interaction, parcels: Parcels, *, private: bool) -> int | None:
    """Answer an interaction, or follow up on it. Returns the last message's id."""
    sent = None
    for parcel in parcels:
        if not interaction.response.is_done():
            callback = await interaction.response.send_message(**parcel, ephemeral=private, suppress_embeds=True)
            sent = callback.message_id or interaction.id  # it was sent, even if Discord does not say as what
            continue
        # Deferring is always private, and the first follow-up would inherit that.
        if interaction.extras.pop("deferred", False) and not private:
            await interaction.edit_original_response(content="Done.")
        sent = (await interaction.followup.send(**parcel, ephemeral=private, suppress_embeds=True, wait=True)).id
    return sent


async def defer(interaction: Interaction) -> None:
    """Privately, since until the action has run nobody knows whether its options are a secret."""
    with suppress(discord.HTTPException):  # answered late or twice: the reply finds its own way
        await interaction.response.defer(ephemeral=True, thinking=True)
        interaction.extras["deferred"] = True


async def post(client: discord.Client, channel: int, parcels: Parcels) -> int | None:
    sent = None
    for parcel in parcels:
        for file in parcel.get("files", ()):
            file.reset()
        sent = (await client.get_partial_messageable(channel).send(**parcel, suppress_embeds=True)).id
    return sent


def may_post(interaction: Interaction) -> bool:
    allowed = interaction.app_permissions
    in_thread = isinstance(interaction.channel, discord.Thread)
    return allowed.view_channel and (allowed.send_messages_in_threads if in_thread else allowed.send_messages)


def brief(error: Exception) -> str:
    """For the log. An error's own text can quote the address, which holds the interaction's token."""
    return f"{error.status}, code {error.code}" if isinstance(error, discord.HTTPException) else type(error).__name__
