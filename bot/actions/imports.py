"""Importing characters: a private preview first, and nothing in the game until Save."""

from dataclasses import replace

from bot.actions import cast, characters
from bot.actions.events import Previewed, Said
from bot.actions.table import Table
from bot.sheets.reading import Reading, equipped
from rules.character import Character, Secrecy
from rules.gear import Item
from rules.motes import NO_MOTES
from rules.names import new_name
from rules.refusal import Refusal
from rules.sheet import Sheet
from rules.traits import CharacterType
from rules.waiting import Draft, Waiting

DRAFTS_KEPT = 5


def preview(table: Table, readings: list[Reading], name: str, secrecy: Secrecy | None) -> None:
    """With a `secrecy`, they are NPCs."""
    if secrecy:
        table.require_storyteller()
    if name and len(readings) > 1:
        raise Refusal("That file holds several characters, so one name will not do. Leave it out.")
    drafts = tuple(_drafted(table, reading, name, secrecy) for reading in readings)
    doubts = tuple(_doubts(reading, draft) for reading, draft in zip(readings, drafts, strict=True))
    guessed = tuple(n for n, reading in enumerate(readings) if reading.type is None)
    draft = Draft(characters=drafts, doubts=doubts, guessed=guessed, whole=readings[0].whole is not None)
    mine = sorted(
        key
        for key, each in table.game.waiting.items()
        if isinstance(each.question, Draft) and each.user == table.caller.id
    )
    for key in mine[: 1 - DRAFTS_KEPT]:
        del table.game.waiting[key]
    _show(table, Waiting(table.new_key(), table.place.channel, draft, user=table.caller.id), draft)


def _drafted(table: Table, reading: Reading, name: str, secrecy: Secrecy | None) -> Character:
    if not name and not reading.name:
        raise Refusal("I found no name. Put a line such as Name: Swan at the top, or give one with the name option.")
    character = reading.whole
    if character is None:
        blank = Character("", "", Sheet(reading.guess))
        character = equipped(blank, reading.onto(blank.sheet), reading.gear)
    owner, crowd = (None, character.crowd) if secrecy else (table.caller.id, ())
    if secrecy == "open":  # an exported NPC keeps its secrets
        secrecy = character.secrecy
    return replace(character, name=new_name(name or reading.name), owner=owner, secrecy=secrecy or "open", crowd=crowd)


def _doubts(reading: Reading, draft: Character) -> tuple[str, ...]:
    missing = ", ".join(f"{trait.title()} {draft.ratings[trait]}" for trait in reading.missing)
    return (
        *([f"Not found, so left at the usual start: {missing}."] if missing else []),
        *(
            [f"Gear that needs figures, with /gear add: {', '.join(reading.needs_figures)}."]
            if reading.needs_figures
            else []
        ),
        *reading.doubts,
    )


def _existing(table: Table, draft: Character) -> Character | None:
    same = cast.called(table, draft.name)
    return next((each for each in same if table.viewer.plays(each) and each.npc == draft.npc), None)


def _show(table: Table, waiting: Waiting, draft: Draft) -> None:
    table.game.waiting[waiting.key] = replace(waiting, question=draft)
    table.journaled = False
    updates = [each.name for each in draft.characters if _existing(table, each)]
    table.whisper(Previewed(waiting.key, draft, table.settings, updates))


def _pending(table: Table, key: str) -> tuple[Waiting, Draft]:
    waiting = table.game.waiting.get(key)
    if not waiting or not isinstance(waiting.question, Draft) or waiting.user != table.caller.id:
        raise Refusal("That preview is saved already, or too old. Import the sheet again.")
    return waiting, waiting.question


def retype(table: Table, key: str, kind: str) -> None:
    waiting, draft = _pending(table, key)

    def as_chosen(character: Character) -> Character:
        blank = Character("", character.name, character.sheet, character.owner, character.secrecy)
        return equipped(blank, replace(character.sheet, type=CharacterType(kind)), _unattuned(character))

    drafts = (as_chosen(each) if n in draft.guessed else each for n, each in enumerate(draft.characters))
    _show(table, waiting, replace(draft, characters=tuple(drafts)))


def _unattuned(character: Character) -> list[Item]:
    return [replace(item, motes=NO_MOTES) for item in character.gear]


def save(table: Table, key: str) -> None:
    _, draft = _pending(table, key)
    del table.game.waiting[key]
    for character in draft.characters:
        if character.npc:
            table.require_storyteller()
        if existing := _existing(table, character):
            saved = table.save(
                equipped(existing, _updated(existing.sheet, character.sheet, draft), _unattuned(character))
            )
        else:
            saved = characters.admit(table, character)
        table.report(saved, Said(saved, "is updated from an import" if existing else "is imported, and ready to play"))


def _updated(old: Sheet, new: Sheet, draft: Draft) -> Sheet:
    """What other formats have no place for stays as the table set it."""
    if draft.whole:
        return new
    kept = ("personal", "peripheral", "feeds_on", "disadvantaged", "marks", "breeding")
    return replace(new, **{name: getattr(new, name) or getattr(old, name) for name in kept})
