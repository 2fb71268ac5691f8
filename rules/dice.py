import re
from collections.abc import Sequence
from random import Random

from rules.errors import Refusal

DICE = re.compile(r"(\d+)d(\d+)([+-]\d+)?")


def roll(expression: str, rng: Random) -> int:
    """A plain number, or dice such as 1d6+2."""
    if not (match := DICE.fullmatch(expression)):
        return int(expression)
    count, sides, bonus = (int(group or 0) for group in match.groups())
    return sum(rng.randint(1, sides) for _ in range(count)) + bonus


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
