"""Dice and arithmetic in words: the pieces that every kind of result shares."""

from collections.abc import Sequence
from functools import cache

from bot.render.message import Message, plain
from rules.character import Character
from rules.dice import Roll, Scoring
from rules.fight import condition, stance
from rules.health import penalty
from rules.motes import anima
from rules.names import counted, signed
from rules.pool import Pool, Term
from rules.resources import Cost, Gain
from rules.settings import System
from rules.uncouth.defense import Defense

FACES_SHOWN = 60


def faces(roll: Roll) -> str:
    """Highest first, with those that score in bold. A great many are counted instead."""
    if len(roll.faces) > FACES_SHOWN:
        shown = [(face, f"{face}×{count}") for face in range(10, 0, -1) if (count := roll.faces.count(face))]
        hits = [text for face, text in shown if face >= roll.scoring.target]
        misses = [text for face, text in shown if face < roll.scoring.target]
    else:
        texts = [_FACE[face] for face in sorted(roll.faces, reverse=True)]
        scoring = sum(map(_scores(roll.scoring).__getitem__, roll.faces))
        hits, misses = texts[:scoring], texts[scoring:]
    return f"**{' '.join(hits)}** {' '.join(misses)}".rstrip() if hits else " ".join(misses)


_FACE = tuple(map(str, range(11)))


@cache
def _scores(scoring: Scoring) -> tuple[bool, ...]:
    return tuple(face >= scoring.target for face in range(11))


def successes(roll: Roll) -> str:
    return f"**{'botch, ' * roll.botch}{counted(roll.successes, 'success', 'successes')}**"


def dice(roll: Roll, after: str = "") -> tuple[str, str, str]:
    """`7 dice: 10 8 7 5 3 2 1`, and shorter ways to say it."""
    count = counted(len(roll.faces), "die", "dice")
    automatic = f" {signed(roll.automatic)} automatic" if roll.automatic else ""
    full = f"{count}{': ' * bool(roll.faces)}{faces(roll)}{automatic}{after}"
    return full, full, f"{count}{after}"


def against(successes: int, dv: int) -> str:
    """2E players expect meeting a DV to be enough, so a failure says what was needed."""
    return f"against DV {dv}, " + (f"threshold {successes - dv}" if successes > dv else f"needed {dv + 1}")


def added(terms: Sequence[Term]) -> str:
    text = ""
    for term in terms:
        named = f"{term.name} {abs(term.amount)}".strip()
        if term.multiplies:
            text = f"({text}) × {named}" if " + " in text or " − " in text else f"{text} × {named}"
        else:
            text += f" {'−' if term.amount < 0 else '+'} {named}"
    return plain(text.replace(" + ", "", 1) if text.lstrip("(").startswith(" + ") else text.strip())


def pool_working(pool: Pool) -> list[str]:
    bare = len(pool.terms) == 1 and not pool.terms[0].name
    return ["" if bare else added(pool.terms) + f", capped at {pool.cap}" * pool.capped, *map(plain, pool.notes)]


def defense_working(defense: Defense) -> str:
    halved = f"({added(defense.halved)}) ÷ 2" * bool(defense.halved)
    rest = added(defense.modifiers)
    joined = f"{halved} {'+ ' * (not rest.startswith('−'))}{rest}" if halved and rest else halved or rest
    if not defense.name:
        return f"DV: {joined}" * any(term.name for term in defense.modifiers)
    return f"{defense.name.capitalize()}{': ' * bool(joined)}{joined}"


def ledger(character: Character, cost: Cost, gain: Gain) -> list[str]:
    """What was paid and earned, and what that leaves."""
    motes, full = character.motes, character.sheet.motes
    entries = (
        (cost.motes.total, gain.motes * bool(full), "m", f"{motes.personal} personal, {motes.peripheral} peripheral"),
        (
            cost.willpower,
            gain.willpower,
            "wp",
            f"Willpower {character.willpower}/{character.sheet.ratings['willpower']}",
        ),
        (cost.essence, gain.essence, "e", f"Essence {character.essence_points}/{character.sheet.essence_points}"),
    )
    parts = [
        f"{' '.join([f'−{paid}{unit}'] * bool(paid) + [f'+{earned}{unit}'] * bool(earned))} → {left}"
        for paid, earned, unit, left in entries
        if paid or earned
    ]
    return parts + [f"anima: {anima(character.anima)}"] * bool(cost.motes.peripheral)


def own_working(message: Message, who: Character | None, pool: Pool, gain: Gain) -> list[str]:
    """A pool's terms come from the sheet, so they are for those who may read it."""
    if who and not message.viewer.reads(who):
        message.withheld = True
        return []
    return pool_working(pool) + (ledger(who, pool.cost, gain) if who else [])


def wounds(character: Character) -> str:
    taken, track = character.wounds, character.sheet.track
    kinds = [f"{count} {harm}" for harm, count in reversed(vars(taken).items()) if count]
    hampered = f", penalty −{penalty(taken, track)}" * bool(penalty(taken, track))
    return f"{', '.join(kinds)} of {len(track) + 1}{hampered}" if kinds else "unhurt"


def boxes(character: Character) -> str:
    taken = character.wounds
    return ("▩" * taken.aggravated + "☒" * taken.lethal + "◩" * taken.bashing)[: len(character.sheet.track) + 1].ljust(
        len(character.sheet.track) + 1, "☐"
    )


def health(message: Message, character: Character, system: System) -> str:
    """Exactly, for those who may read the sheet; else in a word."""
    word = condition(character, system)
    if not message.viewer.reads(character) or (character.crowd and system == "abstract"):
        return word
    if system == "abstract":
        levels = character.sheet.abstract_health
        swayed = f", Obligation {stance(character).obligation}" * bool(stance(character).obligation)
        return f"health {max(0, levels - character.abstract_damage)}/{levels}{swayed}" + f", {word}" * (
            not word.endswith("hurt")
        )
    return f"{boxes(character)} {wounds(character)}" + f", {word}" * (not word.endswith("hurt"))
