"""Weapons, armor and artifacts, and the starter list."""

from dataclasses import dataclass

from rules.health import Harm
from rules.motes import NO_MOTES, Motes
from rules.names import commas, signed


@dataclass(frozen=True)
class Weapon:
    ability: str = "melee"
    speed: int = 5
    accuracy: int = 0
    damage: int = 0
    harm: Harm = "lethal"
    defense: int | None = 0  # None cannot parry
    minimum: int = 1
    piercing: bool = False
    adds_strength: bool = True
    pool: int | None = None  # a stat block gives the whole attack pool, in place of traits and Accuracy

    def __str__(self) -> str:
        return commas(
            f"speed {self.speed}",
            f"accuracy {signed(self.accuracy)}" if self.pool is None else f"attack {self.pool}",
            f"damage {self.damage}{self.harm[0].upper()}" + (f"/{self.minimum}" if self.minimum > 1 else ""),
            "" if self.defense is None else f"defense {signed(self.defense)}",
            "piercing" if self.piercing else "",
        )


@dataclass(frozen=True)
class Armor:
    lethal: int = 0
    bashing: int = 0
    hardness: int = 0
    mobility: int = 0  # the penalty, as a positive number

    def __str__(self) -> str:
        return commas(
            f"soak {self.lethal}L/{self.bashing}B",
            f"hardness {self.hardness}" if self.hardness else "",
            f"mobility −{self.mobility}" if self.mobility else "",
        )


@dataclass(frozen=True)
class Item:
    name: str
    weapon: Weapon | None = None
    armor: Armor | None = None
    attune: int = 0
    motes: Motes = NO_MOTES
    drained: bool = False

    @property
    def works(self) -> bool:
        """An artifact keeps its figures until its last mote goes."""
        return not self.attune or bool(self.motes)

    @property
    def powered(self) -> bool:
        """Its powers need every mote."""
        return self.motes.total >= self.attune

    def __str__(self) -> str:
        attunement = f"{self.motes.total} of {self.attune} motes" if self.motes else "not attuned"
        return commas(str(self.weapon or ""), str(self.armor or ""), attunement if self.attune else "")


PUNCH = Item("Punch", Weapon("martial arts", 5, 1, 0, "bashing", 2))
KICK = Item("Kick", Weapon("martial arts", 5, 0, 3, "bashing", -2))
BARE_HANDS = (PUNCH, KICK)

STARTER_GEAR = {
    item.name: item
    for item in (
        Item("Knife", Weapon("melee", 4, 2, 1, "lethal", 0)),
        Item("Short sword", Weapon("melee", 5, 1, 2, "lethal", 1)),
        Item("Straight sword", Weapon("melee", 5, 2, 3, "lethal", 1)),
        Item("Slashing sword", Weapon("melee", 4, 1, 3, "lethal", 0)),
        Item("Chopping sword", Weapon("melee", 4, 1, 4, "lethal", -1)),
        Item("Great sword", Weapon("melee", 6, 1, 6, "lethal", -2)),
        Item("Spear", Weapon("melee", 5, 1, 3, "lethal", 1)),
        Item("Staff", Weapon("melee", 5, 2, 5, "bashing", 2)),
        Item("Long bow", Weapon("archery", 6, 1, 2, "lethal", None)),
        Item("Daiklave", Weapon("melee", 5, 2, 5, "lethal", 2, minimum=2), attune=5),
        Item("Reaper daiklave", Weapon("melee", 4, 4, 4, "lethal", 1, minimum=2), attune=5),
        Item("Grand daiklave", Weapon("melee", 5, 1, 11, "lethal", 0, minimum=4), attune=8),
        Item("Goremaul", Weapon("melee", 5, 1, 10, "bashing", 0, minimum=2), attune=5),
        Item("Buff jacket", armor=Armor(3, 4, 0, 1)),
        Item("Chain shirt", armor=Armor(3, 1, 0, 0)),
        Item("Breastplate", armor=Armor(4, 2, 0, 1)),
        Item("Lamellar", armor=Armor(6, 8, 0, 2)),
        Item("Superheavy plate", armor=Armor(12, 12, 0, 4)),
        Item("Artifact breastplate", armor=Armor(6, 4, 2, 0), attune=2),
        Item("Artifact articulated plate", armor=Armor(12, 14, 8, 2), attune=6),
        Item("Artifact superheavy plate", armor=Armor(15, 15, 10, 2), attune=8),
    )
}
