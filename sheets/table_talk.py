"""What passes between a sheet and its party's table."""

from dataclasses import dataclass
from typing import Any

from parties.table import MOST_HITS, Answer, Call, Hit, Intrusion, Table
from rules.errors import Refusal
from rules.play import rolls
from rules.play.state import RollRecord
from rules.play.tasks import TARGET_A_STEP
from sheets.writes import Seat


@dataclass
class Asked:
    """A call for a roll, with only what the player may know."""

    id: str
    task: str
    name: str
    stat: str
    attacker: str
    difficulty: int | None
    damage: int = 0


@dataclass
class Prompts:
    intrusions: dict[str, Intrusion]
    calls: list[Asked]
    blows: list[Asked]  # failed defenses, whose damage is still to be taken
    dodged: dict[str, str]  # attackers that missed, by call
    turn: str
    intrusion_range: int


def prompts_for(table: Table, character: str) -> Prompts:
    def asked(id: str, call: Call, damage: int = 0) -> Asked:
        shown = None if call.hidden else call.difficulty
        return Asked(id, call.task, call.name, call.stat, call.attacker, shown, damage)

    calls = table.all_calls().items()
    return Prompts(
        intrusions={id: i for id, i in table.intrusions.items() if i.character == character},
        calls=[asked(id, call) for id, call in calls if character in call.waiting],
        blows=[asked(id, call, call.damage) for id, call in calls if call.hurts(character)],
        dodged={
            id: call.attacker
            for id, call in calls
            if call.attacker and character in call.answers and call.succeeded(character)
        },
        turn=_turn(table, character),
        intrusion_range=table.intrusion_range,
    )


def _turn(table: Table, character: str) -> str:
    rolled = table.initiative and table.initiative.answers.get(character)
    faster = [foe.initiative > rolled.total for foe in table.standing.values()] if rolled else []
    if not faster:
        return f"Round {table.round}." if table.round else ""
    when = "after" if all(faster) else "after some of" if any(faster) else "before"
    return f"Round {table.round}. You act {when} the foes."


def open_call(seat: Seat, id: str) -> Call:
    call = seat.write.table.all_calls().get(id)
    if call is None or seat.character.id not in call.waiting:
        raise Refusal("The GM is no longer waiting for that roll.")
    return call


def report_roll(seat: Seat, call_id: str = "") -> None:
    """Tells the table of the seat's latest roll or reroll."""
    record, table, id = seat.play.roll, seat.write.table, seat.character.id
    if record is None or seat.write.party is None:
        return
    first = not record.touch
    record.call, record.touch = call_id or record.call, record.touch or seat.write.key
    outcome = rolls.read(record)
    if call := table.all_calls().get(record.call):
        call.waiting = [other for other in call.waiting if other != id]
        call.answers[id] = _answer(outcome)
    table.free_intrusions = [other for other in table.free_intrusions if other != id]
    if outcome.intrusion:
        table.free_intrusions.append(id)
    if not first:  # so that a hit is never dealt out twice
        revise(table, record)
    elif table.foes and outcome.damage is not None:
        table.hits[record.touch] = Hit(
            name=f"{seat.sheet.name}’s {record.name}",
            **_figures(outcome),
            damage_on_miss=record.damage_on_miss,
            ignores_armor=record.ignores_armor,
            mental=record.mental,
            area=record.area,
            round=table.round,
        )
        table.hits = dict(list(table.hits.items())[-MOST_HITS:])


def revise(table: Table, record: RollRecord) -> None:
    """Whatever the table still holds of this roll takes its result as it now stands."""
    outcome = rolls.read(record)
    if hit := table.hits.get(record.touch):
        table.hits[record.touch] = hit.model_copy(update=_figures(outcome))
    if call := table.all_calls().get(record.call):
        for id, answer in call.answers.items():
            if answer.touch == record.touch:
                call.answers[id] = _answer(outcome)


def _answer(outcome: rolls.Outcome) -> Answer:
    total = outcome.total + TARGET_A_STEP * outcome.record.steps
    return Answer(die=outcome.die, beats=outcome.beats, total=total, touch=outcome.record.touch)


def _figures(outcome: rolls.Outcome) -> dict[str, Any]:
    """The part of a hit that hangs on the die."""
    plain = outcome.damage_with_effect if outcome.effect else outcome.damage
    return {"beats": outcome.beats, "damage": outcome.damage, "plain_damage": plain}
