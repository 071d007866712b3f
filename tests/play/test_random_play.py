"""Random commands and clicks, of both systems, by random people. After each, everything that must always hold."""

import os
import random

import discord
import pytest

from bot.sheets import export
from bot.sheets.files import read_file, read_game
from tests.club import OGRE
from tests.payloads import breaches

SEEDS, STEPS = int(os.environ.get("SEEDS", "4")), 250
SECRET = "Zzyzx"
NAMES = ["Swan", "Crane", "Ogre", "Mob", "Ogre 1", "5 Mob", "Swan, Crane", SECRET]
UNCOUTH = [
    "dex+melee",
    "dex+melee 3m s1",
    "wits+occult max +6s",
    "7 wp",
    "dex+melee +9s channel valor",
    "3x 4",
    "2d6; 8 vs 2",
    "oops",
]
ABSTRACT = ["s1", "social s2 1e", "mental s3 wp", "pay", "s1 +5s", "dis s2 regain wp", "", "oops"]


def moves(draw, system):
    """A command and its options."""
    name, dice = draw.choice(NAMES), draw.choice(UNCOUTH if system == "uncouth" else ABSTRACT) or "s0"
    pick = lambda *options: draw.choice(options)  # noqa: E731
    return [
        *[("attack", {"target": name, "with": pick("+5s", "s1", "s2 +3s", "2m", "social s1")})] * 6,
        *[("defend", {"with": pick("s1", "2m", "wp", "none", "dodge", "s2 1e")})] * 3,
        *[("fight start", {"who": pick("party, Ogre", f"party, Ogre x2, {SECRET}", "Swan, Mob", "Ambush")})] * 2,
        *[("allocate", {"points": pick("0/0/0", "1/0/3", "2/1/2", "0/0/4", "strength -1", "land 1", "0/0/6")})] * 3,
        ("attack", {}), ("roll", {"dice": dice, "visible": pick("all", "me", "storyteller")}),
        ("roll", {"dice": dice, "target": name}), ("odds", {"dice": "dex+melee oops", "target": name}),
        ("act", {"action": pick("aim", "guard", "dash", "misc", "inactive", "pass")}),
        ("track",
        {"change": pick("-5m", "+9m", "3L", "4B", "heal all", "-1wp +2e", "obligation +2 Swan", "heal all, +9wp")}),
        ("influence", {"target": name, "kind": "emotion", "dice": dice, "duration": pick("3 ticks", "scene", "1 day")}),
        ("drain", {"target": name, "dice": dice}), ("shape", {"target": pick(name, "Wyld", "Creation"), "dice": dice}),
        ("wither", {"target": name, "trait": "dex", "with": "+6s"}), ("social", {"target": name, "dice": dice}),
        ("test", {"dice": dice, "essence": 2, "difficulty": 9, "extended": "Wall"}),
        ("surprise", {"target": name, "dice": dice}),
        ("contest", {"target": name, "dice": dice, "rounds": pick(1, 2)}), ("support", {"leader": name, "stunt": 2}),
        ("edge", {"character": name}), ("effect break", {}), ("effect resist", {}),
        ("effect end", {"name": pick("Ward", "Emotion")}),
        ("effect add",
        {"name": "Ward", "does": pick("+1 melee per mote", "dv+1", "stamina -1"), "motes": "2", "target": name,
                        "duration": pick("next test", "next defense", "4 ticks", "story")}),
        ("gear add", {"item": "daiklave"}), ("gear attune", {"item": "daik"}), ("gear release", {"item": "daik"}),
        ("character set", {"traits": pick("essence 5", "essence 1", "willpower 2", "personal 3, peripheral 2")}),
        ("character new", {"name": pick("Swan", "Crane"), "type": "lunar"}),
        ("character delete", {"as": pick("Ogre 1", "Crane")}),
        ("character show", {"as": name}), ("effect list", {"as": name}), ("recap", {}), ("waiting", {}),
        ("fight board", {}),
        ("orders",
        {"defense": pick("auto", "if-hit", "ask"), "with": pick("none", "s1"), "if_late": pick("attack", "none")}),
        ("post", {"text": f"[[{pick('defend: s1', 'guard', 'attack', dice)}]] [[attack {name}: s1]]"}),
        ("amend", {"with": pick("s3", "+2s", "dv+3", "-9s")}), ("undo", {}), ("fight join", {}), ("fight skip", {}),
        ("fight add", {"who": name}), ("fight remove", {"who": name}), ("fight end", {}),
        ("fight save", {"name": "Ambush"}),
        ("time pass", {"span": pick("1 tick", "1 day")}), (f"time {pick('scene', 'story', 'calibration')}", {}),
        ("game system", {"system": pick("uncouth", "abstract")}),
        ("game set", {"social": pick("crunchy", "hinting", "guidance"), "pace": pick("live", "post")}),
    ]  # fmt: skip


def check_state(game):
    assert game.loose_end() is None
    for each in game.characters.values():
        full, out = each.sheet.motes, each.motes_out
        assert each.committed.personal <= out.personal <= full.personal
        assert each.committed.peripheral <= out.peripheral <= full.peripheral
        assert 0 <= each.willpower_spent <= each.sheet.ratings["willpower"]
        assert 0 <= each.essence_spent <= each.sheet.essence_points


def check_rights(person, before, after):
    """A player never changes the settings, or the sheet, gear or orders of a character who is not theirs."""
    assert (after.settings, after.encounters) == (before.settings, before.encounters)
    for key, was in before.characters.items():
        if was.owner != person.id:
            now = after.characters[key]
            assert (now.sheet, now.owner, now.macros, now.orders.defense) == (
                was.sheet,
                was.owner,
                was.macros,
                was.orders.defense,
            )
            assert [item.name for item in now.gear] == [item.name for item in was.gear]


def check_exports(game):
    assert read_game(export.game_file(None, game, [])).game == game
    for each in game.characters.values():
        assert read_file(export.character_file(each))[0].whole == export.portable(each)


@pytest.mark.parametrize("seed", range(SEEDS))
async def test_random_play(table, seed):
    draw, recent, undone = random.Random(seed), [], 0
    await table.st("npc new", name="Mob", type="mortal", traits="extra", count=12, secrecy="veiled")
    await table.st("npc new", name=SECRET, type="spirit", traits=OGRE, secrecy="hidden")
    await table.st("game system", system=("uncouth", "abstract")[seed % 2])

    for step in range(STEPS):
        person, before, plain_action = (
            draw.choice([table.st, table.st, table.one, table.two]),
            await table.state(),
            True,
        )
        public = [
            (message, part)
            for seen in recent[-4:]
            for message, part in seen.controls
            if isinstance(part, discord.Button)
        ]
        if draw.random() < 0.05:
            person, seen, plain_action = table.st, await table.wait(50_000), False
        elif public and draw.random() < 0.3:
            person, (message, button) = draw.choice([person, table.st]), draw.choice(public)
            live = [each for each in table.channel.history(viewer=person.actor) if each.id == message.id]
            if not live or button.custom_id not in str([row.to_dict() for row in live[0].components]):
                continue
            seen, plain_action = (
                await person.watching(person.actor.click(message, custom_id=button.custom_id)),
                button.label != "Undo",
            )
        else:
            command, options = draw.choice(moves(draw, before.settings.system))
            if person is table.st and draw.random() < 0.7 and "as" in table.options(command):
                options.setdefault("as", draw.choice(NAMES))
            if person is not table.st:
                options = {
                    name: value.replace(SECRET, "zz") if isinstance(value, str) else value
                    for name, value in options.items()
                }
            seen, plain_action = await person(command, **options), command != "undo"
        recent.append(seen)

        after = await table.state()
        check_state(after)
        assert SECRET not in (seen.public if person is table.st else seen.text), (step, seen)
        for message in seen.messages:
            assert not list(breaches({"content": message.content,
            "components": [row.to_dict() for row in message.components],
                                      "allowed_mentions": {"parse": []}}))  # fmt: skip
        if person is not table.st:
            check_rights(person, before, after)
        if step % 10 == 0:
            check_exports(after)
        undo = [(message, part) for message, part in seen.controls if getattr(part, "label", "") == "Undo"]
        followed = any(each.orders.next for each in (*before.characters.values(), *after.characters.values()))
        if after != before and plain_action and not followed and draw.random() < 0.3:
            assert undo, (step, seen)
            clicker = table.st if not undo[-1][0].flags.ephemeral else person
            if "only a Storyteller" not in await clicker.watching(
                clicker.actor.click(undo[-1][0], custom_id=undo[-1][1].custom_id)
            ):
                assert await table.state() == before, (step, seen)
                undone += 1
    assert undone > 5
