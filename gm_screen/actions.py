"""What a GM does to characters."""

from gm_screen.encounters import close_encounter
from gm_screen.registry import Who, gm, party_of, seats
from rules.build.record import Label
from rules.play import damage, recovery
from sheets import undo
from sheets.operations import actions, additions, vitals
from sheets.operations.registry import Amount, Change, Remark, Short
from sheets.writes import Write


@gm
def award_xp(write: Write, who: Who, change: Change, note: Remark = "") -> None:
    for seat in seats(write, who):
        seat.say(vitals.change_xp(seat, change, note))


@gm
def deal_damage(write: Write, who: Who, amount: Amount, kind: damage.Kind = "might") -> None:
    for seat in seats(write, who):
        seat.say(vitals.take_damage(seat, amount, kind))


@gm
def move_track(write: Write, who: Who, steps: Change) -> None:
    for seat in seats(write, who):
        seat.say(damage.move_track(seat.sheet, steps))


@gm
def new_day(write: Write, who: Who) -> None:
    if write.table.round:  # before initiative, foes are only being prepared
        close_encounter(write, "A new day ended the encounter")
    for seat in seats(write, who):
        seat.say(recovery.new_day(seat.sheet))
        write.table.excuse(seat.character.id)


@gm
def adjust(
    write: Write,
    who: Who,
    target: actions.Target,
    amount: Change,
    reason: Label,
    duration: Short = "for good",
) -> None:
    for seat in seats(write, who):
        if duration == "for good":
            seat.say(additions.adjust(seat, target, amount, reason))
        else:
            seat.say(actions.add_condition(seat, reason, target, amount, duration))


@gm
def set_away(write: Write, id: str, on: bool = False) -> None:
    seat = write.member(id)
    seat.character.away = on
    write.table.excuse(id)
    seat.say("Marked as away" if on else "Marked as back")


@gm
def undo_event(write: Write, id: int) -> None:
    undo.undo(write, party_of(write).events.filter(id=id).first())
