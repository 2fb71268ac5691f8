"""Rolls that the GM asks for."""

from typing import Annotated

from pydantic import Field

from gm_screen.registry import Who, gm, party_of, seats
from parties.table import MOST_CALLS, Call
from rules.build.choices import LONGEST_TYPED
from rules.content import effects as fx
from rules.errors import Refusal
from rules.play.tasks import Difficulty
from rules.sheet.skills import ALWAYS_SHOWN, usual_stat
from rules.words import capital, listing
from sheets import access
from sheets.loading import party_catalog
from sheets.writes import Write, new_id


def ask(write: Write, who: Who, call: Call) -> None:
    """Puts a call on the chosen sheets. Saving a seat is what wakes its page."""
    asked = seats(write, who)
    call.waiting = [seat.character.id for seat in asked]
    names = listing(seat.character.name for seat in asked)
    present = access.present(party_of(write)).values_list("id", flat=True)
    if len(asked) > 2 and set(present) == set(call.waiting):
        names = "everyone"
    said = f"{call.attacker} attacks {names}" if call.attacker else f"Called on {names}"
    shown = call.difficulty is not None and not call.hidden
    write.say(f"{said}: {call.name}" + (f" at difficulty {call.difficulty}" if shown else ""))


def add_call(write: Write, who: Who, call: Call) -> None:
    calls = write.table.calls
    if len(calls) >= MOST_CALLS:
        finished = [id for id, old in calls.items() if not old.is_open]
        if not finished:
            raise Refusal("Too many rolls are waiting. Close some first.")
        del calls[finished[0]]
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
    guess = ALWAYS_SHOWN.get(name) or usual_stat(party_catalog(party_of(write)), name)
    key = f"stat:{name}" if name in fx.STATS else f"skill:{name}"
    call = Call(
        task=key, name=capital(name), stat=stat or guess, difficulty=difficulty, hidden=hidden
    )
    add_call(write, who, call)


@gm
def close_call(write: Write, id: str) -> None:
    call = write.table.calls.pop(id, None)
    if call and call.is_open:
        write.refresh_members()
        write.say(f"Withdrew the call for {call.name}", secret=True)
