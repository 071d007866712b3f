"""The fight: Join Battle, whose turn it is, and the board."""

from functools import partial
from itertools import groupby

from bot.actions.events import Board, Joined, Offer, TurnCame, Wheel
from bot.render import pictures, working
from bot.render.message import File, Message, bold, plain, shortened, show
from rules.abstract.conflict import standing_defense
from rules.character import Character
from rules.durations import span_name
from rules.fight import can_act, condition, in_order, stance
from rules.names import counted, listed
from rules.waiting import Declared


@show.register
def joined(event: Joined, message: Message) -> None:
    viewer, fight = message.viewer, event.fight
    rolls = {each.key: roll for each, roll in event.rolls}
    seen = in_order(fight, [each for each, _ in event.rolls if viewer.sees(each)])
    message.say("**Join Battle**" * event.opening)
    for character in seen:
        roll, name = rolls[character.key], message.name(character)
        when = f" acts on {stance(character).next_tick}" * (fight.system == "uncouth")
        line = f"{name}{' joins, and' * (not event.opening and bool(when))}{when or ' joins' * (not event.opening)}"
        result = f" · {working.successes(roll).strip('*')}" * viewer.sees_figures(character)
        dice = f" from {working.dice(roll)[0]}" * viewer.reads(character)
        message.say(line + result + dice, line + result, line)


@show.register
def turn_came(event: TurnCame, message: Message) -> None:
    fight = event.fight
    pings = message.ping(list(dict.fromkeys(user for _, users in event.due for user in users)))
    names = [message.name(each) for each, _ in event.due if message.viewer.sees(each)]
    where, due = f" in <#{fight.channel}>" * event.elsewhere, f", due <t:{event.due_at}:R>" * bool(event.due_at)

    def line(shown: list[str]) -> str:
        up = f"{listed(shown)} {'is' if len(names) == 1 else 'are'} up" if names else "over to the Storyteller"
        return f"{fight.moment}{where}: {pings}{up}{due}"

    message.say(line(names), line(names if len(names) <= 4 else [*names[:3], f"{len(names) - 3} more"]))
    if event.may_support:
        message.offers += [
            Offer(f"Support, stunt {level}", "support", f"{event.due[0][0].key}:{level}") for level in (1, 2, 3)
        ]
    message.offers += [Offer("Board", "board")] * (not event.elsewhere)


def _visible(event: Board, message: Message) -> list[Character]:
    return in_order(event.fight, [each for each in event.combatants if message.viewer.sees(each)])


@show.register
def board(event: Board, message: Message) -> None:
    fight, viewer = event.fight, message.viewer
    sphere = f" · {fight.sphere}, {span_name(fight.tick_seconds)} a tick" * (
        fight.system == "uncouth" and fight.tick_seconds > 1
    )
    message.say(f"**{fight.moment}**{sphere}" if fight.begun else "**Gathering for a fight**")
    due = {each.key for each in event.due}
    for character in sorted(_visible(event, message), key=lambda each: not can_act(each, fight.system, fight)):
        _combatant(event, character, message, up=character.key in due)
    for waiting in event.waiting:
        names = [plain(viewer.name(viewer.cast[key])) for key in waiting.who]
        message.say(
            f"Waiting for {listed(names[:5]) + ' to answer' if isinstance(waiting.question, Declared) else 'a decision'}"
        )
    if deadline := min((each.due_at for each in event.deadlines if not each.queued), default=None):
        message.say(f"Next deadline <t:{deadline}:R>")
    if fight.begun:
        rest = "Guard" if fight.system == "uncouth" else "Pass"
        message.offers += [Offer("Attack again", "attack"), Offer(rest, "pass"), Offer("Wheel", "wheel")]
    else:
        message.offers += [Offer("Join", "join", fight.key), Offer("Begin", "begin", fight.key)]


def _combatant(event: Board, character: Character, message: Message, *, up: bool) -> None:
    fight, now, viewer = event.fight, stance(character), message.viewer
    active, notes = can_act(character, fight.system, fight) and fight.begun, []
    if fight.system == "uncouth":
        marker = "▶" if up else f"`{now.next_tick}`" if active else "·"
        if active and now.next_tick > fight.tick:
            notes += [now.action] * (now.action not in ("", "attack", "misc")) + [f"DV −{now.dv_penalty}"] * bool(
                now.dv_penalty
            )
    else:
        marker = "▶" if up else "·"
        notes += [f"attack {'used' if now.next_tick > fight.tick else 'ready'}"] * active
        notes += [f"defense {'used' if standing_defense(character, fight) else 'ready'}"] * active
        notes += [counted(len(character.pledges), "supporter")] * bool(character.pledges)
    means = []
    if viewer.reads(character):
        energy = (
            f"{character.motes.total}m" * bool(character.sheet.motes)
            if fight.system == "uncouth"
            else f"{character.essence_points}e"
        )
        means = [f"{energy} {character.willpower}wp".strip()]
    effects = [plain(each.name) for each in character.effects if viewer.sees_effect(character, each)]
    name, word = (
        f"{marker} {bold(character.name)}{' (hidden)' * (character.secrecy == 'hidden')}",
        condition(character, fight.system),
    )
    message.say(
        " · ".join([name, working.health(message, character, fight.system), *means, *notes, *effects[:4]]),
        " · ".join([name, word, *notes]),
        f"{marker} {plain(shortened(character.name, 24))}{f' · {word}' * (word != 'unhurt')}",
    )


@show.register
def wheel(event: Wheel, message: Message) -> None:
    fight = event.board.fight
    active = [each for each in _visible(event.board, message) if can_act(each, fight.system, fight)]
    if fight.system == "uncouth":
        by_tick = groupby(active, key=lambda each: max(fight.tick, stance(each).next_tick))
        spokes = {f"Tick {tick}": [each.name for each in group] for tick, group in by_tick}
        slots = [f"Tick {fight.tick + n}" for n in range(pictures.SPOKES)]
    else:
        active.sort(key=lambda each: stance(each).next_tick > fight.tick)
        spokes = {f"Turn {n}": [each.name] for n, each in enumerate(active, 1)}
        slots = [f"Turn {n}" for n in range(1, pictures.SPOKES + 1)]
    message.say(f"**{fight.moment}**")
    lines = [f"{slot}: {listed(names)}" for slot, names in spokes.items()]
    for line in lines:
        message.say(plain(line))
    draw = partial(pictures.wheel, fight.moment, [(slot, spokes.get(slot, [])) for slot in slots])
    message.files.append(File("wheel.png", draw, f"The battle wheel. {'. '.join(lines)}"))
