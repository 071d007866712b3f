"""A character's sheet, their effects, and what has changed on it."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace

from bot.actions.events import EffectsEnded, EffectsShown, Offer, Previewed, SheetShown, Tracked
from bot.render import working
from bot.render.message import Menu, Message, bold, plain, show
from rules import equipment
from rules.character import Character
from rules.effects import Effect
from rules.fight import Fight, condition
from rules.motes import anima
from rules.names import counted, listed
from rules.refusal import Refusal
from rules.settings import Settings
from rules.traits import ATTRIBUTES, CATEGORIES, VIRTUES, CharacterType, family, is_ability
from rules.uncouth import damage, mental, ticks
from rules.uncouth.defense import Threat, defense
from rules.words import Words


@show.register
def sheet(event: SheetShown, message: Message) -> None:
    character = message.viewer.known(event.character)
    marks = [*character.sheet.marks, *[f"{character.secrecy} NPC"] * character.npc]
    message.say(
        " · ".join(
            [bold(character.name), character.sheet.type.title(), f"Essence {character.ratings['essence']}", *marks]
        )
    )
    if event.settings.system == "uncouth":
        _uncouth(character, event.settings, event.fight, message)
    else:
        _abstract(character, message)
    if character.debts:
        message.say(
            f"Owes {listed(f'{plain(debt.to.name)} {debt.amount:,}' for debt in character.debts)} in Obligation"
        )
    for effect in character.effects:
        message.say(_effect(effect, character, message), f"✦ {plain(effect.name)}")


def _dots(rating: int) -> str:
    return "●" * rating if 0 < rating <= 10 else str(rating)


def _rated(character: Character, traits: Sequence[str], message: Message) -> None:
    def entry(trait: str, shown: str) -> str:
        was = f" (of {character.sheet.ratings.get(trait, 0)})" * bool(character.altered(trait))
        own = ", ".join(f"{each.name} +{each.dots}" for each in character.sheet.specialties if each.ability == trait)
        return plain(f"{trait.title()}\xa0{shown}{was}{f' ({own})' * bool(own)}")

    ratings = character.ratings
    message.say(*(" · ".join(entry(trait, style(ratings.get(trait, 0))) for trait in traits) for style in (_dots, str)))


def _uncouth(character: Character, settings: Settings, fight: Fight | None, message: Message) -> None:
    full, free, ratings = character.sheet.motes, character.motes, character.ratings
    message.say(f"Health {working.health(message, character, 'uncouth')}")
    pools = [
        f"{name.title()} {getattr(free, name)}/{getattr(full, name)}"
        for name in ("personal", "peripheral")
        if getattr(full, name)
    ]
    pools += [f"Willpower {character.willpower}/{character.sheet.ratings['willpower']}"]
    message.say(" · ".join(pools))
    message.say(" · ".join(_defenses(character, settings, fight)))
    for group in (ATTRIBUTES[:3], ATTRIBUTES[3:6], ATTRIBUTES[6:]):
        if not character.sheet.totals or any(
            trait in character.sheet.traits or character.altered(trait) for trait in group
        ):
            _rated(character, group, message)
    specialized = {each.ability for each in character.sheet.specialties}
    has_fields = any(family(trait) == "craft" != trait and dots == ratings["craft"] for trait, dots in ratings.items())
    known = {trait for trait, dots in ratings.items() if is_ability(trait) and (dots or character.altered(trait))}
    _rated(character, sorted(known - ({"craft"} if has_fields else set()) | specialized), message)
    _rated(character, VIRTUES, message)
    natural = equipment.weapons(character).get(equipment.STAT_BLOCK_ATTACK)
    for item in (*[natural] * (natural not in character.gear), *character.gear):
        if item:
            used = " (wielded)" * (item.name == character.wielding) + " (worn)" * (item.name == character.wearing)
            message.say(f"{bold(item.name)}{used}{': ' * bool(str(item))}{item}", f"{plain(item.name)}{used}")
    message.note(
        "Track " + " ".join(f"−{box}" for box in character.sheet.track) + " Incapacitated",
        f"{counted(character.committed.total, 'mote')} committed" * bool(character.committed),
        f"anima: {anima(character.anima)}" * bool(character.anima),
        *(f"{virtue.title()} channels {character.channels(virtue)} left" for virtue in character.channelled),
    )


def _defenses(character: Character, settings: Settings, fight: Fight | None) -> Iterator[str]:
    for way in ("dodge", "parry"):
        for harm in ("lethal", "bashing"):
            with suppress(Refusal):
                dv = defense(character, Threat(harm=harm), settings, fight, Words(traits=(way,))).dv
                yield f"{way.title()} DV {dv}{' (bashing only)' * (harm == 'bashing')}"
                break
    yield "Soak " + "/".join(
        f"{damage.soak(character, harm)}{harm[0].upper()}" for harm in ("bashing", "lethal", "aggravated")
    )
    yield from [f"Hardness {damage.hardness(character)}"] * bool(damage.hardness(character))
    with suppress(Refusal):
        yield f"Join Battle {ticks.join_battle(character, settings).dice}"


def _abstract(character: Character, message: Message) -> None:
    sheet = character.sheet
    state = working.health(message, character, "abstract")
    message.say(
        f"{sum(rank.count for rank in character.crowd):,} strong: {state}"
        if character.crowd
        else state[0].upper() + state[1:]
    )
    message.say(
        f"Essence points {character.essence_points}/{sheet.essence_points} · Willpower {character.willpower}/{sheet.ratings['willpower']}"
    )
    message.say(
        " · ".join(
            f"{each.title()} {'Disadvantaged' if each in sheet.disadvantaged else 'Favored'}" for each in CATEGORIES
        )
    )
    _rated(character, VIRTUES, message)


def _effect(effect: Effect, bearer: Character, message: Message) -> str:
    viewer = message.viewer
    parts = [*map(str, effect.current), effect.note, f"{effect.duration}{' left' * effect.duration.timed}"]
    if viewer.reads(bearer):
        parts += [counted(effect.motes.total, "mote")] * bool(effect.motes) + [f"powered by {effect.artifact}"] * bool(
            effect.artifact
        )
    if effect.source and effect.source.key != bearer.key and viewer.knows_source(effect):
        parts.append(f"from {viewer.name(effect.source)}")
    if effect.hold:
        parts.append(mental.ways_out(effect.hold))
    return f"✦ {bold(effect.name)}: {plain(', '.join(filter(None, parts)))}"


@show.register
def effects_shown(event: EffectsShown, message: Message) -> None:
    if not message.viewer.sees(event.bearer):
        return
    count = counted(len(event.effects), "effect") if event.effects else "no effects that you know of"
    message.say(f"{message.name(event.bearer)} {f'{event.verb} an effect' if event.verb else f'has {count}'}")
    for effect in event.effects:
        message.say(_effect(effect, event.bearer, message), f"✦ {bold(effect.name)}: {effect.duration}")


@show.register
def effects_ended(event: EffectsEnded, message: Message) -> None:
    viewer, bearer = message.viewer, event.bearer
    names = [
        plain(each.name) for each in event.effects if viewer.sees_effect(bearer, each) or viewer.saw_begin(bearer, each)
    ]
    if names:
        message.say(
            f"{message.name(bearer)}: {listed(dict.fromkeys(names))} {'ends' if len(set(names)) == 1 else 'end'}"
        )


def _figures(character: Character) -> dict[str, object]:
    owed = {f"Obligation to {debt.to.key}": debt.amount for debt in character.debts}
    return {
        "personal motes": character.motes.personal,
        "peripheral motes": character.motes.peripheral,
        "Willpower": character.willpower,
        "Essence points": character.essence_points,
        "anima": anima(character.anima) or "none",
        "channels used": sum(character.channelled.values()),
        "wounds": working.wounds(character),
        "damage": condition(character, "abstract") if character.crowd else character.abstract_damage,
    } | owed


@show.register
def tracked(event: Tracked, message: Message) -> None:
    before, after = _figures(event.before), _figures(event.after)
    creditors = {
        f"Obligation to {debt.to.key}": f"Obligation to {message.viewer.name(debt.to)}"
        for debt in (*event.before.debts, *event.after.debts)
    }
    changes = [
        plain(f"{creditors.get(name, name)} {before.get(name, 0)} → {after.get(name, 0)}")
        for name in before | after
        if before.get(name) != after.get(name)
    ]
    state = condition(event.after, event.system)
    changes += [f"now {state}"] * (
        not event.after.crowd and not state.endswith("hurt") and state != condition(event.before, event.system)
    )
    message.say(f"{message.name(event.after)}: {' · '.join(changes) or 'no change'}")


@show.register
def previewed(event: Previewed, message: Message) -> None:
    draft = event.draft
    message.say("**Check this, then Save.** Nothing is in the game yet.")
    for n, character in enumerate(draft.characters):
        if len(draft.characters) == 1:
            sheet(SheetShown(character, replace(event.settings, system="uncouth")), message)
        else:
            message.say(
                f"{bold(character.name)} · {character.sheet.type.title()} · Essence {character.ratings['essence']}"
            )
        if n in draft.guessed:
            message.say(f"⚠ The type is missing. Pick it below; it is set to {character.sheet.type.title()}.")
        for doubt in draft.doubts[n]:
            message.say(f"⚠ {plain(doubt)}")
    if event.updates:
        message.say(f"Saving updates {plain(listed(event.updates))}, keeping wounds, spent motes, effects and macros.")
    if draft.guessed:
        options = [(kind.title(), kind.value, "") for kind in CharacterType]
        message.menus.append(
            Menu("Type", "retype", event.key, options, draft.characters[draft.guessed[0]].sheet.type.value)
        )
    message.offers.append(Offer("Save", "save", event.key))
