"""Making any text safe to set, and finding the letters that no font has."""

import re
import unicodedata
from functools import lru_cache
from io import BytesIO
from pathlib import Path
from typing import Any

import pikepdf

from sheets.pdf import press

# Whatever matches is beyond what the built-in typeface is known to have.
FOREIGN = re.compile(r"[^\n -\u017f–—‘’“”…−\u200b]")
CONTROLS = re.compile(r"[\x00-\x09\x0b-\x1f\x7f-\x9f]")
# Scripts from U+2E80 on break between any two letters by themselves.
ENDLESS_WORD = re.compile(r"[^\s\u2e80-\ud7ff]{22,}")
ONE_LETTER_A_PAGE = Path(__file__).parent / "typst" / "letters.typ"
NO_GLYPH = b"\0\0"


def settable(data: Any) -> Any:
    """The same data without control codes, and with places to break in endless words."""
    if isinstance(data, str):
        return ENDLESS_WORD.sub(_breakable, CONTROLS.sub(" ", data))
    if isinstance(data, list):
        return [settable(value) for value in data]
    if isinstance(data, dict):
        return {key: v if key.startswith("field") else settable(v) for key, v in data.items()}
    return data


def _breakable(word: re.Match[str]) -> str:
    return "".join(
        f"\u200b{letter}"
        if n and n % 8 == 0 and unicodedata.category(letter)[0] in "LNP"
        else letter
        for n, letter in enumerate(word[0])
    )


def unprintable(text: str) -> frozenset[str]:
    letters = "".join(sorted(set(FOREIGN.findall(text))))
    return _without_glyphs(letters) if letters else frozenset()


@lru_cache(maxsize=64)
def _without_glyphs(letters: str) -> frozenset[str]:
    """Typst draws a box for a missing letter and says nothing, so look at what it drew."""
    proof = press.typeset(ONE_LETTER_A_PAGE, {"letters": letters}, system_fonts=True, tags=False)
    with pikepdf.open(BytesIO(proof)) as pdf:
        pages = zip(letters, pdf.pages, strict=True)
        return frozenset(letter for letter, page in pages if NO_GLYPH in _glyphs(page))


def _glyphs(page: pikepdf.Page) -> list[bytes]:
    shown = (step.operands[0] for step in pikepdf.parse_content_stream(page, "Tj TJ"))
    runs = (run for one in shown for run in (one if isinstance(one, pikepdf.Array) else [one]))
    return [bytes(run) for run in runs if isinstance(run, pikepdf.String)]
