"""Influence, draining, shaping, withering, social scenes and story time, through the real bot."""

import pytest

from rules.uncouth.mental import LEANINGS


async def influence(table, points, duration="1 week", successes=14):
    """Swan places a compulsion on Crane, whose DV is 2."""
    table.dice.load([10] * (successes // 2))
    await table.one(
        "influence", target="crane", kind="compulsion", dice="dex+melee", duration=duration, description="Kneel"
    )
    await table.two("defend")
    return await table.one("allocate", points=points)


@pytest.mark.parametrize(("leaning", "shift"), list(zip(LEANINGS, (-3, -2, -1, 0, 1, 2, 5), strict=True)))
async def test_the_leaning_shifts_the_dv(table, leaning, shift):
    await table.st("character set", traits="wits 4, conviction 4", as_="ogre")
    table.dice.load(0)
    assert f"DV {4 + shift}," in await table.one(
        "influence", target="ogre", kind="servitude", dice="cha+presence", leaning=leaning
    )


@pytest.mark.parametrize(("kind", "dv"), [("compulsion", 2), ("servitude", 2), ("emotion", 3), ("illusion", 4)])
async def test_each_kind_has_its_defense(table, kind, dv):
    await table.st("character set", traits="wits 0, conviction 4, temperance 6, essence 8", as_="ogre")
    table.dice.load(0)
    assert f"DV {dv}," in await table.one("influence", target="ogre", kind=kind, dice="cha+presence")


async def test_a_compulsion_outlives_its_fight_and_a_restart_and_is_broken_a_day_later(table):
    await table.fight()
    await influence(table, "subtlety 0 tenacity 7 intensity 5")
    assert "Tick 2" in await table.board()
    await table.st("fight end")
    await table.restart()
    assert "No attempt is due" in await table.two.refused("effect break")
    due = await table.st("time pass", span="1 day")
    assert "whoever plays" in (await table.one.click(due, "Break")).private
    table.dice.load(1)
    assert "against DV 13, needed 14" in await table.two.click(due, "Break")
    await table.st("time pass", span="3 days")
    seen = await table.two("effect break", with_="+14s")
    assert "Crane is free of the compulsion" in seen
    assert [effect.name for effect in (await table.character("Crane")).effects] == ["Connection"]
    await table.st("time calibration")
    assert not (await table.character("Crane")).effects


async def test_the_prompt_explains_each_level_and_a_bad_allocation_can_be_tried_again(table):
    table.dice.load(7)
    prompt = await table.one("influence", target="ogre", kind="emotion", dice="dex+melee")
    assert "Divide 5 points" in prompt.private
    assert "Divide" not in prompt.public
    for points in ("2/2/2", "sublety 2"):
        assert "Each level costs 1 of your 5" in await table.one.refused("allocate", points=points)
    prompt = await table.one.pick(await table.one.pick(prompt, "Subtlety", "Subtlety 2"), "Intensity", "Intensity 2")
    assert "the target may pay 1 Willpower to end it" in prompt
    await table.one.click(prompt, "Confirm")
    hold = (await table.character("Ogre")).effects[0].hold
    assert (hold.subtlety, hold.tenacity, hold.intensity, hold.break_dv) == (2, 0, 2, 7)
    await table.one("undo")
    assert "threshold to spend" in await table.one("waiting")


@pytest.mark.parametrize(
    ("subtlety", "learns"),
    [
        (0, "knew all along that it was Swan"), (1, "Swan did it"), (2, "Swan did it"), (3, "strongly suspects Swan"),
        (4, "not by whom or how"), (5, "vague sense"), (6, "never learns"),
    ],
)  # fmt: skip
async def test_what_the_target_learns(table, subtlety, learns):
    start = await table.two.click(await influence(table, f"subtlety {subtlety} intensity 5", "1 hour"), "Open")
    assert ("Swan" in start, "Kneel" in start) == (subtlety == 0, True)
    ended = await table.st("time pass", span="1 hour")
    assert learns not in ended.public
    assert learns in (await table.two.click(ended, "Open")).private


async def test_intensity_0_costs_the_attacker_and_gives_back_to_the_target(table):
    await table.two("track", change="-3wp")
    await influence(table, "subtlety 6")
    assert (await table.character("Swan")).willpower == 5
    table.dice.load(2)
    await table.one("effect end", name="compulsion")
    assert (await table.character("Crane")).willpower == 4


async def test_intensity_2_can_be_bought_off_and_5_cannot(table):
    await influence(table, "subtlety 6 intensity 2")
    assert "is free" in await table.two("effect resist")
    await influence(table, "subtlety 6 intensity 5")
    assert "cannot buy a way out" in await table.two.refused("effect resist")


@pytest.mark.parametrize(("answer", "effects", "willpower"), [("Pay", 1, 5), ("Let it end", 0, 6)])
async def test_intensity_3_can_be_countered(table, answer, effects, willpower):
    await influence(table, "subtlety 6 intensity 3")
    await table.one.click(await table.one.click(await table.two("effect resist"), "Open"), answer)
    swan, crane = await table.character("Swan"), await table.character("Crane")
    assert (len(crane.effects), crane.willpower, swan.willpower) == (effects, 4, willpower)


async def test_intensity_4_buys_an_attempt_at_any_time(table):
    await influence(table, "tenacity 8 intensity 4")
    assert "against DV 13" in await table.two("effect resist")


@pytest.mark.parametrize(("intensity", "left"), [(6, 4), (7, 3), (8, 3)])
async def test_a_toll_is_never_taken_unasked(table, intensity, left):
    await influence(table, f"intensity {intensity}")
    for attempt in range(2):
        due = await table.st("time pass", span="1 tick")
        before = await table.state()
        seen = await table.two.click(due, "Break")
        if intensity == 8 or not attempt:
            assert await table.state() == before
            seen = await table.two.click(seen, "Pay")
        assert "against DV 13" in seen
    assert (await table.character("Crane")).willpower == left


async def test_a_drain_asks_when_the_choice_matters(table):
    await table.two("character set", traits="personal 0, peripheral 4")
    for name in ("Ward", "Haste"):
        await table.two(
            "effect add", name=name, does="+1 melee per mote", motes="2", target="swan" if name == "Ward" else "crane"
        )
    table.dice.load(4)
    await table.one("drain", target="crane", dice="dex+occult")
    prompt = await table.two("defend")
    assert prompt.buttons[-2:] == ["Haste", "Ward"]
    assert "1 Ward (1 left)" in await table.two.click(prompt, "Ward")
    assert (await table.one("roll", dice="dex+melee")).dice == 8


async def test_a_drain_overflows_into_bashing(table):
    await table.st("npc new", name="Manse", type="mortal", traits="dex 0, stamina 2")
    table.dice.load(6, 2)
    assert "takes 2 bashing" in await table.one("drain", target="manse", dice="dex+melee")
    assert (await table.character("Manse")).wounds.bashing == 2


async def test_shaping_enters_every_roll_and_then_reverts(table):
    table.dice.load([10] * 4)
    await table.one("shape", target="crane", dice="dex+melee", duration="2 hours")
    await table.two("defend")
    assert "You have 5 successes: Ability 1" in await table.one.refused("allocate", points="dexterity -2, melee -2")
    assert "Dexterity −2, Melee −1" in await table.one("allocate", points="dexterity -2, melee -1")
    assert (await table.two("roll", dice="dex+melee +9")).dice == 3
    assert "2 hours left" in await table.st("effect list", as_="crane")
    await table.st("time pass", span="2 hours")
    assert (await table.two("roll", dice="dex+melee")).dice == 5


async def test_a_storyteller_amends_a_duration(table):
    table.dice.load(7)
    await table.one("shape", target="ogre", dice="dex+melee", duration="1 year")
    await table.one("allocate", points="strength -1")
    assert "Strength −1 (2 hours)" in await table.st("amend", with_="duration 2 hours")


async def test_a_demesne_follows_on_land_stabilized_earlier(table):
    table.dice.load(2, 2)
    prompt = await table.one("shape", target="the Wyld", dice="int+lore")
    assert "needs stabilized land" in await table.one.refused("allocate", points="demesne 1")
    await table.one.pick(prompt, "One change", "land 2")
    await table.st("time story")
    await table.two("shape", target="wyld", dice="int+lore")
    assert "demesne 2 (until ended)" in await table.two("allocate", points="demesne 2")


async def test_shaping_creation_is_recorded(table):
    table.dice.load(2)
    await table.one("shape", target="Creation", dice="int+lore", description="A new spring")
    assert "threshold 2: A new spring" in await table.one("effect list")


async def test_withering_to_zero_leaves_the_target_inactive(table):
    await table.fight("swan, crane", successes=(3, 0))
    assert "Strength or Dexterity" in await table.one.refused("wither", target="crane", trait="stamina")
    table.dice.load(9, 5)
    await table.one("wither", target="crane", trait="dex")
    seen = await table.two("defend")
    assert "for 3 Dexterity, lasting 25 ticks" in seen
    assert "Tick 5: @player Swan is up" in seen
    table.dice.load(0)
    assert "DV 0" in await table.one("attack")
    assert "Withered Dexterity ends" in await table.st("fight set", tick=25)
    assert "▶ Crane" in await table.board()


async def test_the_five_ways_of_social_scenes(table):
    async def persuade():
        table.dice.load(7)
        return await table.one("social", target="crane", dice="dex+melee s1")

    guided = await persuade()
    assert "dice" not in guided.text
    assert "9 dice against Crane's DV 2: 84% to succeed" in await table.st.click(guided, "Open")
    await table.st("game set", social="hinting")
    hinted = await persuade()
    assert "successes" not in hinted.text
    assert "7 successes" in await table.st.click(hinted, "Open")
    await table.st("game set", social="stunting")
    assert "gets through to Crane" in await table.two.click(await persuade(), "Defend")
    await table.st("game set", social="crunchy")
    hit = await table.two.click(await persuade(), "Defend")
    assert "DV 3" in hit
    assert "stands firm" in await table.two.click(hit, "Pay 1")
    await table.st("game set", social="none")
    assert "without dice" in (await persuade()).private


async def test_time_brings_things_back(table):
    await table.one("track", change="-30m -3wp -4e")
    await table.one("roll", dice="dex+melee channel valor")
    assert "Swan" not in await table.st("time pass", span="5 hours", rest="active")
    assert "personal motes 0 → 8" in await table.st("time pass", span="2 hours")
    table.dice.load(2)
    night = await table.st("time pass", span="8 hours", rest="rest")
    assert "peripheral motes 21 → 36 · Willpower 2 → 4 · Essence points 5 → 9" in night
    assert "anima a bonfire → none" in await table.st("time scene")
    assert "channels used 1 → 0" in await table.st("time story")
    assert "Willpower 4 → 6" in await table.st("time pass", span="999999 years")


async def test_time_passes_over_those_in_a_fight(table):
    await table.one("track", change="-4m")
    await table.fight("swan")
    await table.st("time pass", span="1 day")
    assert (await table.character("Swan")).motes.personal == 11
    assert "in a fight" in await table.st.refused("time pass", span="1 day", who="swan")


async def test_a_counter_lapses_with_its_effect(table):
    await influence(table, "subtlety 6 intensity 3", "scene")
    await table.two("effect resist")
    await table.st("time scene")
    assert not (await table.state()).waiting


@pytest.mark.parametrize(("words", "answered"), [("dodge 4m", "Ogre hits Swan"), ("integrity", "the mind of Swan")])
@pytest.mark.parametrize("order", [1, -1])
async def test_of_two_waiting_attacks_a_defense_answers_the_one_that_it_suits(table, words, answered, order):
    for command, options in [("influence", {"kind": "emotion", "dice": "+20s 1"}), ("attack", {"with_": "+9s"})][
        ::order
    ]:
        await table.st(command, target="Swan", as_="Ogre", **options)
    assert answered in await table.one("defend", with_=words)


async def test_a_veiled_npcs_ratings_cannot_be_worked_out_for_free(table):
    await table.st("npc reveal", name="Ogre", secrecy="veiled")
    await table.one("influence", target="Ogre", kind="emotion", dice="cha+presence +20s")
    await table.one("allocate", points="2/2/2")
    listed = await table.one("effect list", as_="Ogre")
    assert ("a break attempt" in listed, "DV" in listed) == (True, False)
    await table.one("shape", target="Ogre", dice="wits+occult +30s")
    assert "is shaped" in await table.one("allocate", points="strength -9")
    assert (await table.character("Ogre")).ratings["strength"] == 1
