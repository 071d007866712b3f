"""One invented character, in each format and in many layouts."""

import io
import json
import zipfile

TRAITS = {
    "strength": 3, "dexterity": 4, "stamina": 2, "charisma": 1, "manipulation": 2, "appearance": 5,
    "perception": 2, "intelligence": 3, "wits": 4, "martial arts": 2, "melee": 3, "integrity": 1, "craft": 4,
    "dodge": 5, "stealth": 1, "performance": 2, "compassion": 1, "conviction": 3, "temperance": 2, "valor": 4,
    "essence": 3, "willpower": 7,
}  # fmt: skip
HEAD = "Name: Émeraude Gale\nCaste: Dawn\n"
NAMES = [trait.title() for trait in TRAITS]


def listed(entry, between="\n", columns=1):
    cells = [entry(trait.title(), dots) for trait, dots in TRAITS.items()]
    return HEAD + "\n".join(between.join(cells[n : n + columns]) for n in range(0, len(cells), columns))


LAYOUTS = {
    "commas": listed(lambda name, dots: f"{name} {dots}", ", ", 9),
    "colons": listed(lambda name, dots: f"{name}: {dots}"),
    "run-on": listed(lambda name, dots: f"{name} {'•' * dots}", " ", 99),
    "no gaps": listed(lambda name, dots: f"{name} {'•' * dots}", "", 3),
    "hollow dots": listed(lambda name, dots: f"{name} {('●' * dots).ljust(5, '○')}", "   ", 3),
    "spaced dots": listed(lambda name, dots: f"{name} {' '.join(('●' * dots).ljust(5, 'O'))}"),
    "favored marks": listed(lambda name, dots: f"●-{name}____{('●' * dots).ljust(5, 'o')}", "    ", 5),
    "stars": listed(lambda name, dots: f"{name} {'*' * dots}", "  ", 2),
    "starred favorites": listed(lambda name, dots: f"*{name} {dots}", ", ", 5),
    "boxes": listed(lambda name, dots: f"| {name} [{('X' * dots).ljust(5, '.')}]", " ", 3),
    "check boxes": listed(lambda name, dots: f"{name} {'[x]' * dots}{'[ ]' * (10 - dots)}"),
    "leaders": listed(lambda name, dots: f"{name.ljust(16, '.')}{dots}"),
    "dashes": listed(lambda name, dots: f"- {name} – {dots}"),
    "brackets": listed(lambda name, dots: f"{name} ({dots})", "; ", 4),
    "next line": listed(lambda name, dots: f"{name}\n{dots}"),
    "rating first": listed(lambda name, dots: f"{dots} {name}", ", ", 3),
    "markdown": listed(lambda name, dots: f"> **{name[0]}**<u>**{name[1:]}**</u> \\[{dots}\\]"),
    "table": listed(lambda name, dots: f"| {name} | {dots} |"),
    "header row": f"{HEAD}| {' | '.join(NAMES)} |\n|{'---|' * len(NAMES)}\n| {' | '.join(map(str, TRAITS.values()))} |",
    "wiki": listed(lambda name, dots: f"|| '''{name}''' || {{{{Dot{dots}}}}}", " ", 2),
    "forum": listed(lambda name, dots: f"[b]{name}:[/b] [color=gold]{'●' * dots}[/color]"),
    "html": listed(lambda name, dots: f"<tr><td>{name}</td><td>{'&#9679;' * dots}</td></tr>", "", 99),
    "additive": listed(lambda name, dots: f"{name}: ●+{'●' * (dots - 1)} [{dots}]".replace("+ ", " ")),
    "now and permanent": listed(lambda name, dots: f"{name} {'4/7' if name == 'Willpower' else dots}"),
}
DISTRACTIONS = """
Personal Essence: 22
Dodge DV: 4   Join War: 9   Mental Dodge: 6
War form: Stamina +3
Melee 2 to 3 (4 xp)
Mins: Melee 5, Essence 4
She went to war 12 years ago.
"""

ANATHEMA = """<?xml version="1.0" encoding="ISO-8859-1"?>
<ExaltedCharacter repositoryPrintName="Émeraude Gale"><Statistics>
<Rules><RuleSet name="SecondEdition"/></Rules><CharacterType>Dragon-Blooded</CharacterType>
<Essence creationValue="2" experiencedValue="3"/><Willpower creationValue="7"/>
<Virtues><Valor creationValue="4"/></Virtues>
<Attributes><Physical><Strength creationValue="5" experiencedValue="3"/></Physical></Attributes>
<Abilities><MartialArts creationValue="2"><Specialty name="Kicks" creationValue="1"/></MartialArts>
<Craft><subTrait creationValue="4"><traitName>Air</traitName></subTrait></Craft></Abilities>
<Backgrounds><Background creationValue="2">Breeding</Background></Backgrounds>
<Charms><CharmGroup><Charm><Special><Categories><Category.-1-2 creationValue="2"/></Categories></Special></Charm>
</CharmGroup></Charms>
<AdditionalModels><Model templateId="Beastform"><Content><Strength creationValue="9"/></Content></Model>
<Model templateId="Equipment"><Content><item><templateId>Superheavy Plate (Artifact)</templateId></item>
<item><templateId>Sling of Dusk</templateId></item></Content></Model></AdditionalModels>
</Statistics></ExaltedCharacter>""".encode("latin-1")


def zipped(entries):
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, data in entries.items():
            archive.writestr(name, data)
    return packed.getvalue()


def foundry(system="exalted2e"):
    sword = {"speed": 4, "accuracy": 3, "damage": 5, "damageType": "lethal", "defense": 1}
    return json.dumps({
        "_stats": {"systemId": system}, "name": "Émeraude Gale", "type": "character",
        "system": {
            "exaltType": "lunar", "essence": {"value": 3}, "willpower": {"value": 2, "max": 7},
            "attributes": {"strength": {"value": 3}}, "virtues": {"valor": {"value": 4}},
            "abilities": {
                "martialArts": {"value": 2, "specialties": [{"name": "Kicks", "value": 1}]},
                "craft": {"value": 0, "variants": [{"name": "Air", "value": 4}]},
            },
            "motes": {"personal": {"max": 0}}, "health": {"bonus": {"zero": 0, "one": 2, "two": 2}},
        },
        "items": [
            {"type": "weapon", "name": "Squall", "system": {"modes": [sword]}},
            {"type": "charm", "name": "Gust"},
        ],
    }).encode()  # fmt: skip
