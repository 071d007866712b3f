"""One round of every command, button, menu, box and autocomplete, which leaves the table much as it found it."""

import asyncio
from collections import defaultdict

from tests.payloads import CHANNEL, ONE, STORYTELLER, TWO, Message, user
from tests.sheets.samples import ANATHEMA, LAYOUTS

ST, VISITOR = STORYTELLER, TWO + 1


class Tour:
    def __init__(self, wire, combatants, no_op):
        self.wire, self.combatants, self.no_op, self.baseline = wire, combatants, no_op, []
        self.times, self.heavy = defaultdict(list), set()

    async def timed(self, name, reply, expected, *, heavy=False):
        """A refusal would be quick, so every reply is checked. The no-op takes every other turn."""
        assert expected in reply.text, (name, reply.text)
        self.times[name].append(reply.answered_at - reply.sent_at)
        if heavy or any(file != "in-full.txt" for file in reply.files):
            self.heavy.add(name)
            await asyncio.sleep(0.05)  # or the next input would be charged for freeing this one's memory
        self.baseline.append(await self.no_op())
        return reply

    async def do(self, who, command, expected, /, **options):
        reply = await self.wire.slash(who, command, **options)
        return await self.timed(f"/{command}", reply, expected, heavy="file" in options)

    async def click(self, who, message, label, expected):
        return await self.timed(f"{label} button", await self.wire.click(who, message, label), expected)

    async def control(self, name, who, kind, data, expected, source=None):
        return await self.timed(
            name, await self.wire.answer(await self.wire.send(kind, who, data, source=source)), expected
        )

    async def pick(self, name, who, message, value, expected):
        menu = message.data["components"][0]["components"][0]["custom_id"]
        return await self.control(
            name, who, 3, {"custom_id": menu, "component_type": 3, "values": [value]}, expected, message
        )

    async def on_post(self, command, who, text, expected):
        post = Message(next(self.wire.ids), CHANNEL, {"content": text}).payload() | {"author": user(who)}
        data = {"id": self.wire.commands[command]["id"], "name": command, "type": 3, "target_id": post["id"]}
        return await self.control(command, who, 2, data | {"resolved": {"messages": {post["id"]: post}}}, expected)

    async def submit(self, box, who, text, expected):
        typed = {"custom_id": f"bw:{box}:", "components": [{"type": 4, "custom_id": "text0", "value": text}]}
        return await self.control(f"{box} box", who, 5, typed, expected)

    async def round(self):
        self.wire.forget_replies()
        for part in (
            self.rolling,
            self.sheets,
            self.belongings,
            self.skirmish,
            self.fighting,
            self.powers,
            self.abstract,
            self.games,
            self.suggestions,
        ):
            await part()

    async def rolling(self):
        do = self.do
        await self.click(ONE, await do(ONE, "roll", "7 dice", dice="dex+melee"), "Again", "7 dice")
        await self.click(ONE, await do(ONE, "roll", "8 dice", dice="8", visible="me"), "Reveal", "Revealed")
        await do(ONE, "odds", "success", dice="attack", target="Crane")
        await self.click(ONE, await do(ONE, "help", "first roll"), "Rolls", "any order")
        await do(ONE, "macro save", "slash", name="slash", dice="dex+melee")
        await do(ONE, "macro list", "slash")
        await do(ONE, "macro delete", "Deleted", name="slash")
        await do(ONE, "post", "dice", text="She leaps. [[dex+athletics]]")
        await self.submit("post", ONE, "[[5]]", "5 dice")
        await self.on_post("Roll this post", ONE, "[[5]]", "5 dice")
        for command, expected in (
            ("recap", "dice"),
            ("log", "attached"),
            ("stats", "dice"),
            ("mydata export", "attached"),
        ):
            await do(ONE, command, expected)
        await self.wire.slash(VISITOR, "character new", name="Wren", type="mortal")
        await self.click(VISITOR, await do(VISITOR, "mydata delete", "deletes"), "Delete my data", "is deleted")

    async def sheets(self):
        do = self.do
        await do(ONE, "character new", "Heron", name="Heron", type="lunar", traits="dex 4, melee 3 (swords +2), spear")
        await do(ONE, "character set", "changed", traits="melee 4")
        await do(ONE, "character show", "Lunar")
        await do(ONE, "character list", "Heron")
        await do(ONE, "character export", "attached")
        await do(ONE, "character give", "played by", to=TWO)
        await do(TWO, "character delete", "deleted", as_="Heron")
        await do(ONE, "character import", "Check this", file=ANATHEMA)
        await self.submit("sheet", ONE, LAYOUTS["commas"], "Check this")
        await self.on_post("Import this sheet", ONE, LAYOUTS["commas"], "Check this")
        preview = await do(ONE, "character import", "type is missing", text=LAYOUTS["commas"].replace("Dawn", ""))
        await self.pick("type menu", ONE, preview, "lunar", "Lunar")
        await self.click(ONE, preview, "Save", "imported")
        await do(ONE, "undo", "Undone")
        await do(ONE, "character use", "active", name="Swan")
        await do(ST, "npc import", "Check this", file=ANATHEMA)
        await do(ST, "npc new", "Shade", name="Shade", type="ghost", secrecy="hidden")
        await do(ST, "npc reveal", "revealed", name="Shade")
        await do(ST, "npc list", "NPCs")
        await do(ST, "character delete", "deleted", as_="Shade")

    async def belongings(self):
        do = self.do
        for verb, expected in (
            ("add", "has"),
            ("attune", "attunes"),
            ("use", "wields"),
            ("release", "releases"),
            ("remove", "no longer"),
        ):
            await do(ONE, f"gear {verb}", expected, item="daiklave")
        await self.wire.slash(ONE, "gear use", item="straight")
        await self.click(ONE, await do(ONE, "track", "personal motes", change="-2m, 1B"), "Undo", "Undone")
        await do(ONE, "effect add", "Keen", name="Keen", does="+2 melee", motes="2")
        await do(ONE, "effect list", "Keen")
        await do(ONE, "effect end", "ends", name="Keen")
        await do(ONE, "orders", "Defense", defense="if-hit")

    async def skirmish(self):
        do = self.do
        lobby = await self.wire.slash(ST, "fight start")
        await self.click(ONE, lobby, "Join", "joins")
        await self.click(ST, lobby, "Begin", "Join Battle")
        await do(TWO, "fight join", "joins")
        await self.wire.slash(ST, "fight set", who="Crane", tick=99)
        board = await self.wire.slash(ONE, "fight board")
        await self.click(ONE, board, "Guard", "guards")
        await self.wire.slash(ST, "npc new", name="Straw", type="mortal", traits="dv 20")
        await self.wire.slash(ST, "fight add", who="Straw")
        await self.wire.slash(ST, "fight set", who="Straw", tick=99)
        await self.wire.slash(ONE, "attack", target="Straw")
        await self.click(ONE, board, "Attack again", "Straw")
        felled = await self.wire.slash(ST, "attack", target="Straw", as_="Swan", with_="+99s")
        await self.click(ST, await self.click(ST, felled, "End the fight", "over"), "End the scene", "scene ends")
        await self.wire.slash(ST, "character delete", as_="Straw")

    async def fighting(self):
        do = self.do
        await do(ST, "fight start", "Tick", who=f"Swan, Crane, Ogre x{self.combatants - 3}")
        await do(ST, "fight add", "joins", who="Ogre")
        for n in range(1, 6):
            blow = await do(ST, "attack", "hits", target=f"Ogre {n}", as_="Swan", with_="+3s s1")
        await self.click(ST, blow, "Details", "Dodge")
        await self.click(ST, await self.click(ST, blow, "Amend", "Regrade"), "Stunt 2", "Amended")
        await do(ST, "amend", "Amended", with_="dv-1")
        asked = await self.wire.slash(ST, "attack", target="Swan", as_="Ogre 1", with_="1 +6s")
        await do(ONE, "waiting", "a defense")
        await self.click(ONE, asked, "Stunt 1", "DV")
        await self.wire.slash(ST, "attack", target="Crane", as_="Ogre 2", with_="1 +6s")
        await do(TWO, "defend", "DV", with_="s1")
        turn = await do(ST, "act", "guards", action="guard", as_="Ogre 3")
        await self.click(ONE, await self.click(ONE, turn, "Board", "Tick"), "Wheel", "Tick")
        await do(ST, "fight board", "Tick")
        await do(ST, "fight skip", "guards", who="Ogre 4")
        await do(ST, "fight set", "now acts", who="Swan", tick=99)
        await do(ST, "fight save", "Saved", name="Ambush")
        await do(ST, "fight forget", "no longer", name="Ambush")
        await do(ST, "fight remove", "leaves", who="Ogre 5")
        await do(ST, "fight resume", "goes on", where={"channel": CHANNEL + 7})
        await do(ST, "fight end", "over", where={"channel": CHANNEL + 7})

    async def powers(self):
        do = self.do
        prompt = await do(ONE, "influence", "Divide", target="Ogre", kind="emotion", dice="1 +12s", duration="1 day")
        await self.pick("allocation menu", ONE, prompt, "2/0/0", "Subtlety 2")
        await do(ONE, "allocate", "Placed", points="6/0/4")
        await do(ST, "effect resist", "pays", as_="Ogre")
        await do(ST, "time pass", "Time passes", span="1 tick")
        await self.click(ST, await self.wire.slash(ST, "waiting"), "Break", "DV")
        await self.wire.slash(ST, "time pass", span="1 tick")
        await do(ST, "effect break", "succeeds", as_="Ogre", with_="+20s")
        await do(ONE, "drain", "drains", target="Ogre", dice="1 +4s")
        await do(ONE, "wither", "withers", target="Ogre", trait="strength", with_="+4s")
        await do(ONE, "shape", "shaping", target="Wyld", dice="1 +4s", duration="scene")
        await do(ONE, "allocate", "shapes", points="land 1")
        await self.click(
            ST, await do(ONE, "social", "their case", target="Ogre", dice="cha+presence"), "Open", "would roll"
        )
        for occasion, expected in (("scene", "scene ends"), ("story", "story ends"), ("calibration", "Calibration")):
            await do(ST, f"time {occasion}", expected)
        await self.wire.slash(ST, "time pass", span="1 month", who="Swan, Crane, Ogre")
        for name in ("Swan", "Crane", "Ogre"):
            await self.wire.slash(ST, "track", change="heal all", as_=name)

    async def abstract(self):
        do = self.do
        await do(ST, "game system", "now plays", system="abstract")
        await do(ST, "edge", "the Edge", character="Swan")
        await do(ONE, "test", "difficulty", dice="s2", essence=3, difficulty=3)
        await do(TWO, "support", "supports", leader="Swan", stunt=1)
        await do(ONE, "contest", "dice", target="Ogre", dice="s2")
        await do(ONE, "surprise", "surprise", target="Ogre", dice="s2")
        called = await self.wire.slash(ST, "fight start", who="Swan, Crane")
        await self.click(TWO if f"<@{ONE}>" in called.text else ONE, called, "Support s1", "supports")
        await self.wire.slash(ST, "fight end")
        await self.wire.slash(ST, "npc new", name="Host", type="mortal", traits="essence 1", count=10_000)
        await self.wire.slash(ST, "npc new", name="Titan", type="spirit", traits="essence 10")
        await self.wire.slash(ST, "orders", with_="s1 1e", as_="Host")  # so that each member has dice to roll
        await self.timed(
            "/attack on a crowd of 10,000",
            await self.wire.slash(ST, "attack", target="Host", as_="Titan", with_="s1"),
            "of 10,000",
        )
        for name in ("Host", "Titan"):
            await self.wire.slash(ST, "character delete", as_=name)
        await do(ST, "game system", "now plays", system="uncouth")
        await self.wire.slash(ST, "time scene")

    async def games(self):
        do, side = self.do, {"channel": CHANNEL + 9}
        await do(ONE, "game show", "Uncouth")
        await do(ST, "game set", "live", pace="live")
        await do(ST, "game storyteller", "Storytellers")
        file = (await do(ST, "game export", "attached")).files["battlewheel-game.zip"]
        await do(ST, "game new", "its own game", where=side)
        await do(ONE, "character move", "joins", name="Swan", where=side)
        await self.wire.slash(ONE, "undo", where=side)
        await do(ST, "game import", "Imported", file=file, where=side)
        reply = await self.wire.click(ST, await do(ST, "game delete", "for good", where=side), "Delete")
        await self.timed("Delete this game button", reply, "deleted", heavy=True)

    async def suggestions(self):
        await self.wire.slash(ONE, "effect add", name="Keen")
        await self.wire.slash(ONE, "macro save", name="slash", dice="dex+melee")
        for command, options in (("start", {"who": "Ogre"}), ("save", {"name": "Duel"}), ("end", {})):
            await self.wire.slash(ST, f"fight {command}", **options)
        for who, command, options, expected in (
            (ONE, "roll", {"dice": "dex+melee 5m"}, "12 dice"),
            (ONE, "attack", {"target": "og"}, "Ogre"),
            (ONE, "attack", {"with_": "s1"}, "dice"),
            (ONE, "defend", {"with_": "s1"}, "DV"),
            (ST, "roll", {"as_": ""}, "Swan"),
            (ST, "fight start", {"who": "party, og"}, "Ogre"),
            (ONE, "gear add", {"item": "sword"}, "Great sword"),
            (ONE, "gear use", {"item": ""}, "Straight"),
            (ONE, "effect end", {"name": ""}, "Keen"),
            (ONE, "macro delete", {"name": ""}, "slash"),
            (ONE, "shape", {"target": "w"}, "Wyld"),
            (ONE, "drain", {"target": "cr"}, "Crane"),
            (ST, "npc reveal", {"name": "og"}, "Ogre"),
            (ST, "fight forget", {"name": ""}, "Duel"),
            (ONE, "wither", {"trait": "st"}, "Strength"),
        ):
            name = f"autocomplete /{command} {next(iter(options)).rstrip('_')}"
            await self.timed(name, await self.wire.complete(who, command, **options), expected)
        await self.wire.slash(ONE, "effect end", name="Keen")
