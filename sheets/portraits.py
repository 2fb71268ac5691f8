"""A character's picture."""

from accounts.models import new_token
from sheets import press
from sheets.models import Character, Portrait
from sheets.writes import Seat

MOST_BYTES = 20 * 2**20


def reencode(content: bytes) -> bytes:
    jpeg: bytes = press.read_upload("picture", "pictures:reencode", content=content)
    return jpeg


def of(character: Character) -> bytes | None:
    if not character.portrait_version:
        return None
    return bytes(Portrait.objects.get(character=character).jpeg)


def store(seat: Seat, jpeg: bytes | None) -> None:
    character = seat.character
    character.portrait_version = new_token() if jpeg else ""
    Portrait.objects.filter(character_id=character.id).delete()
    if jpeg:
        # The key is checked at commit, by when a new character has been saved.
        Portrait.objects.create(character_id=character.id, jpeg=jpeg)
