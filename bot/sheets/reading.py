"""What a reader found, and how it is written onto a character."""

from contextlib import suppress
from dataclasses import dataclass, field, replace
from typing import Any

from rules import equipment, limits
from rules.character import Character
from rules.gear import STARTER_GEAR, Item
from rules.names import fold, tidy
from rules.refusal import Refusal
from rules.resources import within_sheet
from rules.sheet import BREEDING_MOTES, Mark, Sheet, Specialty, Total
from rules.traits import ATTRIBUTES, TRAITS, VIRTUES, Category, CharacterType, family

_STARTER = {fold(name).replace(" ", ""): item for name, item in STARTER_GEAR.items()}


@dataclass
class Reading:
    name: str = ""
    type: CharacterType | None = None
    guess: CharacterType = CharacterType.SOLAR
    traits: dict[str, int] = field(default_factory=dict)
    specialties: list[Specialty] = field(default_factory=list)
    totals: dict[Total, int] = field(default_factory=dict)
    marks: dict[Mark, bool] = field(default_factory=dict)
    disadvantaged: dict[Category, bool] = field(default_factory=dict)
    other: dict[str, Any] = field(default_factory=dict)  # the remaining fields of a Sheet
    gear: list[Item] = field(default_factory=list)
    needs_figures: list[str] = field(default_factory=list)
    doubts: list[str] = field(default_factory=list)
    whole: Character | None = None  # our own export needs no reading

    def rate(self, trait: str, dots: int) -> None:
        if not 0 <= dots <= limits.RATING.most:
            raise Refusal(f"{trait.title()} is {dots}, and ratings run from 0 to {limits.RATING.most}.")
        self.traits[trait] = dots

    def specialize(self, ability: str, name: str, dots: int) -> None:
        specialty = Specialty(family(ability), tidy(name)[: limits.NAME.most], limits.RATING.check(max(0, dots)))
        if specialty.name and specialty not in self.specialties:
            self.specialties.append(specialty)
            limits.TRAITS.check(len(self.specialties))

    def equip(self, name: str) -> None:
        if item := starter_item(name):
            self.gear += [item] if item not in self.gear else []
        elif (name := tidy(name)[: limits.NAME.most]) not in self.needs_figures:
            self.needs_figures.append(name)
        limits.ITEMS.check(len(self.gear) + len(self.needs_figures))

    @property
    def missing(self) -> list[str]:
        """Abilities are not listed: sheets leave out those at 0."""
        wanted = ("essence", "willpower") if self.totals else (*ATTRIBUTES, *VIRTUES, "essence", "willpower")
        return [trait for trait in wanted if trait not in self.traits]

    def onto(self, sheet: Sheet) -> Sheet:
        traits = {
            trait: dots for trait, dots in (sheet.traits | self.traits).items() if dots or trait in TRAITS
        }  # fmt: skip
        specialties = {(each.ability, fold(each.name)): each for each in (*sheet.specialties, *self.specialties)}
        marks = dict.fromkeys(sheet.marks, True) | self.marks
        disadvantaged = dict.fromkeys(sheet.disadvantaged, True) | self.disadvantaged
        return sound(
            replace(
                sheet,
                type=self.type or sheet.type,
                traits=traits,
                specialties=tuple(each for each in specialties.values() if each.dots),
                totals=sheet.totals | self.totals,
                marks=tuple(mark for mark, on in marks.items() if on),
                disadvantaged=tuple(category for category, on in disadvantaged.items() if on),
                **self.other,
            )
        )


def starter_item(name: str) -> Item | None:
    """`Superheavy Plate (Artifact)` and `lamellar armor` are on the list too."""
    spelled = fold(name).removeprefix("a ").removesuffix(" armor").removesuffix(" armour")
    if spelled.endswith("(artifact)"):
        spelled = f"artifact {spelled.removesuffix('(artifact)')}"
    return _STARTER.get(spelled.replace(" ", "").replace("-", ""))


def sound(sheet: Sheet) -> Sheet:
    """The sheet, if every figure on it is one that the rules can use."""
    limits.TRAITS.check(max(len(sheet.traits), len(sheet.specialties)))
    limits.HEALTH.check(len(sheet.track))
    for name in (*sheet.traits, *(each.name for each in sheet.specialties)):
        limits.NAME.check(len(name))
    ratings = [*sheet.traits.values(), *(each.dots for each in sheet.specialties), *sheet.track]
    figures = [*sheet.totals.values(), sheet.personal or 0, sheet.peripheral or 0]
    limits.RATING.check(max(ratings, default=0))
    limits.FIGURE.check(max(figures))
    limits.DICE.check(max(sheet.totals.get("attack", 0), sheet.totals.get("join battle", 0)))
    if min(*ratings, *figures) < 0 or sheet.totals.get("speed") == 0:
        raise Refusal("No figure on a sheet is below 0, and Speed is at least 1.")
    if not 0 <= sheet.breeding < len(BREEDING_MOTES):
        raise Refusal(f"Breeding runs from 0 to {len(BREEDING_MOTES) - 1}.")
    if set(sheet.feeds_on) - set(VIRTUES):
        raise Refusal("The Fair Folk feed on Virtues: compassion, conviction, temperance or valor.")
    return sheet


def equipped(character: Character, sheet: Sheet, gear: list[Item] | tuple[Item, ...]) -> Character:
    """The character with this sheet. Gear that is new is attuned, and the first weapon and armor are taken up."""
    character = within_sheet(replace(character, sheet=sheet))
    taken = []
    for item in gear:
        if old := next((each for each in character.gear if fold(each.name) == fold(item.name)), None):
            # A bare name from the starter list must not undo figures that the table gave that item.
            item = (
                old
                if item in STARTER_GEAR.values()
                else replace(item, name=old.name, motes=old.motes.take(item.attune))
            )
        character = character.with_item(item)
        taken.append(item)
        if not old:
            with suppress(Refusal):  # the sheet shows that it is not attuned
                character = equipment.attune(character, item)
    for item in reversed(taken):
        character = equipment.use(character, item)
    return character
