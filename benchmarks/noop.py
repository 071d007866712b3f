"""The yardstick: a discord.py bot that answers at once, and does nothing else."""

import discord
from discord import app_commands

client = discord.AutoShardedClient(
    intents=discord.Intents(guilds=True), allowed_mentions=discord.AllowedMentions.none()
)
tree = app_commands.CommandTree(client)


@tree.command()
async def noop(interaction: discord.Interaction, text: str) -> None:
    await interaction.response.send_message("Done.")


client.setup_hook = tree.sync
client.run("not-a-real-token", log_handler=None)
