"""Abstract Exalted's own commands."""

from discord import Interaction, app_commands
from discord.app_commands import Range
from discord.ext import commands

from bot.actions import contests
from bot.cogs.answering import perform
from bot.cogs.options import As, Dice, Duration, Project, Someone, Targets, described
from rules.abstract.contests import ScoredBy


class Abstract(commands.Cog):
    @app_commands.command()
    @described(essence="The problem's phantom Essence", difficulty="The successes that it takes")
    async def test(
        self,
        interaction: Interaction,
        dice: Dice,
        essence: Range[int, 0, 20],
        difficulty: Range[int, 0, 10_000],
        extended: Project = "",
        who: As = "",
    ) -> None:
        """Abstract: one roll against a problem."""
        await perform(interaction, contests.test, dice, essence, difficulty, extended, who)

    @app_commands.command()
    @described(rounds="How many, to start an extended Contest", scoring="Won on net successes, or on rounds won")
    async def contest(
        self,
        interaction: Interaction,
        target: Targets,
        dice: Dice,
        rounds: Range[int, 1, 100] | None = None,
        scoring: ScoredBy = "net",
        who: As = "",
    ) -> None:
        """Abstract: both sides roll, and more successes wins."""
        await perform(interaction, contests.contest, target, dice, rounds, scoring, who)

    @app_commands.command()
    @described()
    async def surprise(self, interaction: Interaction, target: Targets, dice: Dice, who: As = "") -> None:
        """Abstract: catch someone off guard, leaving them Disadvantaged on their next roll."""
        await perform(interaction, contests.surprise, target, dice, who)

    @app_commands.command()
    @described(leader="Who leads and rolls", stunt="The level of your stunt")
    async def support(self, interaction: Interaction, leader: Someone, stunt: Range[int, 0, 3], who: As = "") -> None:
        """Abstract: act in concert with someone's next attack or Contest."""
        await perform(interaction, contests.support, leader, stunt, who)

    @app_commands.command()
    @described(rolls="Physical, social or mental. All, unless you say")
    async def edge(
        self, interaction: Interaction, character: Someone, rolls: str = "", duration: Duration = ""
    ) -> None:
        """Abstract, for Storytellers: give someone the Edge."""
        await perform(interaction, contests.edge, character, rolls, duration)
