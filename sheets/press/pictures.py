"""A portrait is re-encoded: upright, small, and with no metadata."""

from io import BytesIO

from PIL import Image, ImageOps

from rules.errors import Refusal

MOST_PIXELS = 64_000_000
SIZE = (480, 480)


def reencode(content: bytes) -> bytes:
    try:
        with Image.open(BytesIO(content), formats=("JPEG", "PNG", "WEBP", "GIF", "AVIF")) as image:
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
