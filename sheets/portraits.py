"""Portraits are re-encoded: upright, small, and with no metadata."""

from io import BytesIO
from typing import IO

from accounts.models import new_token
from rules.errors import Refusal
from sheets.models import Character, Portrait
from sheets.writes import Seat

MOST_BYTES = 20 * 2**20
MOST_PIXELS = 64_000_000
SIZE = (480, 480)


def reencode(file: IO[bytes]) -> bytes:
    from PIL import Image, ImageOps  # large, and seldom needed

    try:
        with Image.open(file, formats=("JPEG", "PNG", "WEBP", "GIF", "AVIF")) as image:
            if image.width * image.height > MOST_PIXELS:
                raise Refusal(f"A picture can have at most {MOST_PIXELS // 10**6} megapixels.")
            image.thumbnail(SIZE)
            upright = ImageOps.exif_transpose(image).convert("RGBA")
    except (OSError, SyntaxError, ValueError, Image.DecompressionBombError) as error:
        raise Refusal("That is not a JPEG, PNG, WebP, GIF or AVIF picture that opens.") from error
    flat, out = Image.new("RGB", upright.size, "white"), BytesIO()
    flat.paste(upright, mask=upright)
    flat.save(out, "JPEG", quality=85)
    return out.getvalue()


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
