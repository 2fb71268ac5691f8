"""What a formula can call, apart from the two that read tables."""

import math
from typing import NamedTuple

from rules.aids.formulas import Functions, shown
from rules.dice import DICE
from rules.errors import Refusal
from rules.words import eased

MOST_DICE, MOST_SIDES = 50, 1000


class Dice(NamedTuple):
    number: int
    sides: int
    bonus: int

    @classmethod
    def of(cls, text: str) -> "Dice":
        if not (match := DICE.fullmatch(text.replace("−", "-"))):
            raise Refusal(f"“{text}” is not dice such as 3d6 or 1d6+2.")
        dice = cls(*(int(group or 0) for group in match.groups()))
        if not (1 <= dice.number <= MOST_DICE and 1 <= dice.sides <= MOST_SIDES):
            raise Refusal(f"A roll takes 1 to {MOST_DICE} dice of 1 to {MOST_SIDES} sides.")
        if abs(dice.bonus) > MOST_SIDES:
            raise Refusal(f"A roll adds or takes away at most {MOST_SIDES}.")
        return dice

    def __str__(self) -> str:
        return f"{self.number}d{self.sides}{f'{self.bonus:+}' if self.bonus else ''}"

    @property
    def lowest(self) -> int:
        return self.number + self.bonus

    @property
    def highest(self) -> int:
        return self.number * self.sides + self.bonus


def at_most(text: str, target: float) -> float:
    """The exact chance, by inclusion and exclusion over the dice that would overshoot."""
    dice = Dice.of(str(text))
    total = min(math.floor(target), dice.highest) - dice.bonus
    ways: int = sum(
        (-1) ** over * math.comb(dice.number, over) * math.comb(left, dice.number)
        for over in range(dice.number + 1)
        if (left := total - over * dice.sides) >= 0
    )
    return float(ways / dice.sides**dice.number)


def at_least(text: str, target: float) -> float:
    return 1 - at_most(text, math.ceil(target) - 1)


def signed(number: float) -> str:
    return ("+" if number >= 0 else "") + shown(+number)


def percent(chance: float) -> str:
    return shown(round(+chance * 100, 1)) + "%"


def steps(number: float) -> str:
    return eased(math.floor(number)) or "no change"


FUNCTIONS: Functions = {
    "min": lambda first, *others: min((first, *others)),
    "max": lambda first, *others: max((first, *others)),
    "abs": abs,
    "floor": math.floor,
    "ceil": math.ceil,
    "at_most": at_most,
    "at_least": at_least,
    "signed": signed,
    "percent": percent,
    "steps": steps,
}
