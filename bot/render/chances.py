"""Odds, and dice against expectation. A chart shows nothing that the text does not."""

from functools import partial

from bot.actions.events import Fairness, Odds
from bot.render import pictures
from bot.render.message import File, Message, bold, plain, show

WORTH_SHOWING = 0.005
LISTED = 30


@show.register
def odds(event: Odds, message: Message) -> None:
    message.say(f"{bold(event.title)}: {plain(' '.join(event.facts[0]).lower())}")
    message.say(" · ".join(plain(f"{name} {value}") for name, value in event.facts[1:]))
    if event.options:
        message.note("What more would buy: dice, success, and what to expect")
    for option in event.options:
        message.say(f"`{option.name}` {option.dice} dice, {option.success:.1%}, {event.measure} {option.expected:.2f}")
    floor = min(WORTH_SHOWING, max(event.chances) / 20)
    likely = [n for n, chance in enumerate(event.chances) if chance >= floor]
    first, chances = event.least + likely[0], event.chances[likely[0] : likely[-1] + 1]
    step = -(-len(chances) // LISTED)
    bands = [(first + n, chances[n : n + step]) for n in range(0, len(chances), step)]
    spread = ", ".join(f"{at}{f' to {at + len(band) - 1}' if step > 1 else ''}: {sum(band):.0%}" for at, band in bands)
    message.say(f"-# {event.measure.capitalize()} {spread}")
    title = (
        f"Chance of each {event.measure}" if event.measure in ("total", "threshold") else f"Chances of {event.measure}"
    )
    draw = partial(
        pictures.bars, title, first, [100 * each for each in chances], dim_first=first == 0 and event.measure != "total"
    )
    message.files.append(File("odds.png", draw, f"A bar chart. {title}: {spread}"))


@show.register
def fairness(event: Fairness, message: Message) -> None:
    rolled = sum(event.counts)
    message.say(f"{bold(event.whose)}: {rolled:,} dice. {event.verdict}")
    message.say(f"{sum(event.counts[6:]) / rolled:.1%} showed 7 or more, where 40% is expected")
    spread = ", ".join(f"{face}s: {count:,}" for face, count in enumerate(event.counts, 1))
    message.say(f"-# {spread} · expected {rolled / 10:,.1f} of each")
    draw = partial(pictures.bars, "Faces rolled, against expectation", 1, event.counts, even=rolled / 10)
    message.files.append(File("dice.png", draw, f"A bar chart of faces rolled. {spread}."))
