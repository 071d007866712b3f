"""Specialties, as they are written beside an Ability."""

import re
from collections.abc import Iterator

from bot.sheets.notation import EMPTY, FULL
from bot.sheets.spelling import trait_spelled

_LABEL = r"(?:speciali?t(?:y|ies):?\ ?)?"
_SPECIALTY = re.compile(
    rf"""{_LABEL} (?:
        (?P<name>[^\W\d][^,;|()\n+{FULL}]{{0,63}}?) [ :(\[]*
        (?P<dots>\+?\ ?(?:x\ ?)?\d|[{FULL}]{{1,3}}[{EMPTY}]*) [)\]]?
      | \+(?P<first>\d)\ \(?(?P<last>[^,;|()\n]{{1,64}}?)\)?
    )\.?""",
    re.IGNORECASE | re.VERBOSE,
)
_BARE = re.compile(rf"{_LABEL}([^\W\d][\w '-]{{2,63}})", re.IGNORECASE)
_SOMETHING_ELSE = re.compile(
    r"\b(?:m?dv|pool|favou?red|caste|native|channels?|xp|bp|accuracy|excellency)\b", re.IGNORECASE
)
# Where they may follow a rating: in brackets, in a table's last cell, or with a plus sign in the open.
_BRACKETED = re.compile(r" ?(?:\(([^()\n]{1,200})\)|\[([^\[\]\n]{1,200})\])")
_LAST_CELL = re.compile(r" *\| *([^|\n]{1,200})\| *(?=\n|$)")
_IN_THE_OPEN = re.compile(
    rf" ?[-;]? ?({_LABEL}(?:[^\W\d][\w' ]{{1,40}} \+\d|\+\d \(?[\w' ]{{1,40}}\)?))(?= *(?:[,;|\n]|$))", re.IGNORECASE
)
_FIRST_NAME = re.compile(r"crafts?\b|[^\W\d]+(?: (?![ox]+\b)[^\W\d]+)?", re.IGNORECASE)  # War Hammers is not War
# And where they may follow the Ability's name alone.
_INSTEAD = re.compile(r" ?(?:[:-] ?|(?=\+\d ?\())([^,;|\n]{1,80})(?=[,;|\n]|$)")


def listed(text: str, *, bare: int = 0) -> Iterator[tuple[str, int]]:
    """Each name and its dots. A name with no number is worth `bare`."""
    for part in map(str.strip, re.split(r"[,;]", text)):
        if _SOMETHING_ELSE.search(part):
            continue
        if found := _SPECIALTY.fullmatch(part):
            written = found["dots"] or found["first"]
            dots = int(written[-1]) if written[-1].isdigit() else sum(glyph in FULL for glyph in written)
            yield found["name"] or found["last"], dots
        elif bare and (found := _BARE.fullmatch(part)):
            yield found[1], bare


def _unless_a_trait(text: str) -> list[tuple[str, int]]:
    """Outside brackets, what follows may be the next trait, as in `Social: Charisma 3`."""
    first = _FIRST_NAME.search(text)
    return [] if first and trait_spelled(first[0].lower()) else list(listed(text))


def after_rating(text: str, at: int, *, bare: int) -> tuple[list[tuple[str, int]], int]:
    """The specialties that follow a rating, and where they end."""
    if found := _BRACKETED.match(text, at):
        specialties = list(listed(found[1] or found[2], bare=bare))
    elif found := _LAST_CELL.match(text, at) or _IN_THE_OPEN.match(text, at):
        specialties = _unless_a_trait(found[1])
    return (specialties, found.end()) if found and specialties else ([], at)


def after_name(text: str, at: int) -> tuple[list[tuple[str, int]], int]:
    found = _INSTEAD.match(text, at)
    specialties = _unless_a_trait(re.sub(r"(?<=\d)\(", " (", found[1])) if found else []
    return (specialties, found.end()) if found and specialties else ([], at)
