"""Rolls, abilities, states and conditions."""

from typing import Annotated, Literal

from pydantic import Field

from rules.build import answers
from rules.build.record import Label
from rules.content import effects as fx
from rules.errors import Refusal
from rules.play import rolls, tasks, using
from rules.play.state import Condition
from sheets import table_talk
from sheets.models import Event
from sheets.operations.registry import Change, Short, play
from sheets.writes import Seat, new_id

MOST_CONDITIONS = 50


@play
def roll(
    seat: Seat, attempt: tasks.Attempt, die: int | None = None, anyway: bool = False, call: str = ""
) -> str:
    table = seat.write.table
    asked = table_talk.open_call(seat, call) if call else None
    if asked and asked.difficulty is not None:
        attempt.difficulty = None if asked.hidden else asked.difficulty
    plan = tasks.plan(seat.sheet, attempt)
    # Someone who cannot dodge must still be able to answer.
    said = rolls.roll(
        seat.sheet, plan, seat.write.rng, die, table.intrusion_range, anyway, bool(asked)
    )
    seat.kind = Event.Kind.ROLL
    table_talk.report_roll(seat, call)
    return said


@play
def reroll(seat: Seat, die: int | None = None) -> str:
    said = rolls.reroll(seat.sheet, seat.sheet, seat.write.rng, die)
    seat.kind = Event.Kind.ROLL
    table_talk.report_roll(seat)
    return said


@play
def use(seat: Seat, attempt: tasks.Attempt) -> str:
    return using.use(seat.sheet, tasks.plan(seat.sheet, attempt))


@play
def switch(seat: Seat, id: str, on: bool = False, effort: tasks.Levels = 0) -> str:
    return using.switch(seat.sheet, id, on, effort)


@play
def skip_aftermath(seat: Seat, id: str) -> str:
    toggle = using.find_toggle(seat.sheet, id)
    seat.play.ended = [ended for ended in seat.play.ended if ended != id]
    return f"No aftermath of {toggle.name}"


@play
def prepare(seat: Seat, spell: str, instead_of: str = "") -> str:
    return using.prepare(seat.sheet, spell, instead_of)


@play
def choose_today(seat: Seat, slot: str, value: Short = "", typed: Short = "") -> str:
    asked = seat.sheet.slots.get(slot)
    if asked is None or not asked.daily:
        raise Refusal("That choice is no longer open.")
    option = answers.pick(
        seat.play.daily, asked, answers.typed_value(asked, typed) if typed else value
    )
    return f"{asked.source}: chose {option.name}"


def modifier(target: str, amount: int) -> fx.Effect:
    """A form's target is a number, such as `edge.might`, or a change to a task: `ease:all`."""
    kind, _, task = target.partition(":")
    if kind == "damage":
        return fx.Attack(attack=task, add=amount)
    if task == "attacks":
        return fx.Attack.model_validate({"attack": "all", kind: amount})
    if kind in ("ease", "asset", "bonus"):
        return fx.Roll.model_validate({"roll": task, kind: amount})
    return fx.Stat(stat=target, add=amount)


Target = Annotated[
    str,
    Field(
        pattern=r"^((pool|edge|effort_cost)\.[a-z-]{1,40}|effort|armor|armor_cost|cyphers|recovery"
        r"|(ease|asset):[^$]{1,80}|bonus:all|damage:[\w -]{1,80})$"
    ),
]


@play
def add_condition(
    seat: Seat,
    label: Label,
    target: Target | Literal["none"] = "none",
    amount: Change = 0,
    duration: Short = "",
) -> str:
    effects = (modifier(target, amount),) if amount and target != "none" else ()
    one_roll = duration == "next roll"
    return give_condition(
        seat, Condition(label=label, duration=duration, effects=effects, one_roll=one_roll)
    )


def give_condition(seat: Seat, condition: Condition) -> str:
    if len(seat.sheet.play.conditions) >= MOST_CONDITIONS:
        raise Refusal(f"A character has at most {MOST_CONDITIONS} conditions at a time.")
    seat.play.conditions[new_id()] = condition
    return condition.label + (f" ({condition.duration})" if condition.duration else "")


@play
def end_condition(seat: Seat, id: str) -> str:
    if id not in seat.sheet.play.conditions:
        raise Refusal("That has already ended.")
    return f"{seat.play.conditions.pop(id).label} ended"
