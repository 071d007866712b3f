"""/character, /npc, /gear, /track, /effect and /game."""

import pytest


async def test_a_sheet_shows_what_play_needs(table):
    await table.one("track", change="2L, -3m")
    sheet = (await table.one("character show")).private
    for part in ("Solar", "Dexterity ●●●●", "Personal 12/15", "☒☒☐☐☐☐☐", "Dodge DV 5", "Parry DV 4", "Soak 3B/1L/0A"):
        assert part in sheet


async def test_the_export_has_its_fixed_keys(table):
    await table.one("track", change="-2m -1wp -3e 1B")
    data = await table.one.export()
    assert (data["format"], data["name"], data["type"], data["traits"]["martial arts"]) == (1, "Swan", "solar", 0)
    assert data["specialties"] == [{"ability": "melee", "name": "swords", "dots": 2}]
    wounds = {"bashing": 1, "lethal": 0, "aggravated": 0}
    fixed = {"personal": 13, "peripheral": 36, "willpower": 5, "essence": 6, "wounds": wounds, "abstract_damage": 0}
    assert fixed.items() <= data["state"].items()


async def test_changing_a_sheet(table):
    assert "Melee 3 → 5" in await table.one("character set", traits="Melee: 5; lamellar; firearms 2; health 0 0 1 2 4")
    swan = await table.character("Swan")
    assert (swan.wearing, swan.ratings["firearms"], swan.ratings["dexterity"], swan.sheet.track) == (
        "Lamellar",
        2,
        4,
        (0, 0, 1, 2, 4),
    )
    assert (await table.one("roll", dice="dex+firea")).dice == 6
    assert "0 to 20" in await table.one.refused("character set", traits="dex 21")
    assert "“flaming swrod”" in await table.one.refused("character set", traits="dex 3, flaming swrod")


async def test_names_are_found_as_people_type_them(table):
    await table.one("character new", name="Heron’s Shadow", type="Dragon-Blooded")
    await table.one("character new", name="Heron Late", type="sid")
    assert "Heron’s Shadow" in await table.one("character show", as_="HERON'S")
    assert "Which character: Heron’s Shadow or Heron Late?" in await table.one.refused("character use", name="heron")
    assert "already has" in await table.two.refused("character new", name="swan", type="solar")
    assert "64 characters" in await table.two.refused("character new", name="x" * 65, type="solar")
    await table.one("character use", name="swan")
    assert "Swan: Solar, Essence 3, unhurt, @player (active)" in await table.one("character list")


async def test_giving_and_deleting(table):
    await table.one("orders", defense="auto", with_="4m")
    await table.one("character give", to=table.two.actor)
    swan = await table.character("Swan")
    assert (swan.owner, swan.orders.defend_with) == (table.two.id, "")
    await table.two("character delete", as_="Swan")
    assert "Swan" not in await table.one("character list")


async def test_a_channel_can_have_its_own_game_and_characters_can_move_there(table):
    side = table.guild.create_text_channel("side")
    assert "Manage Channels" in (await table.one.at(side)("game new")).private
    await table.st.at(side)("game new", system="abstract")
    assert "Abstract" in await table.one.at(side)("game show")
    assert "Uncouth" in await table.one("game show")
    await table.one.at(side)("character move", name="swan")
    assert "Swan" not in await table.one("character list")
    assert "Essence points 9/9" in await table.one.at(side)("character show")
    await table.one.at(side)("undo")
    assert "Swan" in await table.one("character list")


async def test_a_category_can_have_its_own_game(club):
    category = club.guild.create_category("campaign")
    first, second = (club.guild.create_text_channel(name, category=category) for name in ("a", "b"))
    await club.st.at(first)("game new", system="abstract", scope="category")
    assert "Abstract" in await club.one.at(second)("game show")


async def test_naming_storytellers(table):
    assert "/game storyteller" in await table.one.refused("npc list")
    await table.st("game storyteller", user=table.one.actor)
    assert "Ogre" in await table.one("npc list")
    assert "for Storytellers" in await table.st.refused("npc list")
    await table.st("game storyteller")
    assert "Ogre" in await table.st("npc list")


async def test_an_artifact_gives_nothing_until_attuned(table):
    assert "gives nothing" in await table.one(
        "gear add", item="Moonfang: melee, speed 4, accuracy +3, damage 6L, attune 5"
    )
    unattuned = await table.one("roll", dice="moonfang")
    assert (unattuned.dice, "not attuned" in unattuned) == (7, True)
    await table.one("gear attune", item="moon")
    assert (await table.one("roll", dice="moonfang")).dice == 10
    await table.one("track", change="+99m")
    swan = await table.character("Swan")
    assert (swan.motes.peripheral, swan.anima) == (31, 0)
    await table.one("gear release", item="moonfang")
    assert (await table.character("Swan")).motes.peripheral == 31
    await table.one("gear use", item="straight")
    await table.one("gear remove", item="moonfang")
    assert [item.name for item in (await table.character("Swan")).gear] == ["Straight sword"]


async def test_tracking_shows_before_and_after(table):
    seen = await table.one("track", change="-5M peripheral, −1 wp; 2L 1A")
    assert "peripheral motes 36 → 31 · Willpower 6 → 5" in seen
    assert "the mark burns" in seen
    assert "penalty −1 → 1 aggravated" in await table.one("track", change="heal 2")
    assert "-5m or +5m" in await table.one.refused("track", change="5m")
    assert "has 5" in await table.one.refused("track", change="-1m -6wp")


async def test_an_effect_enters_the_pool_and_holds_its_motes(table):
    await table.one("effect add", name="Keen", does="+1 melee per mote, glows", motes="3 peripheral")
    assert (await table.one("roll", dice="dex+melee")).dice == 10
    await table.one("track", change="+9m")
    assert (await table.character("Swan")).motes.peripheral == 33
    assert "Keen: +3 Melee dice, glows, the scene, 3 motes" in await table.one("effect list")
    await table.one("effect end", name="keen")
    assert (await table.one("roll", dice="dex+melee")).dice == 7
    assert not (await table.character("Swan")).committed


async def test_a_third_party_sustains_and_ends_an_effect(table):
    await table.one("effect add", name="Guidance", does="+2", duration="next test", motes="2", target="Crane")
    assert (await table.character("Swan")).committed.total == 2
    assert "whoever placed it" in await table.two.refused("effect end", name="guidance")
    assert [(await table.two("roll", dice="dex+melee")).dice for _ in range(2)] == [7, 5]
    assert (await table.character("Swan")).effects == ()


async def test_an_artifacts_effect_stops_with_its_attunement(table):
    await table.one("character set", traits="daiklave")
    await table.one("effect add", name="Flame", does="damage +2", motes="daiklave", duration="until ended")
    assert "Flame ends" in await table.one("gear release", item="daiklave")


@pytest.mark.parametrize("does", ["+2 mellee", "+2 melee +1 dodge", "+1 dodge per mote"])
async def test_a_modifier_is_never_silently_a_note(table, does):
    assert await table.one.refused("effect add", name="Oops", does=does)


async def test_house_rules(table):
    assert "withering: Stamina and Wits" in await table.st("game set", stunts="classic", withering="sta and wits")
    assert (await table.one("roll", dice="dex+melee s2")).dice == 9
    assert "Name a setting" in await table.st.refused("game set")
