"""The many ways that people write a rating."""

import re
from dataclasses import dataclass

FULL, EMPTY = "●•⬤◉■◆⚫★⏺∙·♦▪⦿*", "○◦◯□☆◇⚪⭘⚬▫"
_GLYPH = rf"(?:[{FULL}{EMPTY}]\ufe0f?|[xo](?![a-np-wyz]))"
_NUMBER = re.compile(
    r"[\[({]? ?(?P<dots>\d{1,3})(?!\d|[a-z%'\"]|\.\d| ?(?:->|=>|→|to \d)|-\d)(?: dots?\b)?(?: ?[\])}])?"
    r"(?: ?(?:/|of ) ?(?P<second>\d{1,2})\b[\])]?| ?\(\+?\d{1,2}\))?",
    re.I,
)
_BOXED = re.compile(rf"[\[(](?P<run>(?:[{FULL}{EMPTY}xo.-] ?){{2,20}}|[{FULL}{EMPTY}])[\])]", re.I)
_CHECKBOXES = re.compile(r"(?:\[[x* ]\] ?){2,20}", re.I)
_RUN = re.compile(
    rf"(?:{_GLYPH}\+?){{2,20}}(?: {_GLYPH}{{5}}(?![a-z]))?|{_GLYPH}(?: {_GLYPH}(?![a-z]|-[a-z]|{_GLYPH})){{0,19}}", re.I
)
_SAID_AFTER = re.compile(r" ?\[(\d{1,2})\]")
_TIMES = re.compile(r"[x*] ?\d", re.I)
_FAVORED = re.compile(rf"[{FULL}{EMPTY}ox]-[a-z]|\*[a-z]", re.I)


@dataclass(frozen=True)
class Rating:
    dots: int
    end: int
    second: int | None = None  # the 7 of 4/7
    doubt: str = ""


def lone_dots(text: str) -> str:
    """Which of x and X is one dot when it stands alone. Otherwise it means none."""
    lower = "x" * bool(re.search(r"(?<![a-zA-Z])xx", text))
    return lower + "X" * (not text.isupper() or bool(re.search(r"(?<![A-Z])XX", text)))


def rating_at(text: str, at: int, lone: str = "X") -> Rating | None:
    if number := _NUMBER.match(text, at):
        return Rating(int(number["dots"]), number.end(), int(number["second"]) if number["second"] else None)
    if _FAVORED.match(text, at):  # the next column's mark
        return None
    found = _CHECKBOXES.match(text, at) or _BOXED.match(text, at) or _RUN.match(text, at)
    if not found or found[0] in ("o", "O") or _TIMES.match(text, at):
        return None
    dots = sum(glyph in f"{FULL}xX" for glyph in found[0])
    if found[0] in ("x", "X"):
        dots = found[0] in lone
    if said := _SAID_AFTER.match(text, found.end()):
        doubt = f"shows {dots} dots but says {said[1]}" * (int(said[1]) != dots)
        return Rating(int(said[1]), said.end(), doubt=doubt)
    return Rating(int(dots), found.end())
