"""The named operations of the sheet. Importing a module registers them."""

from django.core.exceptions import PermissionDenied
from django.http import QueryDict

from rules.errors import Refusal
from sheets import access
from sheets.forms import Operations
from sheets.operations import actions, additions, allies, homebrew, keeping, story, things, vitals
from sheets.operations.registry import own, play
from sheets.writes import Seat

__all__ = ["actions", "additions", "allies", "homebrew", "keeping", "run", "story", "things", "vitals"]


def run(seat: Seat, data: QueryDict, operations: Operations[Seat] | None = None) -> object:
    """Checks the role again under the lock, since a character can change hands at any time."""
    name, role = data.get("op", ""), access.role_of(seat.write.actor, seat.character)
    operations = operations or (own if name in own.functions else play)
    if role is None or not (role.plays if operations is play else role.owns):
        raise PermissionDenied("Only the character's owner can do that.")
    if seat.character.binned and name != "restore":
        raise Refusal(f"{seat.character.name} is in the bin. Restore them first.")
    result = operations.run(seat, data)
    if isinstance(result, str):
        seat.said.insert(0, result)
    return result
