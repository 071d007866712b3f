"""The command tree, against Discord's limits and against the reference."""

import json

import jsonschema
import pytest

from tests.club import Club
from tests.conftest import shared
from tests.reference import reference
from tests.wire import ROOT


@pytest.fixture
async def bot(sqlite):
    bot = Club(sqlite).new_bot()
    await bot.add_commands()
    return bot


def declared(bot):
    return [command.to_dict(bot.tree) for command in bot.tree.get_commands()]


def parts(command):
    yield command
    for inner in (*command.get("options", []), *command.get("choices", [])):
        yield from parts(inner)


def test_the_tree_is_within_discords_limits(bot):
    assert len(declared(bot)) <= 100
    for command in declared(bot):
        assert (
            sum(len(str(part.get(key, ""))) for part in parts(command) for key in ("name", "description", "value"))
            <= 8000
        )
        for part in parts(command):
            assert len(part["name"]) <= 32
            assert len(part.get("options", [])) <= 25
            # discord.py marks both a missing description and a shortened one this way.
            assert "…" not in part.get("description", ""), part["name"]
            assert len(part.get("description", "")) <= 100


def test_the_tree_matches_discords_own_schema(bot):
    spec = json.loads(shared("discord/openapi.json").read_text())
    route = spec["paths"]["/applications/{application_id}/commands"]["put"]
    jsonschema.validate(
        declared(bot),
        route["requestBody"]["content"]["application/json"]["schema"] | {"components": spec["components"]},
    )


def test_only_what_needs_no_game_is_offered_outside_servers(bot):
    assert {each["name"] for each in declared(bot) if each["integration_types"] != [0]} == {
        "roll",
        "odds",
        "help",
        "macro",
        "mydata",
    }


def test_the_reference_is_current(bot):
    assert (ROOT / "docs/commands.md").read_text() == reference(bot), "run make docs"
