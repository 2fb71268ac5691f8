"""Typst draws a box for a missing letter and says nothing, so look at what it drew."""

import pikepdf

from sheets.press.typesetting import typeset

NO_GLYPH = b"\0\0"


def without_glyphs(letters: str, system_fonts: bool) -> frozenset[str]:
    with typeset("letters.typ", {"letters": letters}, system_fonts, tags=False) as pdf:
        pages = zip(letters, pdf.pages, strict=True)
        return frozenset(letter for letter, page in pages if NO_GLYPH in _glyphs(page))


def _glyphs(page: pikepdf.Page) -> list[bytes]:
    shown = (step.operands[0] for step in pikepdf.parse_content_stream(page, "Tj TJ"))
    runs = (run for one in shown for run in (one if isinstance(one, pikepdf.Array) else [one]))
    return [bytes(run) for run in runs if isinstance(run, pikepdf.String)]
