"""GM intrusions: offered, for the whole group, and free ones from low rolls."""

from typing import Annotated

from pydantic import Field

from gm_screen.registry import EVERYONE, Who, gm, seats
from parties.table import Intrusion
from rules.errors import Refusal
from rules.play import experience
from rules.play.state import Prose
from sheets.writes import Write, new_id

MOST_INTRUSIONS = 50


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
            seat.say("Intrusion offered")


@gm
def set_intrusion_range(write: Write, highest: Annotated[int, Field(ge=1, le=20)]) -> None:
    write.table.intrusion_range = highest
    write.refresh_members()
    write.say(f"Intrusions now come on {'a 1' if highest == 1 else f'1 to {highest}'}")


@gm
def withdraw_intrusion(write: Write, id: str) -> None:
    if write.table.intrusions.pop(id, None):
        write.refresh_members()
        write.say("Withdrew an intrusion", secret=True)


@gm
def dismiss_free_intrusion(write: Write, id: str) -> None:
    write.table.free_intrusions = [other for other in write.table.free_intrusions if other != id]
