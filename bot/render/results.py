"""Rolls and Uncouth attacks: the result first, then the dice, then the working in small print."""

from bot.actions.events import Overflowed, Rolled, Struck, Summed
from bot.render import working
from bot.render.message import Message, plain, shortened, show
from rules.abstract.contests import Project
from rules.character import Character
from rules.dice import Roll
from rules.fight import stance
from rules.names import counted
from rules.resources import NOTHING
from rules.secrecy import UNSEEN
from rules.uncouth.damage import Blow

# What the attacker does on a hit, and on a miss.
_VERBS = {
    "attack": ("hits", "misses"),
    "wither": ("withers", "misses"),
    "drain": ("drains", "fails to drain"),
    "shape": ("gets a shaping grip on", "fails to shape"),
    "influence": ("reaches the mind of", "fails to reach the mind of"),
    "social": ("gets through to", "fails to sway"),
}
_VERDICTS = ("**succeeds", "**fails", "rolls")


def _headlines(message: Message, who: Character | None, label: str, result: str) -> list[str]:
    name = f"{message.name(who)}{'' if result.startswith(_VERDICTS) else ':'} " if who else ""
    result = result if who else result.replace("**succeeds", "**Succeeds").replace("**fails", "**Fails")
    return [f"{name}{result}{f' · {plain(shortened(label, most))}' if label else ''}" for most in (500, 40, 12)]


@show.register
def summed(event: Summed, message: Message) -> None:
    total = sum(addend.sign * sum(faces) for addend, faces in event.parts)
    message.say(*_headlines(message, event.who, event.label, f"**{total}**"))
    parts = [
        f"{'−' if addend.sign < 0 else '+'} "
        + (f"{addend.count}d{addend.sides} ({' '.join(map(str, faces))})" if addend.sides else str(addend.count))
        for addend, faces in event.parts
    ]
    message.say(" ".join(parts).removeprefix("+ "), "")


@show.register
def rolled(event: Rolled, message: Message) -> None:
    viewer, roll, defense, target = message.viewer, event.roll, event.defense, event.target
    shows_dice = not event.who or viewer.sees_figures(event.who)
    shows_dv = defense and shows_dice and (not target or viewer.sees_figures(target))
    result = working.successes(roll) if shows_dice else "rolls"
    if defense:
        verdict = "**succeeds**" if roll.successes > defense.dv else "**fails**"
        against = f" against {message.name(target)}" if target else ""
        result = f"{verdict}{against} with {result}" if shows_dice else f"{verdict}{against}"
        result += f" {working.against(roll.successes, defense.dv)}" if shows_dv else ""
    elif event.project:
        result = _progress(event.project, result)
    message.say(*_headlines(message, event.who, event.label, result))
    if shows_dice:
        message.say(*working.dice(roll))
    message.note(*working.own_working(message, event.who, event.pool, event.gained))
    if defense and shows_dv and (not target or viewer.reads(target)):
        message.note(working.defense_working(defense))


def _progress(project: Project, result: str) -> str:
    if not project.name:
        return f"**{'succeeds' if project.done else 'fails'}** with {result} against difficulty {project.difficulty}"
    filled = min(10, 10 * project.progress // max(1, project.difficulty))
    state = "**complete**" if project.done else "▰" * filled + "▱" * (10 - filled)
    return f"{result} toward {plain(project.name)}: {project.progress} of {project.difficulty} after {counted(project.actions, 'action')} {state}"


@show.register
def struck(event: Struck, message: Message) -> None:
    viewer, attacker, target, intent = message.viewer, event.attacker, event.target, event.assault.intent
    roll, dv = event.assault.roll, event.defense.dv
    nameless = intent.kind == "influence" and not viewer.plays(attacker)
    who = f"**{UNSEEN}**" if nameless else message.name(attacker)
    verb = _VERBS[intent.kind][roll.successes <= dv]
    result = f" for **{plain(event.result)}**" * bool(event.result)
    label = f" · {plain(intent.description)}" * bool(intent.description and not nameless)
    message.say(f"{who} {verb} {message.name(target)}{result}{label}", f"{who} {verb} {message.name(target)}{result}")

    attacker_open, target_open = viewer.sees_figures(attacker), viewer.sees_figures(target)
    if attacker_open:
        versus = f" {working.against(roll.successes, dv)}" * target_open
        message.say(*working.dice(roll, f" → {working.successes(roll)}{versus}"))
    elif target_open:
        message.say(f"Against DV {dv}")
    if event.blow and event.damage and attacker_open and target_open:
        _damage(message, event.blow, event.damage)
    if event.damage and viewer.sees(target):
        message.say(f"{plain(target.name)}: {working.health(message, target, 'uncouth')}")

    if not nameless and viewer.sees(attacker):
        own = working.own_working(message, attacker, event.assault.pool, event.gained)
        raw = f"Damage: {working.added(event.blow.raw_terms)}" if own and event.blow and target_open else ""
        weapon = plain(intent.weapon_name) if own else ""
        message.note(weapon, *own, raw, f"acts again on {stance(attacker).next_tick}" * bool(attacker.stance))
    if viewer.reads(target):
        message.note(working.defense_working(event.defense), *working.ledger(target, event.defense.cost, NOTHING))
    message.withheld |= not viewer.reads(target)


def _damage(message: Message, blow: Blow, roll: Roll) -> None:
    if blow.stopped:
        message.say(f"Damage {blow.raw} does not pass hardness {blow.hardness}")
        return
    least = f", raised to the minimum of {blow.dice}" * (blow.dice > max(0, blow.raw - blow.soak))
    sums = f"Damage {blow.raw} − soak {blow.soak}{least}"
    message.say(*[f"{sums}{': ' * bool(roll.faces)}{working.faces(roll)}"] * 2, sums)


@show.register
def overflowed(event: Overflowed, message: Message) -> None:
    if not message.viewer.sees(event.target):
        return
    message.say(
        f"{message.name(event.target)} has no motes left for the drain, and takes **{event.damage.successes} bashing**"
    )
    if message.viewer.reads(event.target):  # the overflow would tell an NPC's motes
        _damage(message, event.blow, event.damage)
    message.say(f"{plain(event.target.name)}: {working.health(message, event.target, 'uncouth')}")
