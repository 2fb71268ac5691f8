"""An encounter as a whole: preparing it, initiative, rounds and its end."""

from typing import NamedTuple

from gm_screen.calls import ask
from gm_screen.foes import enter
from gm_screen.members import members_of
from gm_screen.registry import EVERYONE, gm, party_of
from parties.table import Call, Table
from rules.build.record import Label
from rules.durations import minutes
from rules.errors import Refusal
from rules.play import using
from rules.words import plural
from sheets import access
from sheets.operations.actions import end_condition
from sheets.writes import NeedsConfirming, Write

MOST_PREPARED = 20


class Turn(NamedTuple):
    name: str
    total: int
    is_player: bool


def order(table: Table, names: dict[str, str]) -> list[Turn]:
    """Highest first. A foe stands at its target number, and a player wins a tie (ruling 40)."""
    if table.initiative is None:
        return []
    rolled = table.initiative.answers.items()
    turns = [Turn(names[id], answer.total, True) for id, answer in rolled if id in names]
    turns += [Turn(foe.name, foe.initiative, False) for foe in table.standing.values()]
    return sorted(turns, key=lambda turn: (-turn.total, not turn.is_player))


@gm
def set_aside(write: Write, name: Label) -> None:
    table = write.table
    if not table.foes or table.round:
        raise Refusal("Add foes first, and set them aside before initiative is rolled.")
    if name in table.prepared and not write.confirmed:
        raise NeedsConfirming(f"This replaces the encounter that is already called “{name}”.")
    if name not in table.prepared and len(table.prepared) >= MOST_PREPARED:
        raise Refusal(f"At most {MOST_PREPARED} encounters can be prepared. Discard one first.")
    table.prepared[name] = list(table.foes.values())
    table.foes, table.hits = {}, {}
    write.say(f"Prepared “{name}”", secret=True)


def _require_prepared(table: Table, name: str) -> None:
    if name not in table.prepared:
        raise Refusal("That encounter has been discarded.")


@gm
def bring_in(write: Write, name: Label) -> None:
    """The encounter stays prepared, to be used again."""
    _require_prepared(write.table, name)
    for foe in write.table.prepared[name]:
        enter(write.table, foe)
    write.say(f"Brought in “{name}”", secret=True)


@gm
def discard_prepared(write: Write, name: Label) -> None:
    _require_prepared(write.table, name)
    del write.table.prepared[name]
    write.say(f"Discarded “{name}”", secret=True)


@gm
def call_initiative(write: Write) -> None:
    write.table.initiative = call = Call(task="skill:initiative", name="Initiative", stat="speed")
    write.table.round = write.table.round or 1
    ask(write, (EVERYONE,), call)


@gm
def next_round(write: Write) -> None:
    write.table.keep_to(access.member_ids(party_of(write)))
    write.table.clear_finished()
    write.table.round += 1
    write.refresh_members()
    write.say(f"Round {write.table.round}")


def _is_brief(duration: str) -> bool:
    """A minute or less, or the fight. What lasts until a recovery roll counts as 0, and stays."""
    return 0 < minutes(duration) <= 1


def _end_brief_effects(write: Write) -> None:
    for member in members_of(party_of(write)):
        if not member.counted:
            continue
        for toggle in member.sheet.toggles:
            if toggle.id in member.sheet.play.states and _is_brief(toggle.duration):
                seat = write.member(member.id)
                seat.say(using.switch(seat.sheet, toggle.id, False))
        for id, condition in member.sheet.play.conditions.items():
            if _is_brief(condition.duration):
                seat = write.member(member.id)
                seat.say(end_condition(seat, id))


@gm
def end_encounter(write: Write) -> None:
    table = write.table
    owed = any(call.is_open for call in table.calls.values() if call.attacker)
    if (owed or table.standing) and not write.confirmed:
        lost = (
            "An attack is still to be rolled or taken" if owed else "Some foes are still standing"
        )
        raise NeedsConfirming(f"{lost}. Ending the encounter clears it all.")
    close_encounter(write, "The encounter ended")


def close_encounter(write: Write, said: str) -> None:
    table = write.table
    rounds = f" after {plural(table.round, 'round')}" if table.round else ""
    table.foes, table.hits, table.initiative, table.round = {}, {}, None, 0
    table.calls = {id: call for id, call in table.calls.items() if not call.attacker}
    table.clear_finished()
    table.encounters_ended += 1
    _end_brief_effects(write)
    write.refresh_members()
    write.say(said + rounds)
