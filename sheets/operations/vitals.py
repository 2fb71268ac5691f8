"""Pools, damage, recovery and XP."""

from typing import Literal

from rules.build import answers
from rules.build.record import Addition
from rules.content import effects as fx
from rules.errors import Refusal
from rules.play import costs, damage, experience, recovery
from rules.play.state import Small
from rules.words import plural
from sheets.operations.registry import Amount, Change, Remark, Short, play
from sheets.writes import Seat, new_id


@play
def change_pool(seat: Seat, pool: str, change: Change, spend: bool = False) -> str:
    change = -change if spend else change
    if pool not in seat.sheet.pools:
        raise Refusal("There is no such Pool on this sheet.")
    moved, held = costs.shift(seat.sheet, pool, change), seat.sheet.pools[pool]
    if not moved:
        full = "held down by a lasting wound" if held.lasting else "already full"
        raise Refusal(f"{held.name} is {full if change > 0 else 'already at 0'}.")
    return f"{'Regained' if moved > 0 else 'Spent'} {abs(moved)} {held.name}"


@play
def take_damage(
    seat: Seat,
    amount: Amount,
    kind: damage.Kind = "might",
    armor: tuple[str, ...] = (),
    harm: Literal["ordinary", "lasting", "permanent"] = "ordinary",
    wound: Short = "",
) -> str:
    said, lost = damage.take(seat.sheet, amount, kind, armor)
    label = wound or f"{harm.title()} damage"
    if harm == "lasting":
        damage.make_lasting(seat.sheet, new_id(), label, lost)
    elif harm == "permanent" and lost:
        for pool, points in lost.items():
            seat.play.spent[pool] -= points
        effects = tuple(fx.Stat(stat=f"pool.{pool}", add=-points) for pool, points in lost.items())
        answers.add(seat.build, new_id(), Addition(label=label, kind="adjustment", effects=effects))
    return said if harm == "ordinary" else f"{said} ({harm})"


@play
def heal_wound(seat: Seat, id: str, points: Amount = 1) -> str:
    return damage.heal_wound(seat.sheet, id, points)


@play
def move_track(seat: Seat, steps: Change) -> str:
    return damage.move_track(seat.sheet, steps)


@play
def rest(seat: Seat, die: int | None = None, climb: bool = False) -> str:
    return recovery.rest(seat.sheet, seat.write.rng, die, climb)


@play
def share_recovery(seat: Seat, might: Small = 0, speed: Small = 0, intellect: Small = 0) -> str:
    return recovery.share(seat.sheet, {"might": might, "speed": speed, "intellect": intellect})


@play
def mark_recovery(seat: Seat, change: Change) -> str:
    """For a roll that an ability uses up or gives back."""
    used = seat.play.recoveries_used + change
    if not 0 <= used <= len(seat.sheet.recoveries):
        raise Refusal("No recovery roll is left." if change > 0 else "None has been used today.")
    seat.play.recoveries_used = used
    return f"{'Gave up' if change > 0 else 'Got back'} {plural(abs(change), 'recovery roll')}"


@play
def new_day(seat: Seat) -> str:
    return recovery.new_day(seat.sheet)


@play
def change_xp(seat: Seat, change: Change, note: Remark = "") -> str:
    if change > 0:
        experience.award(seat.sheet, change)
    else:
        experience.spend(seat.sheet, -change)
    return f"{'Gained' if change > 0 else 'Spent'} {abs(change)} XP" + (f": {note}" if note else "")


@play
def buy_benefit(seat: Seat, benefit: experience.Benefit, note: Remark = "") -> str:
    return experience.buy_benefit(seat.sheet, benefit, note)
