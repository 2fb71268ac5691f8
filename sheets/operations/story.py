"""Arcs, notes and retirement."""

from typing import Annotated

from pydantic import Field

from rules.content.entries import Arc
from rules.errors import Refusal
from rules.play import experience
from rules.play.state import LONGEST_NOTES, ArcProgress
from sheets import history
from sheets.models import Event
from sheets.operations.registry import Remark, Short, play
from sheets.writes import Seat, new_id

MOST_ARCS = 200
NotesText = Annotated[str, Field(max_length=LONGEST_NOTES)]


@play
def begin_arc(seat: Seat, arc: str = "", name: Short = "", goal: Remark = "") -> str:
    entry = seat.catalog.get(Arc, arc)
    if not (entry or name):
        raise Refusal("Choose an arc, or name your own.")
    if len(seat.sheet.arcs) >= MOST_ARCS:
        raise Refusal(f"A character holds at most {MOST_ARCS} arcs.")
    progress = ArcProgress(
        entry=arc if entry else "", name=name or entry.name if entry else name, goal=goal
    )
    return experience.begin_arc(seat.sheet, new_id(), progress)


@play
def reach_in_arc(seat: Seat, id: str, part: experience.ArcPart) -> str:
    return experience.reach(seat.sheet, id, part)


@play
def set_arc_goal(seat: Seat, id: str, goal: Remark = "") -> str:
    arc = experience.find_arc(seat.sheet, id)
    arc.goal, seat.kind = goal, Event.Kind.NOTES
    return f"Set the goal of {arc.name}"


@play
def edit_notes(seat: Seat, version: str, text: NotesText = "") -> str | None:
    seat.play.notes.edit(text, version)
    seat.kind, seat.write.undoable = Event.Kind.NOTES, False
    # Notes save as they are typed, and one line of history is enough for a sitting.
    last = [line.text for line in history.of_character(seat.character.id, 1)]
    return None if last == ["Edited the notes"] else "Edited the notes"


@play
def dismiss_other_notes(seat: Seat) -> str:
    seat.play.notes.others, seat.kind = [], Event.Kind.NOTES
    return "Dismissed the other version of the notes"


@play
def retire(seat: Seat, on: bool = False) -> str:
    seat.play.retired = on
    return "Retired" if on else "Came out of retirement"
