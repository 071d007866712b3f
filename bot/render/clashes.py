"""Abstract attacks, Contests and surprise."""

from bot.actions.events import Clashed, Met
from bot.render import working
from bot.render.message import Message, plain, show
from rules.abstract.conflict import EXTRAORDINARY
from rules.abstract.contests import Match
from rules.names import counted
from rules.resources import NOTHING


@show.register
def clashed(event: Clashed, message: Message) -> None:
    clash, viewer = event.clash, message.viewer
    for met in event.met:
        message.say(_headline(message, event, met))
    if viewer.sees_figures(event.attacker):
        message.say(*working.dice(clash.roll, f" → {working.successes(clash.roll)}"))
    seen = [met for met in event.met if viewer.sees(met.who)]
    for met in seen:
        _answer(message, event, met)
    gained = clash.pool.reward if clash.visible == "all" else NOTHING
    message.note(*working.own_working(message, event.attacker, clash.pool, gained))
    for met in seen:
        if met.pool and (own := working.own_working(message, met.who, met.pool, met.pool.reward)):
            message.note(f"{plain(met.who.name)}: {own[0]}", *own[1:])


def _headline(message: Message, event: Clashed, met: Met) -> str:
    attacker, defender, purpose = message.name(event.attacker), message.name(met.who), event.clash.purpose
    social, won = event.clash.side.category == "social", sum(margin > 0 for margin in met.margins)
    if met.who.crowd and not met.match:
        verb = {"attack": "sways" if social else "hits", "contest": "beats", "surprise": "catches out"}[purpose]
        drawn = met.margins.count(0) if purpose == "contest" else 0
        return f"{attacker} {verb} **{won:,} of {len(met.margins):,}** {defender}{f', and draws with {drawn:,}' * bool(drawn)}"

    margin = met.margins[0]
    by = f" by {abs(margin)}" * (message.viewer.sees_figures(event.attacker) and message.viewer.sees_figures(met.who))
    if purpose == "attack" and won:
        return f"{attacker} {'sways' if social else 'hits'} {defender} for **{met.levels[0]} {'Obligation' if social else 'damage'}**"
    if purpose == "attack":
        narrates = ": an extraordinary defense, theirs to narrate" * (-margin >= EXTRAORDINARY)
        return f"{defender} holds off {attacker}{narrates}"
    if purpose == "surprise":
        return (
            f"{attacker} surprises {defender}, who is Disadvantaged on their next roll"
            if won
            else f"{defender} is not surprised by {attacker}"
        )
    result = (
        f"{attacker} and {defender} draw"
        if not margin
        else f"{attacker} beats {defender}{by}"
        if won
        else f"{defender} beats {attacker}{by}"
    )
    return result + (_standing(message, event, met, met.match) if met.match else "")


def _standing(message: Message, event: Clashed, met: Met, match: Match) -> str:
    own, other = match.scores[event.attacker.key], match.scores[met.who.key]
    leader = message.name(event.attacker if own > other else met.who)
    unit = "net successes" if match.scored_by == "net" else "rounds won"
    verdict = (
        ("It is a draw" if match.over else "They are level")
        if own == other
        else f"{leader} {'wins' if match.over else 'leads'}"
    )
    return f"\nRound {match.played} of {match.rounds}. {verdict}, {max(own, other)} to {min(own, other)} in {unit}"


def _answer(message: Message, event: Clashed, met: Met) -> None:
    name, figures = plain(met.who.name), message.viewer.sees_figures(met.who)
    if met.roll and figures:
        message.say(
            *(
                f"{name}, {text}"
                for text in working.dice(
                    met.roll, f" → {working.successes(met.roll)}{f' ({met.note})' * bool(met.note)}"
                )[:2]
            ),
            "",
        )
    elif met.pool and figures:
        message.say(f"{name}, {counted(met.pool.dice, 'die', 'dice')} each{f'; {met.note}' if met.note else ''}")
    elif met.note:
        message.say(f"{name}: {met.note}")
    if event.clash.purpose == "attack" and (any(met.levels) or met.who.crowd):
        debt = next((each.amount for each in met.who.debts if each.to.key == event.attacker.key), 0)
        owes = f", owes {plain(message.viewer.name(event.attacker))} {debt:,} in all" * (
            event.clash.side.category == "social" and bool(debt)
        )
        state = f"{name}: {working.health(message, met.who, 'abstract')}{owes}"
        message.say(state, state, state * bool(met.who.crowd))
