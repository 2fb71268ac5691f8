"""Numbers that can explain themselves."""

from collections.abc import Iterable
from operator import attrgetter
from typing import NamedTuple


class Part(NamedTuple):
    source: str
    amount: int


_amount = attrgetter("amount")


class Total:
    __slots__ = ("parts", "value")

    def __init__(self, parts: Iterable[Part] = ()) -> None:
        self.parts = tuple(filter(_amount, parts))
        self.value: int = sum(map(_amount, self.parts))

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Total) and self.parts == other.parts

    def __hash__(self) -> int:
        return hash(self.parts)

    def __repr__(self) -> str:
        return f"Total({self.value}: {self.parts})"

    def within(self, source: str, low: int | None = None, high: int | None = None) -> "Total":
        """The total held to a range, with the correction as one more part."""
        held = self.value if low is None else max(low, self.value)
        held = held if high is None else min(high, held)
        return self if held == self.value else Total((*self.parts, Part(source, held - self.value)))


NOTHING = Total()
