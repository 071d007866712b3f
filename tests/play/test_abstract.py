"""Abstract Exalted, through the real bot."""

import pytest


@pytest.fixture
async def abstract(table):
    await table.st("game system", system="abstract")
    return table


async def test_both_systems_share_one_set_of_characters(table):
    table.dice.load(5, 2)
    await table.one("attack", target="ogre", with_="3m wp")
    assert "Ogre is still hurt in Uncouth" in (await table.st("game system", system="abstract")).private
    assert "Essence points 9/9 · Willpower 5/6" in await table.one("character show")
    assert "Use /attack" in await table.one.refused("wither", target="ogre", trait="strength")
    assert (await table.one("roll", dice="8")).dice == 8
    table.dice.load(2, 0)
    assert "Swan hits Ogre for 4 damage" in await table.one("attack", with_="s1")
    await table.fight()
    assert "every fight is over" in await table.st.refused("game system", system="uncouth")
    await table.st("fight end")
    await table.st("game system", system="uncouth")
    ogre = await table.character("Ogre")
    assert (ogre.wounds.lethal, ogre.abstract_damage, (await table.character("Swan")).motes.personal) == (2, 4, 12)
    assert "Use /roll" in await table.one.refused("test", dice="s1", essence=1, difficulty=1)


async def test_a_test_shows_its_working_and_meeting_the_difficulty_succeeds(abstract):
    await abstract.one("character new", name="Heron", type="solar", traits="essence 4, valor 3")
    assert await abstract.one.suggest("test", "dice", "s2 1e") == [
        "s2 1e → Heron, 13 dice, 1 Essence, before the Essence gap"
    ]
    abstract.dice.load(3)
    seen = await abstract.one("test", dice="s2 2e 2wp channel valor", essence=2, difficulty=4)
    assert "succeeds with 4 successes against difficulty 4" in seen
    assert "(Favored 5 + differential 2) × stunt 2 + Essence 6 + Valor 3" in seen
    assert (seen.dice, (await abstract.one.export())["state"]["willpower"]) == (23, 3)


async def test_an_extended_test_adds_up(abstract):
    abstract.dice.load(3, 4)
    assert "3 of 7" in await abstract.one("test", dice="s1", essence=2, difficulty=7, extended="The Bridge")
    assert await abstract.two.suggest("test", "extended") == ["The Bridge"]
    assert "7 of 7 after 2 actions complete" in await abstract.two(
        "test", dice="s1", essence=2, difficulty=7, extended="the bridge"
    )
    assert not (await abstract.game()).projects


async def test_a_contest_is_declared_by_both_before_any_dice_show(abstract):
    abstract.dice.load(2, 2)
    asked = await abstract.one("contest", target="crane", dice="social s1")
    assert "dice" not in asked.text
    assert "Swan and Crane draw" in await abstract.two.click(asked, "Stunt 1")


@pytest.mark.parametrize(("scoring", "result"), [("net", "Swan wins, 5 to 2"), ("wins", "Ogre wins, 2 to 1")])
async def test_an_extended_contest(abstract, scoring, result):
    abstract.dice.load(5, 0, 0, 1, 0, 1)
    assert "Round 1 of 3" in await abstract.one("contest", target="ogre", dice="s1", rounds=3, scoring=scoring)
    await abstract.one("contest", target="ogre", dice="s1")
    assert result in await abstract.one("contest", target="ogre", dice="s1")


async def test_surprise_lasts_one_roll(abstract):
    assert "higher Essence" in await abstract.two.refused("surprise", target="swan", dice="s1 1e")
    abstract.dice.load(3, 0)
    assert "surprises Crane" in await abstract.two.click(
        await abstract.one("surprise", target="crane", dice="s1"), "Stunt 1"
    )
    assert [(await abstract.two("test", dice="s1", essence=2, difficulty=1)).dice for _ in range(2)] == [2, 5]


async def test_the_edge(abstract):
    await abstract.st("edge", character="crane", rolls="physical")
    asked = await abstract.two("contest", target="swan", dice="s1")
    seen = await abstract.one.click(asked, "Stunt 1")
    assert (seen.dice, "Swan, 5 dice" in seen) == (5, True)


async def test_75_villagers_and_not_76(abstract):
    await abstract.st("npc new", name="Villagers", type="mortal", traits="essence 1", count=100)
    assert "reaches 75 opponents" in await abstract.one.refused("attack", target="76 Villagers", with_="social s2 1e")
    before = await abstract.state()
    abstract.dice.load(4)
    seen = await abstract.one("attack", target="75 Villagers", with_="social s2")
    assert len(seen.messages) == 1
    assert "Swan sways 75 of 75 Villagers" in seen
    assert "swayed, 25 unharmed" in seen
    assert "cannot be worked out again" in await abstract.st.refused("amend", with_="s1")
    await abstract.st("undo")
    assert await abstract.state() == before


async def test_a_crowd_of_ten_thousand_is_one_line(abstract):
    assert "10,000 members" in await abstract.st.refused("npc new", name="Host", type="mortal", count=10_001)
    await abstract.st("npc new", name="Host", type="mortal", traits="extra", count=10_000)
    await abstract.one("character set", traits="essence 10")
    await abstract.fight("swan, host")
    abstract.dice.load(1)
    assert "10,000 down" in await abstract.one("attack", target="10,000 Host", with_="s1")
    assert "Host · 10,000 down" in await abstract.board()


async def test_one_defense_roll_meets_ten_and_the_eleventh_meets_none(abstract):
    await abstract.one("character set", traits="essence 5")
    await abstract.st("npc new", name="Knight", type="solar", traits="essence 4")
    await abstract.fight("Knight x11, Swan", successes=(*[2] * 11, 0))
    abstract.dice.load(3, 6)
    assert "holds off" in await abstract.one.click(await abstract.st("attack", target="swan", with_="s1"), "Stunt 2")
    await abstract.restart()
    for _ in range(9):
        abstract.dice.load(3)
        assert "the defense roll stands" in await abstract.st("attack", target="swan", with_="s1")
    abstract.dice.load(3)
    eleventh = await abstract.st("attack", target="swan", with_="s1")
    assert "for 2 damage" in eleventh
    assert "past the reach" in eleventh
    assert "Swan · health 9/11 · 15e 6wp · attack ready · defense used" in await abstract.board()
    assert "Round 2" in await abstract.one("act", action="pass")
    assert "Stunt 1" in (await abstract.st("attack", target="swan", with_="s1")).buttons


async def test_several_players_answer_in_any_order(abstract):
    await abstract.st("npc new", name="Dragon", type="spirit", traits="essence 4")
    abstract.dice.load(4, 1, 4)
    asked = await abstract.st("attack", target="Swan, crane", with_="s1", as_="dragon")
    first = await abstract.two.click(asked, "Stunt 2")
    assert "dice" not in first.text
    seen = await abstract.one("defend", with_="s1 1e")
    assert "Dragon hits Swan for 4 damage\nCrane holds off Dragon" in seen


async def test_letting_an_attack_through_keeps_the_defense(abstract):
    await abstract.fight("ogre, swan", successes=(1, 0))
    await abstract.one.click(await abstract.st("attack", target="swan"), "Let it through")
    assert not (await abstract.character("Swan")).stance.defense


async def test_obligation_is_owed_to_the_attacker(abstract):
    await abstract.fight()
    abstract.dice.load([10, 10, 10], 0)
    seen = await abstract.one("attack", target="ogre", with_="social s1")
    assert "for 8 Obligation" in seen
    assert "won over, owing Swan 8" in seen
    await abstract.st("fight end")
    assert "Obligation to Swan 8 → 6" in await abstract.st("track", change="obligation -2 Swan", as_="ogre")


async def test_acting_in_concert(abstract):
    turn = await abstract.fight()
    assert "Crane supports Swan" in await abstract.two.click(turn, "Support s2")
    assert "already part" in await abstract.two.refused("support", leader="swan", stunt=1)
    abstract.dice.load(1, 0)
    seen = await abstract.one("attack", with_="s2")
    assert (seen.dice, "Ogre, 2 dice" in seen, "for 4 damage" in seen) == ((5 + 4 - 1) * 2 + 2, True, True)
    assert "Ogre is up" in seen


async def test_a_crowd_attacks_as_one(abstract):
    await abstract.st("npc new", name="Mob", type="mortal", count=75)
    asked = await abstract.st("attack", target="swan", with_="s1", as_="mob")
    assert (await abstract.one.click(asked, "No stunt")).dice == 5


async def test_each_member_of_a_crowd_defends_once_a_round(abstract):
    await abstract.st("npc new", name="Thugs", type="mortal", traits="extra", count=20)
    await abstract.fight("swan, crane, thugs")
    abstract.dice.load(9, 0)
    assert "10 down, 10 unharmed" in await abstract.one("attack", target="10 thugs", with_="s2")
    abstract.dice.load(1, 40)
    assert "hits 0 of 10" in await abstract.two("attack", target="10 thugs", with_="s1")
    abstract.dice.load(1)
    assert "3 had no defense left" in await abstract.st("attack", target="3 thugs", with_="s1", as_="crane")


async def test_only_a_storyteller_changes_an_extended_tests_figures(abstract):
    await abstract.one("test", dice="s1", essence=4, difficulty=40, extended="The Bridge")
    assert "difficulty:40" in await abstract.two.refused("test", dice="s1", essence=4, difficulty=1, extended="bridge")
    assert "of 50" in await abstract.st("test", dice="s1", essence=4, difficulty=50, extended="bridge", as_="Crane")


async def test_a_veiled_npcs_net_successes_stay_unseen(abstract):
    await abstract.st("npc reveal", name="Ogre", secrecy="veiled")
    seen = await abstract.one("contest", target="Ogre", dice="s1", rounds=3)
    assert ("Round 1 of 3" in seen.public, "net successes" in seen.public) == (True, False)


async def test_refusals_name_their_cause(abstract):
    await abstract.st("npc new", name="Mob", type="mortal", traits="extra", count=12)
    assert "each crowd once" in await abstract.one.refused("attack", target="3 Mob, 4 Mob", with_="s1")
    await abstract.fight()
    await abstract.one("act", action="pass")
    assert "acted already" in await abstract.one.refused("support", leader="Crane", stunt=1)
