"""The many ways that people write a rating."""

import re
from dataclasses import dataclass

FULL, EMPTY = "●•⬤◉■◆⚫★⏺∙·♦▪⦿*@🔴🟠🟡🟢🔵🟣⭐", "○◦◯□☆◇⚪⭘⚬▫"

_NOT_A_WORD = "(?![a-np-wyz])"
_FULL, _EMPTY = rf"(?:[{FULL}]|x{_NOT_A_WORD})", rf"(?:[{EMPTY}]|o{_NOT_A_WORD})"
_NUMBER = re.compile(
    r"""[\[({]?\ ?(?P<dots>\d{1,3})
        (?! \d | [a-z%'"] | \.\d | \ ?(?:->|=>|→|to\ \d) | -\d )   # not 5m, 6'1", or a ledger's 1 to 2
        (?: (?:\ ?\+\ ?\d{1,2}){1,4} \ ?=\ ?(?P<sum>\d{1,2})\b )?   # 5 + 2 = 7
        (?:\ dots?\b)? (?:\ ?[\])}])?
        (?: \ ?(?:/|of\ )\ ?(?P<second>\d{1,2})\b[\])]? | \ ?\(\+?\d{1,2}\) )?   # 4/7, or 5(1)""",
    re.IGNORECASE | re.VERBOSE,
)
_DOTS = re.compile(
    rf"""(?:\[[x*\ ]\]\ ?){{2,20}}                                       # [x][x][ ]
       | [\[(] (?: (?:[{FULL}{EMPTY}xo.-]\ ?){{2,20}} | [{FULL}{EMPTY}] ) [\])]   # [XX...]
       | (?P<five>{_FULL}) (?P=five){{4}} \ (?P=five){{1,5}} {_EMPTY}{{0,4}}            # ●●●●● ●●
         (?=[,;|\n]|\ \W|\ ?$|(?<=\S\S)\ )
       | (?P<one>{_FULL}) (?: (?:\+?(?P=one)){{1,19}} {_EMPTY}{{0,19}} | {_EMPTY}{{1,19}} )   # ●+●● and ●●○○○
       | {_EMPTY}{{2,20}}
       | (?:{_FULL}|{_EMPTY}) (?:\ (?:{_FULL}|{_EMPTY}) (?![a-z{FULL}{EMPTY}]|-[a-z]) ){{0,19}}   # ● ● O O O""",
    re.IGNORECASE | re.VERBOSE,
)
_SAID_AFTER = re.compile(r" ?\[(\d{1,2})\]")
_MORE = re.compile(r"(?: {0,2}\|){1,4} {0,2}\d{1,2} {0,2}(?:\||\n|$)")  # a table of base, bought and total
_TICK = re.compile(r" {0,2}\| {0,2}\|")
# The next column's mark for a favored trait, or a multiplication.
_NO_DOTS = re.compile(rf"(?:[{FULL}{EMPTY}]|[ox]{{1,2}})-[a-z]|\*[a-z]|[x*] ?\d", re.IGNORECASE)


@dataclass(frozen=True)
class Rating:
    dots: int
    end: int
    second: int | None = None  # the 7 of 4/7
    doubt: str = ""


def lone_dots(text: str) -> str:
    """Which of x and X is one dot when it stands alone. Otherwise it means none."""
    lower = "x" if re.search(r"(?<![a-zA-Z])xx", text) else ""
    return lower + ("X" if not text.isupper() or re.search(r"(?<![A-Z])XX", text) else "")


def rating_at(text: str, at: int, lone: str = "X") -> Rating | None:
    if number := _NUMBER.match(text, at):
        dots, second = int(number["sum"] or number["dots"]), int(number["second"]) if number["second"] else None
        doubt = f"has several numbers, and the first, {dots}, was taken" if _MORE.match(text, number.end()) else ""
        return Rating(dots, number.end(), second, doubt)
    found = None if _NO_DOTS.match(text, at) else _DOTS.match(text, at)
    if not found or found[0] in ("o", "O"):
        return None
    dots = int(found[0] in lone) if found[0] in ("x", "X") else sum(glyph in f"{FULL}xX" for glyph in found[0])
    if said := _SAID_AFTER.match(text, found.end()):
        doubt = f"shows {dots} dots but says {said[1]}, and the number was taken" if int(said[1]) != dots else ""
        return Rating(int(said[1]), said.end(), doubt=doubt)
    if re.fullmatch(f"[o{EMPTY}]{{2,4}}", found[0], re.IGNORECASE):
        return Rating(0, found.end(), doubt="shows only hollow dots, and was read as 0")
    if found[0] == "X" and dots and _TICK.match(text, found.end()):
        return Rating(1, found.end(), doubt="has one X, which was read as a dot, not as a mark for favored")
    return Rating(dots, found.end())
