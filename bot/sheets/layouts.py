"""Unusual layouts, rewritten so that each name comes just before its rating."""

import re

from bot.sheets.notation import EMPTY, FULL
from bot.sheets.spelling import ELEMENTS, trait_spelled

_FLAGS = re.IGNORECASE | re.MULTILINE
_RATING = rf"(?:\d{{1,2}}|[{FULL}]{{1,10}}[{EMPTY}]{{0,9}}|[{EMPTY}]{{5}})"
_NAME = r"(?:martial arts|[a-z]{2,13})"
_ELEMENT = rf"\(?(?:{'|'.join(ELEMENTS)})\)? \d"

_PERMANENT = re.compile(r"^(\W{0,5}essence)\W{0,12}permanent\b\)?", _FLAGS)
_CELL = re.compile(rf"(^|[,;|]) ?({_RATING}) ({_NAME}) ?(?=[,;|]|$)", _FLAGS)  # 3 Strength, …
_ROW = re.compile(rf"^(?:{_RATING} {_NAME} {{0,2}}){{2,12}}$", _FLAGS)  # ●●○ Melee  ●○○ Dodge
_SHARED = re.compile(rf"^({_RATING}) ?[:-] ?({_NAME}(?:, {_NAME}){{0,25}})$", _FLAGS)  # 5: Melee, Dodge
_SLASHED = re.compile(rf"\b({_NAME}(?:/{_NAME}){{1,8}}):? (\d{{1,2}}(?:/\d{{1,2}}){{1,8}})\b", _FLAGS)  # Str/Dex 3/4
_CRAFTS = re.compile(rf"\bcrafts?:? {_ELEMENT}(?:, {_ELEMENT}){{1,4}}", _FLAGS)  # Craft: Air 2, Wood 1
_SPECIALTY_FIRST = re.compile(rf"(^|[,;:] ?)([a-z][a-z ]{{1,40}}) \(({_NAME})\) \+(\d)", _FLAGS)  # Swords (Melee) +2
_SPECIALTY_LIST = re.compile(r"^\W{0,5}speciali?t(?:y|ies)\b.{0,500}", _FLAGS)
_BOTH_DVS = re.compile(r"\b(dodge|parry)(?: dv)? ?/ ?(dodge|parry) dvs?:? (\d{1,2}) ?/ ?(\d{1,2})\b", _FLAGS)
_DVS_FIRST = re.compile(r"\bdvs?:? (\d{1,2}) \(?(dodge|parry)\)? ?[/,] ?(\d{1,2}) \(?(dodge|parry)\b\)?", _FLAGS)
_BREEDING = re.compile(rf"\b(breeding[ :]{{1,4}})([{FULL}]{{1,6}})[{EMPTY}]{{0,5}}", _FLAGS)


def _paired(names: list[str], ratings: list[str], otherwise: str) -> str:
    if len(names) != len(ratings) or not all(trait_spelled(name.lower()) for name in names):
        return otherwise
    return ", ".join(f"{name} {rating}" for name, rating in zip(names, ratings, strict=True))


def _row(found: re.Match[str]) -> str:
    pairs = re.findall(rf"({_RATING}) ({_NAME})", found[0], re.IGNORECASE)
    return _paired([name for _, name in pairs], [rating for rating, _ in pairs], found[0])


def _shared(found: re.Match[str]) -> str:
    names = found[2].split(", ")
    return _paired(names, [found[1]] * len(names), found[0])


def _with_plus(found: re.Match[str]) -> str:
    return f"{found[1]} +" if trait_spelled(found[1].strip("()").lower()) else found[0]


def in_reading_order(text: str) -> str:
    text = _PERMANENT.sub(r"\1", text)
    text = _SHARED.sub(_shared, _ROW.sub(_row, text))
    text = _CELL.sub(lambda it: it[1] + _paired([it[3]], [it[2]], it[0][len(it[1]) :]), text)
    text = _SLASHED.sub(lambda it: _paired(it[1].split("/"), it[2].split("/"), it[0]), text)
    text = _CRAFTS.sub(lambda it: it[0].replace(", ", ", Craft "), text)
    text = _DVS_FIRST.sub(r"\2 DV \1, \4 DV \3", _BOTH_DVS.sub(r"\1 DV \3, \2 DV \4", text))
    text = _BREEDING.sub(lambda it: f"{it[1]}{len(it[2])}", text)
    text = _SPECIALTY_LIST.sub(lambda it: re.sub(rf"(\({_NAME}\)) (?=\d)", _with_plus, it[0], flags=_FLAGS), text)
    text = _SPECIALTY_FIRST.sub(
        lambda it: f"{it[1]}{it[3]} ({it[2]} +{it[4]})" if trait_spelled(it[3].lower()) else it[0], text
    )
    lines = [line for line in text.split("\n") if not re.fullmatch(r"[ |:+]*-[ |:+-]*", line)]
    for n in range(1, len(lines)):  # a row of names above a row of numbers
        if re.fullmatch(r"[\d |,;]{3,200}", lines[n]) and not re.search(r"\d", lines[n - 1]):
            names, ratings = re.findall(_NAME, lines[n - 1], re.IGNORECASE), re.findall(r"\d+", lines[n])
            if len(names) > 1 and (paired := _paired(names, ratings, "")):
                lines[n - 1], lines[n] = paired, ""
    return "\n".join(lines)
