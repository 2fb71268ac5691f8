"""The named operations of the sheet. Importing a module registers them."""

from django.core.exceptions import PermissionDenied
from django.http import QueryDict

from rules.errors import Refusal
from sheets import access
from sheets.forms import Operations
from sheets.operations import (
    actions,
    additions,
    allies,
    homebrew,
    keeping,
    pins,
    story,
    things,
    vitals,
)
from sheets.operations.registry import own, play
from sheets.writes import Seat

__all__ = [
    "actions",
    "additions",
    "allies",
    "homebrew",
    "keeping",
    "permit",
    "pins",
    "run",
    "story",
    "things",
    "vitals",
]


def permit(seat: Seat, owner_only: bool = False, even_binned: bool = False) -> None:
    """Checks the role again under the lock, since a character can change hands at any time."""
    role = access.role_of(seat.write.actor, seat.character)
    if role is None or not (role.owns if owner_only else role.plays):
        raise PermissionDenied("Only the character's owner can do that.")
    if seat.character.binned and not even_binned:
        raise Refusal(f"{seat.character.name} is in the bin. Restore them first.")


def run(seat: Seat, data: QueryDict, operations: Operations[Seat] | None = None) -> object:
    name = data.get("op", "")
    operations = operations or (own if name in own.functions else play)
    permit(seat, owner_only=operations is not play, even_binned=name == "restore")
    result = operations.run(seat, data)
    if isinstance(result, str):
        seat.said.insert(0, result)
    return result
