"""Recovery rolls and the new day."""

import math
from random import Random

from rules import dice
from rules.durations import minutes
from rules.errors import Refusal
from rules.play import costs
from rules.sheet.model import Sheet, Track

DAY = minutes("24 hours")


def rest(sheet: Sheet, rng: Random, typed: int | None = None, climb: bool = False) -> str:
    roll, play = sheet.next_recovery, sheet.play
    if sheet.track is Track.DEAD:
        raise Refusal("The dead do not recover.")
    if roll is None:
        raise Refusal("No recovery roll is left today. Start a new day.")
    if play.recovered and _room(sheet):
        raise Refusal(f"Share the {play.recovered} points from your last rest first.")
    if climb:
        if not can_climb(sheet):
            raise Refusal("That needs special damage to heal, and every Pool above 0.")
        play.special_damage -= 1
        said = f"Rested {roll.time} and moved up the damage track"
    else:
        face = dice.die(6, rng, typed)
        play.recovered = max(0, face + sheet.recovery_bonus.value)
        said = f"Rested {roll.time}: rolled {face}, for {play.recovered} points"
        if spare := costs.spare_pool(sheet):
            costs.shift(sheet, spare, play.recovered)
        # With one way to share the points, there is nothing to ask.
        if len(_room(sheet)) <= 1 or sum(_room(sheet).values()) <= play.recovered:
            said += f". {share(sheet, suggested_share(sheet))}"
    play.recoveries_used += 1
    pass_time(sheet, 0 if minutes(roll.time) < 1 else minutes(roll.time))  # 0: mid-fight
    if roll.rest == "ten-hours":
        play.repeats = {}
    if roll.rest == "ten-hours" and play.recoveries_used >= len(sheet.recoveries):
        said += f". {new_day(sheet)}"
    return said


def can_climb(sheet: Sheet) -> bool:
    return bool(sheet.play.special_damage) and all(pool.current for pool in sheet.stats)


def _room(sheet: Sheet) -> dict[str, int]:
    return {id: sheet.pools[id].room for id in sheet.recovers if sheet.pools[id].room}


def suggested_share(sheet: Sheet) -> dict[str, int]:
    """Each point to the lowest Pool, so that empty ones come back first."""
    room = _room(sheet)
    points = dict.fromkeys(room, 0)
    for _ in range(min(sheet.play.recovered, sum(room.values()))):
        open_ = (id for id in room if points[id] < room[id])
        points[min(open_, key=lambda id: sheet.pools[id].current + points[id])] += 1
    return points


def share(sheet: Sheet, points: dict[str, int]) -> str:
    room, total, available = _room(sheet), sum(points.values()), sheet.play.recovered
    if total > available:
        raise Refusal(f"That is {total} points, and you have {available} to share.")
    for id, amount in points.items():
        if amount > room.get(id, 0):
            raise Refusal(f"{sheet.pools[id].name} has room for {room.get(id, 0)}.")
    regained = {id: costs.shift(sheet, id, amount) for id, amount in points.items() if amount}
    sheet.play.recovered = available - total if _room(sheet) else 0
    return f"Regained {costs.said(sheet, regained) or 'nothing'}"


def pass_time(sheet: Sheet, elapsed: float) -> None:
    """Ends what has run its course after this many more minutes."""
    play = sheet.play
    durations = {t.id: minutes(t.duration) for t in sheet.toggles if t.id in play.states}
    for id, condition in play.conditions.items():
        durations[id] = min(minutes(condition.duration), DAY if condition.one_roll else math.inf)
    lasted, play.lasted = play.lasted, {}
    for id, duration in durations.items():
        now = lasted.get(id, 0) + elapsed
        if elapsed == DAY:
            now -= now % DAY  # the day's rests were part of it
        if now >= duration:
            play.states.pop(id, None)
            play.conditions.pop(id, None)
        elif now and duration < math.inf:
            play.lasted[id] = now


def new_day(sheet: Sheet) -> str:
    play = sheet.play
    pass_time(sheet, DAY)
    play.day += 1
    play.recoveries_used, play.repeats = 0, {}
    lasting = ("item.", *(f"condition.{id}/" for id in play.conditions))
    play.daily = {slot: values for slot, values in play.daily.items() if slot.startswith(lasting)}
    return f"Day {play.day} begins"
