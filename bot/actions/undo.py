"""Undo and amend. Both read the journal, so no feature has code of its own for either."""

import re
from contextlib import suppress

from bot.actions import settle
from bot.actions.events import Asked, Offer, Quoted, Said, Undone
from bot.actions.table import AMENDABLE, Amendment, Script, Table
from bot.store.journal import Entry
from rules.names import fold, tidy, unlabelled
from rules.refusal import Refusal
from rules.waiting import Notice
from rules.words import Words, parse_one

_PARTS = re.compile(r"\b(defense|defence|duration)\b:?")
QUICK_AMENDMENTS = ("s0", "s1", "s2", "s3", "dv-1", "dv+1", "dv+2")


def _entry(table: Table, entry_id: int) -> Entry:
    entry = table.transaction.journal.get(entry_id)
    if entry is None or entry.game != table.game_id:
        raise Refusal("That action is no longer in this game's journal.")
    if entry.undone:
        raise Refusal("That has been undone already.")
    return entry


def _revert(table: Table, entry: Entry) -> None:
    if changed := table.transaction.revert(entry.changes):
        shelf, key = changed
        character = table.game.characters.get(key) if shelf == "characters" else None
        what = (
            table.viewer.name(character)
            if character
            else {"fights": "the fight", "waiting": "its decision"}.get(shelf, "something that it touched")
        )
        raise Refusal(f"A later action has changed {what} since. Undo that one first.")
    stale = [
        key
        for key, each in table.game.waiting.items()
        if isinstance(each.question, Notice) and each.question.entry == entry.id
    ]
    for key in stale:
        del table.game.waiting[key]


def undo(table: Table, entry_id: int | None) -> None:
    journal = table.transaction.journal
    entry = (
        _entry(table, entry_id) if entry_id else journal.last_change(table.game_id, table.place.channel, table.viewer)
    )
    if entry is None or not entry.undoable:
        raise Refusal("There is nothing to undo.")
    if not table.storyteller and entry.user != table.caller.id:
        raise Refusal("That was someone else's action. They, or a Storyteller, can undo it.")
    if not table.storyteller and entry.dice:
        raise Refusal("Dice were rolled or shown, so only a Storyteller can undo that.")
    _revert(table, entry)
    if loose := table.game.loose_end():
        raise Refusal(f"A later action depends on that one: {loose}. Undo that first.")
    journal.revise(entry.id, undone=True)
    table.undoable, table.restored, table.secret = False, True, not entry.open
    table.announce_turn = any(shelf == "fights" for _, shelf, *_ in entry.changes)
    table.taken_back.append(entry)
    table.tell(Undone(entry.text_for))


def _latest_test(table: Table, entry_id: int | None) -> list[Entry]:
    """A test, and all that came of it."""
    journal = table.transaction.journal
    last = _entry(table, entry_id) if entry_id else journal.last_test(table.game_id, table.place.channel, table.viewer)
    test = journal.get(last.test) if last and last.test else None
    if test is None or test.undone or test.action not in AMENDABLE or not test.request:
        raise Refusal("There is no test here to amend.")
    return journal.following(test)


def _read_amendment(table: Table, typed: str, test: Entry) -> dict[str, str]:
    first, *rest = _PARTS.split(fold(unlabelled(typed)))
    words = {"test": first} | {part.replace("ce", "se"): text for part, text in zip(rest[::2], rest[1::2], strict=True)}
    words = {part: text.strip(" ,;") for part, text in words.items() if text.strip(" ,;")}
    if not words:
        raise Refusal("Amend it how? Try s3, dv+2, +2s cost 4m, defense s1 or duration 2 hours.")
    if not table.storyteller:
        added = parse_one(first)
        allowed = Words(
            added.text,
            automatic=added.automatic,
            cost_motes=added.cost_motes,
            cost_willpower=added.cost_willpower,
            pool=added.pool,
        )
        if test.user != table.caller.id or added != allowed or rest:
            raise Refusal("Whoever rolled may add successes, as in +2s cost 4m. Anything else is for a Storyteller.")
    return words


def amend(table: Table, typed: str, entry_id: int | None) -> None:
    """Take the test back with all that followed, and play it again with the same dice and the new words."""
    chain = _latest_test(table, entry_id)
    test = chain[0]
    words = _read_amendment(table, typed, test)
    faces: dict[str, list[int]] = {}
    earlier: dict[str, str] = {}
    for entry in chain:
        faces |= entry.faces
        earlier = entry.request.get("amended", earlier)
    for entry in reversed(chain):
        _revert(table, entry)
    words = earlier | {
        part: text if part == "duration" else f"{earlier.get(part, '')} {text}" for part, text in words.items()
    }

    script = table.script
    _replay(table, test, faces, words)
    for entry in chain[1:]:
        if entry.action != "amend":
            with suppress(Refusal), table.whole_or_not_at_all():  # an answer may no longer be called for
                _replay(table, entry, faces, words)
    # A prompt that was answered in the replay is no longer worth showing.
    table.told = [
        (event, circle)
        for event, circle in table.told
        if not isinstance(event, Asked) or event.waiting.key in table.game.waiting
    ]
    table.told.insert(0, (Said(None, f"Amended with {tidy(unlabelled(typed))}:"), table.circle))
    table.script, table.step, table.test = script, table.id, test.id
    script.amended, table.secret = words, not all(entry.open for entry in chain)
    table.dice.used = table.announce_turn = True


def _replay(table: Table, entry: Entry, faces: dict[str, list[int]], words: dict[str, str]) -> None:
    request = entry.request
    table.step, table.keys, table.script = entry.id, 0, Script()
    table.amendment = Amendment(list(request["actors"]), request["tests"] if entry.test == entry.id else 0, words)
    table.dice.begin(entry.id, faces)
    with table.speaking_for(entry.user, storyteller=request["storyteller"]):
        AMENDABLE[entry.action](table, *request["arguments"])
        settle.move_on(table)


def offer_amendments(table: Table, entry_id: int) -> None:
    table.require_storyteller()
    _latest_test(table, entry_id)
    labels = {each: f"Stunt {each[1]}" if each[0] == "s" else f"DV {each[2:]}" for each in QUICK_AMENDMENTS}
    wanted = QUICK_AMENDMENTS if table.settings.system == "uncouth" else QUICK_AMENDMENTS[:4]
    offers = tuple(Offer(labels[each], "amend", f"{entry_id}:{each}") for each in wanted)
    table.tell(Said(None, "Regrade it; the dice are kept. /amend takes anything else.", offers=offers))


def show_working(table: Table, entry_id: int) -> None:
    entry = table.transaction.journal.get(entry_id)
    if entry is None or entry.game != table.game_id:
        raise Refusal("That action is no longer in this game's journal.")
    table.tell(Quoted([entry.text_for(table.viewer)]))
