from functools import lru_cache

import segno
from markupsafe import Markup


@lru_cache(maxsize=32)
def qr_code(address: str) -> Markup:
    svg = segno.make(address).svg_inline(
        omitsize=True, light="#fff", svgclass="qr", title="QR code"
    )
    return Markup(svg)
