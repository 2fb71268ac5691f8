"""What a GM does to characters."""

from typing import Annotated, Literal

from pydantic import Field

from gm_screen.registry import EVERYONE, Who, gm, party_of, seats
from parties.models import GmNote
from parties.table import MOST_CALLS, Call, Intrusion
from rules.build.choices import LONGEST_TYPED
from rules.build.record import Label
from rules.content import effects as fx
from rules.errors import Refusal
from rules.play import damage, experience, recovery
from rules.play.state import Notes, Prose
from rules.play.tasks import Difficulty
from rules.sheet.skills import ALWAYS_SHOWN, usual_stat
from rules.words import capital, listing
from sheets import access, undo
from sheets.operations import actions, additions, vitals
from sheets.operations.registry import Amount, Change, Remark, Short
from sheets.operations.story import NotesText
from sheets.writes import Write, new_id

MOST_INTRUSIONS = 50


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
def intrude(write: Write, who: Who, text: Prose = "", group: bool = False) -> None:
    about = f": {text}" if text else ""
    for seat in seats(write, who or ((EVERYONE,) if group else ())):
        if group:
            experience.award(seat.sheet, 1)
            seat.say(f"Gained 1 XP from a group intrusion{about}")
        elif len(write.table.intrusions) >= MOST_INTRUSIONS:
            raise Refusal("Too many intrusions are waiting. Withdraw some first.")
        else:
            write.table.intrusions[new_id()] = Intrusion(character=seat.character.id, text=text)
            seat.say("Was offered a GM intrusion")


@gm
def set_intrusion_range(write: Write, highest: Annotated[int, Field(ge=1, le=20)]) -> None:
    write.table.intrusion_range = highest
    write.refresh_members()
    write.say(f"Intrusions now come on {'a 1' if highest == 1 else f'1 to {highest}'}")


def ask(write: Write, who: Who, call: Call) -> None:
    """Puts a call on the chosen sheets. Saving a seat is what wakes its page."""
    asked = seats(write, who)
    call.waiting = [seat.character.id for seat in asked]
    shown = call.difficulty is not None and not call.hidden
    lead = f"{call.attacker} attacks: {call.name}" if call.attacker else f"Call for {call.name}"
    names = listing(seat.character.name for seat in asked)
    write.say(f"{lead}{f' at difficulty {call.difficulty}' if shown else ''}, for {names}")


def open_call(write: Write, who: Who, call: Call) -> None:
    calls = write.table.calls
    # Room is made by the oldest call that nobody owes anything to.
    done = (
        id for id, old in calls.items() if not old.waiting and not any(map(old.hurts, old.answers))
    )
    if len(calls) >= MOST_CALLS and not calls.pop(next(done, ""), None):
        raise Refusal("Too many rolls are waiting. Close some first.")
    ask(write, who, call)
    calls[new_id()] = call


@gm
def call_for_roll(
    write: Write,
    who: Who,
    task: Annotated[str, Field(max_length=LONGEST_TYPED)],
    stat: fx.StatName | None = None,
    difficulty: Difficulty | None = None,
    hidden: bool = False,
) -> None:
    name = task.lower()
    guess = ALWAYS_SHOWN.get(name) or usual_stat(seats(write, who)[0].catalog, name)
    key = f"stat:{name}" if name in fx.STATS else f"skill:{name}"
    call = Call(
        task=key, name=capital(name), stat=stat or guess, difficulty=difficulty, hidden=hidden
    )
    open_call(write, who, call)


@gm
def withdraw(write: Write, what: Literal["call", "intrusion", "hit", "free"], id: str) -> None:
    table = write.table
    if what == "free":
        table.free_intrusions = [other for other in table.free_intrusions if other != id]
    elif what == "hit":
        table.hits.pop(id, None)
    elif table.calls.pop(id, None) or table.intrusions.pop(id, None):
        write.refresh_members()


@gm
def set_away(write: Write, id: str, on: bool = False) -> None:
    seat = write.member(id)
    seat.character.away = on
    write.table.excuse(id)
    seat.say("Is away" if on else "Is back")


@gm
def edit_notes(write: Write, version: str, about: str = "", text: NotesText = "") -> None:
    row, notes = _notes(write, about)
    notes.edit(text, version)
    row.notes = notes.model_dump_json()
    row.save()


@gm
def dismiss_other_notes(write: Write, about: str = "") -> None:
    row, notes = _notes(write, about)
    row.notes = Notes(text=notes.text).model_dump_json()
    row.save()


def _notes(write: Write, about: str) -> tuple[GmNote, Notes]:
    party = party_of(write)
    if about and not access.members(party).filter(id=about).exists():
        raise Refusal("That character is no longer in the party.")
    row, _ = party.notes.get_or_create(about=about)
    return row, Notes.model_validate_json(row.notes)


@gm
def undo_event(write: Write, id: int) -> None:
    undo.undo(write, party_of(write).events.filter(id=id).first())
