"""Finding traits and specialties in text, whatever its layout."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache

from rapidfuzz import process
from rapidfuzz.distance import OSA

from bot.sheets.notation import EMPTY, FULL, Rating, lone_dots, rating_at
from bot.sheets.reading import Reading
from rules import limits
from rules.traits import SHORT_NAMES, TRAITS, is_ability

_SPELLINGS = {trait: trait for trait in TRAITS} | SHORT_NAMES | {"wp": "willpower", "will power": "willpower"}
_WORD = re.compile(r"(?<![^\W\d])(?:martial[ -]?arts?|m\.? ?arts|will power|[^\W\d]{2,24})(?![^\W\d])\.?", re.I)
_WORD_BEFORE = re.compile(r"([^\W\d]+(?:'s)?)(:?) ?\Z")
_LEADER = re.compile(r"(?:[ :=|.]|-(?!\d)|(?<! )-){0,60}")
_BRACKET = re.compile(r" ?\(([^()\n]{0,200})\)")
_FIELD = re.compile(r" ?[:\-/]? ?([^\W\d]{2,20}(?: [^\W\d]{2,20})?)")
_NEXT_LINE = re.compile(r"\n[\n ]{0,8}")
_LINE_END = re.compile(r"[ |.]*(?:\n|$)")
_DOTS = rf"\+? ?(?:x ?)?\d(?!\d)|[{FULL}]{{1,3}}[{EMPTY}]*"
_SPECIALTY = re.compile(
    rf" ?(?:(?P<name>[^\W\d][^,;|()\n+{FULL}]{{0,63}}?)[ :(\[]*(?P<dots>{_DOTS})[)\]]?|\+(?P<first>\d) (?P<last>[^,;|()\n]{{1,64}}?))\.? *(?=[,;|\n]|$)",
    re.I,
)
_BONUS_FIRST = re.compile(r" ?\+(\d) ?\(([^()\n]{1,64})\)")
_SECTION = re.compile(
    r"(?P<specialties>speciali?t(?:y|ies))|^\W{0,5}(?:virtues|backgrounds|charms|abilities|attributes|willpower|essence|equipment)",
    re.I | re.M,
)
_NOT_A_SHEET_LINE = re.compile(
    r"\W{0,5}(?:mins?|minimums?|prereq\w*|requires?|cost|key)\b|.{0,200}?\d ?(?:xp|bp)\b ?\(", re.I
)
_NOT_A_SPECIALTY = re.compile(r"\b(?:m?dv|pool|favou?red|caste|native|channels?|xp|speed|accuracy|excellency)\b", re.I)

# A rating after one of these is something else: Personal Essence, Join War, Mental Dodge.
_SPOILERS = {
    "personal", "peripheral", "committed", "dedicated", "temporary", "temp", "current", "actual", "spent",
    "join", "mental", "minimum", "min", "social", "overdrive",
}  # fmt: skip
_ELEMENTS = ("air", "earth", "fire", "water", "wood")
HEADINGS = {
    "attributes", "abilities", "virtues", "physical", "social", "mental", "permanent", "favored", "favoured", "caste",
    "traits", "specialties", "specialities", "specialty", "gear", "equipment", "weapon", "weapons", "armor", "and",
}  # fmt: skip


@dataclass(frozen=True)
class Found:
    trait: str
    rating: Rating
    start: int
    sure: bool
    misspelt: str = ""


@lru_cache(maxsize=4096)
def trait_spelled(word: str, shortest: int = 3) -> tuple[str, bool] | None:
    """The trait that a word names, and whether it is misspelt."""
    word = "martial arts" if re.fullmatch(r"martial[ -]?arts?|m\.? ?arts", word) else word
    if word in _SPELLINGS:
        return _SPELLINGS[word], False
    starting = [trait for trait in TRAITS if trait.startswith(word)]
    if starting:
        return (starting[0], False) if len(starting) == 1 and len(word) >= shortest else None
    slips = 0 if len(word) < 5 else 1 if len(word) < 9 else 2
    near = process.extractOne(word, TRAITS, scorer=OSA.distance, score_cutoff=slips)
    return (near[0], True) if near and near[0][0] == word[0] and len(near[0]) > 4 else None


class Scanner:
    """One pass over plain text. `typed` text is a list of traits and nothing else, so every word of it counts."""

    def __init__(self, text: str, reading: Reading, *, typed: bool = False) -> None:
        self.text, self.reading, self.typed = text, reading, typed
        self.lone = lone_dots(text)
        self.rated: set[str] = set()
        self.spans: list[tuple[int, int]] = []

    def found(self) -> Iterator[Found]:
        sections = _SECTION.finditer(self.text)
        section, in_specialties, at, line_end, skip_line = next(sections, None), False, 0, -1, False
        for word in _WORD.finditer(self.text):
            named = word.start() >= at and self._named(word[0].lower().rstrip("."))
            if not named:
                continue
            while section and section.start() <= word.start():
                in_table = "|" in self.text[max(0, section.start() - 3) : section.start()]
                in_specialties, section = bool(section["specialties"]) and not in_table, next(sections, None)
            if word.start() > line_end:
                line_start = self.text.rfind("\n", max(0, line_end), word.start()) + 1
                line_end = self.text.find("\n", word.start()) % (len(self.text) + 1)
                skip_line = not self.typed and bool(_NOT_A_SHEET_LINE.match(self.text, line_start, line_end))
            sure = self._standing(word.start(), at)
            if skip_line or sure is None:
                continue
            trait, rating, end = self._after(named[0], word.end(), in_specialties=in_specialties)
            if end > word.end():
                at = end
                self.spans.append((word.start(), end))
            if rating:
                self.rated.add(trait)
                yield Found(trait, rating, word.start(), sure, word[0] * named[1])

    def _named(self, word: str) -> tuple[str, bool] | None:
        if word == "inte" and not self.typed:  # Attributes come first on a sheet
            return "integrity" if "intelligence" in self.rated else "intelligence", False
        return trait_spelled(word, 2 if self.typed else 3)

    def _standing(self, start: int, last_end: int) -> bool | None:
        """True if the name stands alone, False if it is inside prose, None if it means something else."""
        before = _WORD_BEFORE.search(self.text[max(last_end, start - 30, 0) : start])
        if not before or before[2] or self.typed:
            return True
        word = before[1].lower()
        if word in _SPOILERS and not (
            word in HEADINGS and not self.text[start : start + 5].lower().startswith(("dodge", "parry"))
        ):
            return None
        return word in HEADINGS or bool(re.fullmatch(r"[cf]|[ox]+", word)) or bool(trait_spelled(word))

    def _after(self, trait: str, at: int, *, in_specialties: bool) -> tuple[str, Rating | None, int]:
        """Read what follows a trait's name: its rating, its specialties, or nothing."""
        text, start, qualifier = self.text, at, ""
        if is_ability(trait) and (bonus := _BONUS_FIRST.match(text, at)):
            self.reading.specialize(trait, bonus[2], int(bonus[1]))
            return trait, None, bonus.end()
        bracket = _BRACKET.match(text, at)
        if bracket and not rating_at(text, text.index("(", at), self.lone):
            qualifier, at = bracket[1].strip(), bracket.end()
        elif trait == "craft" and (field := self._craft_field(at)):
            qualifier, at = field[1], field.end()

        rating = self._rating(at)
        if rating and qualifier and in_specialties and is_ability(trait) and qualifier.lower() not in _ELEMENTS:
            self.reading.specialize(trait, qualifier, rating.dots)
            return trait, None, rating.end
        if rating:
            end = self._specialties_after(trait, rating.end) if is_ability(trait) else rating.end
            if trait == "craft" and (field := _BRACKET.match(text, rating.end)) and end == rating.end:
                qualifier, end = qualifier or field[1], field.end()
            elif qualifier and trait != "craft":
                self._specialties(trait, qualifier)
            qualifier = " ".join(qualifier.lower().split())[:40] if trait == "craft" else ""
            return f"craft ({qualifier})" if qualifier else trait, rating, end
        if not is_ability(trait):
            return trait, None, start
        if qualifier:
            return trait, None, at if self._specialties(trait, qualifier, bare=in_specialties) else start
        if (leader := re.compile(r" ?[:-] ?").match(text, at)) and (listed := _SPECIALTY.match(text, leader.end())):
            return trait, None, listed.end() if self._specialties(trait, listed[0]) else start
        return trait, None, start

    def _craft_field(self, at: int) -> re.Match[str] | None:
        """`Craft Wood 3` or `Craft: Wood | 3`."""
        field = None if self._rating(at) else _FIELD.match(self.text, at)
        return field if field and not trait_spelled(field[1].split()[0].lower()) and self._rating(field.end()) else None

    def _rating(self, at: int) -> Rating | None:
        leader = _LEADER.match(self.text, at)
        at = leader.end() if leader else at
        if below := _NEXT_LINE.match(self.text, at):
            rating = rating_at(self.text, below.end(), self.lone)
            return rating if rating and _LINE_END.match(self.text, rating.end) else None
        return rating_at(self.text, at, self.lone)

    def _specialties_after(self, ability: str, at: int) -> int:
        """In brackets after the rating, or in the next cell of a table."""
        if bracket := _BRACKET.match(self.text, at):
            bare = ability not in ("craft", "linguistics")
            return (
                bracket.end() if self._specialties(ability, bracket[1], bare=bare) or ability == "linguistics" else at
            )
        cell = re.compile(r" *\| *([^|\n]{1,200})\| *(?=\n|$)").match(self.text, at)
        is_trait = cell and (word := _WORD.search(cell[1])) and trait_spelled(word[0].lower())
        return cell.end() if cell and not is_trait and self._specialties(ability, cell[1]) else at

    def _specialties(self, ability: str, text: str, *, bare: bool = False) -> bool:
        """With `bare`, a name with no number is worth one die."""
        any_found = False
        for part in re.split(r"[,;]", text):
            found = _SPECIALTY.fullmatch(part.strip())
            if _NOT_A_SPECIALTY.search(part) or not (
                found or (bare and re.fullmatch(r"[^\W\d][\w '-]{2,63}", part.strip()))
            ):
                continue
            written = (found["dots"] or found["first"]) if found else "1"
            dots = int(written[-1]) if written[-1].isdigit() else sum(glyph in FULL for glyph in written)
            name = (found["name"] or found["last"]) if found else part
            if self.typed or (0 < dots <= 3 and len(self.reading.specialties) < limits.TRAITS.most):
                self.reading.specialize(ability, name, dots)
            any_found = True
        return any_found


def dots_of(found: Found) -> int:
    """Willpower 4/7 is now and permanent."""
    second = found.rating.second
    return max(found.rating.dots, second) if second and found.trait == "willpower" else found.rating.dots
