"""Making any text safe to set, and finding the letters that no font has."""

import re
import unicodedata
from functools import lru_cache
from typing import Any

from sheets import press

# Whatever matches is beyond what the built-in typeface is known to have.
FOREIGN = re.compile(r"[^\n -\u017f–—‘’“”…−\u200b]")
CONTROLS = re.compile(r"[\x00-\x09\x0b-\x1f\x7f-\x9f]")
# Scripts from U+2E80 on break between any two letters by themselves.
ENDLESS_WORD = re.compile(r"[^\s\u2e80-\ud7ff]{22,}")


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
    missing: frozenset[str] = press.run("proofs:without_glyphs", letters=letters, system_fonts=True)
    return missing
