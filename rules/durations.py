"""Spans of time by the calendar of Creation, and how long an effect lasts."""

import re
from dataclasses import dataclass
from typing import Literal, get_args

from rules.names import counted, fold, quoted, unlabelled
from rules.refusal import Refusal

MINUTE, HOUR, DAY = 60, 3_600, 86_400
WEEK, MONTH, YEAR = 7 * DAY, 28 * DAY, 425 * DAY
ROUND = 5

_CALENDAR = {"year": YEAR, "month": MONTH, "week": WEEK, "day": DAY, "hour": HOUR, "minute": MINUTE, "second": 1}
_COUNTED_IN_TICKS = {"tick": 1, "round": ROUND}
_UNITS = _CALENDAR | _COUNTED_IN_TICKS | {"night": 8 * HOUR}
_SHORT_UNITS = {"m": "minute", "hr": "hour", "yr": "year", "wk": "week", "overnight": "night"}
_PART = re.compile(r"(?:(\d{1,6}(?:\.\d{1,3})?) ?|(?:an?|one) )?([a-z]+)(?:,? and |, ?| )?")

Occasion = Literal["next test", "next defense", "next roll", "scene", "story", "calibration", "until ended"]


@dataclass(frozen=True)
class Duration:
    until: Occasion | Literal["ticks", "time"]
    seconds: int = 0

    @property
    def timed(self) -> bool:
        return self.until in ("ticks", "time")

    def __str__(self) -> str:
        if self.timed:
            return counted(self.seconds, "tick") if self.until == "ticks" else span_name(self.seconds)
        return {"calibration": "until Calibration", "scene": "the scene", "story": "the story"}.get(
            self.until, self.until
        )


SCENE = Duration("scene")
UNTIL_ENDED = Duration("until ended")


def span_name(seconds: int) -> str:
    """The two largest units of a span."""
    parts = []
    for unit, length in _CALENDAR.items():
        count, seconds = divmod(seconds, length)
        if count:
            parts.append(counted(count, unit))
    return " ".join(parts[:2]) or "no time"


def read_span(typed: str) -> Duration:
    text = fold(unlabelled(typed)).removeprefix("for ")
    unreadable = Refusal(f"“{quoted(typed)}” is not a span of time. Try 10 ticks, 2 hours or 1 day.")
    seconds, units, at = 0.0, set(), 0
    while at < len(text):
        if not (part := _PART.match(text, at)):
            raise unreadable
        word = part[2] if part[2] == "s" else part[2].removesuffix("s")
        fits = [unit for unit in _UNITS if unit.startswith(_SHORT_UNITS.get(word, word))]
        if len(fits) != 1:
            raise unreadable
        seconds += float(part[1] or 1) * _UNITS[fits[0]]
        units.add(fits[0])
        at = part.end()
    if seconds < 1:
        raise unreadable
    return Duration("ticks" if units <= _COUNTED_IN_TICKS.keys() else "time", round(seconds))


def read_duration(typed: str, default: Duration = SCENE) -> Duration:
    text = re.sub(
        r"^(?:(?:for|until|the|this|end of|one|a|1) )+", "", fold(unlabelled(typed)).replace("defence", "defense")
    )
    if not text:
        return default
    if text in ("ended", "indefinite", "permanent", "forever"):
        return UNTIL_ENDED
    for occasion in get_args(Occasion):
        if text == occasion:
            return Duration(occasion)
    try:
        return read_span(typed)
    except Refusal:
        raise Refusal(
            f"“{quoted(typed)}” is not a duration. "
            "Try next test, next defense, 10 ticks, 2 hours, scene, story or until ended."
        ) from None
