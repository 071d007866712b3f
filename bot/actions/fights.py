"""Starting, joining, leaving, adjusting and ending a fight."""

import itertools
from collections.abc import Iterator, Sequence
from dataclasses import replace

from bot.actions import cast, turns, waiting
from bot.actions.events import Board, Joined, Offer, Said, Wheel
from bot.actions.table import Table, amendable
from rules import limits
from rules.abstract import conflict
from rules.character import Character
from rules.crowds import Rank, regrouped
from rules.dice import Roll
from rules.durations import read_span, span_name
from rules.fight import TICK_SECONDS, Fight, Sphere, stance
from rules.game import Encounter
from rules.names import fold, listed, new_name, pick, unlabelled
from rules.refusal import Refusal
from rules.stance import Stance
from rules.uncouth import ticks
from rules.waiting import Declared


def here(table: Table) -> Fight:
    if table.fight:
        return table.fight
    raise Refusal("There is no fight here. A Storyteller starts one with /fight start.")


def _run_here(table: Table) -> Fight:
    table.require_storyteller()
    return here(table)


def _tick_seconds(sphere: Sphere, tick_length: str) -> int:
    if not tick_length and sphere not in TICK_SECONDS:
        raise Refusal("A correspondence needs the length of its tick, as in tick_length:1 day.")
    return read_span(tick_length).seconds if tick_length else TICK_SECONDS[sphere]


def start(table: Table, who: str, sphere: Sphere | None, tick_length: str) -> None:
    table.require_storyteller()
    if table.fight:
        raise Refusal("There is a fight here already. Use /fight add, or /fight end first.")
    saved = table.game.encounters.get(fold(unlabelled(who)))
    seconds = (
        saved.tick_seconds
        if saved and not sphere and not tick_length
        else _tick_seconds(sphere or "combat", tick_length)
    )
    sphere = sphere or (saved.sphere if saved else "combat")
    fight = Fight(table.new_key(), table.place.channel, table.settings.system, table.caller.id, sphere, seconds)
    table.game.fights[fight.key] = fight
    if not who:
        offers = (Offer("Join", "join", fight.key), Offer("Begin", "begin", fight.key))
        table.tell(
            Said(
                None,
                "A fight is brewing. Join it; the Storyteller adds NPCs with /fight add, then begins.",
                offers=offers,
            )
        )
        return
    _enter(table, list(_gathered(table, who)))
    begin(table, fight.key)


def _gathered(table: Table, who: str) -> Iterator[Character]:
    whole = fold(unlabelled(who))
    for name, count in [(whole, None)] if whole in table.game.encounters else cast.counted_names(table, who):
        if saved := table.game.encounters.get(fold(name)):
            yield from _party(table) if saved.party else ()
            yield from _copies(table, saved.npcs, numbered=False)
        elif fold(name) in ("party", "the party"):
            yield from _party(table)
        elif count is None:
            yield cast.find(table, name)
        else:
            model = cast.find(table, name)
            if not model.npc or count < 1:
                raise Refusal(f"Only an NPC can be copied, once or more, as in Bandit x3. Name {model.name} alone.")
            yield from _copies(table, [_fresh(model)] * limits.COMBATANTS.check(count), numbered=True)


def _party(table: Table) -> list[Character]:
    owners = sorted({each.owner for each in table.game.characters.values() if each.owner})
    party = [cast.active(table, owner) for owner in owners[: limits.COMBATANTS.most + 1]]
    if not party:
        raise Refusal("There is no party yet: no player has a character in this game. They can use /character new.")
    return [each for each in party if each and not each.npc and not (table.fight and each.key in table.fight.roster)]


def _fresh(npc: Character) -> Character:
    """Unhurt and rested, with gear attuned and lasting effects kept."""
    effects = tuple(
        each for each in npc.effects if each.duration.until == "until ended" and not each.partner and not each.hold
    )
    crowd = (Rank(sum(rank.count for rank in npc.crowd)),) if npc.crowd else ()
    fresh = Character(
        "", npc.name, npc.sheet, None, npc.secrecy, True, npc.gear, npc.wielding, npc.wearing, effects, npc.macros
    )
    return replace(fresh, orders=replace(npc.orders, next=""), crowd=crowd, motes_out=fresh.committed)


def _copies(table: Table, npcs: Sequence[Character], *, numbered: bool) -> Iterator[Character]:
    """For this fight only. A name that is taken gets the next number."""
    taken, numbers = {each.folded_name for each in table.game.characters.values()}, itertools.count(1)
    for npc in npcs:
        name, stem = npc.name, (npc.name if numbered else npc.name.rstrip("0123456789 "))[: limits.NAME.most - 5]
        while fold(name) in taken:
            name = f"{stem} {next(numbers)}"
        taken.add(fold(name))
        table.secret |= npc.secrecy == "hidden"
        yield table.save(replace(npc, key=table.new_key(), name=name))


def _enter(table: Table, newcomers: Sequence[Character]) -> list[Character]:
    fight, newcomers = here(table), list({each.key: each for each in newcomers}.values())
    if busy := [each.name for each in newcomers if each.stance]:
        raise Refusal(f"{listed(busy[:5])} {'is' if len(busy) == 1 else 'are'} in a fight already.")
    if not newcomers:
        raise Refusal("That names nobody new. Try who:party, Ogre, Bandit x3.")
    roster = (*fight.roster, *(each.key for each in newcomers))
    limits.COMBATANTS.check(len(roster))
    table.game.fights[fight.key] = replace(fight, roster=roster)
    return [table.save(replace(each, stance=Stance(fight.key))) for each in newcomers]


def begin(table: Table, key: str) -> None:
    fight = _run_here(table)
    if fight.key != key or fight.begun:
        raise Refusal("That fight has begun already.")
    if not fight.roster:
        raise Refusal("Nobody has joined yet.")
    rolls = _join_battle(table, fight, table.combatants(fight))
    reaction = max(roll.successes for _, roll in rolls)
    fight = table.game.fights[key] = replace(fight, begun=True, reaction=reaction, tick=int(fight.system == "abstract"))
    _take_places(table, fight, rolls, opening=True)


def _join_battle(table: Table, fight: Fight, characters: Sequence[Character]) -> list[tuple[Character, Roll]]:
    pools = (
        ticks.join_battle(each, table.settings) if fight.system == "uncouth" else conflict.join_battle(each)
        for each in characters
    )
    return [(each, pool.roll(table.dice, "join battle")) for each, pool in zip(characters, pools, strict=True)]


def _take_places(table: Table, fight: Fight, rolls: list[tuple[Character, Roll]], *, opening: bool) -> None:
    placed = []
    for character, roll in rolls:
        delay = ticks.first_tick(roll, fight.reaction) if fight.system == "uncouth" else 0
        lot = table.dice.roll(1, "lot", sides=1000) if fight.system == "abstract" else ()
        initiative = (roll.successes, character.ratings["essence"], *lot)
        placed.append((table.save(replace(character, stance=Stance(fight.key, fight.tick + delay, initiative))), roll))
    table.announce_turn = True
    table.tell(Joined(fight, placed, opening))


def _arrive(table: Table, newcomers: Sequence[Character]) -> None:
    newcomers, fight = _enter(table, newcomers), here(table)
    if fight.begun:
        _take_places(table, fight, _join_battle(table, fight, newcomers), opening=False)
    for character in () if fight.begun else newcomers:
        table.tell(Said(character, "joins the fight"))


def join(table: Table, who: str, key: str = "") -> None:
    if here(table).key != (key or here(table).key):
        raise Refusal("That fight is over. Use /fight join for the one going on now.")
    _arrive(table, [cast.actor(table, who) if who else cast.active(table, table.caller.id) or cast.actor(table, "")])


def add(table: Table, who: str) -> None:
    _run_here(table)
    _arrive(table, list(_gathered(table, who)))


def _leave(table: Table, character: Character) -> Character:
    waiting.cancel_for(table, character, Declared)
    character = table[character.key]
    if fight := table.fight_of(character):
        for leader in (each for each in table.combatants(fight) if each.pledges):
            table.save(
                replace(leader, pledges=tuple(each for each in leader.pledges if each.supporter != character.key))
            )
        table.game.fights[fight.key] = replace(fight, roster=tuple(key for key in fight.roster if key != character.key))
    crowd = regrouped(replace(rank, obligation=0) for rank in character.crowd)
    # An action queued for this fight must not spend anything in the next.
    orders = replace(character.orders, next="") if character.orders.next else character.orders
    return table.save(replace(character, stance=None, pledges=(), crowd=crowd, orders=orders))


def discard(table: Table, character: Character) -> None:
    """Out of the game, ending whatever they sustained."""
    waiting.cancel_for(table, character)
    if (character := _leave(table, character)).effects:
        table.save(replace(character, effects=()))
    del table.game.characters[character.key]
    table.game.matches = {key: match for key, match in table.game.matches.items() if character.key not in match.scores}


def _dismiss(table: Table, character: Character) -> None:
    if character.temporary:
        discard(table, character)
    else:
        table.save(_leave(table, character).past("ticks"))


def remove(table: Table, who: str) -> None:
    fight = _run_here(table)
    leaving = [cast.find(table, name, table.combatants(fight)) for name, _ in cast.counted_names(table, who)]
    for character in {each.key: each for each in leaving}.values():
        _dismiss(table, character)
        table.tell(Said(character, "leaves the fight"))


def end(table: Table, key: str = "") -> None:
    fight = _run_here(table)
    if key and key != fight.key:
        raise Refusal("That fight is over already.")
    table.tell(
        Said(
            None, f"The fight is over{f', on {fight.moment}' * fight.begun}.", offers=(Offer("End the scene", "scene"),)
        )
    )
    for character in table.combatants(fight):
        _dismiss(table, character)
    del table.game.fights[fight.key]


def adjust(table: Table, who: str, tick: int | None, sphere: Sphere | None, tick_length: str) -> None:
    """Move a character to another tick, or the whole fight, or change its sphere."""
    fight = _run_here(table)
    if sphere or tick_length:
        fight = replace(
            fight, sphere=sphere or fight.sphere, tick_seconds=_tick_seconds(sphere or fight.sphere, tick_length)
        )
        table.game.fights[fight.key] = fight
        table.tell(
            Said(
                None, f"The fight is now in the {fight.sphere} sphere, where a tick is {span_name(fight.tick_seconds)}."
            )
        )
    elif tick is None:
        raise Refusal("Set what? Give a tick (with who, to move one character), or a sphere.")
    if tick is None:
        return
    if tick < fight.tick or not fight.begun:
        raise Refusal(f"The fight is on {fight.moment}, and time does not run back. Use /undo for that.")
    table.announce_turn = True
    if who:
        character = cast.find(table, who, table.combatants(fight))
        character = table.save(replace(character, stance=replace(stance(character), next_tick=tick)))
        table.tell(Said(character, f"now acts on {replace(fight, tick=tick).moment}"))
    elif table.holding_up(fight):
        raise Refusal("Time does not move while a decision waits. /waiting shows it.")
    else:
        turns.move_to(table, fight, tick)


@amendable
def skip(table: Table, who: str) -> None:
    """Whoever is up guards, or passes."""
    fight = _run_here(table)
    skipped = [cast.find(table, who, table.combatants(fight))] if who else turns.due(table, fight)
    if not skipped:
        raise Refusal("Nobody is up: a decision waits. /waiting shows it, and a Storyteller may answer for anyone.")
    for character in skipped:
        turns.act_as(table, table[character.key], "pass")


def save(table: Table, name: str) -> None:
    fight, name = _run_here(table), new_name(name)
    combatants = table.combatants(fight)
    if fold(name) == "party" or cast.called(table, name):
        raise Refusal(f"“{name}” already means someone in /fight start. Choose another name.")
    npcs = tuple(_fresh(each) for each in combatants if each.npc)
    table.game.encounters[fold(name)] = Encounter(
        name, npcs, len(npcs) < len(combatants), fight.sphere, fight.tick_seconds
    )
    limits.KEPT.check(len(table.game.encounters))
    table.whisper(
        Said(
            None,
            f"Saved. /fight start who:{name} brings it back fresh{', with the whole party' if len(npcs) < len(combatants) else ''}.",
        )
    )


def forget(table: Table, name: str) -> None:
    table.require_storyteller()
    encounter = pick(name, {each.name: each for each in table.game.encounters.values()}, "saved encounter")
    del table.game.encounters[fold(encounter.name)]
    table.whisper(Said(None, f"{encounter.name} is no longer saved."))


def elsewhere(table: Table) -> dict[str, Fight]:
    """This game's other fights, each named by who is in it."""
    others = [fight for _, fight in sorted(table.game.fights.items()) if fight is not table.fight]
    return {
        f"{n}: {', '.join(each.name for each in table.combatants(fight))}"[:90]: fight
        for n, fight in enumerate(others, 1)
    }


def resume(table: Table, name: str) -> None:
    """Carry a fight on here: after an import, or when its thread is gone."""
    table.require_storyteller()
    if table.fight or not (others := elsewhere(table)):
        raise Refusal("There is a fight here already." if table.fight else "This game has no fight to resume.")
    homeless = {label: each for label, each in others.items() if each.channel is None}
    fight, table.secret = pick(name, others if name else homeless or others, "fight"), True
    table.game.fights[fight.key] = replace(fight, channel=table.place.channel, storyteller=table.caller.id)
    for each in [each for each in table.game.waiting.values() if each.parties & set(fight.roster)]:
        table.game.waiting[each.key] = replace(each, channel=table.place.channel)
    table.announce_turn = True
    table.tell(Said(None, "The fight goes on here. /waiting shows anything unanswered."))


def board_of(table: Table, fight: Fight) -> Board:
    deadlines = table.watch(fight.channel or 0).deadlines
    return Board(fight, table.combatants(fight), turns.due(table, fight), table.holding_up(fight), deadlines)


def show_board(table: Table) -> None:
    table.tell(board_of(table, here(table)))


def pinned_board(table: Table) -> None:
    if table.fight:
        show_board(table)


def repost_board(table: Table) -> None:
    """The reply is the caller's own view; the pinned board moves down to here."""
    table.whisper(board_of(table, here(table)))
    table.journaled, table.reposts_board = False, True


def wheel(table: Table) -> None:
    table.tell(Wheel(board_of(table, here(table))))
