"""The registry of the GM's operations, and what they all need."""

from django.core.exceptions import PermissionDenied

from gm_screen.members import members_of
from parties.models import Party
from rules.errors import Refusal
from sheets.forms import Operations
from sheets.writes import Seat, Write

Who = tuple[str, ...]
EVERYONE = "everyone"

# For GMs only. An operation says what it did through its seats, or through the write.
gm: Operations[Write] = Operations()


def party_of(write: Write) -> Party:
    assert write.party is not None
    return write.party


def permit(write: Write, even_binned: bool = False) -> None:
    """Checked again under the lock, since a GM can be removed at any time."""
    if not write.by_gm:
        raise PermissionDenied
    if party_of(write).binned and not even_binned:
        raise Refusal("The party is in the bin. Restore it first.")


def seats(write: Write, who: Who) -> list[Seat]:
    if EVERYONE in who:
        who = tuple(m.id for m in members_of(party_of(write)) if m.counted)
    if not who:
        raise Refusal("Choose at least one character.")
    return [write.member(id) for id in dict.fromkeys(who)]
