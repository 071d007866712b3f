"""Finding a thing by its name, as people really type it."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable, Mapping
from functools import lru_cache
from typing import Literal, TypeVar

from rapidfuzz import fuzz, process

from rules import limits
from rules.refusal import Refusal

T = TypeVar("T")

ARROW = "→"  # a suggestion's label is its value, this, and a description
_PUNCTUATION = str.maketrans("‘’`´“”„−–—‐‑", "''''\"\"\"-----", "\u200b\ufeff")
_CONTROL = re.compile(r"[\x00-\x1f\x7f\u202a-\u202e\u2066-\u2069]")


def tidy(text: str) -> str:
    """Users' text on one line, with single spaces."""
    return " ".join((text if text.isprintable() else _CONTROL.sub(" ", text)).split())


def regular(text: str) -> str:
    """The text with one kind of quote, dash, space and digit."""
    if text.isascii():
        return text.replace("`", "'")
    text = text.translate(_PUNCTUATION)
    # Piece by piece, since the time to reorder a run of combining marks grows with its square.
    return "".join(unicodedata.normalize("NFKC", text[at : at + 256]) for at in range(0, len(text), 256))


@lru_cache(maxsize=16_384)
def fold(name: str) -> str:
    """What two spellings of one name have in common."""
    return tidy(regular(name)).casefold().strip("\"' ")


def unlabelled(typed: str) -> str:
    return typed.partition(ARROW)[0].strip()


def new_name(typed: str) -> str:
    name = tidy(unlabelled(typed))
    limits.NAME.check(len(name))
    if not fold(name):
        raise Refusal("A name needs at least one letter.")
    return name


def split(typed: str) -> list[str]:
    """The parts of a list."""
    return [part for part in map(tidy, re.split(r"[,;\n]", typed)) if part]


def matches(typed: str, names: Iterable[str]) -> list[str]:
    """The names that fit best: whole, else by their start, else anywhere."""
    wanted = fold(unlabelled(typed))
    inside = [name for name in names if wanted in fold(name)]
    starting = [name for name in inside if fold(name).startswith(wanted)]
    return [name for name in starting if fold(name) == wanted] or starting or inside


def pick(typed: str, options: Mapping[str, T], what: str) -> T:
    found = matches(typed, options)
    if len(found) == 1:
        return options[found[0]]
    if found:
        raise which(what, found)
    raise Refusal(f"There is no {what} called “{quoted(typed)}”.{nearest(typed, options)}")


def choose(typed: str, options: Iterable[T], what: str) -> T:
    """Pick among words."""
    return pick(typed, {str(option): option for option in options}, what)


def numbered(things: Iterable[tuple[str, T]]) -> dict[str, T]:
    """By name. Where several share one, each is numbered, so that the bare name gets a question."""
    pairs = list(things)
    totals, seen = Counter(fold(name) for name, _ in pairs), Counter[str]()
    named = {}
    for name, thing in pairs:
        seen[fold(name)] += 1
        named[f"{name} ({seen[fold(name)]})" if totals[fold(name)] > 1 else name] = thing
    return named


def which(what: str, names: Iterable[str]) -> Refusal:
    found = list(names)
    shown = [*found[:8], f"one of {len(found) - 8} more"] if len(found) > 9 else found
    return Refusal(f"Which {what}: {listed(shown, 'or')}?")


def nearest(typed: str, names: Iterable[str]) -> str:
    best = process.extractOne(typed[:100], list(names), scorer=fuzz.ratio, processor=fold, score_cutoff=55)
    return f" Did you mean {best[0]}?" if best else ""


def quoted(typed: str) -> str:
    """Users' words, short enough to repeat in a refusal."""
    text = tidy(typed)
    return text if len(text) <= 64 else f"{text[:63]}…"


def listed(things: Iterable[str], joiner: str = "and") -> str:
    *most, last = list(things) or [""]
    return f"{', '.join(most)} {joiner} {last}" if most else last


def commas(*parts: str) -> str:
    """Empty parts are left out."""
    return ", ".join(filter(None, parts))


def counted(count: int, one: str, many: str = "") -> str:
    return f"{count:,} {one if count == 1 else many or one + 's'}"


def mention(sigil: Literal["#", "@"], snowflake: int) -> str:
    """A channel or a person inside plain text, marked with characters that users' text never keeps."""
    return f"\x02{sigil}{snowflake}\x03"


def signed(amount: int) -> str:
    return f"{amount:+}".replace("-", "−")
