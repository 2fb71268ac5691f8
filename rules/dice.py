import re
from collections.abc import Sequence
from functools import lru_cache
from hashlib import blake2b
from random import Random

from rules.errors import Refusal

DICE = re.compile(r"(\d+)d(\d+)([+-]\d+)?")


def roll(expression: str, rng: Random) -> int:
    """A plain number, or dice such as 1d6+2."""
    count, sides, bonus = _read(expression)
    return sum(rng.randint(1, sides) for _ in range(count)) + bonus


def fixed_roll(expression: str, occasion: str) -> int:
    """Always the same for one occasion. Python does not promise that of a seeded `randint`."""
    count, sides, total = _read(expression)
    for nth in range(count):
        digest = blake2b(f"{nth} {occasion}".encode(), digest_size=8).digest()
        total += 1 + int.from_bytes(digest) % sides
    return total


@lru_cache(maxsize=64)
def _read(expression: str) -> tuple[int, int, int]:
    if not (match := DICE.fullmatch(expression)):
        return 0, 0, int(expression)
    return int(match[1]), int(match[2]), int(match[3] or 0)


def die(sides: int, rng: Random, typed: int | None = None) -> int:
    """What a real die showed, if the player typed it; otherwise ours."""
    if typed is None:
        return rng.randint(1, sides)
    if not 1 <= typed <= sides:
        raise Refusal(f"A d{sides} shows 1 to {sides}, not {typed}.")
    return typed


def row_of(rows: Sequence[tuple[int, str]], rng: Random) -> int:
    face = rng.randint(1, max(highest for highest, _ in rows))
    return next(row for row, (highest, _) in enumerate(rows) if face <= highest)


def roll_on(rows: Sequence[tuple[int, str]], rng: Random) -> str:
    return rows[row_of(rows, rng)][1]
